import { isAbsolute, join } from "node:path";
import { requireFolder, STDIN } from "../files/input.js";

/** Where a path that the caller gave lies, when `--root` names the folder that it starts from. */
export function underRoot(root: string | undefined, path: string): string {
  if (root === undefined || root === ".") return path;
  requireFolder(root);
  return path === STDIN || isAbsolute(path) ? path : join(root, path);
}
