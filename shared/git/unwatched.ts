import { lstatSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cannotWrite, discard } from "../files/write.js";
import type { GitOptions } from "./run.js";

/** `git status` does not look at a file that is marked `assume-unchanged` or `skip-worktree`. */

export const LIST_MARKS = ["ls-files", "-z", "-v", "--stage", "--full-name"];

/** A small letter is `assume-unchanged`, and an S of either size `skip-worktree`. */
const MARKED = /(?<=^|\0)([hsS]) (\d+ \w+ 0\t([^\0]*)\0)/g;
/** The second index stands alone, so that writing it leaves nothing in `.git`, and marks nothing anew. */
const PLAIN_INDEX = ["core.splitIndex", "core.ignoreStat", "core.sparseCheckout", "index.sparse"];

function isOnDisk(path: Buffer): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** The marked files in the output of `LIST_MARKS`, as `--index-info` takes them, less those that a sparse checkout leaves out. */
export function markedEntries(listing: Buffer, top: string): Buffer {
  // Latin-1 keeps the bytes of a name that is not UTF-8.
  const rows = [...listing.toString("latin1").matchAll(MARKED)].filter(
    ([, tag, , path = ""]) =>
      tag === "h" || isOnDisk(Buffer.concat([Buffer.from(`${top}/`), Buffer.from(path, "latin1")])),
  );
  return Buffer.from(rows.map(([, , row]) => row).join(""), "latin1");
}

/** Runs `work` with the options that aim git at a second index, which holds these entries without their marks. */
export function withoutMarks<T>(
  entries: Buffer,
  git: (args: readonly string[], options: GitOptions) => unknown,
  work: (options: GitOptions) => T,
): T {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "driftkit-index-"));
    const settings = PLAIN_INDEX.map((name): [string, string] => [name, "false"]);
    const options = { env: { GIT_INDEX_FILE: join(folder, "index") }, settings };
    git(["update-index", "-z", "--index-info"], { ...options, input: entries });
    return work(options);
  } catch (error) {
    throw cannotWrite(tmpdir(), error);
  } finally {
    if (folder !== undefined) discard(folder);
  }
}
