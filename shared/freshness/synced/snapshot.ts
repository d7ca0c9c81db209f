import { lstatSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { sortedSet } from "../../core/collections.js";
import { cannotRead, DriftkitError, isAbsence } from "../../core/errors.js";
import { contentHash, digestFile, lineEndHashes, normalizeHash } from "../../files/hash.js";
import { nameOf } from "../../files/paths.js";
import { decode, encode, isBinary } from "../../files/text.js";
import { walk } from "../../files/walk.js";
import { isTemporary } from "../../files/write.js";

export const MODES = ["file", "executable", "symlink"] as const;
export type Mode = (typeof MODES)[number];

const MAX_TEXT_BYTES = 16 * 1024 * 1024;

/** What is remembered of a file. Line ends are put aside in both `hash` and `text`. */
export interface FileState {
  mode: Mode;
  hash: string;
  /** Undefined for a file that is binary, very large or not valid text, which is only ever compared and taken whole. */
  text: string | undefined;
  /** It has a text, which is private. */
  isWithheld?: boolean;
}

export interface LiveFile extends FileState {
  bytes: () => Buffer;
  permissions?: number;
}

/** One side of a copy, by path inside it. A single file has the path `""`. */
export type Snapshot<F extends FileState = FileState> = ReadonlyMap<string, F>;

export function fileOf(bytes: Buffer, mode: Mode): LiveFile {
  if (isBinary(bytes)) return { mode, hash: contentHash(bytes), text: undefined, bytes: () => bytes };
  const decoded = bytes.length > MAX_TEXT_BYTES ? undefined : decode(bytes);
  if (decoded === undefined || decoded.invalid) {
    const withLf = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    return { mode, hash: contentHash(withLf), text: undefined, bytes: () => bytes };
  }
  const text = decoded.content.replaceAll("\r\n", "\n");
  return { mode, hash: contentHash(encode({ ...decoded, content: text })), text, bytes: () => bytes };
}

function streamedHash(path: string): string {
  let binary: boolean | undefined;
  const { hex } = digestFile(path, (chunk) => {
    binary ??= isBinary(chunk);
  });
  return normalizeHash(binary ? hex : (lineEndHashes(path)[0] ?? hex));
}

function readFile(path: string): LiveFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("not a regular file or a folder");
  const mode = stats.mode & 0o100 ? "executable" : "file";
  const permissions = stats.mode & 0o777;
  if (stats.size <= MAX_TEXT_BYTES) return { ...fileOf(readFileSync(path), mode), permissions };
  return { mode, permissions, hash: streamedHash(path), text: undefined, bytes: () => readFileSync(path) };
}

const readLink = (path: string): LiveFile => fileOf(readlinkSync(path, "buffer"), "symlink");

/** git's own data and our temporary files are no part of a copy. */
export function isLeftOut(path: string): boolean {
  return nameOf(path).toLowerCase() === ".git" || isTemporary(path);
}

function readFolder(folder: string, name: string): Snapshot<LiveFile> {
  const { files, symlinks, unreadable } = walk(folder, { skip: isLeftOut });
  const [closed] = unreadable;
  if (closed) throw cannotRead(`${name}/${closed.path}`, closed.reason);
  const entry = (path: string, read: (absolute: string) => LiveFile): [string, LiveFile] => {
    try {
      return [path, read(join(folder, path))];
    } catch (error) {
      throw cannotRead(`${name}/${path}`, error);
    }
  };
  return new Map([...files.map((path) => entry(path, readFile)), ...symlinks.map((path) => entry(path, readLink))]);
}

/** Undefined where nothing is there. A part that cannot be read is an error, since it would pass for a deletion. */
export function readSnapshot(path: string, name: string): Snapshot<LiveFile> | undefined {
  try {
    return statSync(path).isDirectory() ? readFolder(path, name) : new Map([["", readFile(path)]]);
  } catch (error) {
    if (!(error instanceof DriftkitError) && isAbsence(error)) return undefined;
    throw cannotRead(name, error);
  }
}

/** Whether a path still has the content that a snapshot found, or still nothing. */
export function isAsRead(path: string, file: FileState | undefined): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return file === undefined;
  const current = stats.isSymbolicLink() ? readLink(path) : readFile(path);
  return current.hash === file?.hash;
}

export function isSameFile(a: FileState | undefined, b: FileState | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode;
}

export function changedPaths(before: Snapshot, after: Snapshot): string[] {
  return sortedSet([...before.keys(), ...after.keys()]).filter(
    (path) => !isSameFile(before.get(path), after.get(path)),
  );
}

export function isSame(a: Snapshot, b: Snapshot): boolean {
  return changedPaths(a, b).length === 0;
}

/** The path from the root of a file in a copy. */
export function pathIn(local: string, path: string): string {
  return path === "" ? local : `${local}/${path}`;
}
