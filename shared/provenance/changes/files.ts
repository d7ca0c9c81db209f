import { sortBy, sortedSet } from "../../core/collections.js";
import { folderOf, isWithin, nameOf } from "../../files/paths.js";
import { type Candidate, fileLikeness, type Likeness, MAX_PAIRS, pairAlike } from "../../structure/likeness.js";
import { readText } from "../../trees/tree.js";
import type { Baseline } from "./baseline.js";
import type { Survey } from "./survey.js";

export function tooManyPairs(what: string): string {
  return `only identical ${what} were paired as renames: there are more than ${MAX_PAIRS} pairs of candidates`;
}

/** Which files came, went and were renamed between a baseline and the new side. */
export class FileHistory {
  readonly added: string[];
  /** From the old path to the new. */
  readonly renamed = new Map<string, string>();
  readonly warnings: string[] = [];

  constructor(
    private readonly baseline: Baseline,
    private readonly survey: Survey,
  ) {
    const { tree, registry } = survey.project;
    this.added = tree.paths.filter((path) => registry.isSource(path) && baseline.find(path) === undefined);
    const known = sortedSet([...baseline.paths.filter((path) => survey.isSource(path)), ...survey.citedIn(baseline)]);
    const gone = known.filter((path) => tree.find(path) === undefined && !this.isHidden(path));
    const come = this.added.filter((path) => survey.isSource(path));
    if (gone.length > 0 && come.length > 0) this.pairRenames(gone, come);
  }

  /** Where an old file is now. */
  pathNow(path: string): string | undefined {
    return this.renamed.get(path) ?? this.survey.project.tree.find(path) ?? (this.isHidden(path) ? path : undefined);
  }

  isUnchanged(path: string): boolean {
    return this.baseline.has(path) && this.survey.project.tree.find(path) === path && !this.baseline.differs(path);
  }

  /** Sorts old files into those that changed and those that are gone. A renamed one is neither. */
  fateOf(paths: readonly string[]): { modified: string[]; deleted: string[] } {
    const stayed = paths.filter((path) => !this.renamed.has(path) && !this.survey.isTrackedDoc(path));
    return {
      modified: stayed.filter((path) => this.pathNow(path) !== undefined && this.baseline.differs(path)),
      deleted: stayed.filter((path) => this.pathNow(path) === undefined),
    };
  }

  /** A file in a folder that may not be read is not known to be gone. */
  private isHidden(path: string): boolean {
    return this.survey.project.tree.unreadableFolders.some((folder) => isWithin(path, folder.path));
  }

  private pairRenames(gone: string[], come: string[]): void {
    const { tree, registry } = this.survey.project;
    const candidates = (paths: string[], likenessOf: (path: string) => Likeness | undefined) =>
      paths.flatMap((path): (Candidate & { path: string })[] => {
        const likeness = likenessOf(path);
        return likeness ? [{ path, name: nameOf(path), place: folderOf(path), likeness }] : [];
      });
    const fresh = candidates(come, (path) => {
      const text = readText(tree, path);
      return text === undefined ? undefined : fileLikeness(text, registry.forPath(path));
    });
    const { pairs, isSkipped } = pairAlike(
      candidates(gone, (path) => this.baseline.fileLikeness(path)),
      fresh,
      true,
    );
    for (const [old, now] of sortBy(pairs, ([{ path }]) => path)) this.renamed.set(old.path, now.path);
    if (isSkipped) this.warnings.push(tooManyPairs("files"));
  }
}
