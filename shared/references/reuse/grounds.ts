import { shortDigest } from "../../files/hash.js";
import { isSearched, type ProjectFacts, wordsInFile } from "../../project/facts.js";
import { essenceOf, fileFactNamed } from "../../structure/file-facts.js";
import { matchesKey } from "../../trees/derived.js";
import type { Inventory } from "../../trees/inventory.js";
import { contentKey } from "../../trees/tree.js";
import type { Reads } from "./watch.js";

/** What some verdicts rest on, as plain JSON. It holds for one list of paths, and a file is its place in that list. */
export interface Grounds {
  /** The content of each file that took part. */
  keys: (string | null)[];
  whole: number[];
  /** For each file, a JSON object from a fact's name and question to its answer's mark. Only an edit has it parsed. */
  answers: (string | null)[];
  mentions: [word: number, files: number[]][];
  submodules: [folder: string, state: string | null][];
}

export const NO_GROUNDS: Grounds = { keys: [], whole: [], answers: [], mentions: [], submodules: [] };
const LONGEST_MARK = 16;

/** `asked` is a fact's name and its question. */
function markOf(asked: string, answer: unknown): string {
  const text = essenceOf(asked.slice(0, asked.indexOf("\0")), answer);
  return text.length < LONGEST_MARK ? text : shortDigest(text);
}

/** A file that is too large or unreadable is known to judges by the reason, and by its hashes. */
export function keyOf(disk: Inventory, path: string): string {
  return contentKey(disk, path) ?? JSON.stringify([disk.read(path), disk.hashes(path)]);
}

/** Names all that can be known of a tree besides its files' content. */
export function listingOf({ paths, listing }: Inventory): string {
  return shortDigest(JSON.stringify([paths, listing.symlinks, listing.unreadable]));
}

/** Whether no file was edited while it was in use. What was worked out from one that was must not be kept. */
export function wasSteady(disk: Inventory): boolean {
  return disk.pathsRead.every((path) => !Buffer.isBuffer(disk.read(path)) || matchesKey(disk, path));
}

function marksIn(answers: string | null | undefined): Record<string, string> {
  return JSON.parse(answers ?? "{}");
}

/** Adds what was read to grounds that stand. Undefined where not all of it can be written down. */
export function groundsWith(earlier: Grounds, reads: Reads, disk: Inventory): Grounds | undefined {
  const places = new Map(disk.paths.map((path, index) => [path, index]));
  // A file that is not listed may be on disk all the same.
  const isListed = [...reads.whole, ...reads.answers.keys()].every((path) => places.has(path));
  if (reads.isIncomplete || !isListed) return undefined;
  const placesOf = (paths: Iterable<string>): number[] => [...paths].flatMap((path) => places.get(path) ?? []);
  const whole = new Set([...earlier.whole, ...placesOf(reads.whole)]);
  const answers = disk.paths.map((path, index) => {
    const [known, added] = [earlier.answers[index] ?? null, reads.answers.get(path)];
    if (added === undefined) return known;
    const marks = marksIn(known);
    for (const [question, answer] of added) marks[question] ??= markOf(question, answer);
    return JSON.stringify(marks);
  });
  const mentions = new Map(earlier.mentions);
  for (const [word, paths] of reads.mentions) mentions.set(word, placesOf(paths));
  const submodules = new Map(earlier.submodules);
  for (const [folder, state] of reads.submodules) submodules.set(folder, state ?? null);
  const tookPart = (path: string, index: number): boolean =>
    whole.has(index) || answers[index] !== null || (mentions.size > 0 && isSearched(path));
  const keys = disk.paths.map((path, index) => (tookPart(path, index) ? keyOf(disk, path) : null));
  return { keys, whole: [...whole], answers, mentions: [...mentions], submodules: [...submodules] };
}

function givesSameAnswers(
  { whole, answers, mentions }: Grounds,
  index: number,
  path: string,
  facts: ProjectFacts,
): boolean {
  if (whole.includes(index)) return false;
  const words = new Set(isSearched(path) ? wordsInFile(facts.tree, path) : []);
  return (
    mentions.every(([word, files]) => words.has(word) === files.includes(index)) &&
    Object.entries(marksIn(answers[index])).every(([asked, mark]) => {
      const cut = asked.indexOf("\0");
      const compute = fileFactNamed(asked.slice(0, cut));
      return compute !== undefined && markOf(asked, compute(facts.project, path, asked.slice(cut + 1))) === mark;
    })
  );
}

/** Whether every question would get the same answer today. Only the files that were edited are asked again. */
export function stillStand(grounds: Grounds, disk: Inventory, facts: ProjectFacts): boolean {
  return (
    disk.paths.every((path, index) => {
      const key = grounds.keys[index];
      return key === null || key === keyOf(disk, path) || givesSameAnswers(grounds, index, path, facts);
    }) && grounds.submodules.every(([folder, state]) => state === (disk.submoduleState(folder) ?? null))
  );
}
