import { printable } from "../../core/quoting.js";
import { formatJson } from "../../files/json.js";
import { ALL_CODES, FINDING_CODES } from "../codes.js";
import type { CheckResult, Finding } from "../findings.js";
import { diffLines } from "./text.js";

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function message(lines: string[]): { text: string } {
  return {
    text: lines
      .map((line) =>
        printable(line)
          .replace(/[\\[\]]/g, "\\$&")
          .replace(/[{}]/g, "$&$&"),
      )
      .join("\n"),
  };
}

function resultOf(finding: Finding) {
  const { code, severity, file, line, fix } = finding;
  const artifactLocation = {
    uri: file
      .split("/")
      .map((name) => encodeURIComponent(Buffer.from(name).toString()))
      .join("/"),
  };
  return {
    ruleId: code,
    ruleIndex: ALL_CODES.indexOf(code),
    level: severity,
    message: message([finding.message, ...diffLines(finding), fix]),
    // Code scanning shows no result that lacks a region.
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: line ?? 1 } } }],
  };
}

export function formatSarif({ findings, notes }: CheckResult, version: string): string {
  const rules = ALL_CODES.map((id) => {
    const { severity, means, clear } = FINDING_CODES[id];
    return { id, shortDescription: { text: means }, help: { text: clear }, defaultConfiguration: { level: severity } };
  });
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: notes.map((note) => ({ level: "note", message: message([note]) })),
  };
  const run = {
    tool: { driver: { name: "driftkit", version, rules } },
    invocations: [invocation],
    results: findings.map(resultOf),
  };
  return formatJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}
