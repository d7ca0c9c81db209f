import { singleCommand } from "../cli/declare.js";
import { repeatedOption, toggle } from "../cli/parameters.js";
import { citationsResult, verifyCitations } from "../provenance/citations/verify.js";
import { provenanceMap, sourceRoot } from "./common-parameters.js";

export const helper = singleCommand("verify-citations", "gate", {
  summary: "Check that each cited line holds its symbol, and mend those that moved",
  parameters: {
    sourceRoot,
    provenanceMap,
    doc: repeatedOption("Also check this document's [AST:path:L22] and [SRC:…] citations"),
    fix: toggle("Rewrite the line numbers that moved"),
  },
  output: citationsResult,
  example: "verify-citations ../library --provenance-map provenance-map.json --doc SKILL.md --fix",
  findings: { are: "a citation is missing, or moved and not fixed", in: ({ status }) => status === "findings" },
  run: verifyCitations,
});
