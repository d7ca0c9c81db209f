import { folderOf } from "../files/paths.js";
import { fact, type ProjectFacts } from "./facts.js";

/** Every folder that holds a file, at any depth. The root is `""`. */
export const foldersOf = fact(({ tree }) => {
  const folders = new Set([""]);
  for (const path of tree.paths)
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  return folders;
});

/** Whether the tree has a file or a folder. */
export function hasPath(facts: ProjectFacts, path: string): boolean {
  return facts.tree.has(path) || foldersOf(facts).has(path);
}
