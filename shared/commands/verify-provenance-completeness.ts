import { command, type Helper } from "../cli/declare.js";
import { option, requiredOption } from "../cli/parameters.js";
import { completenessResult, verifyProvenanceCompleteness } from "../provenance/completeness.js";
import { alsoWritten, outputFlag, provenanceMap } from "./common-parameters.js";

export const helper: Helper = {
  name: "verify-provenance-completeness",
  summary: "Check that a skill's metadata and map list the same exports",
  exitStyle: "gate",
  commands: [
    command({
      name: "verify",
      summary: "List missing and orphaned exports, and citations that lead nowhere",
      parameters: {
        metadata: requiredOption("The skill's metadata.json"),
        provenance: provenanceMap,
        sourceRoot: option("Where the cited files are; default: the map's source_root"),
        output: outputFlag,
      },
      output: completenessResult,
      example: "verify-provenance-completeness verify --metadata metadata.json --provenance provenance-map.json",
      findings: { are: "an export is missing, orphaned or stale", in: ({ status }) => status === "findings" },
      run: (values) => alsoWritten(verifyProvenanceCompleteness(values), values.output),
    }),
  ],
};
