import { accessSync, constants, cpSync, readFileSync, readlinkSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { Folder } from "../../files/folder.js";
import { measureFile } from "../../files/hash.js";
import { kindOf } from "../../files/input.js";
import { foldersAbove, nameOf } from "../../files/paths.js";
import { own } from "../../files/store.js";
import { replaceSymlink } from "../../files/symlink.js";
import { walk } from "../../files/walk.js";
import {
  cannotWrite,
  changedMeanwhile,
  discard,
  isTemporary,
  NewFolders,
  removeIfEmpty,
  temporaryBeside,
  writeFile,
  writeFiles,
} from "../../files/write.js";

/** From each path in a package to its hash, or to a link's target. */
export type Contents = Record<string, string>;

const LINK = "link:";

function isForeign(path: string): boolean {
  return [".git", "node_modules"].includes(nameOf(path)) || isTemporary(path);
}

export function contentsOf(folder: string): Contents {
  const { files, symlinks, unreadable } = walk(folder, { skip: isForeign });
  const [closed] = unreadable;
  if (closed)
    throw new DriftkitError("unreadable", `${join(folder, closed.path)}: ${closed.reason}`, "Make it readable.");
  return Object.fromEntries([
    ...files.map((path) => [path, measureFile(join(folder, path)).content_hash]),
    ...symlinks.map((path) => [path, LINK + readlinkSync(join(folder, path))]),
  ]);
}

export function differingPaths(a: Contents, b: Contents): string[] {
  return sortedSet([...Object.keys(a), ...Object.keys(b)]).filter((path) => own(a, path) !== own(b, path));
}

export function copyPackage(from: string, to: string): void {
  const filter = (path: string): boolean => !isForeign(relative(from, path).replaceAll(sep, "/"));
  try {
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter });
  } catch (error) {
    throw cannotWrite(to, error);
  }
}

export function copyFile(from: string, to: string): void {
  writeFile(to, readFileSync(from));
}

/** The path itself may be a link, which is replaced and not followed. */
function placeOf(folder: string, path: string): string {
  return join(fixedPath(folder, dirname(path)), nameOf(path));
}

export function removeFiles(folder: string, paths: readonly string[]): void {
  for (const path of paths) {
    rmSync(placeOf(folder, path), { force: true });
    for (const above of foldersAbove(path).filter(Boolean)) removeIfEmpty(join(folder, above));
  }
}

/** Gives a package another's content. All new files are written out before the first takes its place. */
function overwritePackage(from: string, to: string): void {
  const [next, current] = [contentsOf(from), contentsOf(to)];
  const paths = differingPaths(next, current);
  const isLink = (contents: Contents, path: string): boolean => own(contents, path)?.startsWith(LINK) === true;
  const files = paths.filter((path) => own(next, path) !== undefined && !isLink(next, path));
  removeFiles(
    to,
    files.filter((path) => isLink(current, path)),
  );
  writeFiles(
    files.map((path) => {
      const [original, place] = [join(from, path), placeOf(to, path)];
      const was = own(current, path) === undefined || isLink(current, path) ? "absent" : readFileSync(place);
      return { path: place, data: readFileSync(original), mode: statSync(original).mode, was };
    }),
  );
  for (const path of paths.filter((each) => isLink(next, each))) {
    const link = placeOf(to, path);
    new NewFolders().enter(dirname(link), () => replaceSymlink(link, readlinkSync(join(from, path))));
  }
  removeFiles(
    to,
    paths.filter((path) => own(next, path) === undefined),
  );
}

function asideOf(folder: string): string {
  return join(dirname(folder), `.driftkit-${basename(folder)}.old`);
}

/** Not where a shell stands in the folder, where it holds what a copy leaves out, or where it cannot be renamed. */
function canSwap(folder: string): boolean {
  if (new Folder(folder).contains(process.cwd()) || statSync(folder).dev !== statSync(dirname(folder)).dev)
    return false;
  let isWhole = true;
  const skip = (path: string): boolean => {
    isWhole &&= isTemporary(path) || !isForeign(path);
    return isForeign(path);
  };
  walk(folder, { skip });
  try {
    accessSync(dirname(folder), constants.W_OK);
    return isWhole;
  } catch {
    return false;
  }
}

/** Undoes a swap that a kill cut off between its two renames, and clears what a finished one left. */
export function recoverPackage(folder: string): void {
  const aside = asideOf(folder);
  if (kindOf(folder) !== undefined) discard(aside);
  else if (kindOf(aside) === "folder") renameSync(aside, folder);
}

/**
 * Swaps in a whole new folder, so that old and new files are never seen together. Node cannot exchange two folders
 * at once: between the two renames there is none.
 */
export function replacePackage(from: string, to: string): void {
  const current = contentsOf(to);
  if (differingPaths(contentsOf(from), current).length <= 1 || !canSwap(to)) {
    overwritePackage(from, to);
    return;
  }
  const staged = temporaryBeside(to);
  try {
    copyPackage(to, staged);
    overwritePackage(from, staged);
    if (differingPaths(current, contentsOf(to)).length > 0) throw changedMeanwhile(to);
    renameSync(to, asideOf(to));
    renameSync(staged, to);
  } catch (error) {
    throw cannotWrite(to, error);
  } finally {
    discard(staged);
    recoverPackage(to);
  }
}
