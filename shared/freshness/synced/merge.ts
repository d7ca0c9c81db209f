import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sortedSet } from "../../core/collections.js";
import { foldersAbove } from "../../files/paths.js";
import { decode, encode } from "../../files/text.js";
import { cannotWrite, discard } from "../../files/write.js";
import { gitFailure, tryGit } from "../../git/run.js";
import { changedPaths, type FileState, fileOf, isSameFile, type LiveFile, type Snapshot } from "./snapshot.js";

/** Undefined on a conflict. */
function mergeText(base: string, ours: string, theirs: string): string | undefined {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "driftkit-merge-"));
    for (const [name, text] of Object.entries({ base, ours, theirs })) writeFileSync(join(folder, name), text);
    const result = tryGit(folder, ["merge-file", "--stdout", "--quiet", "ours", "base", "theirs"]);
    if (result === undefined) throw gitFailure("merge-file", "not installed");
    // Up to 127 the status counts conflicts. git refuses, with 255, a text that it takes for binary.
    if (result.status === 128) throw gitFailure("merge-file", result.stderr);
    return result.status === 0 ? result.stdout.toString() : undefined;
  } catch (error) {
    throw cannotWrite(tmpdir(), error);
  } finally {
    if (folder !== undefined) discard(folder);
  }
}

/** Undefined on a conflict. */
function mergeFile(base: FileState, ours: FileState | LiveFile, theirs: LiveFile): LiveFile | undefined {
  if ([base, ours, theirs].some(({ mode }) => mode === "symlink")) return undefined;
  const mode = ours.mode === base.mode ? theirs.mode : ours.mode;
  if (ours.hash === base.hash || ours.hash === theirs.hash) return { ...theirs, mode };
  if (theirs.hash === base.hash && "bytes" in ours) return { ...ours, mode };
  if (base.text === undefined || ours.text === undefined || theirs.text === undefined) return undefined;
  const content = mergeText(base.text, ours.text, theirs.text);
  if (content === undefined) return undefined;
  return fileOf(encode({ ...decode(("bytes" in ours ? ours : theirs).bytes()), content }), mode);
}

export interface Merge<F extends FileState> {
  files: Snapshot<F | LiveFile>;
  conflicts: string[];
}

/** Brings into `ours` what happened between `base` and `theirs`. */
export function mergeSnapshots<F extends FileState>(
  base: Snapshot,
  ours: Snapshot<F>,
  theirs: Snapshot<LiveFile>,
): Merge<F> {
  const files = new Map<string, F | LiveFile>(ours);
  const conflicts: string[] = [];
  for (const path of changedPaths(base, theirs)) {
    const [old, our, their] = [base.get(path), ours.get(path), theirs.get(path)];
    if (isSameFile(our, their)) continue;
    const isUntouched = isSameFile(our, old);
    const merged = isUntouched ? their : old && our && their && mergeFile(old, our, their);
    if (merged) files.set(path, merged);
    else if (isUntouched) files.delete(path);
    else conflicts.push(path);
  }
  // One side made a file where the other made a folder.
  const blocked = [...files.keys()].flatMap((path) => (path === "" ? [] : foldersAbove(path)));
  return { files, conflicts: sortedSet([...conflicts, ...blocked.filter((folder) => files.has(folder))]) };
}
