import { printable } from "../../core/quoting.js";
import { shortDigest } from "../../files/hash.js";
import { formatJson } from "../../files/json.js";
import { joinPath } from "../../files/paths.js";
import type { CheckResult, Finding } from "../findings.js";
import { ALL_CODES, RULES } from "../rules/index.js";
import { errorsFirst, omissions } from "./omissions.js";
import { diffLines } from "./text.js";

/** Code scanning shows no more of a run, and drops the rest without a word. */
const MOST_RESULTS = 5_000;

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

/**
 * Names each finding by what it is about, so that it keeps its name when its line moves.
 * `primaryLocationLineHash` is left to GitHub's upload action, which warns of any value but its own.
 */
function fingerprinter(folder: string): (finding: Finding) => Record<string, string> {
  const seen = new Map<string, number>();
  return ({ code, file, subject }) => {
    const digest = shortDigest(JSON.stringify([code, joinPath(folder, file), subject]));
    const occurrence = (seen.get(digest) ?? 0) + 1;
    seen.set(digest, occurrence);
    return { "subjectHash/v1": `${digest}:${occurrence}` };
  };
}

function resultOf(finding: Finding, folder: string) {
  const { code, severity, file, line, column, fix } = finding;
  const artifactLocation = {
    uri: joinPath(folder, file)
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
    locations: [
      {
        physicalLocation: {
          artifactLocation,
          region: { startLine: line ?? 1, ...(column !== null && { startColumn: column }) },
        },
      },
    ],
  };
}

function descriptorOf({ code, severity, means, clear }: (typeof RULES)[number]) {
  return {
    id: code,
    // Code scanning makes this an alert's title.
    shortDescription: { text: means.replace(/(?<=\.) [A-Z].*/s, "") },
    fullDescription: { text: means },
    help: { text: clear },
    defaultConfiguration: { level: severity },
    properties: { tags: ["documentation"], "problem.severity": severity },
  };
}

export function formatSarif(result: CheckResult, version: string): string {
  const { folder = "" } = result;
  const kept = new Set(errorsFirst(result.findings).slice(0, MOST_RESULTS));
  const findings = result.findings.filter((each) => kept.has(each));
  const left = omissions(result, { findings, notes: result.notes });
  const notes = left ? [...result.notes, `Left out, to fit code scanning: ${left}.`] : result.notes;
  const fingerprintsOf = fingerprinter(folder);
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: notes.map((note) => ({ level: "note", message: message([note]) })),
  };
  const run = {
    tool: { driver: { name: "driftkit", version, rules: RULES.map(descriptorOf) } },
    invocations: [invocation],
    columnKind: "utf16CodeUnits",
    results: findings.map((each) => ({ ...resultOf(each, folder), partialFingerprints: fingerprintsOf(each) })),
  };
  return formatJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}
