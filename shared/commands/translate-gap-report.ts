import { singleCommand } from "../cli/declare.js";
import { argument } from "../cli/parameters.js";
import { gapReport, translateGapReport } from "../skill/gap-report.js";

export const helper = singleCommand("translate-gap-report", "reporter", {
  summary: "Turn the gaps of a skill's test report into changes",
  parameters: { report: argument("The test report, or - for stdin") },
  output: gapReport,
  example: "translate-gap-report test-report-cart.md | build-change-manifest build",
  findings: { are: "the report has gaps", in: ({ gaps, unclassified }) => gaps.length + unclassified.length > 0 },
  run: translateGapReport,
});
