import { isWithin } from "../files/paths.js";
import type { SourceTree } from "../trees/tree.js";
import type { Project } from "./project.js";

/** A function of one file's content and path and of a question. It reads no other file, and returns plain JSON. */
export type FileFact<T> = (project: Project, path: string, question: string) => T;

/** What matters of an answer. `names` are all that were looked up in modules. */
type Essence<T> = (answer: T, names: ReadonlySet<string>) => string;

interface Declared<T = unknown> {
  compute: FileFact<T>;
  essence(answer: T, names: ReadonlySet<string>): string;
}

/** In place of a path, for a fact about the list of files. */
export const LISTING = "/";

const declared = new Map<string, Declared>();

const OFFSET = /"(?:start|end|bodyStart|firstLine|lastLine)":\d+/g;
const LINE = /(?<="line":)\d+/g;

function whole(answer: unknown): string {
  return JSON.stringify(answer) ?? "";
}

/**
 * For an answer whose offsets are of use only with the file's text, and whose lines only say which statement comes
 * first. An edit inside a body leaves this the same.
 */
export function withoutPositions(answer: unknown): string {
  const text = whole(answer).replace(OFFSET, "");
  const lines = [...new Set(text.match(LINE))].sort((a, b) => Number(a) - Number(b));
  const ranks = new Map(lines.map((line, rank) => [line, String(rank)]));
  return text.replace(LINE, (line) => ranks.get(line) ?? line);
}

/**
 * Declares what a caller wants of a file. Work that read a file only through such facts still stands after an edit
 * that leaves their answers the same.
 */
export function fileFact<T>(
  name: string,
  compute: FileFact<T>,
  essence: Essence<T> = whole,
): (project: Project, path: string, question?: string) => T {
  declared.set(name, { compute, essence });
  return (project, path, question = "") => project.answer(name, path, question, compute);
}

/** As `fileFact`, for a function of a tree's paths alone. Work that saw them only so may outlast a new file. */
export function listingFact<T>(name: string, compute: (tree: SourceTree, question: string) => T) {
  fileFact(name, ({ tree }, _, question) => compute(tree, question));
  return (tree: SourceTree, question = ""): T =>
    tree.answer ? tree.answer(name, question, compute) : compute(tree, question);
}

const matching = listingFact("paths matching", ({ paths }, written) => {
  const end = written.lastIndexOf("/");
  const pattern = new RegExp(written.slice(1, end), written.slice(end + 1));
  return paths.filter((path) => pattern.test(path));
});

export const pathsWithin = listingFact("paths within", ({ paths }, folder) =>
  paths.filter((path) => isWithin(path, folder)),
);

export function pathsMatching(tree: SourceTree, pattern: RegExp): string[] {
  return matching(tree, String(pattern));
}

export function factNamed(name: string): Declared | undefined {
  return declared.get(name);
}
