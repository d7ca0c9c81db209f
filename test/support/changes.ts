import { detectChanges } from "../../shared/index.js";
import { sandbox } from "./sandbox.js";

/** A change report as short lines, which tests compare whole. Moves within a file are left out. */
export function digest({ category_b, category_c, unverifiable }): string[] {
  const changes = (row) => row.changes.map(({ kind, subject }) => `${kind} ${subject}`).join(", ");
  return [
    ...category_b.modified_exports.map((row) => `${row.breaking ? "breaks" : "changes"} ${row.name}: ${changes(row)}`),
    ...category_b.new_exports.map((row) => `new ${row.name} in ${row.file}`),
    ...category_b.deleted_exports.map((row) => `${row.reason} ${row.name}`),
    ...category_b.moved_exports.filter((row) => row.old_file).map((row) => `moved ${row.name} to ${row.file}`),
    ...category_c.renamed_files.map((row) => `renamed ${row.old_path} to ${row.new_path}`),
    ...category_c.renamed_exports.map((row) => `renamed ${row.old_name} to ${row.new_name}`),
    ...unverifiable.map((row) => `unverifiable ${row.name} in ${row.file}`),
  ];
}

export function under(folder: string, files: Record<string, unknown>) {
  const kept = Object.entries(files).filter(([, content]) => content !== null);
  return Object.fromEntries(kept.map(([path, content]) => [`${folder}/${path}`, content]));
}

/** Compares a folder with a copy in which some files are replaced, or with null deleted. `cited` is "name file" pairs. */
export async function changesBetween(before, edits, cited?: string[]) {
  const entries = cited?.map((each) => ({ export_name: each.split(" ")[0], source_file: each.split(" ")[1] }));
  const box = sandbox({ ...under("old", before), ...under("new", { ...before, ...edits }), "map.json": { entries } });
  const provenanceMap = cited && box.path("map.json");
  return detectChanges({ sourceRoot: box.path("new"), from: box.path("old"), provenanceMap });
}
