import { relative } from "node:path";
import { lastName } from "../../api/locate.js";
import { escapeRegExp } from "../../core/quoting.js";
import { normalizePath } from "../../files/paths.js";
import { isInside, type Span, toLf } from "../../files/text.js";
import { findCitations } from "../../markdown/citations.js";
import { isDistinctive, squeezed } from "../../markdown/common-words.js";
import { findBlocks, MANUAL_MARKER } from "../../markdown/markers.js";
import { findFrontMatter, linesOf, type Outline, outlineOf } from "../../markdown/outline.js";
import type { ProvenanceMap } from "../../provenance/map.js";
import { skillDocuments } from "../../provenance/record/documents.js";

export interface Spot {
  file: string;
  line: number;
}

/** A line that names a symbol. */
export interface Naming extends Spot {
  text: string;
  /** Whether the symbol heads a section or a table's row there. */
  isEntry: boolean;
  isExample: boolean;
  /** The section that it heads, or else its example, table row or paragraph. */
  passage: string;
}

export interface Page {
  file: string;
  text: string;
  /** As `text`, with its citations. */
  citing: string;
  outline: Outline;
}

export function wordPattern(word: string): RegExp {
  return new RegExp(
    `(?<![\\p{L}\\p{N}_$/-])${escapeRegExp(word)}(?![\\p{L}\\p{N}_$-]|/[\\w]|\\.(?:md|py|rs|go|[jt]sx?)\\b)`,
    "gu",
  );
}

function blanked(text: string, spans: readonly Span[]): string {
  const units = text.split("");
  for (const { start, end } of spans) for (let at = start; at < end; at++) if (units[at] !== "\n") units[at] = " ";
  return units.join("");
}

/** Blanks what is no documentation, and what an update restores or renews by itself, so that neither closes a gap. */
function pageOf(file: string, content: string): Page {
  const whole = toLf(content);
  const outline = outlineOf(whole);
  const comments = [...whole.matchAll(/<!--(?:(?!<!--).)*?-->/gs)]
    .filter(({ index }) => !isInside(outline.fences, index) && !isInside(outline.codeSpans, index))
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
  const frontMatter = findFrontMatter(whole);
  const hidden = [...comments, ...findBlocks(whole, MANUAL_MARKER, outline).blocks];
  const citing = blanked(whole, [...hidden, { start: 0, end: frontMatter?.bodyStart ?? 0 }]);
  return { file, outline, citing, text: blanked(citing, findCitations(citing)) };
}

function passageAt({ text, outline: { headings, fences } }: Page, line: Span): string {
  const fence = fences.find(({ start, end }) => start <= line.start && line.start < end);
  if (fence) return text.slice(fence.start, fence.end);
  const heading = headings.find(({ start }) => start === line.start);
  if (heading) {
    return text.slice(
      heading.start,
      headings.find(({ start, level }) => start > heading.start && level <= heading.level)?.start,
    );
  }
  const own = text.slice(line.start, line.end);
  if (/^\s*\|/.test(own)) return own;
  // A table, list or example that follows a paragraph belongs to it.
  const rest = text.slice(line.start);
  const next = fences.find(({ start }) => start > line.start);
  const length = /\n\s*\n(?!\s*(?:\||[-*] ))|\n#/.exec(rest)?.index ?? rest.length;
  const isFollowed = next !== undefined && rest.slice(length, next.start - line.start).trim() === "";
  return rest.slice(0, isFollowed ? Math.max(length, next.end - line.start) : length);
}

function namingsIn(page: Page, word: string): Naming[] {
  const { file, text, outline } = page;
  const pattern = wordPattern(word);
  return linesOf(text).flatMap((line, index) => {
    const places = [...line.text.matchAll(pattern)].map((match) => match.index);
    const [first] = places;
    if (first === undefined) return [];
    const isExample = isInside(outline.fences, line.start + first);
    const isEntry = !isExample && /^\s*(?:#+|\|)[\s*`[<]*(?:[\w$]+(?:\.|::))*$/.test(line.text.slice(0, first));
    const isCode = places.some(
      (at) => isInside(outline.codeSpans, line.start + at) || line.text[at + word.length] === "(",
    );
    const standsAlone = isEntry && /^[\s*]*(?:\||$)/.test(line.text.slice(first + word.length));
    if (!(isExample || isCode || standsAlone || isDistinctive(word))) return [];
    return {
      file,
      line: index + 1,
      text: squeezed(line.text),
      isEntry,
      isExample,
      passage: squeezed(passageAt(page, line)),
    };
  });
}

/** What a skill's documents tell their reader. */
export class SkillText {
  readonly pages: Page[];

  constructor(
    readonly folder: string,
    map: ProvenanceMap,
    warnings: string[] = [],
  ) {
    this.pages = skillDocuments(folder, map, warnings).map(({ name, content }) =>
      pageOf(normalizePath(relative(folder, name)), content),
    );
  }

  namings(name: string): Naming[] {
    const word = lastName(name);
    return this.pages.flatMap((page) => namingsIn(page, word));
  }

  textOf(file: string): string {
    return squeezed(this.pages.find((page) => page.file === file)?.citing ?? "");
  }
}
