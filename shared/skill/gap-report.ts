import * as z from "zod/mini";
import { DriftkitError } from "../core/errors.js";
import { count, fieldsFor, nullableString, recordOf, strings } from "../files/fields.js";
import { readInput, requireContent } from "../files/input.js";
import { normalizePath } from "../files/paths.js";
import { isInside, toLf } from "../files/text.js";
import { linesOf, type Outline, outlineOf } from "../markdown/outline.js";
import { CATEGORIES, classify, subjectOf } from "./gaps/classify.js";

const SEVERITIES = ["Critical", "High", "Medium", "Low", "Info"];

export const unclassifiedGap = z.object({
  id: z.string(),
  title: z.string(),
  ...fieldsFor(["severity", "category", "source", "issue", "remediation"], nullableString),
});
export const gap = z.extend(unclassifiedGap, {
  name: nullableString,
  change_category: z.enum(CATEGORIES),
  source_citation: z.nullable(z.object({ file: z.string(), line: count })),
  remediation_paths: strings,
  provenance_completeness: z.boolean(),
});

export const gapReport = z.object({
  update_mode: z.literal("gap-driven"),
  gap_count: count,
  gaps: z.array(gap),
  unclassified: z.array(unclassifiedGap),
});
export type GapReport = z.infer<typeof gapReport>;
export type Gap = z.infer<typeof gap>;
/** What a report says of a gap, whether or not it fits a rule. */
export type StatedGap = z.infer<typeof unclassifiedGap>;

const GAP_HEADING = /^[*[]*(GAP[- ]?\w+)[*\]]*\s*[:.—–-]?\**\s*(.*)$/is;
const FIELD =
  /^\s*(?:[-*+]\s+)?(?:\*\*([\w ]{1,30})(?::\*\*|\*\*:)|(severity|category|source|issue|remediation):)[ \t]*/i;
const PATH =
  /(?<![\w/.:@*-])(?:[\w@.*[\]-]+[/\\])*[\w@.*[\]-]+\.(?:[cm]?[jt]sx?|py|rs|go|java|rb|c|h|cpp|cs|php|kt|swift|scala|dart)(?![\w/]|\.\w)|(?<![\w/.:@*-])(?:[\w@.-]+\/)+(?:\*(?:[\w*/]|\.\w|\.?\{[\w,]*\})*|(?=[\s`,;)]|\.?$))/g;
const NOT_PATHS = /^(?:node|next|vue|nuxt|react|three|d3|express)\.js$/i;

/** No path is this long, and the patterns for paths take quadratic time in the length of a word. */
const withoutLongWords = (text = ""): string => text.replace(/\S+/g, (word) => (word.length > 1000 ? "" : word));

/** A field runs from its label to the next label, rule or heading. */
function fieldsIn(text: string, start: number, end: number, { fences }: Outline): Map<string, string> {
  const fields = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of linesOf(text.slice(start, end))) {
    const isCode = isInside(fences, start + line.start);
    const label = isCode ? null : FIELD.exec(line.text);
    if (label || (!isCode && /^-{3,}\s*$/.test(line.text))) current = [];
    const name = (label?.[1] ?? label?.[2])?.trim().toLowerCase();
    if (name && !fields.has(name)) fields.set(name, current);
    current.push(line.text.slice(label?.[0].length));
  }
  return new Map([...fields].map(([name, lines]) => [name, lines.join("\n").trim()]));
}

function statedGap(id: string, title: string, fields: Map<string, string>): StatedGap {
  const written = /\w+/.exec(fields.get("severity") ?? "")?.[0];
  const severity = SEVERITIES.find((known) => known.toLowerCase() === written?.toLowerCase()) ?? written ?? null;
  const texts = recordOf(["category", "source", "issue", "remediation"], (name) => fields.get(name) ?? null);
  return { id, title: title.replace(/(?<!\*)\*+$/, ""), severity, ...texts };
}

function readGaps(path: string): StatedGap[] {
  const { name, content } = requireContent(readInput(path));
  // A report that was captured from a terminal has colour codes.
  const text = toLf(content)
    .replace(/\p{Cc}\[[\d;]*m/gu, "")
    .replaceAll("\u00a0", " ");
  const outline = outlineOf(text);
  const { headings } = outline;
  const gaps = headings.flatMap((each, index) => {
    const [, id, title = ""] = GAP_HEADING.exec(each.text) ?? [];
    if (!id || !/\d/.test(id) || /^gap\s+(?:report|summary|analysis)/i.test(each.text)) return [];
    return statedGap(id, title, fieldsIn(text, each.end, headings[index + 1]?.start ?? text.length, outline));
  });
  if (gaps.length === 0 && !headings.some((each) => /gap report/i.test(each.text))) {
    throw new DriftkitError(
      "wrong-document",
      `${name}: not a test report: it has no "Gap Report" section`,
      "Give the skill's test report.",
    );
  }
  const stated = Number(/^[^\w\n]*total gaps\W+(\d+)/im.exec(text)?.[1] ?? 0);
  if (stated > 0 && gaps.length === 0) {
    throw new DriftkitError(
      "invalid-input",
      `${name}: it counts ${stated} gaps, but has no GAP heading`,
      'Give each gap a heading such as "### GAP-001: title".',
    );
  }
  return gaps;
}

function citationIn(source: string): Gap["source_citation"] {
  const [, file, line] =
    /`([^`]+\.\w+):L?(\d+)[^`]*`/.exec(source) ?? /(?<![^\s`(:])([^\s`(:]+\.\w+):L?(\d+)/.exec(source) ?? [];
  return file ? { file: normalizePath(file.replace(/^\[(?:AST|SRC):/, "")), line: Number(line) } : null;
}

/** The source files, folders and globs that a text names. */
export function pathsIn(text: string | null): string[] {
  return [...new Set(withoutLongWords(text ?? "").match(PATH))].filter((path) => !NOT_PATHS.test(path));
}

/** Turns the gaps of a skill's test report into changes. A gap that fits no rule is listed, never guessed at. */
export function translateGapReport({ report }: { report: string }): GapReport {
  const result: GapReport = { update_mode: "gap-driven", gap_count: 0, gaps: [], unclassified: [] };
  for (const stated of readGaps(report)) {
    const { title, severity, category, source, issue, remediation } = stated;
    const text = {
      title: withoutLongWords(title),
      severity,
      category: category ?? "",
      issue: withoutLongWords(issue ?? ""),
      remediation: withoutLongWords(remediation ?? ""),
    };
    const verdict = classify(text);
    if (verdict === undefined) {
      result.unclassified.push(stated);
      continue;
    }
    result.gaps.push({
      ...stated,
      name: subjectOf(text),
      change_category: verdict === "unmapped" ? "NEW_EXPORT" : verdict,
      source_citation: citationIn(withoutLongWords(source ?? "")),
      remediation_paths: pathsIn(remediation),
      provenance_completeness: verdict === "unmapped",
    });
  }
  return { ...result, gap_count: result.gaps.length };
}
