import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { cannotRead, DriftkitError, isAbsence } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { isWithin, leavesRoot, normalizePath } from "../../files/paths.js";
import { STORE_FOLDER } from "../../files/store.js";
import { writeTarget } from "../../files/write.js";

/** The name as the disk has it, which may be the other Unicode normal form. */
function spelling(folder: string, name: string): string {
  if (!/\P{ASCII}/u.test(name) || existsSync(join(folder, name))) return name;
  return readdirSync(folder).find((each) => each.normalize("NFC") === name.normalize("NFC")) ?? name;
}

/** Where an absolute path leads through every symlink, whether or not anything is there yet. */
export function destinationOf(path: string): string {
  if (dirname(path) === path) return path;
  const folder = destinationOf(dirname(path));
  try {
    const entry = join(folder, spelling(folder, basename(path)));
    if (!lstatSync(entry).isSymbolicLink()) return entry;
    return existsSync(entry) ? realpathSync.native(entry) : destinationOf(writeTarget(entry));
  } catch (error) {
    if (isAbsence(error)) return join(folder, basename(path));
    throw cannotRead(path, error);
  }
}

/** Whether a normalized path from the root may hold a copy. */
export function isCopyPath(path: string): boolean {
  const lower = path.toLowerCase();
  const isReserved = isWithin(lower, STORE_FOLDER) || lower.split("/").includes(".git");
  return path !== "" && path !== "." && !leavesRoot(path) && !isReserved;
}

/** A copy's path as the ledger spells it. */
export function localName(root: Folder, given: string): string {
  if (!isAbsolute(given)) return normalizePath(given);
  const name = normalizePath(relative(resolve(root.path), given));
  return leavesRoot(name) ? normalizePath(relative(root.realPath, destinationOf(given))) : name;
}

/** The real path of a copy, which no `..` or symlink can put outside the root. */
export function locateCopy(root: Folder, local: string): string {
  const path = isCopyPath(local) ? destinationOf(root.absolute(local)) : undefined;
  if (path !== undefined && root.contains(path) && isCopyPath(root.relative(path))) return path;
  throw new DriftkitError(
    "invalid-input",
    `${local}: a copy must lie inside the root, and outside .git and ${STORE_FOLDER}`,
    "Give a path below the root, with no symlink that leads out of it.",
  );
}
