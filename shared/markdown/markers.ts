import * as z from "zod/mini";
import { remember, sortBy } from "../core/collections.js";
import { count } from "../files/fields.js";
import { isInside, lineFinder, mergeSpans, type Span } from "../files/text.js";
import type { Outline } from "./outline.js";

interface Marker extends Span {
  name: string;
  closes: boolean;
  /** What follows the name in the marker, where its syntax allows anything. */
  stamp: string | undefined;
  /** What follows a generated block's hash: the short hash of its plain form. */
  form: string | undefined;
  line: number;
}

/** From the start of the opening marker to the end of the closing one. */
export interface Block extends Span {
  name: string;
  opening: Marker;
  closing: Marker;
}

export const markerProblem = z.object({
  kind: z.enum(["nested", "unclosed", "unopened"]),
  name: z.string(),
  line: count,
});
type MarkerProblem = z.infer<typeof markerProblem>;

export interface MarkedBlocks {
  blocks: Block[];
  problems: MarkerProblem[];
}

/** An HTML or MDX comment. A formatter that takes the latter for prose escapes its stars, or makes them underscores. */
const COMMENT_START = String.raw`(?:<!--|\{/\\?[*_])\s*`;
const COMMENT_END = String.raw`\s*(?:-->|\\?[*_]/\})`;

/** A marker syntax is a global pattern with the groups `slash`, `name` and, if it has them, `stamp` and `form`. */
export const MANUAL_MARKER = new RegExp(
  String.raw`${COMMENT_START}\[\s*(?:(?<slash>/)\s*)?MANUAL\s*:(?<name>[^\]\r\n]{0,500})\]${COMMENT_END}`,
  "g",
);

/** In a comment, or alone on a line after `#` or `//`. A closing marker's `stamp` is the hash of what was generated. */
export const GENERATED_MARKER = new RegExp(
  String.raw`(?:${COMMENT_START}|(?:#|//)(?<=^[ \t]*(?:#|//))[ \t]*)\[(?<slash>/)?GENERATED:(?<name>[^\]\s]{1,500})` +
    String.raw`(?<stamp>[ \t][^\]\r\n]{0,500})?\](?: form:(?<form>[0-9a-f]{16}))?(?:${COMMENT_END})?`,
  "gm",
);

/** A block that lies deeper is only listed as a problem. Hashing each one would take quadratic time. */
const MAX_NESTING = 200;

function findMarkers(text: string, syntax: RegExp, outline: Outline | undefined): Marker[] {
  const lineAt = lineFinder(text);
  const isExample = (offset: number): boolean =>
    outline !== undefined && (isInside(outline.fences, offset) || isInside(outline.codeSpans, offset));
  return [...text.matchAll(syntax)]
    .filter(({ index }) => !isExample(index))
    .map(({ 0: whole, index, groups = {} }) => ({
      start: index,
      end: index + whole.length,
      name: groups.name?.trim() ?? "",
      closes: groups.slash !== undefined,
      stamp: groups.stamp?.trim() || undefined,
      form: groups.form,
      line: lineAt(index),
    }));
}

/** Pairs the markers of a text. With an outline, those in code are examples and do not count. */
export function findBlocks(text: string, syntax: RegExp, outline?: Outline): MarkedBlocks {
  const open = new Map<string, Marker[]>();
  const paired: Block[] = [];
  const faults: { kind: MarkerProblem["kind"]; marker: Marker }[] = [];
  for (const marker of findMarkers(text, syntax, outline)) {
    const waiting = remember(open, marker.name, () => []);
    const opening = marker.closes ? waiting.pop() : undefined;
    if (opening) paired.push({ start: opening.start, end: marker.end, name: marker.name, opening, closing: marker });
    else if (marker.closes) faults.push({ kind: "unopened", marker });
    else waiting.push(marker);
  }
  for (const marker of [...open.values()].flat()) faults.push({ kind: "unclosed", marker });
  const blocks: Block[] = [];
  let around: Block[] = [];
  for (const block of sortBy(paired, ({ start }) => start)) {
    around = around.filter(({ end }) => block.start < end);
    if (around.length > 0) faults.push({ kind: "nested", marker: block.opening });
    if (around.length === MAX_NESTING) continue;
    around.push(block);
    blocks.push(block);
  }
  const ordered = sortBy(faults, ({ marker }) => marker.start);
  return { blocks, problems: ordered.map(({ kind, marker: { name, line } }) => ({ kind, name, line })) };
}

export function interiorOf(text: string, { opening, closing }: Block): string {
  return text.slice(opening.end, closing.start);
}

/** The stretches that no helper may edit, in order: every `[MANUAL]` and generated block. Undefined where markers are broken. */
export function protectedSpans(text: string, outline: Outline): Span[] | undefined {
  const found = [MANUAL_MARKER, GENERATED_MARKER].map((syntax) => findBlocks(text, syntax, outline));
  return found.some(({ problems }) => problems.length > 0)
    ? undefined
    : mergeSpans(found.flatMap(({ blocks }) => blocks));
}
