import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf, DriftkitError, systemCode } from "../core/errors.js";
import { followLinks } from "./confine.js";
import { requireValidText } from "./input.js";
import { encode, plainText, type Text, withAsciiEdits } from "./text.js";

const TEMPORARY = /^\.driftkit-(\d+)-[a-z0-9]+\.tmp$/;
const LOCK = /^\.driftkit-.*\.lock$/s;
const MAX_ATTEMPTS = 10;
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
  return path.includes(".driftkit-") && path.split("/").some((name) => TEMPORARY.test(name) || LOCK.test(name));
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something, or is gone already.
  }
}

/** The folders that were made for a write, so that one that does not happen leaves none behind. */
export class NewFolders {
  private readonly made = new Set<string>();

  /** Makes a folder and takes the first step in it. Until then it is empty, and another run may remove it again. */
  enter<T>(folder: string, step: () => T): T {
    for (let attempt = 1; ; attempt++) {
      try {
        const top = mkdirSync(resolve(folder), { recursive: true });
        for (let each = resolve(folder); top && each.length >= top.length; each = dirname(each)) this.made.add(each);
        return step();
      } catch (error) {
        if (systemCode(error) !== "ENOENT" || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  removeEmpty(): void {
    for (const folder of [...this.made].sort((a, b) => b.length - a.length)) removeIfEmpty(folder);
  }
}

/** None where the folder is gone or may not be listed: clearing up must not stop a write. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Removes the temporary files and the locks of dead processes. */
function sweep(folder: string): void {
  for (const name of namesIn(folder)) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid !== undefined && !isAlive(Number(pid))) discard(join(folder, name));
    if (!LOCK.test(name)) continue;
    const lock = join(folder, name);
    if (!lstatSync(lock, { throwIfNoEntry: false })?.isDirectory()) continue;
    for (const holder of namesIn(lock)) {
      if (/^\d+-[a-z0-9]*$/.test(holder) && !isAlive(Number.parseInt(holder, 10))) discard(join(lock, holder));
    }
    removeIfEmpty(lock);
  }
}

/** A fresh name beside the target. It holds the process id, so that a later write can tell a dead process's leftover. */
export function temporaryBeside(target: string): string {
  const folder = dirname(target);
  if (!sweptFolders.has(folder)) {
    sweptFolders.add(folder);
    sweep(folder);
  }
  return join(folder, `.driftkit-${process.pid}-${Math.random().toString(36).slice(2)}0.tmp`);
}

/** Removes a temporary file or folder. One that cannot be removed does no harm, and must not hide another error. */
export function discard(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {}
}

export function cannotWrite(path: string, error: unknown): DriftkitError {
  if (error instanceof DriftkitError) return error;
  const hint = "The file is as it was. Check its folder's permissions and the free space.";
  return new DriftkitError("write-failed", `${path}: cannot write: ${causeOf(error)}`, hint);
}

/** Where a write to this path lands: through every symlink, even one that dangles. */
export function writeTarget(path: string): string {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? followLinks(path) : resolve(path);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** A file as a run found it, before it worked out what to put there. */
export interface SeenFile {
  path: string;
  /** The bytes that were read. "anything" is only for output that owes nothing to the old file, and holds no person's text. */
  was: Buffer | "absent" | "anything";
}

export interface FileWrite extends SeenFile {
  data: Buffer | string;
  /** Default: the mode that the file has. */
  mode?: number | undefined;
}

export function changedMeanwhile(path: string): DriftkitError {
  const hint = "It was left as it is now. Run the command again.";
  return new DriftkitError("would-overwrite", `${path} changed while this command ran`, hint);
}

/** Our locks hold back only our own runs: an editor or git may save a file at any time. */
function requireUnchanged({ path, was }: SeenFile, data?: Buffer | string): void {
  if (was === "anything") return;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) return;
  const current = stats && readFileSync(path);
  const holds = (bytes: Buffer | undefined): boolean => (bytes && current ? bytes.equals(current) : bytes === current);
  if (holds(was === "absent" ? undefined : was)) return;
  // Nothing is lost where the file is already what it should become, as when two of the paths lead to it.
  if (!holds(typeof data === "string" ? Buffer.from(data) : data)) throw changedMeanwhile(path);
}

function fill(temporary: string, { data, mode }: FileWrite, existing: Stats | undefined): void {
  const keptMode = mode ?? existing?.mode;
  const descriptor = openSync(temporary, "wx", keptMode === undefined ? 0o666 : 0o600);
  try {
    writeFileSync(descriptor, data);
    if (existing && process.getuid?.() === 0) fchownSync(descriptor, existing.uid, existing.gid);
    if (keptMode !== undefined) fchmodSync(descriptor, keptMode & 0o7777);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Past a file size limit the kernel sends SIGXFSZ. Node ignores it, so the write fails with EFBIG like any other. */
function stage(write: FileWrite, temporaries: string[], folders: NewFolders): () => void {
  const target = writeTarget(write.path);
  const existing = statSync(write.path, { throwIfNoEntry: false });
  // A rename would replace /dev/null or a pipe with a regular file.
  if (existing && !existing.isFile() && !existing.isDirectory()) return () => writeFileSync(write.path, write.data);
  if (existing?.isDirectory()) throw new Error(`${basename(target)} is a folder`);
  if (existing) accessSync(target, constants.W_OK);
  const temporary = temporaryBeside(target);
  temporaries.push(temporary);
  folders.enter(dirname(target), () => fill(temporary, write, existing));
  return () => renameSync(temporary, target);
}

/**
 * Replaces each file atomically, then deletes the `removals`. All are written out and compared with what was read
 * before the first rename, so a full disk or a file that changed meanwhile changes none.
 */
export function writeFiles(writes: readonly FileWrite[], removals: readonly SeenFile[] = []): void {
  const temporaries: string[] = [];
  const folders = new NewFolders();
  const attempt = <T>(path: string, step: () => T): T => {
    try {
      return step();
    } catch (error) {
      for (const temporary of temporaries) discard(temporary);
      folders.removeEmpty();
      throw cannotWrite(path, error);
    }
  };
  const staged = writes.map((write) => ({
    ...write,
    commit: attempt(write.path, () => stage(write, temporaries, folders)),
  }));
  const steps = [
    ...staged,
    ...removals.map((file) => ({ ...file, data: undefined, commit: () => rmSync(file.path, { force: true }) })),
  ];
  for (const step of steps) attempt(step.path, () => requireUnchanged(step, step.data));
  for (const step of steps) {
    // The steps before this one took time.
    if (step !== steps[0]) attempt(step.path, () => requireUnchanged(step, step.data));
    attempt(step.path, step.commit);
  }
}

/** For output that takes the place of whatever is there. What was worked out from the file goes through `rewrite`. */
export function writeFile(path: string, data: Buffer | string): void {
  writeFiles([{ path, data, was: "anything" }]);
}

/** `original` is the text as it was read, or undefined where there was no file. */
export function seenAs(path: string, original: Text | undefined): SeenFile {
  return { path, was: original ? (original.invalid ?? encode(original.stored ?? original)) : "absent" };
}

/** New content for a text that was read, in the same encoding, or for a file that was found absent. */
export function rewrite(path: string, original: Text | undefined, content: string): FileWrite {
  const text = original ?? plainText("");
  const data = withAsciiEdits(text, content) ?? encode({ ...requireValidText({ ...text, name: path }), content });
  return { ...seenAs(path, original), data };
}
