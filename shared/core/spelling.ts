import { distance } from "fastest-levenshtein";
import { sortBy } from "./collections.js";

/** Equal for `keep-last`, `keepLast` and `KEEP_LAST`. */
export function looseName(name: string): string {
  return name.replace(/[-_]/g, "").toLowerCase();
}

export function hasSameLetters(a: string, b: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");
  return sorted(a) === sorted(b);
}

/** Whether one letter is lacking, added or mistyped, or two are swapped. A digit tells names apart. */
export function isSlipOf(written: string, name: string): boolean {
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const apart = distance(written, name);
  return digitsOf(written) === digitsOf(name) && (apart === 1 || (apart === 2 && hasSameLetters(written, name)));
}

/** The spellings of a name in which two neighbouring letters of one of its words have changed places. */
export function withLettersSwapped(name: string, part: string): string[] {
  const start = name.toLowerCase().indexOf(part);
  return Array.from({ length: part.length - 1 }, (_, index) => start + index).map(
    (at) => name.slice(0, at) + name.charAt(at + 1) + name.charAt(at) + name.slice(at + 2),
  );
}

/** The words of a name in any of those styles, in lower case. */
export function partsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])(?=[A-Z])/g, "$1 ")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** Among the names that came as one went, the one that shares most words with it. One that all the old or all the lost names share counts for nothing. */
export function successorOf(gone: string, before: readonly string[], after: readonly string[]): string | undefined {
  const [old, stems] = [new Set(before), (name: string) => partsOf(name).map((part) => part.slice(0, 4))];
  const lost = before.filter((name) => !after.includes(name));
  const isCommon = (stem: string): boolean =>
    [before, lost].some((names) => names.length > 1 && names.every((name) => stems(name).includes(stem)));
  const wanted = stems(gone).filter((stem) => !isCommon(stem));
  const scored = [...new Set(after)]
    .filter((name) => !old.has(name))
    .map((name) => ({ name, score: stems(name).filter((stem) => wanted.includes(stem)).length }));
  const [best, second] = sortBy(scored, ({ score }) => -score);
  return best && best.score * 2 >= Math.max(1, wanted.length) && best.score !== second?.score ? best.name : undefined;
}

/** The identifiers in a text. */
export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

export function upperFirst(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
