import { singleCommand } from "../cli/declare.js";
import { argumentList, option, required } from "../cli/parameters.js";
import { extractedReferences, extractReferences } from "../references/extract.js";

export const helper = singleCommand("extract-references", "reporter", {
  summary: "List the links, paths, scripts, imports, names, flags and values that documents mention",
  parameters: {
    doc: required(argumentList("Markdown or MDX documents")),
    root: option("Print each document's path from this folder"),
  },
  output: extractedReferences,
  example: "extract-references README.md | verify-references . --input -",
  findings: { are: "a document could not be read", in: ({ unreadable }) => unreadable.length > 0 },
  run: extractReferences,
});
