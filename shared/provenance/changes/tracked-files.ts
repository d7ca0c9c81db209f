import { sortedSet } from "../../core/collections.js";
import { recordOf } from "../../files/fields.js";
import { normalizeHash } from "../../files/hash.js";
import { normalizePath, pathKey } from "../../files/paths.js";
import { pointedHash } from "../../git/lfs.js";
import { whyHidden } from "../../trees/hidden.js";
import { readText, type SourceTree } from "../../trees/tree.js";
import { declaredScripts, isManualPath, isSkipped, roleOf } from "../file-roles.js";
import { CATEGORY_D_KEYS, type FileEntry, fileKindOf } from "../map.js";
import type { Baseline } from "./baseline.js";
import type { ChangeReport } from "./report.js";
import type { DetectionScope } from "./scope.js";

export interface TrackableFile {
  path: string;
  kind: "script" | "asset";
}

/** Those of the paths that are scripts or assets, less what a person keeps under `[MANUAL]`. */
export function trackableFiles(tree: SourceTree, paths: readonly string[]): TrackableFile[] {
  const candidates = paths.filter((path) => !isSkipped(path) && !isManualPath(path));
  if (candidates.length === 0) return [];
  const declared = declaredScripts((path) => (tree.has(path) ? readText(tree, path) : undefined)).paths;
  return candidates.flatMap((path) => {
    const kind = roleOf(path, tree.head(path), declared)?.kind;
    return kind ? [{ path, kind }] : [];
  });
}

function hasHash(tree: SourceTree, path: string, hash: string): boolean {
  return tree.hashes(path).includes(hash) || pointedHash(tree.head(path)) === hash;
}

/** A file that cannot be read counts as modified, since it is not known to be the same or gone. */
function trackedStatus(tree: SourceTree, entry: FileEntry, baseline?: Baseline): "modified" | "deleted" | undefined {
  const path = tree.find(entry.source_file);
  if (path === undefined) return whyHidden(tree, entry.source_file) ? "modified" : "deleted";
  const isSame = entry.content_hash
    ? hasHash(tree, path, normalizeHash(entry.content_hash))
    : baseline?.has(path) && !baseline.differs(path);
  return isSame ? undefined : "modified";
}

/** The files that may be new scripts or assets. With no old side to ask, only a map that tracks files can tell. */
export function untrackedPaths(
  { project, map, globs }: DetectionScope,
  baseline: Pick<Baseline, "find"> | undefined,
): string[] {
  if (baseline === undefined && !map?.raw.file_entries) return [];
  const tracked = new Set(map?.file_entries.map(({ source_file }) => pathKey(source_file)));
  return project.tree.paths.filter(
    (path) => baseline?.find(path) === undefined && !tracked.has(pathKey(path)) && globs.holds(path),
  );
}

/** Category D. */
export function trackedFileChanges(
  scope: DetectionScope,
  baseline: Baseline | undefined,
  wants: Record<TrackableFile["kind"], boolean>,
): ChangeReport["category_d"] {
  const { tree } = scope.project;
  const rows = [
    ...(scope.map?.file_entries ?? []).map((entry) => ({
      path: normalizePath(entry.source_file),
      list: `${fileKindOf(entry.file_type)}s_${trackedStatus(tree, entry, baseline)}`,
    })),
    ...trackableFiles(tree, wants.script || wants.asset ? untrackedPaths(scope, baseline) : [])
      .filter(({ kind }) => wants[kind])
      .map(({ path, kind }) => ({ path, list: `${kind}s_added` })),
  ];
  return recordOf(CATEGORY_D_KEYS, (key) => sortedSet(rows.filter(({ list }) => list === key).map(({ path }) => path)));
}
