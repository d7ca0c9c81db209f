import { timestamp } from "../../core/clock.js";
import { sortBy, sortedSet } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import { fixedPath } from "../../files/confine.js";
import { Folder } from "../../files/folder.js";
import type { PathTest } from "../../files/globs.js";
import { sha256 } from "../../files/hash.js";
import { formatJson } from "../../files/json.js";
import { withLock } from "../../files/lock.js";
import { writeFiles } from "../../files/write.js";
import { CYCLE_LOG, CYCLE_STATE } from "../cycle-files.js";
import { findChanges } from "./changes.js";
import { type Content, contentsAt } from "./contents.js";
import { logWithEntry } from "./log.js";
import { fallbackFiles, materialTest } from "./material.js";
import { type CycleState, readPreviousState } from "./state.js";

const MAX_HASHED = 15;

export interface CycleOptions {
  root?: string | undefined;
  material?: readonly string[] | undefined;
  sinceLastRun?: boolean | undefined;
  dryRun?: boolean | undefined;
  progress?: Progress | undefined;
}

function chooseHashed(contents: readonly Content[], candidates: ReadonlySet<string>, isMaterial: PathTest): Content[] {
  const files = contents.filter(({ path, kind }) => candidates.has(path) && (kind === "file" || kind === "symlink"));
  return sortBy(
    files,
    ({ path }) => (isMaterial(path) ? 0 : 1),
    ({ path }) => path,
  ).slice(0, MAX_HASHED);
}

function nextState(root: Folder, { material = [], sinceLastRun = false, progress }: CycleOptions): CycleState {
  const previous = readPreviousState(fixedPath(root.path, CYCLE_STATE));
  const { head, paths, unreadable: unseen, fallback } = findChanges(root, previous, sinceLastRun);
  const candidates = fallback ? fallbackFiles(root) : paths;
  const contents = sortedSet([...paths, ...candidates]).flatMap((path, index, all) => {
    progress?.("Hashing", index, all.length);
    return contentsAt(root.realPath, path);
  });
  const isMaterial = materialTest(root, paths, material);
  const hashed = chooseHashed(contents, new Set(candidates), isMaterial);
  const digests = hashed.map(({ digest }) => digest).sort();
  // What git could not look into may have changed, so it rules out "none". A final / asks about a folder's files.
  const signals = [
    ...contents.map(({ path, kind }) => (kind === "repository" ? `${path}/` : path)),
    ...unseen.flatMap((path) => [path, `${path}/`]),
  ];
  const materialChange = fallback !== null || signals.some(isMaterial);
  const minorType = signals.length > 0 ? "non-material" : "none";
  return {
    fingerprint: sha256(digests.join("")),
    previous_fingerprint: previous?.fingerprint ?? null,
    cycle_count: (previous?.cycle_count ?? 0) + 1,
    last_run: timestamp(),
    material_change: materialChange,
    change_type: materialChange ? "material" : minorType,
    detection_mode: fallback ? "legacy-fallback" : "git-working-tree",
    changed_files: paths,
    files_hashed: hashed.map(({ path }) => path),
    full_fingerprint: sha256(contents.map(({ path, kind, digest }) => `${path}\0${kind}\0${digest}\0`).join("")),
    unreadable: sortedSet([...unseen, ...contents.filter(({ kind }) => kind === "unreadable").map(({ path }) => path)]),
    fallback_reason: fallback,
    last_commit: head,
  };
}

/** Classifies what changed, then records the cycle in the state file and the decision log. */
export function cycleFingerprint(options: CycleOptions = {}): CycleState {
  const root = new Folder(options.root ?? ".");
  if (options.dryRun) return nextState(root, options);
  const statePath = fixedPath(root.path, CYCLE_STATE);
  return withLock(statePath, () => {
    const state = nextState(root, options);
    // The state goes last: a cycle that is cut off must not move last_commit past changes that nobody was told of.
    writeFiles([
      logWithEntry(fixedPath(root.path, CYCLE_LOG), state),
      { path: statePath, data: formatJson(state), was: "anything" },
    ]);
    return state;
  });
}

export function cycleSummary(state: CycleState): string {
  return [
    `Changed files: ${state.changed_files.length}`,
    `Change type: ${state.change_type}`,
    `Material change: ${state.material_change ? "yes" : "no"}`,
    `Fingerprint: ${state.fingerprint}`,
    "",
  ].join("\n");
}
