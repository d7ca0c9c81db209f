import { singleCommand } from "../cli/declare.js";
import { option } from "../cli/parameters.js";
import { authoritativeResult, detectAuthoritativeFiles } from "../skill/authoritative-files.js";
import { sourceRoot } from "./common-parameters.js";

export const helper = singleCommand("detect-authoritative-files", "reporter", {
  summary: "Find files written for AI tools, such as llms.txt and AGENTS.md",
  parameters: {
    sourceRoot,
    provenanceMap: option("The provenance map, whose files count as tracked"),
    brief: option("The skill's brief, whose amendments count as decided"),
  },
  output: authoritativeResult,
  example: "detect-authoritative-files ../library --provenance-map provenance-map.json --brief skill-brief.yaml",
  findings: {
    are: "a file is unresolved or unreadable",
    in: ({ summary, unreadable }) => summary.unresolved + unreadable.length > 0,
  },
  run: detectAuthoritativeFiles,
});
