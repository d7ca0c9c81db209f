import { remember } from "../../core/collections.js";
import { partingFrom } from "../../evidence/base.js";
import type { RevisionTree } from "../../trees/revision-tree.js";
import type { Source } from "../../trees/source.js";
import { contentKey, readText } from "../../trees/tree.js";

/** The project as it was where a pull request starts. */
export class Start {
  readonly tree: RevisionTree;
  private readonly texts = new Map<string, string>();
  private changed: string[] | undefined;

  constructor(
    private readonly source: Source,
    readonly from: string,
  ) {
    this.tree = partingFrom(from, source);
  }

  /** Empty for a file that was not there. */
  textOf(path: string): string {
    return remember(this.texts, path, () => (this.tree.has(path) && readText(this.tree, path)) || "");
  }

  /** Whether each file is as it was, or is absent as it was. */
  kept(...paths: string[]): boolean {
    const { disk } = this.source;
    return paths.every((path) =>
      disk.has(path) && this.tree.has(path)
        ? this.tree.blobId(path) === contentKey(disk, path) || this.textOf(path) === readText(disk, path)
        : disk.has(path) === this.tree.has(path),
    );
  }

  changedPaths(): readonly string[] {
    this.changed ??= [...new Set([...this.source.disk.paths, ...this.tree.paths])].filter((path) => !this.kept(path));
    return this.changed;
  }
}
