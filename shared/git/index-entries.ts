import type { Stats } from "node:fs";

/** A file in git's index. */
export interface IndexEntry {
  mode: string;
  id: string;
  /** In a conflict, the index holds several contents, and the file is none of them. */
  isMerged: boolean;
  /** A sparse checkout leaves it out. */
  isSkipped: boolean;
  /** What `lstat` said when git last read the file, as `--debug` prints it. */
  seen: string;
}

const LISTED = /\? ([^\0]*)\0|(\S) (\d+) (\w+) (\d)\t([^\0]*)\0((?: {2}.*\n)*)/g;
const SEEN = /ctime: (\d+):(\d+)\s+mtime: (\d+):(\d+)\s+dev: \d+\s+ino: (\d+)\s.*\s+size: (\d+)/;
/** The index holds the low 32 bits of each number. */
const WORD = 2 ** 32;
const INTENT_TO_ADD = 1 << 29;

/** The paths in the output of `ls-files -z -t --stage --others`. An untracked one has no entry. */
export function indexEntriesIn(output: Buffer): Map<string, IndexEntry | undefined> {
  const entries = new Map<string, IndexEntry | undefined>();
  for (const [, untracked, tag, mode = "", id = "", stage, path = "", seen = ""] of output
    .toString()
    .matchAll(LISTED)) {
    if (untracked !== undefined) entries.set(untracked, undefined);
    else entries.set(path, { mode, id, isMerged: stage === "0", isSkipped: tag === "S", seen });
  }
  return entries;
}

/** Whether `git add -N` only announced the file, so that a commit leaves it out. */
export function isAnnounced({ seen }: IndexEntry): boolean {
  return (Number.parseInt(/flags: (\w+)/.exec(seen)?.[1] ?? "0", 16) & INTENT_TO_ADD) !== 0;
}

function milliseconds(seconds: string | undefined, nanoseconds: string | undefined): number {
  return Number(seconds) * 1e3 + Number(nanoseconds) / 1e6;
}

/**
 * Whether a file is untouched since git read it. This is stricter than git's own test, which settings and flags can
 * weaken, and which usually drops the fraction of a second. No program can set a change time back, so the only edit
 * that keeps it is one in the same tick of the clock: a file that changed no earlier than the index was written, or
 * whose file system counts whole seconds, is never taken for untouched.
 */
export function isUntouched({ seen, isMerged }: IndexEntry, now: Stats, indexWrittenMs: number): boolean {
  const [, changed, changedNs, modified, modifiedNs, inode, size] = SEEN.exec(seen) ?? [];
  return (
    isMerged &&
    Number(changedNs) > 0 &&
    now.ctimeMs === milliseconds(changed, changedNs) &&
    now.mtimeMs === milliseconds(modified, modifiedNs) &&
    now.ctimeMs < indexWrittenMs &&
    now.ino % WORD === Number(inode) &&
    now.size === Number(size)
  );
}
