import { codeOf } from "./code-text.js";
import { factOfFile, type ProjectFacts, search } from "./facts.js";
import { roleOf } from "./roles.js";

/** A word that more files than this have says little about where to look. */
const COMMON = 400;

/** The files that mention at least a share of some words, those with the most first. */
export function filesWithMost(facts: ProjectFacts, words: readonly string[], share: number): string[] {
  const counts = new Map<string, number>();
  const lists = [...new Set(words)].map((word) => facts.filesMentioning(word));
  if (lists.every(({ length }) => length > COMMON) && lists.length < 3) return [];
  for (const file of lists.flat()) counts.set(file, (counts.get(file) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= lists.length * share)
    .sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1))
    .map(([file]) => file);
}

const wholeWord = (word: string): RegExp => new RegExp(`(?<![\\w-])${word.replace(/\W/g, "\\$&")}(?![\\w-])`);

/** Code that has a word outside its comments. */
export const codeWithWord = search(
  "code with word",
  factOfFile(
    "has word",
    (facts, path, word) => roleOf(path) === "code" && wholeWord(word).test(codeOf(facts, path).code),
  ),
);

/** Code that has a word as a whole string, or as a part of a dotted one. */
export const codeWithString = search(
  "code with string",
  factOfFile(
    "has string",
    (facts, path, word) =>
      roleOf(path) === "code" &&
      facts.textOf(path).includes(word) &&
      codeOf(facts, path).strings.some(
        ({ value }) =>
          value === word || value.endsWith(`/${word}`) || (!/\s/.test(value) && value.split(".").includes(word)),
      ),
  ),
);
