import { isRelevant } from "../../api/codebase.js";
import { sortBy, sortedSet } from "../../core/collections.js";
import type { FileDiff } from "../../diff/model.js";
import { folderOf, nameOf } from "../../files/paths.js";
import { type Candidate, fileLikeness, type Likeness, MAX_PAIRS, pairAlike } from "../../structure/likeness.js";
import { isOutOfScope } from "../../structure/scope.js";
import { whyHidden } from "../../trees/hidden.js";
import { readText } from "../../trees/tree.js";
import type { Baseline } from "./baseline.js";
import type { DetectionScope } from "./scope.js";

export function tooManyPairs(what: string): string {
  return `only identical ${what} were paired as renames: there are more than ${MAX_PAIRS} pairs of candidates`;
}

/** Which files came, went and were renamed between a baseline and the new side. */
export class FileHistory implements FileDiff {
  /** From the old path to the new. */
  readonly renamed = new Map<string, string>();
  readonly warnings: string[] = [];
  private readonly oldPaths = new Map<string, string>();
  private changed: Set<string> | undefined;

  constructor(
    private readonly baseline: Baseline,
    private readonly scope: DetectionScope,
  ) {
    const { tree } = scope.project;
    const known = sortedSet([...baseline.paths.filter((path) => scope.isSource(path)), ...scope.citedIn(baseline)]);
    const gone = known.filter((path) => tree.find(path) === undefined && !this.isHidden(path));
    const come = gone.length > 0 ? this.added.filter((path) => scope.isSource(path)) : [];
    if (come.length > 0) this.pairRenames(gone, come);
  }

  get added(): string[] {
    const { tree, registry } = this.scope.project;
    return tree.paths.filter((path) => registry.isSource(path) && this.baseline.find(path) === undefined);
  }

  /** Where an old file is now. */
  pathNow(path: string): string | undefined {
    return this.renamed.get(path) ?? this.scope.project.tree.find(path) ?? (this.isHidden(path) ? path : undefined);
  }

  pathBefore(path: string): string | undefined {
    return this.oldPaths.get(path) ?? this.baseline.find(path);
  }

  changedPaths(): ReadonlySet<string> {
    const { tree, registry } = this.scope.project;
    const isRead = isRelevant(registry);
    const counts = (path: string): boolean => isRead(path) && (this.baseline.has(path) || !isOutOfScope(path));
    this.changed ??= new Set(
      [...tree.paths, ...this.baseline.paths].filter(
        (path) => counts(path) && (this.baseline.isPartial || !this.isUnchanged(path)),
      ),
    );
    return this.changed;
  }

  newSubmodule(): string | undefined {
    const folders = this.scope.project.tree.submoduleFolders?.() ?? [];
    return folders.find((folder) => !isOutOfScope(`${folder}/`) && this.baseline.lacksSubmodule?.(folder));
  }

  isUnchanged(path: string): boolean {
    return this.baseline.has(path) && this.scope.project.tree.find(path) === path && !this.baseline.differs(path);
  }

  /** Sorts old files into those that changed and those that are gone. A renamed one is neither. */
  sort(paths: readonly string[]): { modified: string[]; deleted: string[] } {
    const stayed = paths.filter((path) => !this.renamed.has(path) && !this.scope.isTrackedDoc(path));
    return {
      modified: stayed.filter((path) => this.pathNow(path) !== undefined && this.baseline.differs(path)),
      deleted: stayed.filter((path) => this.pathNow(path) === undefined),
    };
  }

  /** A file in a submodule, or in a folder that may not be read, is not known to be gone. */
  private isHidden(path: string): boolean {
    return whyHidden(this.scope.project.tree, path) !== undefined;
  }

  private pairRenames(gone: string[], come: string[]): void {
    const { tree, registry } = this.scope.project;
    const candidates = (paths: string[], likenessOf: (path: string) => Likeness | undefined) =>
      paths.flatMap((path): (Candidate & { path: string })[] => {
        const likeness = likenessOf(path);
        return likeness ? [{ path, name: nameOf(path), place: folderOf(path), likeness }] : [];
      });
    const lost = candidates(gone, (path) => this.baseline.fileLikeness(path));
    if (lost.length === 0) return;
    const fresh = candidates(come, (path) => {
      const text = readText(tree, path);
      return text === undefined ? undefined : fileLikeness(text, registry.forPath(path));
    });
    const { pairs, isSkipped } = pairAlike(lost, fresh, true);
    for (const [old, now] of sortBy(pairs, ([{ path }]) => path)) {
      this.renamed.set(old.path, now.path);
      this.oldPaths.set(now.path, old.path);
    }
    if (isSkipped) this.warnings.push(tooManyPairs("files"));
  }
}
