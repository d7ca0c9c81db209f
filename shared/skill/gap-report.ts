import * as z from "zod/mini";
import { DriftkitError } from "../core/errors.js";
import { count, nullableString, strings } from "../files/fields.js";
import { readInput, requireContent } from "../files/input.js";
import { normalizePath } from "../files/paths.js";
import { isInside, toLf } from "../files/text.js";
import { linesOf, type Outline, outlineOf } from "../markdown/outline.js";

const CATEGORIES = ["NEW_EXPORT", "MODIFIED_EXPORT", "DELETED_EXPORT", "STRUCTURAL_FIX", "metadata update"] as const;
const SEVERITIES = ["Critical", "High", "Medium", "Low", "Info"];

const heading = { id: z.string(), title: z.string(), severity: nullableString };
const gap = z.object({
  ...heading,
  category: nullableString,
  name: nullableString,
  change_category: z.enum(CATEGORIES),
  source_citation: z.nullable(z.object({ file: z.string(), line: count })),
  remediation: nullableString,
  remediation_paths: strings,
  provenance_completeness: z.boolean(),
});

export const gapReport = z.object({
  update_mode: z.literal("gap-driven"),
  gap_count: count,
  gaps: z.array(gap),
  unclassified: z.array(z.object(heading)),
});
export type GapReport = z.infer<typeof gapReport>;

const GAP_HEADING = /^[*[]*(GAP[- ]?\w+)[*\]]*\s*[:.—–-]?\**\s*(.*)$/is;
const FIELD =
  /^\s*(?:[-*+]\s+)?(?:\*\*([\w ]{1,30})(?::\*\*|\*\*:)|(severity|category|source|issue|remediation):)[ \t]*/i;
