import { remember, sortedSet } from "../../../core/collections.js";
import { shortDigest } from "../../../files/hash.js";
import { isWithin, joinPath } from "../../../files/paths.js";
import { pathsWithin } from "../../../structure/file-facts.js";
import { isOutOfScope } from "../../../structure/scope.js";
import { type SourceTree, textDigest } from "../../../trees/tree.js";
import type { Manifest } from "./manifest.js";
import { EXTENSION } from "./module-files.js";
import { Workspace } from "./workspace.js";

/** The packages that lie beside the source root in its repository. They are not followed, but a change in them is seen. */
export class Siblings {
  private readonly states = new Map<Manifest, string>();
  private outer: { tree: SourceTree; folder: string; workspace: Workspace } | undefined;

  constructor(private readonly tree: SourceTree) {}

  /** Gives a digest of the code of the sibling with a name, and of the siblings that it depends on. */
  stateOf(name: string, importer: string): (() => string) | undefined {
    const enclosing = this.outer ? undefined : this.tree.enclosing?.();
    this.outer ??= enclosing && { ...enclosing, workspace: new Workspace(enclosing.tree) };
    if (this.outer === undefined) return undefined;
    const { tree, folder, workspace } = this.outer;
    const sibling = workspace.packageNamed(name, joinPath(folder, importer));
    // A package that holds the source root changes with it, and so says nothing by changing.
    if (sibling === undefined || isWithin(folder, sibling.root)) return undefined;
    return () =>
      remember(this.states, sibling, () => {
        const packages = new Set([sibling]);
        for (const { dependencies, path } of packages)
          for (const each of dependencies.flatMap((other) => workspace.packageNamed(other, path) ?? []))
            packages.add(each);
        const roots = [...packages].map(({ root }) => root).filter((root) => !isWithin(folder, root));
        const isCode = (path: string): boolean => EXTENSION.test(path) && !isOutOfScope(path);
        const files = sortedSet(roots.flatMap((root) => pathsWithin(tree, root)).filter(isCode));
        tree.request(files);
        const entries = JSON.stringify([[...sibling.subpaths], sibling.mainFiles]);
        return shortDigest([entries, ...files.map((file) => `${file} ${textDigest(tree, file)}`)].join("\n"));
      });
  }
}
