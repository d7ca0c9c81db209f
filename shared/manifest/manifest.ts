import * as z from "zod/mini";
import { remember, sortBy } from "../core/collections.js";
import { count, fieldsFor, nullableCount, optionalString, recordOf, strings } from "../files/fields.js";
import { pathKey } from "../files/paths.js";
import { CATEGORY_D_KEYS } from "../provenance/map.js";
import { type CategoryDocument, type Changes, type ExportChange, mergeCategories } from "./categories.js";

const STATUSES = ["MODIFIED", "ADDED", "DELETED", "MOVED"] as const;
const CHANGE_TYPES = ["MODIFIED_EXPORT", "NEW_EXPORT", "DELETED_EXPORT", "MOVED_EXPORT", "RENAMED_EXPORT"] as const;
const FILE_COUNTS = ["files_changed", "files_added", "files_deleted", "files_moved"] as const;
const EXPORT_COUNTS = [
  "exports_modified",
  "exports_new",
  "exports_deleted",
  "exports_renamed",
  "exports_moved",
] as const;

const affectedExport = z.looseObject({
  name: z.string(),
  change_type: z.enum(CHANGE_TYPES),
  old_line: nullableCount,
  new_line: nullableCount,
  old_name: z.optional(z.string()),
  old_file: z.optional(z.string()),
});
type AffectedExport = z.infer<typeof affectedExport>;

const fileRow = z.looseObject({
  file_path: z.string(),
  status: z.enum(STATUSES),
  old_path: z.optional(z.string()),
  exports_affected: z.array(affectedExport),
});
type FileRow = z.infer<typeof fileRow>;

export const changeManifest = z.object({
  no_changes: z.boolean(),
  degraded_mode: z.boolean(),
  counts: z.object(fieldsFor([...FILE_COUNTS, ...EXPORT_COUNTS, ...CATEGORY_D_KEYS], count)),
  total_export_changes: count,
  per_file: z.array(fileRow),
  exports_without_file: z.optional(z.array(affectedExport)),
  category_d: z.optional(z.partial(z.object(fieldsFor(CATEGORY_D_KEYS, strings)))),
  unverifiable: z.array(z.looseObject(fieldsFor(["name", "file", "reason"], optionalString))),
  warnings: z.optional(strings),
});
export type ChangeManifest = z.infer<typeof changeManifest>;

function affected(change: ExportChange, change_type: AffectedExport["change_type"]): AffectedExport {
  const { name, old_line, new_line, old_name, old_file, rest } = change;
  const own = { name, change_type, old_line, new_line, ...(old_name && { old_name }), ...(old_file && { old_file }) };
  // The first spread fixes the order of the keys, the last their values.
  return { ...own, ...rest, ...own };
}

/** One row for each path. Where a path is in two lists, the later status here says more and wins. */
function fileRows({ files, renamedFiles }: Changes): { rows: Map<string, FileRow>; extraMoves: FileRow[] } {
  const rows = new Map<string, FileRow>();
  const lists = [files.modified, files.added, files.deleted];
  for (const [index, status] of STATUSES.entries()) {
    for (const path of lists[index] ?? []) rows.set(pathKey(path), { file_path: path, status, exports_affected: [] });
  }
  const extraMoves: FileRow[] = [];
  for (const { old_path, new_path, ...rest } of renamedFiles) {
    const row: FileRow = { ...rest, file_path: new_path, status: "MOVED", old_path, exports_affected: [] };
    if (rows.get(pathKey(new_path))?.status === "MOVED") extraMoves.push(row);
    else rows.set(pathKey(new_path), row);
  }
  return { rows, extraMoves };
}

function perFile(changes: Changes): { files: FileRow[]; withoutFile: AffectedExport[] } {
  const { rows, extraMoves } = fileRows(changes);
  const movedFrom = new Map([...rows.values()].flatMap((row) => (row.old_path ? [[pathKey(row.old_path), row]] : [])));
  const rowFor = (path: string): FileRow =>
    rows.get(pathKey(path)) ??
    movedFrom.get(pathKey(path)) ??
    remember(rows, pathKey(path), () => ({ file_path: path, status: "MODIFIED", exports_affected: [] }));
  const { modified_exports, new_exports, deleted_exports, moved_exports } = changes.exports;
  const lists = [modified_exports, new_exports, deleted_exports, moved_exports, changes.renamedExports];
  const withoutFile: AffectedExport[] = [];
  for (const [index, type] of CHANGE_TYPES.entries()) {
    for (const change of lists[index] ?? []) {
      (change.file === undefined ? withoutFile : rowFor(change.file).exports_affected).push(affected(change, type));
    }
  }
  const files = sortBy(
    [...rows.values(), ...extraMoves],
    (row) => STATUSES.indexOf(row.status),
    (row) => row.file_path,
  );
  return { files, withoutFile };
}

/** Rolls category documents up into one manifest. */
export function buildChangeManifest({ documents }: { documents: readonly CategoryDocument[] }): ChangeManifest {
  const changes = mergeCategories(documents);
  const { files, exports, tracked, warnings } = changes;
  const counts = {
    files_changed: files.modified.length,
    files_added: files.added.length,
    files_deleted: files.deleted.length,
    files_moved: changes.renamedFiles.length,
    exports_modified: exports.modified_exports.length,
    exports_new: exports.new_exports.length,
    exports_deleted: exports.deleted_exports.length,
    exports_renamed: changes.renamedExports.length,
    exports_moved: exports.moved_exports.length,
    ...recordOf(CATEGORY_D_KEYS, (key) => tracked[key].length),
  };
  const rows = perFile(changes);
  const trackedLists = Object.entries(tracked).filter(([, paths]) => paths.length > 0);
  return {
    no_changes: !changes.hasGaps && Object.values(counts).every((total) => total === 0),
    degraded_mode: changes.isDegraded,
    counts,
    total_export_changes: EXPORT_COUNTS.reduce((sum, key) => sum + counts[key], 0),
    per_file: rows.files,
    ...(rows.withoutFile.length > 0 && { exports_without_file: rows.withoutFile }),
    ...(trackedLists.length > 0 && {
      category_d: Object.fromEntries(trackedLists.map(([key, paths]) => [key, sortBy(paths, (path) => path)])),
    }),
    unverifiable: changes.unverifiable,
    ...(warnings.length > 0 && { warnings }),
  };
}
