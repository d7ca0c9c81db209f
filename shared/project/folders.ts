import { groupBy, remember } from "../core/collections.js";
import { folderOf, nameOf } from "../files/paths.js";
import { listingFact } from "../structure/file-facts.js";
import type { SourceTree } from "../trees/tree.js";
import type { ProjectFacts } from "./facts.js";

const folders = new WeakMap<SourceTree, Set<string>>();
const byName = new WeakMap<SourceTree, Map<string, string[]>>();

function foldersOf(tree: SourceTree): Set<string> {
  return remember(folders, tree, () => {
    const all = new Set([""]);
    for (const path of tree.paths)
      for (let folder = folderOf(path); !all.has(folder); folder = folderOf(folder)) all.add(folder);
    return all;
  });
}

/** Whether a folder holds a file, at any depth. The root is `""`. */
export const hasFolder = listingFact("folder", (tree, path) => foldersOf(tree).has(path));

/** The files and folders whose last name, in lower case, is this. */
export const pathsNamed = listingFact("paths named", (tree, name): string[] => {
  const index = () => groupBy([...tree.paths, ...foldersOf(tree)], (path) => nameOf(path).toLowerCase());
  return remember(byName, tree, index).get(name) ?? [];
});

/** Whether the tree has a file or a folder. */
export function hasPath({ tree }: ProjectFacts, path: string): boolean {
  return tree.has(path) || hasFolder(tree, path);
}
