import { MAX_PATH_LENGTH } from "../files/folder.js";
import { foldersAbove, isWithin, normalizePath } from "../files/paths.js";
import type { SourceTree } from "./tree.js";

/** Why a file that a tree does not find may exist all the same. Undefined where it is known to be gone. */
export function whyHidden(tree: SourceTree, written: string): string | undefined {
  const path = normalizePath(written);
  const closed = tree.unreadableFolders.find((folder) => isWithin(path, folder.path));
  if (closed) return `unreadable: ${closed.reason}`;
  const submodule = foldersAbove(path.slice(0, MAX_PATH_LENGTH)).find(
    (folder) => !tree.isCheckedOut?.(folder) && tree.submoduleState?.(folder) !== undefined,
  );
  return submodule && `it lies in the submodule ${submodule}, whose files are not at hand`;
}
