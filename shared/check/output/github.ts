import { inert, printable } from "../../core/quoting.js";
import { joinPath } from "../../files/paths.js";
import type { CheckResult, Finding } from "../findings.js";
import { omissions } from "./omissions.js";
import { diffLines, summaryLine } from "./text.js";

/** Of a step's errors, warnings and notices, GitHub annotates this many each. The rest stand in its log alone. */
const MOST_ANNOTATIONS = 10;

/** The escapes of GitHub's workflow commands. A property also may not hold `:` or `,`. */
function data(lines: string[]): string {
  return lines.map((line) => inert(line).replaceAll("%", "%25")).join("%0A");
}

function property(text: string): string {
  return printable(text).replaceAll("%", "%25").replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function annotation(finding: Finding, folder = ""): string {
  const { severity, line, code, message, fix } = finding;
  const file = joinPath(folder, finding.file);
  return `::${severity} file=${property(file)}${line === null ? "" : `,line=${line}`},title=${code}::${data([message, ...diffLines(finding), fix])}`;
}

function overflowNotices(result: CheckResult): string[] {
  const findings = ["error", "warning"].flatMap((level) =>
    result.findings.filter(({ severity }) => severity === level).slice(0, MOST_ANNOTATIONS),
  );
  if (findings.length === result.findings.length && result.notes.length <= MOST_ANNOTATIONS) return [];
  // This notice takes the place of a note.
  const left = omissions(result, { findings, notes: result.notes.slice(0, MOST_ANNOTATIONS - 1) });
  return [`GitHub shows ${MOST_ANNOTATIONS} annotations of each level. Only in this step's log: ${left}.`];
}

export function formatGithub(result: CheckResult): string {
  const notices = [...overflowNotices(result), ...result.notes].map((note) => `::notice::${data([note])}`);
  return `${[...result.findings.map((each) => annotation(each, result.folder)), ...notices, summaryLine(result)].join("\n")}\n`;
}

export function formatGithubFailure(lines: string[]): string {
  return `::error title=driftkit could not run::${data(lines)}\n`;
}
