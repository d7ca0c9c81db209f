import { lstatSync, readdirSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { timestamp } from "../../core/clock.js";
import { DriftkitError } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { kindOf } from "../../files/input.js";
import { foldersAbove } from "../../files/paths.js";
import { STORE_FOLDER } from "../../files/store.js";
import { replaceSymlink } from "../../files/symlink.js";
import { decode, encode, lineEndOf } from "../../files/text.js";
import {
  cannotWrite,
  changedMeanwhile,
  discard,
  type FileWrite,
  NewFolders,
  temporaryBeside,
  writeFiles,
} from "../../files/write.js";
import { destinationOf } from "./location.js";
import { changedPaths, isAsRead, type LiveFile, type Snapshot } from "./snapshot.js";

const BACKUPS = `${STORE_FOLDER}/backups`;

/** The new content, with the line ends that the local file has. */
function bytesFor(file: LiveFile, old: LiveFile | undefined): Buffer {
  if (old?.hash === file.hash) return old.bytes();
  if (file.text === undefined || !old?.text?.includes("\n")) return file.bytes();
  const content = file.text.replaceAll("\n", lineEndOf(decode(old.bytes()).content) === "\r\n" ? "\r\n" : "\n");
  return encode({ ...decode(file.bytes()), content });
}

function permissionsFor(file: LiveFile, old: LiveFile | undefined): number {
  // A copy of a read-only source must stay writable, or it could never be brought up to date.
  const start = old?.permissions ?? (file.permissions ?? 0o644) | 0o200;
  if (Boolean(start & 0o100) === (file.mode === "executable")) return start;
  return file.mode === "executable" ? start | 0o100 | ((start & 0o044) >> 2) : start & ~0o111;
}

/** Fails, and so loses nothing, where the folder holds anything but folders. */
function removeEmptyTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
  }
  rmdirSync(folder);
}

function remove(top: string, path: string): void {
  unlinkSync(join(top, path));
  for (const folder of foldersAbove(path).slice(0, -1)) {
    if (readdirSync(join(top, folder)).length > 0) return;
    rmdirSync(join(top, folder));
  }
}

function makeRoom(target: string): void {
  const stats = lstatSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) removeEmptyTree(target);
  else if (stats && !stats.isFile()) throw new Error(`${target} is not a regular file`);
}

function apply(top: string, before: Snapshot<LiveFile>, after: Snapshot<LiveFile>, folders: NewFolders): void {
  const changed = changedPaths(before, after);
  const requireAsRead = (path: string): void => {
    if (!isAsRead(join(top, path), before.get(path))) throw changedMeanwhile(join(top, path));
  };
  for (const path of changed) if (before.has(path)) requireAsRead(path);
  // Old symlinks go first, so that nothing is written through one.
  for (const path of changed) {
    if (after.has(path) && before.get(path)?.mode !== "symlink") continue;
    requireAsRead(path);
    remove(top, path);
  }
  if (!after.has("")) folders.enter(top, () => {});
  const writes: FileWrite[] = [];
  for (const path of changed) {
    const file = after.get(path);
    if (file === undefined) continue;
    const target = join(top, path);
    const old = before.get(path)?.mode === "symlink" ? undefined : before.get(path);
    makeRoom(target);
    if (file.mode === "symlink") {
      if (!isAsRead(target, old)) throw changedMeanwhile(target);
      folders.enter(dirname(target), () => replaceSymlink(target, file.bytes().toString()));
    } else {
      const was = old?.bytes() ?? "absent";
      writes.push({ path: target, was, data: bytesFor(file, old), mode: permissionsFor(file, old) });
    }
  }
  writeFiles(writes);
}

/** Turns the file or folder at `top` from `before` into `after`, touching only what differs. */
export function writeCopy(top: string, before: Snapshot<LiveFile>, after: Snapshot<LiveFile>): void {
  const folders = new NewFolders();
  try {
    apply(top, before, after, folders);
  } catch (error) {
    folders.removeEmpty();
    throw cannotWrite(top, error);
  }
}

function ignoreAllIn(folder: string): void {
  const path = join(folder, ".gitignore");
  if (!lstatSync(path, { throwIfNoEntry: false })) writeFiles([{ path, data: "*\n", was: "absent" }]);
}

/** A backup may hold ignored files, at a path that their rules no longer match. */
export function hideBackups(root: Folder): void {
  const folder = destinationOf(root.absolute(BACKUPS));
  if (root.owns(folder) && kindOf(folder) === "folder") ignoreAllIn(folder);
}

/** Saves a whole copy in a place of its own, and returns that place's path from the root. */
export function backUp(root: Folder, local: string, files: Snapshot<LiveFile>): string {
  const folder = destinationOf(root.absolute(BACKUPS));
  if (!root.owns(folder)) {
    throw new DriftkitError(
      "write-failed",
      `${BACKUPS}: leads outside the root, or into .git`,
      "Make it a plain folder.",
    );
  }
  const time = timestamp().replace(/[-:]/g, "");
  let name = time;
  for (let count = 2; lstatSync(join(folder, name), { throwIfNoEntry: false }); count++) name = `${time}-${count}`;
  // It takes its name only when it is whole, so a run that is cut off leaves nothing that passes for a backup.
  const staging = temporaryBeside(join(folder, name));
  const folders = new NewFolders();
  try {
    ignoreAllIn(folder);
    apply(join(staging, local), new Map(), files, folders);
    folders.enter(folder, () => renameSync(staging, join(folder, name)));
  } catch (error) {
    discard(staging);
    folders.removeEmpty();
    throw cannotWrite(`${BACKUPS}/${name}/${local}`, error);
  }
  return `${BACKUPS}/${name}/${local}`;
}
