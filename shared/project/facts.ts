import { Codebase } from "../api/codebase.js";
import { Packages } from "../api/packages.js";
import { remember } from "../core/collections.js";
import { pointedHash } from "../git/lfs.js";
import { fileFact } from "../structure/file-facts.js";
import type { Project } from "../structure/project.js";
import { deriveFromBytes } from "../trees/derived.js";
import { readText, type SourceTree } from "../trees/tree.js";
import { roleOf } from "./roles.js";
import { WordIndex, wordHash, wordsOf } from "./words.js";

/** A file larger than this is data. */
export const LARGEST_SEARCHED = 1024 * 1024;

/** Something that is worked out from a tree, once for each. */
export type Fact<T> = (facts: ProjectFacts) => T;

const factsOf = new WeakMap<Project, ProjectFacts>();

/** Declares a fact: `const scripts = fact(({ tree }) => …)`, and then `scripts(facts)`. */
export function fact<T>(compute: (facts: ProjectFacts) => T): Fact<T> {
  const known = new WeakMap<ProjectFacts, T>();
  return (facts) => remember(known, facts, () => compute(facts));
}

/** What a `fact` is to a tree, this is to one file: see `fileFact`. It is not memoized. */
export function factOfFile<T>(name: string, compute: (facts: ProjectFacts, path: string, question: string) => T) {
  const ask = fileFact(name, (project, path, question) =>
    compute(factsOf.get(project) ?? new ProjectFacts(project), path, question),
  );
  return (facts: ProjectFacts, path: string, question?: string): T => ask(facts.project, path, question);
}

export function isSearched(path: string): boolean {
  return !["document", "other"].includes(roleOf(path));
}

/** Stands in the index for all the words of a file that could not be searched. No word has the hash of the empty text. */
export const UNSEARCHED = wordHash("");

export function wordsInFile(tree: SourceTree, path: string): Int32Array {
  const packed = deriveFromBytes(tree, "words", path, (content) =>
    content.length > LARGEST_SEARCHED || pointedHash(content)
      ? null
      : Buffer.from(wordsOf(content).buffer).toString("base64"),
  );
  if (typeof packed !== "string") return Int32Array.of(UNSEARCHED);
  return new Int32Array(new Uint8Array(Buffer.from(packed, "base64")).buffer);
}

const wordIndex = fact(({ tree }) => {
  const paths = tree.paths.filter(isSearched);
  tree.request(paths);
  return new WordIndex(
    paths,
    paths.map((path) => wordsInFile(tree, path)),
  );
});

/** A document uses few of the members of a class, so the types of the others are not followed. */
class SparsePackages extends Packages {
  readonly defersNames = true;
}

/** What a project has in one state: the work tree, a revision or a commit of its past. All of it is read on demand. */
export class ProjectFacts {
  readonly tree: SourceTree;
  readonly code: Codebase;
  readonly packages: Packages;
  private readonly texts = new Map<string, string>();
  private readonly pages = new Map<string | undefined, string[]>();
  private readonly mentions = new Map<string, readonly string[]>();

  /** `search` stands in for the index of words, where those were looked for already. */
  constructor(
    readonly project: Project,
    private readonly search?: (hash: number) => string[],
    private readonly unwatched?: ProjectFacts,
  ) {
    factsOf.set(project, this);
    this.tree = project.tree;
    this.code = new Codebase(project);
    this.packages = new SparsePackages(this.code);
  }

  /** Empty for a file that is absent or cannot be read. */
  textOf(path: string): string {
    return remember(this.texts, path, () => (this.tree.has(path) && readText(this.tree, path)) || "");
  }

  /**
   * The files, other than documents, that may hold a text's longest word, in any case and with any `_` or `-`.
   * In a commit of the past it knows only code and configuration, and only the words of a `Trace`.
   */
  filesMentioning(text: string): readonly string[] {
    return remember(this.mentions, text, () => this.filesWith(wordHash(text)));
  }

  filesWith(word: number): string[] {
    return this.search?.(word) ?? wordIndex(this).filesWith(word);
  }

  /** The text of the document being judged, for its own verdicts alone: an edit to it leaves those of others standing. */
  pageOf({ path }: { path: string | undefined }): string {
    return (this.unwatched ?? this).textOf(path ?? "");
  }

  /** `pageOf`, split once for all of the document's references. */
  linesOfPage(document: { path: string | undefined }): readonly string[] {
    return remember(this.pages, document.path, () => this.pageOf(document).split("\n"));
  }
}