const PATH =
  /(?<![\w/.:@*-])(?:[\w@.*[\]-]+[/\\])*[\w@.*[\]-]+\.(?:[cm]?[jt]sx?|py|rs|go|java|rb|c|h|cpp|cs|php|kt|swift|scala|dart)(?![\w/]|\.\w)|(?<![\w/.:@*-])(?:[\w@.-]+\/)+(?:\*(?:[\w*/]|\.\w|\.?\{[\w,]*\})*|(?=[\s`,;)]|\.?$))/g;
const NOT_PATHS = /^(?:node|next|vue|nuxt|react|three|d3|express)\.js$/i;

/** No path is this long, and the patterns for paths take quadratic time in the length of a word. */
const withoutLongWords = (text = ""): string => text.replace(/\S+/g, (word) => (word.length > 1000 ? "" : word));

const SUBJECT = "(?:exports?|types?|interfaces?)";
/** "Missing export documentation" and "`f` is an undocumented type", but not "missing example for the export". */
const UNDOCUMENTED = new RegExp(
  `\\b(?:missing|undocumented)\\s+(?:(?!examples?|metadata|stats|from|in|for)[\\w/-]+\\s+){0,2}${SUBJECT}\\b(?!\\s+(?:examples?|count|stats))|\\b${SUBJECT}\\s+(?:\\w+\\s+){0,2}(?:is\\s+|are\\s+)?(?:undocumented|not\\s+documented|missing(?!\\s+(?:\\w+\\s+){0,2}(?:examples?|metadata)))\\b|\\bmissing\\s+doc\\w*\\s+for\\s+(?:\\w+\\s+){0,2}${SUBJECT}\\b`,
);
const RESCOPE = /\bre-?scop|\bremov\w*\s+(?:\w+\s+){0,2}from\s+(?:\w+\s+){0,3}surface|\bout[ -]of[ -]scope/;
const NOT_IN_MAP = /\b(?:missing|absent)\s+(?:from|in)\s+(?:the\s+)?provenance[ -]map/;

interface Gap {
  id: string;
  title: string;
  fields: Map<string, string>;
}

/** The first rule that fits decides. */
function classify(
  { title, fields }: Gap,
  severity: string | null,
): (typeof CATEGORIES)[number] | "unmapped" | undefined {
  // A name in a code span is no part of the sentence, unless it is the map's.
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/`(provenance[ -]map)[^`]*`/g, "$1")
      .replace(/`[^`]*`|\*/g, " ");
  const words = plain(`${title}. ${fields.get("issue") ?? ""}`);
  if (UNDOCUMENTED.test(words) && RESCOPE.test(plain(fields.get("remediation") ?? ""))) return "DELETED_EXPORT";
  if (NOT_IN_MAP.test(words)) return "unmapped";
  if (UNDOCUMENTED.test(words)) return "NEW_EXPORT";
  if (/signature\s+mismatch|mismatched\s+signature|stale\s+doc/.test(words)) return "MODIFIED_EXPORT";
  if (
    /table[ _-]drift|unbalanced[ _-](?:code\s+)?fence|broken\s+(?:[\w-]+\s+)?anchor/.test(
      `${words} ${title.toLowerCase()}`,
    )
  )
    return "STRUCTURAL_FIX";
  const isLowOrAbove = SEVERITIES.slice(0, -1).includes(severity ?? "");
  return isLowOrAbove &&
    /\bmetadata\b|\bstats\b|missing\s+(?:\w+\s+)?example/.test(`${title} ${fields.get("issue") ?? ""}`.toLowerCase())
    ? "metadata update"
    : undefined;
}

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

function readGaps(path: string): Gap[] {
  const { name, content } = requireContent(readInput(path));
  // A report that was captured from a terminal has colour codes.
  const text = toLf(content)
    .replace(/\p{Cc}\[[\d;]*m/gu, "")
    .replaceAll("\u00a0", " ");
  const outline = outlineOf(text);
  const { headings } = outline;
  const gaps = headings.flatMap((each, index) => {
    const [, id, title = ""] = /^gap\s+(?:report|summary|analysis)/i.test(each.text)
      ? []
      : (GAP_HEADING.exec(each.text) ?? []);
    return id && /\d/.test(id)
      ? [
          {
            id,
            title: title.replace(/(?<!\*)\*+$/, ""),
            fields: fieldsIn(text, each.end, headings[index + 1]?.start ?? text.length, outline),
          },
        ]
      : [];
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

function citationIn(source: string): z.infer<typeof gap>["source_citation"] {
  const [, file, line] =
    /`([^`]+\.\w+):L?(\d+)[^`]*`/.exec(source) ?? /(?<![^\s`(:])([^\s`(:]+\.\w+):L?(\d+)/.exec(source) ?? [];
  return file ? { file: normalizePath(file.replace(/^\[(?:AST|SRC):/, "")), line: Number(line) } : null;
}

/** Turns the gaps of a skill's test report into changes. A gap that fits no rule is listed, never guessed at. */
export function translateGapReport({ report }: { report: string }): GapReport {
  const result: GapReport = { update_mode: "gap-driven", gap_count: 0, gaps: [], unclassified: [] };
  for (const each of readGaps(report)) {
    const { id, title, fields } = each;
    const written = /\w+/.exec(fields.get("severity") ?? "")?.[0];
    const severity = SEVERITIES.find((known) => known.toLowerCase() === written?.toLowerCase()) ?? written ?? null;
    const verdict = classify(each, severity);
    const remediation = fields.get("remediation") ?? null;
    if (verdict === undefined) {
      result.unclassified.push({ id, title, severity });
      continue;
    }
    result.gaps.push({
      id,
      title,
      severity,
      category: fields.get("category") ?? null,
      name: /`([^`]+)`/.exec(title)?.[1]?.replace(/\(\)$/, "") ?? null,
      change_category: verdict === "unmapped" ? "NEW_EXPORT" : verdict,
      source_citation: citationIn(withoutLongWords(fields.get("source"))),
      remediation,
      remediation_paths: [...new Set(withoutLongWords(fields.get("remediation")).match(PATH))].filter(
        (path) => !NOT_PATHS.test(path),
      ),
      provenance_completeness: verdict === "unmapped",
    });
  }
  return { ...result, gap_count: result.gaps.length };
}
