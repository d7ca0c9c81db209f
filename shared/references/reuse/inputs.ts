import { byCodePoint, remember } from "../../core/collections.js";
import { shortDigest } from "../../files/hash.js";
import { isSearched, wordsInFile } from "../../project/facts.js";
import { factNamed, LISTING } from "../../structure/file-facts.js";
import type { Project } from "../../structure/project.js";
import { matchesKey } from "../../trees/derived.js";
import type { Inventory } from "../../trees/inventory.js";
import { contentKey, type SourceTree } from "../../trees/tree.js";
import type { Reads, Search } from "./watch.js";

/** What a result was worked out from. It is true of every tree that gives the same answers. */
export interface Inputs {
  /** A digest of the tree's paths. */
  listing: string;
  /** The key of each file whose content took part. */
  files: [path: string, key: string][];
  submodules: [folder: string, state: string | null][];
  /** Only a change has them read from the cache, which may have lost them. */
  questions: () => Questions | undefined;
}

/** `Reads`, with a short mark for each answer. */
export interface Questions {
  whole: string[];
  probed: [path: string, isThere: boolean][];
  marks: [path: string, Record<string, string>][];
  searches: [string, Search][];
  names: string[];
}

const LONGEST_MARK = 16;
const NO_QUESTIONS: Questions = { whole: [], probed: [], marks: [], searches: [], names: [] };

function nameIn(asked: string): string {
  return asked.slice(0, asked.indexOf("\t"));
}

function markOf(asked: string, answer: unknown, names: ReadonlySet<string>): string {
  const text = factNamed(nameIn(asked))?.essence(answer, names) ?? "";
  return text.length < LONGEST_MARK ? text : shortDigest(text);
}

/** A file that is too large or unreadable is known by the reason, and by its hashes. */
export function keyOf(tree: SourceTree, path: string): string {
  return contentKey(tree, path) ?? JSON.stringify([tree.read(path), tree.hashes(path)]);
}

const listings = new WeakMap<readonly string[], string>();

function listingOf({ paths }: SourceTree): string {
  return remember(listings, paths, () => shortDigest(paths.join("\0")));
}

/** Names all that can be known of a tree besides its files. */
export function layoutOf({ listing }: Inventory): string {
  return JSON.stringify([listing.symlinks, listing.unreadable, listing.repositories]);
}

/** Whether no file was edited while it was in use. What was worked out from one that was must not be kept. */
export function wasSteady(disk: Inventory): boolean {
  return disk.pathsRead.every((path) => !Buffer.isBuffer(disk.read(path)) || matchesKey(disk, path));
}

/** Writes down what was read, on top of inputs that stand. Undefined where not all of it can be. */
export function inputsOf(reads: Reads, disk: Inventory, earlier?: Inputs): Inputs | undefined {
  // A file that is not listed may be on disk all the same.
  const isListed = [...reads.whole, ...reads.answers.keys()].every((path) => path === LISTING || disk.has(path));
  const known = earlier ? earlier.questions() : NO_QUESTIONS;
  if (reads.isIncomplete || !isListed || known === undefined) return undefined;
  const [whole, names] = [new Set([...known.whole, ...reads.whole]), new Set([...known.names, ...reads.names])];
  const marks = new Map(known.marks);
  for (const [path, answers] of reads.answers) {
    const own = marks.get(path) ?? {};
    for (const [asked, answer] of answers) own[asked] = markOf(asked, answer, names);
    marks.set(path, own);
  }
  const questions: Questions = {
    whole: [...whole],
    probed: [...new Map([...known.probed, ...[...reads.probed].map((path) => [path, disk.has(path)] as const)])],
    marks: [...marks],
    searches: [...new Map([...known.searches, ...reads.searches])],
    names: [...names],
  };
  const tookPart = (path: string): boolean =>
    whole.has(path) || marks.has(path) || (questions.searches.length > 0 && isSearched(path));
  const submodules = new Map(earlier?.submodules);
  for (const [folder, state] of reads.submodules) submodules.set(folder, state ?? null);
  return {
    listing: listingOf(disk),
    files: disk.paths.filter(tookPart).map((path) => [path, keyOf(disk, path)]),
    submodules: [...submodules],
    questions: () => questions,
  };
}

/** Whether a file, which may have gone, leaves each search with what it found. */
function leavesSearches({ searches }: Questions, project: Project, path: string): boolean {
  if (searches.length === 0) return true;
  const words = new Set(isSearched(path) && project.tree.has(path) ? wordsInFile(project.tree, path) : []);
  return searches.every(([, { word, test, found }]) => {
    const passes = (): boolean =>
      words.has(word) && (!test || factNamed(test.name)?.compute(project, path, test.text) !== false);
    if (found.includes(path)) return passes();
    const [first] = found;
    const isSettled = test?.extent === "any" || (test?.extent === "first" && byCodePoint(first ?? "", path) < 0);
    return (first !== undefined && isSettled) || !passes();
  });
}

/** `changed` are the files that took part, or would now, and were edited, added or deleted. */
function givesSameAnswers(questions: Questions, project: Project, changed: string[], isSameListing: boolean): boolean {
  const { tree } = project;
  const [marks, names] = [new Map(questions.marks), new Set(questions.names)];
  const answersAlike = (path: string): boolean =>
    Object.entries(marks.get(path) ?? {}).every(([asked, mark]) => {
      const name = nameIn(asked);
      const fact = factNamed(name);
      return fact && markOf(asked, fact.compute(project, path, asked.slice(name.length + 1)), names) === mark;
    });
  return (
    (isSameListing || questions.probed.every(([path, isThere]) => tree.has(path) === isThere)) &&
    changed.every((path) => !questions.whole.includes(path) && (tree.has(path) || !marks.has(path))) &&
    changed.every(answersAlike) &&
    (isSameListing || answersAlike(LISTING)) &&
    changed.every((path) => leavesSearches(questions, project, path))
  );
}

/**
 * The inputs as they are in a project that gives the same answers, and the very same object where nothing changed.
 * Only the files that were edited, added or deleted are asked again.
 */
export function inputsIn(project: Project, inputs: Inputs): Inputs | undefined {
  const { tree } = project;
  if (inputs.submodules.some(([folder, state]) => state !== (tree.submoduleState?.(folder) ?? null))) return undefined;
  const listing = listingOf(tree);
  const isSameListing = listing === inputs.listing;
  const touched = inputs.files.filter((file) => !tree.has(file[0]) || keyOf(tree, file[0]) !== file[1]);
  if (isSameListing && touched.length === 0) return inputs;
  const questions = inputs.questions();
  if (questions === undefined) return undefined;
  const files = new Map(inputs.files);
  const mayHaveCome = isSameListing || questions.searches.length === 0 ? [] : tree.paths;
  const changed = [
    ...touched.map(([path]) => path),
    ...mayHaveCome.filter((path) => !files.has(path) && isSearched(path)),
  ];
  if (!givesSameAnswers(questions, project, changed, isSameListing)) return undefined;
  for (const path of changed) {
    if (tree.has(path)) files.set(path, keyOf(tree, path));
    else files.delete(path);
  }
  return { ...inputs, listing, files: [...files] };
}
