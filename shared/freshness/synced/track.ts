import * as z from "zod/mini";
import { usageError } from "../../core/errors.js";
import { Folder } from "../../files/folder.js";
import { isWithin } from "../../files/paths.js";
import { FileModes } from "./file-modes.js";
import { findCopy, readCopies, recordOfSync, updateCopies, withCopy, without } from "./ledger.js";
import { localName, locateCopy } from "./location.js";
import { readSnapshot } from "./snapshot.js";
import { publicSource, readSource, sourcePath } from "./source.js";
import { writeCopy } from "./write-copy.js";

export const trackResult = z.object({
  local: z.string(),
  source: z.string(),
  status: z.literal("tracked"),
  copied: z.boolean(),
  version_seen: z.string(),
});
export const untrackResult = z.object({ local: z.string(), source: z.string(), status: z.literal("untracked") });
export type TrackResult = z.infer<typeof trackResult>;
export type UntrackResult = z.infer<typeof untrackResult>;

export interface UntrackOptions {
  root?: string;
  local: string;
}
export interface TrackOptions extends UntrackOptions {
  source: string;
}

function requireApart(local: string, copy: string, source: string | undefined): void {
  if (source === undefined || !(isWithin(copy, source) || isWithin(source, copy))) return;
  throw usageError(`${local}: the copy and its source overlap`, "Give a source that lies elsewhere.");
}

/** Records both sides as they are, and copies the source where there is no local file or folder. */
export function trackSyncedCopy(options: TrackOptions): TrackResult {
  const root = new Folder(options.root ?? ".");
  const local = localName(root, options.local);
  const path = locateCopy(root, local);
  const source = publicSource(options.source);
  requireApart(local, path, sourcePath(root, options.source));
  const theirs = readSource(root, options.source);
  let copied = false;
  updateCopies(root, (copies) => {
    const ours = new FileModes(root).ofCopy(readSnapshot(path, local), theirs.files);
    if (ours && ours.has("") !== theirs.files.has("")) {
      const hint = "Name the copy itself: a file for a file, a folder for a folder.";
      throw usageError(`${local} and ${source}: one is a file and the other a folder`, hint);
    }
    const next = withCopy(copies, recordOfSync(local, source, theirs, ours ?? theirs.files));
    copied = ours === undefined;
    if (copied) writeCopy(path, new Map(), theirs.files);
    return next;
  });
  return { local, source, status: "tracked", copied, version_seen: theirs.version };
}

/** Forgets a copy, and leaves its files. */
export function untrackSyncedCopy(options: UntrackOptions): UntrackResult {
  const root = new Folder(options.root ?? ".");
  const { local, source } = findCopy(root, readCopies(root), options.local);
  updateCopies(root, (copies) => without(copies, local));
  return { local, source, status: "untracked" };
}
