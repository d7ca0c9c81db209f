import { remember } from "../../core/collections.js";
import { ProjectFacts } from "../../project/facts.js";
import { type FileFact, fileFact, withoutPositions } from "../../structure/file-facts.js";
import { doubtAbout, type FileStructure, isParsed, type Unparsed } from "../../structure/model.js";
import { type Extractor, Project } from "../../structure/project.js";
import type { Inventory } from "../../trees/inventory.js";
import type { SourceTree } from "../../trees/tree.js";

/** All that some judging asked of the work tree, besides its list of paths. */
export class Reads {
  /** Files on whose every byte it may depend. */
  readonly whole = new Set<string>();
  /** By path, then by a file fact's name and question. */
  readonly answers = new Map<string, Map<string, unknown>>();
  readonly mentions = new Map<number, string[]>();
  readonly submodules = new Map<string, string | undefined>();
  /** Whether it asked something that is not written down here. */
  isIncomplete = false;
}

/** `around` takes the reads of the tree around this one. Without it, those cannot be written down. */
function watchedTree(disk: Inventory, reads: Reads, around?: Reads): SourceTree {
  const whole = (path: string): string => {
    reads.whole.add(path);
    return path;
  };
  const { paths, unreadableFolders, cache, repository } = disk;
  return {
    ...{ paths, unreadableFolders, cache, repository },
    has: (path) => disk.has(path),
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
      reads.isIncomplete ||= !disk.has(written);
      return disk.find(written);
    },
  };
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
    private readonly plain: Project,
    private readonly reads: Reads,
  ) {
    super(tree, extractor);
  }

  override answer<T>(name: string, path: string, question: string, compute: FileFact<T>): T {
    const value = compute(this.plain, path, question);
    remember(this.reads.answers, path, () => new Map()).set(`${name}\0${question}`, value);
    return value;
  }

  override structureOf(path: string): FileStructure | Unparsed {
    return remember(this.outlined, path, () => {
      const { plain, reads } = this;
      outlineOf(this, path);
      const structure = plain.structureOf(path);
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
    return this.plain.load(paths);
  }
}

export function watchedProject(
  disk: Inventory,
  extractor: Extractor,
  plain: Project,
  reads: Reads,
  around?: Reads,
): Project {
  return new WatchedProject(watchedTree(disk, reads, around), extractor, plain, reads);
}

/**
 * The facts of a work tree, which write down what is asked of them. They share no memo with `plain`, so each first
 * use of a file is seen, whatever the judges remember.
 */
export function watchedFacts(disk: Inventory, extractor: Extractor, plain: ProjectFacts, reads: Reads): ProjectFacts {
  const project = watchedProject(disk, extractor, plain.project, reads);
  return new ProjectFacts(project, (word) => remember(reads.mentions, word, () => plain.filesWith(word)), plain);
}
