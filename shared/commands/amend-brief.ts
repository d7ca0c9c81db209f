import { singleCommand } from "../cli/declare.js";
import { argument, choice, option, required, requiredOption } from "../cli/parameters.js";
import { AMEND_ACTIONS, amendBrief, amendResult } from "../skill/amend-brief.js";

export const helper = singleCommand("amend-brief", "reporter", {
  summary: "Record a scope decision in a skill's brief",
  parameters: {
    brief: argument("The brief to change"),
    action: required(
      choice("The decision; promoted also adds to scope.include, and excluded to scope.exclude", AMEND_ACTIONS),
    ),
    path: requiredOption("The path or glob, relative to the source root"),
    reason: requiredOption("Why it was decided"),
    category: option("The kind of decision, such as scope-expansion"),
    heuristic: option("The file name that made the path a candidate"),
    evidence: option("What the drift report says of the path"),
  },
  output: amendResult,
  example: 'amend-brief skill-brief.yaml --action promoted --path llms.txt --reason "Written by the maintainers"',
  run: amendBrief,
});
