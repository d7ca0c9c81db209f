import * as z from "zod/mini";
import { timestamp } from "../../core/clock.js";
import { sortBy, sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { someText, strings } from "../../files/fields.js";
import type { Folder } from "../../files/folder.js";
import { formatJson } from "../../files/json.js";
import { normalizePath, pathKey } from "../../files/paths.js";
import { STORE_FOLDER, Store } from "../../files/store.js";
import { isCopyPath, localName } from "./location.js";
import { Privacy } from "./privacy.js";
import { MODES, pathIn, type Snapshot } from "./snapshot.js";
import type { SourceState } from "./source.js";
import { hideBackups } from "./write-copy.js";

export const SYNCED_LEDGER = `${STORE_FOLDER}/synced.json`;

/** Below the size at which a JSON input is refused, so that no run writes a ledger that the next cannot read. */
const MAX_LEDGER_BYTES = 250 * 1024 * 1024;

const storedFile = z.object({
  path: z.string(),
  mode: z.enum(MODES),
  hash: someText,
  lines: z.optional(strings),
  private: z.optional(z.boolean()),
});
const storedCopy = z.object({
  local: z.string().check(z.refine((local) => isCopyPath(normalizePath(local)), "must be a path inside the root")),
  source: someText,
  version_seen: z.string(),
  last_synced: z.string(),
  theirs: z.array(storedFile),
  ours: z.array(storedFile),
});
const schema = z.object({ copies: z.array(storedCopy) });

type StoredFile = z.infer<typeof storedFile>;
export type Copy = z.infer<typeof storedCopy>;

/** Both sides at the last sync. They differ where a local edit was kept. */
export interface LastSeen {
  theirs: Snapshot;
  ours: Snapshot;
}

function ledgerOf(root: Folder): Store<typeof schema> {
  return new Store(fixedPath(root.path, SYNCED_LEDGER), { version: 1, schema });
}

export function readCopies(root: Folder): Copy[] {
  return ledgerOf(root).read()?.copies ?? [];
}

/** The paths from the root of the private files whose text a copy's entry holds. `shown` is that entry without them. */
export function exposedPaths({ local, theirs, ours }: Copy, shown: LastSeen): string[] {
  const open = new Set(
    [...shown.theirs.values(), ...shown.ours.values()].flatMap((file) => (file.text === undefined ? [] : file.hash)),
  );
  const exposed = [...theirs, ...ours].filter(({ hash, lines }) => lines && !open.has(hash));
  return sortedSet(exposed.map(({ path }) => pathIn(local, path)));
}

function withoutPrivateText(copy: Copy, privacy: Privacy): Copy {
  const seen = lastSeen(copy);
  const withhold = privacy.of(copy, [seen.theirs, seen.ours]);
  return { ...copy, ...storeBoth(withhold.theirs(seen.theirs), withhold.ours(seen.ours)) };
}

/**
 * No other run changes the ledger, or a copy, while `change` runs. Private text is taken out after it, since a copy may
 * bring its own `.gitignore`, and out of every entry, since a file may have become private after it was stored.
 */
export function updateCopies(root: Folder, change: (copies: Copy[]) => Copy[]): void {
  ledgerOf(root).update((ledger) => {
    const copies = sortBy(change(ledger?.copies ?? []), ({ local }) => local);
    const privacy = new Privacy(root);
    hideBackups(root);
    return { copies: copies.map((copy) => withoutPrivateText(copy, privacy)) };
  });
}

export function without(copies: readonly Copy[], local: string): Copy[] {
  return copies.filter((copy) => pathKey(copy.local) !== pathKey(local));
}

export function withCopy(copies: readonly Copy[], copy: Copy): Copy[] {
  const next = [...without(copies, copy.local), copy];
  if (Buffer.byteLength(formatJson({ copies: next })) <= MAX_LEDGER_BYTES) return next;
  throw new DriftkitError("input-too-large", `${copy.local}: too much text for the ledger`, "Track a smaller folder.");
}

export function findCopy(root: Folder, copies: readonly Copy[], given: string): Copy {
  const key = pathKey(localName(root, given));
  const copy = copies.find(({ local }) => pathKey(local) === key);
  if (copy) return copy;
  throw new DriftkitError("not-found", `${given}: not tracked in ${SYNCED_LEDGER}`, "Run synced-copy track first.");
}

function store(files: Snapshot, storedAlready: ReadonlySet<string>): StoredFile[] {
  return sortBy(files, ([path]) => path).map(([path, { mode, hash, text, isWithheld }]) => ({
    path,
    mode,
    hash,
    ...(text === undefined || storedAlready.has(hash) ? {} : { lines: text.split("\n") }),
    ...(isWithheld && { private: true }),
  }));
}

function storeBoth(theirs: Snapshot, ours: Snapshot): Pick<Copy, "theirs" | "ours"> {
  const stored = [...theirs.values()].flatMap(({ hash, text }) => (text === undefined ? [] : hash));
  return { theirs: store(theirs, new Set()), ours: store(ours, new Set(stored)) };
}

export function recordOfSync(local: string, source: string, theirs: SourceState, ours: Snapshot): Copy {
  return {
    local,
    source,
    version_seen: theirs.version,
    last_synced: timestamp(),
    ...storeBoth(theirs.files, ours),
  };
}

export function lastSeen({ theirs, ours }: Copy): LastSeen {
  const texts = new Map([...theirs, ...ours].flatMap(({ hash, lines }) => (lines ? [[hash, lines.join("\n")]] : [])));
  const load = (files: StoredFile[]): Snapshot =>
    new Map(
      files.map(({ path, mode, hash, private: isPrivate = false }) => [
        path,
        { mode, hash, text: texts.get(hash), isWithheld: isPrivate && !texts.has(hash) },
      ]),
    );
  return { theirs: load(theirs), ours: load(ours) };
}
