import { command, type Helper } from "../cli/declare.js";
import { choice, option, wholeNumber, withDefault } from "../cli/parameters.js";
import { DEFAULT_MAX_LINES, detectScriptsAssets, scriptsAssetsResult } from "../provenance/scripts-assets.js";
import { sourceRoot } from "./common-parameters.js";

const intent = (what: string) => withDefault(choice(`Whether to list ${what}`, ["detect", "none"]), "detect");

export const helper: Helper = {
  name: "detect-scripts-assets",
  summary: "List the scripts and assets of a source tree",
  exitStyle: "informer",
  commands: [
    command({
      name: "detect",
      summary: "List scripts and assets, each with its purpose and hash",
      parameters: {
        sourceRoot,
        scriptsIntent: intent("scripts"),
        assetsIntent: intent("assets"),
        scopeInclude: option("Globs between commas; here * also crosses /"),
        maxLines: withDefault(wholeNumber("Flag longer files as oversized"), DEFAULT_MAX_LINES),
      },
      output: scriptsAssetsResult,
      example: "detect-scripts-assets detect ../library --scope-include 'scripts/*,templates/*'",
      findings: { are: "a file is unreadable", in: ({ unreadable }) => unreadable.length > 0 },
      run: detectScriptsAssets,
    }),
  ],
};
