import { remember } from "../../core/collections.js";
import { type Extent, ProjectFacts } from "../../project/facts.js";
import { wordHash } from "../../project/words.js";
import { type FileFact, fileFact, LISTING, listingFact, withoutPositions } from "../../structure/file-facts.js";
import { doubtAbout, type FileStructure, isParsed, type Unparsed } from "../../structure/model.js";
import { type Extractor, Project } from "../../structure/project.js";
import type { Inventory } from "../../trees/inventory.js";
import type { SourceTree } from "../../trees/tree.js";

/** A search among the files that mention a word. Without a `test`, it found them all. */
export interface Search {
  word: number;
  test?: { name: string; text: string; extent: Extent };
  found: string[];
}

/** All that some work asked of a tree. */
export class Reads {
  /** Files on whose every byte it may depend. */
  readonly whole = new Set<string>();
  /** Paths of which it asked whether they are there. */
  readonly probed = new Set<string>();
  /** By path, then by a fact's name and question. */
  readonly answers = new Map<string, Map<string, unknown>>();
  readonly searches = new Map<string, Search>();
  /** The names that it looked up in modules. */
  readonly names = new Set<string>();
  readonly submodules = new Map<string, string | undefined>();
  /** Whether it asked something that is not written down here. */
  isIncomplete = false;

  note<T>(path: string, name: string, question: string, answer: T): T {
    remember(this.answers, path, () => new Map()).set(`${name}\t${question}`, answer);
    return answer;
  }
}

const allPaths = listingFact("paths", ({ paths }) => paths);

const watches = new WeakMap<SourceTree, { disk: Inventory; reads: Reads }>();

/** `around` takes the reads of the tree around this one. Without it, those cannot be written down. */
function watchedTree(disk: Inventory, reads: Reads, around?: Reads): SourceTree {
  const whole = (path: string): string => {
    reads.whole.add(path);
    return path;
  };
  const probed = (path: string): string => {
    reads.probed.add(path);
    return path;
  };
  const { unreadableFolders, cache, repository } = disk;
  const tree: SourceTree = {
    ...{ unreadableFolders, cache, repository },
    get paths() {
      return allPaths(this);
    },
    answer: (name, question, compute) => reads.note(LISTING, name, question, compute(disk, question)),
    has: (path) => disk.has(probed(path)),
    isSymlink: (path) => disk.isSymlink(path),
    request: (wanted) => disk.request(wanted),
    read: (path) => disk.read(whole(path)),
    head: (path) => disk.head(whole(path)),
    hashes: (path) => disk.hashes(whole(path)),
    blobId: (path) => disk.blobId(whole(path)),
    submoduleState: (folder) => remember(reads.submodules, folder, () => disk.submoduleState(folder)),
    enclosing() {
      const found = disk.enclosing();
      if (found && around && found.tree === disk.top) return { ...found, tree: watchedTree(disk.top, around) };
      reads.isIncomplete ||= found !== undefined;
      return found;
    },
    find(written) {
      reads.isIncomplete ||= !disk.has(probed(written));
      return disk.find(written);
    },
  };
  watches.set(tree, { disk, reads });
  return tree;
}

const outlineOf = fileFact(
  "outline",
  (project, path) => {
    const structure = project.structureOf(path);
    return { ...structure, source: undefined, doubt: doubtAbout(structure) };
  },
  withoutPositions,
);

/** File facts are worked out on a project of their own, so that nothing that they memoize hides a read from the watch. */
class WatchedProject extends Project {
  private readonly outlined = new Map<string, FileStructure | Unparsed>();

  constructor(
    tree: SourceTree,
    extractor: Extractor,
    private readonly plain: () => Project,
    private readonly reads: Reads,
  ) {
    super(tree, extractor);
  }

  override of(tree: SourceTree): Project {
    const watch = watches.get(tree);
    if (watch === undefined) return super.of(tree);
    const plain = this.plain().of(watch.disk);
    return new WatchedProject(tree, this.extractor, () => plain, watch.reads);
  }

  override answer<T>(name: string, path: string, question: string, compute: FileFact<T>): T {
    return this.reads.note(path, name, question, compute(this.plain(), path, question));
  }

  override lookingUp(name: string): void {
    this.reads.names.add(name);
  }

  override structureOf(path: string): FileStructure | Unparsed {
    return remember(this.outlined, path, () => {
      const { reads } = this;
      outlineOf(this, path);
      const structure = this.plain().structureOf(path);
      if (!isParsed(structure)) return structure;
      const { source: _, ...outline } = structure;
      return {
        ...outline,
        get source() {
          reads.whole.add(path);
          return structure.source;
        },
      };
    });
  }

  override load(paths: Iterable<string>): Promise<void> {
    return this.plain().load(paths);
  }
}

export function watchedProject(
  disk: Inventory,
  extractor: Extractor,
  plain: () => Project,
  reads: Reads,
  around?: Reads,
): Project {
  return new WatchedProject(watchedTree(disk, reads, around), extractor, plain, reads);
}

/**
 * The facts of a work tree, which write down what is asked of them. They share no memo with `plain`, so each first
 * use of a file is seen, whatever the judges remember.
 */
export class WatchedFacts extends ProjectFacts {
  /** `plain` gives the same tree's facts, as they are now. */
  constructor(
    disk: Inventory,
    extractor: Extractor,
    private readonly plain: () => ProjectFacts,
    private readonly reads: Reads,
  ) {
    super(watchedProject(disk, extractor, () => plain().project, reads));
  }

  override filesWith(word: number): string[] {
    return remember(this.reads.searches, String(word), () => ({ word, found: this.plain().filesWith(word) })).found;
  }

  override search(name: string, text: string, extent: Extent, find: (facts: ProjectFacts) => string[]): string[] {
    return remember(this.reads.searches, `${name} ${extent} ${text}`, () => ({
      word: wordHash(text),
      test: { name, text, extent },
      found: find(this.plain()),
    })).found;
  }

  override pageOf(document: { path: string | undefined }): string {
    return this.plain().pageOf(document);
  }
}
