import { command, type Helper } from "../cli/declare.js";
import { argument, option, toggle } from "../cli/parameters.js";
import { analyzeFingerprints, changeAnalysis } from "../structure/fingerprints/analyze.js";
import { buildFingerprints, buildResult } from "../structure/fingerprints/build.js";
import { globFlags } from "./common-parameters.js";

const where = {
  root: argument("The folder to fingerprint"),
  store: option("The store; default: .driftkit/fingerprints.json under the root"),
};

export const helper: Helper = {
  name: "structural-fingerprint",
  summary: "Tell structural changes from cosmetic ones, file by file",
  exitStyle: "reporter",
  commands: [
    command({
      name: "build",
      summary: "Store each file's content hash and structure",
      parameters: { ...where, ...globFlags },
      output: buildResult,
      example: "structural-fingerprint build . --exclude 'docs/**'",
      run: buildFingerprints,
    }),
    command({
      name: "analyze",
      summary: "Grade each file's change since the store was written",
      parameters: {
        ...where,
        files: option("A list of the paths to look at, as git prints them, or - for stdin; default: all"),
        update: toggle("Store the new state of the files looked at"),
      },
      output: changeAnalysis,
      example: "git diff --name-only --no-renames HEAD~1 | structural-fingerprint analyze . --files -",
      findings: { are: "a file is new, deleted or structurally changed", in: ({ action }) => action !== "SKIP" },
      run: analyzeFingerprints,
    }),
  ],
};
