import * as z from "zod/mini";
import { sortBy, uniqueBy } from "../../core/collections.js";
import { attempt } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { nullableString, strings } from "../../files/fields.js";
import { Folder } from "../../files/folder.js";
import { normalizePath } from "../../files/paths.js";
import { withoutCredentials } from "../../git/run.js";
import { FileModes } from "./file-modes.js";
import { type Copy, exposedPaths, findCopy, type LastSeen, lastSeen, readCopies, SYNCED_LEDGER } from "./ledger.js";
import { locateCopy } from "./location.js";
import { mergeSnapshots } from "./merge.js";
import { Privacy } from "./privacy.js";
import { changedPaths, isSame, isSameFile, type LiveFile, readSnapshot, type Snapshot } from "./snapshot.js";
import { isInsideRoot, publicSource, readSource } from "./source.js";
import { unifiedDiff } from "./unified-diff.js";

const syncedItem = z.object({
  local: z.string(),
  source: z.string(),
  status: z.enum(["in-sync", "theirs-changed", "ours-changed", "both-changed", "unavailable"]),
  theirs_diff: nullableString,
  ours_diff: nullableString,
  reason: nullableString,
  version_seen: z.string(),
  last_synced: z.string(),
});
export const syncedComparison = z.object({
  items: z.array(syncedItem),
  unchecked: strings,
  ok: z.boolean(),
  warnings: z.optional(strings),
});
export type SyncedItem = z.infer<typeof syncedItem>;
export type SyncedComparison = z.infer<typeof syncedComparison>;

export interface CompareSyncedOptions {
  root?: string;
  /** Default: every tracked copy. */
  local?: readonly string[];
  /** With `false`, a copy whose source is a URL or lies outside the root is listed in `unchecked`. */
  allowOutside?: boolean;
  progress?: Progress;
}

/** Sides that were kept apart stay unequal after one edit to both, so theirs is replayed on our last-seen state. */
function isSameEdit(seen: LastSeen, ours: Snapshot, theirs: Snapshot<LiveFile>): boolean {
  if (isSame(ours, theirs)) return true;
  const paths = changedPaths(seen.ours, ours);
  if (paths.join("\0") !== changedPaths(seen.theirs, theirs).join("\0")) return false;
  const { files, conflicts } = mergeSnapshots(seen.theirs, seen.ours, theirs);
  const conflicting = new Set(conflicts);
  return paths.every(
    (path) =>
      isSameFile(ours.get(path), theirs.get(path)) ||
      (!conflicting.has(path) && isSameFile(ours.get(path), files.get(path))),
  );
}

function statusOf(seen: LastSeen, ours: Snapshot, theirs: Snapshot<LiveFile>): SyncedItem["status"] {
  if (isSame(seen.ours, ours)) return isSame(seen.theirs, theirs) ? "in-sync" : "theirs-changed";
  if (isSame(seen.theirs, theirs)) return "ours-changed";
  return isSameEdit(seen, ours, theirs) ? "in-sync" : "both-changed";
}

function compareCopy(
  root: Folder,
  modes: FileModes,
  privacy: Privacy,
  copy: Copy,
): { item: SyncedItem; exposed: string[] } {
  const { local, source, version_seen, last_synced } = copy;
  const seen = lastSeen(copy);
  const theirs = attempt(() => modes.ofSource(source, readSource(root, source), seen.theirs).files);
  const ours = attempt<Snapshot>(() => {
    const files = readSnapshot(locateCopy(root, normalizePath(local)), local);
    return modes.ofCopy(files, seen.ours, theirs.value) ?? new Map();
  });
  const withhold = privacy.of(copy, [seen.theirs, seen.ours, theirs.value, ours.value]);
  const shown = { theirs: withhold.theirs(seen.theirs), ours: withhold.ours(seen.ours) };
  const item: SyncedItem = {
    local,
    source: attempt(() => publicSource(source)).value ?? withoutCredentials(source),
    status: ours.value && theirs.value ? statusOf(seen, ours.value, theirs.value) : "unavailable",
    theirs_diff: theirs.value ? unifiedDiff(local, shown.theirs, withhold.theirs(theirs.value)) : null,
    ours_diff: ours.value ? unifiedDiff(local, shown.ours, withhold.ours(ours.value)) : null,
    reason: ours.reason ?? theirs.reason ?? null,
    version_seen,
    last_synced,
  };
  return { item, exposed: exposedPaths(copy, shown) };
}

function exposureWarning(path: string): string {
  return `${SYNCED_LEDGER} holds the text of ${path}, which is private. The next track, resolve or untrack takes it out. If the ledger was pushed, change any secret in it.`;
}

/** Compares each side of each copy with its own last-seen state. Writes nothing in the project. */
export function compareSyncedCopies(options: CompareSyncedOptions = {}): SyncedComparison {
  const { local = [], allowOutside = true, progress } = options;
  const root = new Folder(options.root ?? ".");
  const copies = readCopies(root);
  const named = uniqueBy(
    local.map((given) => findCopy(root, copies, given)),
    (copy) => copy.local,
  );
  const chosen = sortBy(local.length === 0 ? copies : named, (copy) => copy.local);
  const modes = new FileModes(root);
  const privacy = new Privacy(root);
  const warnings = copies.length === 0 ? ["no copy is tracked"] : [];
  const items: SyncedItem[] = [];
  const unchecked: string[] = [];
  for (const [index, copy] of chosen.entries()) {
    progress?.("Comparing copies", index, chosen.length);
    if (allowOutside || attempt(() => isInsideRoot(root, copy.source)).value) {
      const { item, exposed } = compareCopy(root, modes, privacy, copy);
      items.push(item);
      warnings.push(...exposed.map(exposureWarning));
    } else unchecked.push(copy.local);
  }
  return {
    items,
    unchecked,
    ok: unchecked.length === 0 && items.every(({ status }) => status === "in-sync"),
    ...(warnings.length > 0 && { warnings }),
  };
}
