import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf, DriftkitError, systemCode } from "../core/errors.js";
import { encode, type Text } from "./text.js";

const TEMPORARY = /^\.driftkit-(\d+)-[a-z0-9]+\.tmp$/;
const MAX_LINKS = 40;
const sweptFolders = new Set<string>();

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

/** Whether a path is, or lies in, one of our temporary files or locks. */
export function isTemporary(path: string): boolean {
  return (
    path.includes(".driftkit-") &&
    path.split("/").some((name) => TEMPORARY.test(name) || /^\.driftkit-.*\.lock$/s.test(name))
  );
}

/** A fresh name beside the target. It holds the process id, so that a later write can tell a dead process's leftover. */
export function temporaryBeside(target: string): string {
  const folder = dirname(target);
  if (!sweptFolders.has(folder)) {
    sweptFolders.add(folder);
    for (const name of fs.readdirSync(folder)) {
      const pid = TEMPORARY.exec(name)?.[1];
      if (pid !== undefined && !isAlive(Number(pid))) discard(join(folder, name));
    }
  }
  return join(folder, `.driftkit-${process.pid}-${Math.random().toString(36).slice(2)}0.tmp`);
}

/** Removes a temporary file or folder. One that cannot be removed does no harm, and must not hide another error. */
export function discard(path: string): void {
  try {
    fs.rmSync(path, { recursive: true, force: true });
  } catch {}
}

export function cannotWrite(path: string, error: unknown): DriftkitError {
  if (error instanceof DriftkitError) return error;
  const hint = "The file is as it was. Check its folder's permissions and the free space.";
  return new DriftkitError("write-failed", `${path}: cannot write: ${causeOf(error)}`, hint);
}

/** Where a write to this path lands: through every symlink, even one that dangles. */
export function writeTarget(path: string): string {
  let target = resolve(path);
  for (let links = 0; fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink(); links++) {
    if (links === MAX_LINKS) throw new Error("too many symbolic links");
    target = resolve(fs.realpathSync(dirname(target)), fs.readlinkSync(target));
  }
  return target;
}

export interface FileWrite {
  path: string;
  data: Buffer | string;
  /** Default: the mode that the file has. */
  mode?: number | undefined;
}

function fill(temporary: string, { data, mode }: FileWrite, existing: fs.Stats | undefined): void {
  const keptMode = mode ?? existing?.mode;
  const descriptor = fs.openSync(temporary, "wx", keptMode === undefined ? 0o666 : 0o600);
  try {
    fs.writeFileSync(descriptor, data);
    if (existing && process.getuid?.() === 0) fs.fchownSync(descriptor, existing.uid, existing.gid);
    if (keptMode !== undefined) fs.fchmodSync(descriptor, keptMode & 0o7777);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Past a file size limit the kernel sends SIGXFSZ. Node ignores it, so the write fails with EFBIG like any other. */
function stage(write: FileWrite, temporaries: string[]): () => void {
  const target = writeTarget(write.path);
  const existing = fs.statSync(write.path, { throwIfNoEntry: false });
  // A rename would replace /dev/null or a pipe with a regular file.
  if (existing && !existing.isFile() && !existing.isDirectory()) return () => fs.writeFileSync(write.path, write.data);
  if (existing?.isDirectory()) throw new Error(`${basename(target)} is a folder`);
  if (existing) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true });
  const temporary = temporaryBeside(target);
  temporaries.push(temporary);
  fill(temporary, write, existing);
  return () => fs.renameSync(temporary, target);
}

/** Replaces each file atomically. All are written out before the first rename, so a full disk changes none. */
export function writeFiles(writes: readonly FileWrite[]): void {
  const temporaries: string[] = [];
  const attempt = <T>(path: string, step: () => T): T => {
    try {
      return step();
    } catch (error) {
      for (const temporary of temporaries) discard(temporary);
      throw cannotWrite(path, error);
    }
  };
  const staged = writes.map((write) => ({ ...write, commit: attempt(write.path, () => stage(write, temporaries)) }));
  for (const { path, commit } of staged) attempt(path, commit);
}

export function writeFile(path: string, data: Buffer | string): void {
  writeFiles([{ path, data }]);
}

/** New content for a text that was read, in the same encoding. */
export function rewrite(path: string, original: Text, content: string): FileWrite {
  return { path, data: encode({ ...original, content }) };
}

/** Points a symlink at a target. A reader finds the old link or the new one, never none. */
export function replaceSymlink(link: string, target: string): void {
  let temporary: string | undefined;
  try {
    temporary = temporaryBeside(link);
    fs.symlinkSync(target, temporary, "dir");
    fs.renameSync(temporary, link);
  } catch (error) {
    if (temporary) discard(temporary);
    throw cannotWrite(link, error);
  }
}
