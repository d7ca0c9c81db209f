import { singleCommand } from "../cli/declare.js";
import { argument } from "../cli/parameters.js";
import { STDIN } from "../files/input.js";
import { readJson } from "../files/json.js";
import { inventoryInput, newFileDiff, newFilesResult } from "../provenance/new-files.js";

export const helper = singleCommand("new-file-diff", "reporter", {
  summary: "Say which detected scripts and assets a map does not track",
  parameters: { provenanceMap: argument("The provenance map") },
  input: inventoryInput,
  output: newFilesResult,
  example: "detect-scripts-assets detect ../library | new-file-diff provenance-map.json",
  findings: { are: "a file is new or unreadable", in: (result) => result.stats.new + result.unreadable.length > 0 },
  run: ({ provenanceMap }) => newFileDiff({ provenanceMap, inventory: readJson(STDIN, inventoryInput) }),
});
