import type { InlineCitation } from "./citations.js";
import { isDistinctive } from "./common-words.js";
import { linesOf, outlineOf } from "./outline.js";

/** How far from a citation a name may stand, in characters. */
const REACH = 1000;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
/** A code span, bold text, a call, or a table cell of one word. */
const MARKED = /`[^`]+`|\*\*[^*\s]+\*\*|(?<![\w$.])[\w$.]+(?=\()|(?<=\|) *[\w$.]+ *(?=\|)/g;
const KEYWORDS = /^`(?:(?:export|default|pub|async|await|new|def|fn|func|function|class|const|interface|type) +)+/;

/** The names near a citation, likeliest first. */
export interface NamesBeside {
  /** Written as names. The citation is about the first group that holds a symbol of its file. */
  stated: string[][];
  /** Plain words, and names further off. Chance may put one there, so it counts only where the cited line agrees. */
  hinted: string[];
  /** The names that the line's first citation has. They count last, and only where the cited line agrees. */
  shared: string[];
}

function wordsIn(text: string): string[] {
  return (text.match(NAME) ?? []).map((name) => name.replace(/::|#/g, "."));
}

function statedIn(text: string, isNearestLast = false): string[] {
  const marked = (text.match(MARKED) ?? []).flatMap((each) => wordsIn(each.replace(KEYWORDS, "")).slice(0, 1));
  return [...(isNearestLast ? marked.reverse() : marked), ...wordsIn(text).filter((word) => isDistinctive(word))];
}

/** The names beside each of a document's citations. Citations on one line share its text out between them. */
export function namesBeside(text: string, citations: readonly InlineCitation[]): Map<InlineCitation, NamesBeside> {
  const names = new Map<InlineCitation, NamesBeside>();
  if (citations.length === 0) return names;
  const headings = new Map(outlineOf(text).headings.map((each) => [each.start, each]));
  let [above, next] = ["", 0];
  /** The headings that the line stands under, the nearest first. */
  let enclosing: { level: number; words: string[] }[] = [];
  for (const line of linesOf(text)) {
    const heading = headings.get(line.start);
    if (heading)
      enclosing = [
        { level: heading.level, words: wordsIn(heading.text.slice(0, REACH)) },
        ...enclosing.filter(({ level }) => level < heading.level),
      ];
    const first = next;
    while ((citations[next]?.start ?? line.end) < line.end) next++;
    const own = citations.slice(first, next);
    if (own.length === 0) {
      if (line.text.trim() !== "") above = line.text.slice(0, REACH);
      continue;
    }
    const gaps = [line.start, ...own.map(({ end }) => end)].map((start, index) =>
      gapText(text, start, own[index]?.start ?? line.end),
    );
    const isBare = gaps.every((gap) => wordsIn(gap).length === 0);
    const leads = wordsIn(gaps[0] ?? "").length === 0;
    const isRow = line.text.trimStart().startsWith("|");
    const shared = statedIn((gaps[0] ?? "").slice(-REACH));
    for (const [index, citation] of own.entries()) {
      const before = leads ? "" : (gaps[index] ?? "").slice(-REACH);
      const after = leads || own.length === 1 ? (gaps[index + 1] ?? "").slice(0, REACH) : "";
      const stated = [[...statedIn(before, !isRow), ...statedIn(after)]];
      // Of several citations under one name, at most one is its declaration's.
      if (isBare && own.length === 1) stated.push(statedIn(above));
      const hinted = [...[before, after, above].flatMap(wordsIn), ...enclosing.flatMap(({ words }) => words)];
      names.set(citation, { stated, shared, hinted });
    }
    above = "";
  }
  return names;
}

/** The text between two citations, without the backticks that enclose them. */
function gapText(text: string, start: number, end: number): string {
  const isClosing = text[start] === "`" && text[start - 1] === "]";
  const isOpening = text[end - 1] === "`" && text[end] === "[";
  const gap = text.slice(start + Number(isClosing), end);
  return isOpening && gap.split("`").length % 2 === 0 ? gap.slice(0, -1) : gap;
}
