import { groupBy } from "../../core/collections.js";
import { isInside, lineFinder } from "../../files/text.js";
import { findCitations } from "../../markdown/citations.js";
import { isCommonWord, isDistinctive } from "../../markdown/common-words.js";
import { findFrontMatter, outlineOf } from "../../markdown/outline.js";

/** A run of the characters of names, paths and URLs. Only one that is a dotted name counts. */
const RUN = /[\p{L}\p{N}_$]+(?:[./:@-]+[\p{L}\p{N}_$]+)*/gu;

/** Returns a function from a dotted name to the lines that have it in plain text, outside code, citations and front matter. */
export function proseLines(content: string, packages: readonly string[]): (name: string) => number[] {
  const { fences, codeSpans } = outlineOf(content);
  const frontMatter = findFrontMatter(content);
  const skipped = [frontMatter ? [frontMatter] : [], fences, codeSpans, findCitations(content)];
  const lineAt = lineFinder(content);
  const words = [...content.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    if (run.includes("://") || skipped.some((spans) => isInside(spans, index))) return [];
    const [before, after] = [
      content.slice(Math.max(0, index - 2), index),
      content.slice(index + run.length, index + run.length + 2),
    ];
    const isSetOff =
      after.startsWith("(") || (before === "**" && after === "**") || (before === "| " && after === " |");
    return run
      .split(/[/-]|(?<!:):(?!:)/)
      .flatMap((part, _, parts) =>
        part
          .split(/\.|::/)
          .map((word, at, path) => ({ word, owner: path[at - 1], isSetOff, isWhole: parts.length === 1, index })),
      );
  });
  const byWord = groupBy(words, ({ word }) => word);
  return (name) => {
    const [last = name, ...owners] = name.split(".").reverse();
    const isMeant = ({ owner, isSetOff, isWhole }: (typeof words)[number]): boolean => {
      if (isDistinctive(last)) return true;
      if (owner !== undefined) return owners.includes(owner) || packages.includes(owner);
      if (!isWhole || owners.length > 0 || packages.includes(last)) return false;
      return isSetOff || !isCommonWord(last);
    };
    return (byWord.get(last) ?? []).filter(isMeant).map(({ index }) => lineAt(index));
  };
}
