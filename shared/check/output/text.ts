import { inert, plural } from "../../core/quoting.js";
import type { CheckResult, Finding } from "../findings.js";

const MESSAGE_WIDTH = 68;
const SIGNATURE_WIDTH = 400;
const CONTEXT = 40;
const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

type Paint = (colour: keyof typeof COLOURS, text: string) => string;

export function placeOf({ file, line }: Pick<Finding, "file" | "line">): string {
  return line === null ? file : `${file}:${line}`;
}

/** Cuts a long line, so that the place where it first differs from its partner is still in sight. */
function shortened(line: string, partner = ""): string {
  const alike = line.split("").findIndex((unit, index) => unit !== partner[index]);
  const shared = alike === -1 ? line.length : alike;
  const shown = shared > 3 * CONTEXT ? `${line.slice(0, CONTEXT)} … ${line.slice(shared - CONTEXT)}` : line;
  return shown.length > SIGNATURE_WIDTH ? `${shown.slice(0, SIGNATURE_WIDTH)}…` : shown;
}

/** The `-` and `+` lines of a finding. A declaration that reads the same on both sides stands once, after `=`. */
export function diffLines({ before, after }: Finding): string[] {
  const [gone = [], come = []] = [before, after].map((text) => text?.split("\n"));
  if (before === after) return come.map((line) => `= ${shortened(line)}`);
  return [
    ...gone.map((line, index) => `- ${shortened(line, come[index])}`),
    ...come.map((line, index) => `+ ${shortened(line, gone[index])}`),
  ];
}

export interface Details {
  diff: string[];
  fix: string[];
}

/** Gives what stands below each finding's own line. What several share is given for the first alone. */
export function detailsOnce(): (finding: Finding) => Details {
  const seen = new Set<string>();
  const once = (lines: string[]): string[] => {
    const key = lines.join("\n");
    if (seen.has(key)) return [];
    seen.add(key);
    return lines;
  };
  return (finding) => ({ diff: once(diffLines(finding)), fix: once([finding.fix]) });
}

export function summaryLine({ summary, documents }: CheckResult): string {
  const { errors, warnings, unchecked, already_broken, checked_by_kind } = summary;
  const checked = Object.entries(checked_by_kind).map(([kind, total]) => plural(total, kind));
  return [
    `${plural(errors, "error")}, ${plural(warnings, "warning")}`,
    `${checked.join(", ") || "nothing"} checked`,
    ...(unchecked > 0 ? [`${unchecked} unchecked`] : []),
    ...(already_broken ? [`${already_broken} already broken`] : []),
    ...(documents.source_files > 0 ? [`doc comments in ${plural(documents.source_files, "source file")}`] : []),
    `${plural(documents.read, "document")} read, ${documents.skipped.length} skipped`,
  ].join("; ");
}

function padded(text: string, width: number): string {
  return " ".repeat(Math.max(2, width + 2 - text.length));
}

function heading(finding: Finding, paint: Paint): string {
  const { severity, code } = finding;
  const [place, message] = [inert(placeOf(finding)), inert(finding.message)];
  const gap = padded(`${place}  ${severity}  ${message}`, MESSAGE_WIDTH);
  return `${paint("bold", place)}  ${paint(severity === "error" ? "red" : "yellow", severity)}  ${message}${gap}${paint("dim", code)}`;
}

function details(finding: Finding, { diff, fix }: Details, paint: Paint): string[] {
  const sides = diff.map((line, index, all) => {
    const text = `    ${inert(line)}`;
    const source =
      finding.source && index === all.length - 1
        ? padded(text, MESSAGE_WIDTH) + paint("dim", inert(finding.source))
        : "";
    return paint(line.startsWith("-") ? "red" : line.startsWith("+") ? "green" : "dim", text) + source;
  });
  return [...sides, ...fix.map((line) => `    ${inert(line)}`)];
}

/** For people. A change that makes many lines wrong is spelt out at the first of them. */
export function formatText(result: CheckResult, hasColour: boolean, isVerbose = false): string {
  const paint: Paint = (colour, text) => (hasColour ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
  const detailsOf = detailsOnce();
  const lines = result.findings.flatMap((finding) => {
    const below = details(finding, detailsOf(finding), paint);
    return below.length === 0 ? [heading(finding, paint)] : ["", heading(finding, paint), ...below, ""];
  });
  const notes = result.notes.map((note) => `note: ${inert(note)}`);
  const skipped = (isVerbose ? result.documents.skipped : []).map(
    ({ file, rule, reason }) => `skipped: ${inert(file)}: ${inert(reason)} ${paint("dim", `(${rule})`)}`,
  );
  return `${[...lines, "", ...skipped, ...notes, summaryLine(result)]
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trimStart()}\n`;
}
