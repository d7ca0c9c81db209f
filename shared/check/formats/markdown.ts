import { markdownText } from "../../core/quoting.js";
import type { CheckResult, Finding } from "../findings.js";
import { diffLines, placeOf, summaryLine } from "./text.js";

function item(finding: Finding): string {
  const head = `- **${finding.severity}** ${markdownText(placeOf(finding))}: ${markdownText(finding.message)} (\`${finding.code}\`)`;
  // Escaped lines, not a fence: no text can then end the block, and none is HTML to any renderer.
  const diff = diffLines(finding).map(
    (line) => `${line.startsWith("-") ? "Before" : "After"}: ${markdownText(line.slice(2))}`,
  );
  return [head, ...[...diff, markdownText(finding.fix)].map((line) => `  - ${line}`)].join("\n");
}

/** For a pull request comment or a job summary. */
export function formatMarkdown(result: CheckResult): string {
  const parts = [
    "## driftkit",
    summaryLine(result),
    result.findings.map(item).join("\n"),
    ...result.notes.map((note) => `Note: ${markdownText(note)}`),
  ];
  return `${parts.filter((part) => part !== "").join("\n\n")}\n`;
}
