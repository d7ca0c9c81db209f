import * as z from "zod/mini";
import { isRecord, uniqueBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import {
  fieldsFor,
  lineNumber,
  optionalList,
  optionalString,
  recordOf,
  someText,
  writtenLine,
} from "../files/fields.js";
import { readInput } from "../files/input.js";
import { parseJsonSequence } from "../files/json.js";
import { normalizePath, pathKey } from "../files/paths.js";
import { validate } from "../files/validate.js";
import { CATEGORY_D_KEYS, type CategoryDKey, fileKindOf } from "../provenance/map.js";

const FILE_KEYS = ["modified", "added", "deleted"] as const;
const EXPORT_KEYS = ["modified_exports", "new_exports", "deleted_exports", "moved_exports"] as const;
const GAP_LISTS = new Map<string, (typeof EXPORT_KEYS)[number]>([
  ["NEW_EXPORT", "new_exports"],
  ["MODIFIED_EXPORT", "modified_exports"],
  ["DELETED_EXPORT", "deleted_exports"],
]);

const paths = optionalList(someText);
/** A row of `new-file-diff` or `hash-content compare` stands for its path. */
const trackedRows = optionalList(z.union([someText, z.object({ source_file: someText })]));
const place = {
  file: optionalString,
  old_file: optionalString,
  ...fieldsFor(["line", "old_line", "new_line"], writtenLine),
};
const exportRow = z.looseObject({ name: someText, ...place });
const renamedExport = z.looseObject({ old_name: someText, new_name: someText, ...place });
const renamedFile = z.looseObject({ old_path: someText, new_path: someText });
const unverifiableRow = z.looseObject({ name: optionalString, file: optionalString, reason: optionalString });
const gap = z.object({
  id: optionalString,
  name: optionalString,
  title: optionalString,
  severity: optionalString,
  change_category: optionalString,
  source_citation: z.nullish(z.object({ file: someText, line: writtenLine })),
});

const contentKeys = {
  category_a: z.nullish(z.strictObject(fieldsFor(FILE_KEYS, paths))),
  category_b: z.nullish(z.strictObject(fieldsFor(EXPORT_KEYS, optionalList(exportRow)))),
  category_c: z.nullish(
    z.strictObject({ renamed_files: optionalList(renamedFile), renamed_exports: optionalList(renamedExport) }),
  ),
  category_d: z.nullish(z.strictObject(fieldsFor(CATEGORY_D_KEYS, trackedRows))),
  unverifiable: optionalList(unverifiableRow),
  comparisons: optionalList(
    z.object({
      source_file: someText,
      classification: z.enum(["UNCHANGED", "MODIFIED_FILE", "DELETED_FILE"]),
      file_type: optionalString,
    }),
  ),
  new_files: optionalList(z.object({ source_file: someText, kind: optionalString })),
  gaps: optionalList(gap),
};
const modeKeys = {
  degraded_mode: z.nullish(z.boolean()),
  update_mode: z.nullish(z.enum(["normal", "gap-driven", "degraded"])),
};

/** Category JSON, or the output of `hash-content compare`, `new-file-diff` or `translate-gap-report`. */
export const categoryDocument = z.object({
  ...contentKeys,
  ...modeKeys,
  unclassified: optionalList(gap),
  unreadable: paths,
  warnings: optionalList(z.string()),
});
export type CategoryDocument = z.infer<typeof categoryDocument>;

const INNER_KEYS = new Set<string>([
  ...FILE_KEYS,
  ...EXPORT_KEYS,
  ...CATEGORY_D_KEYS,
  "renamed_files",
  "renamed_exports",
]);

/** Why an object cannot be taken as category JSON. Taking it anyway would read as "no changes". */
function refusalOf(document: Record<string, unknown>): string | undefined {
  const keys = Object.keys(document);
  const strangers = keys.filter((key) => !Object.hasOwn(categoryDocument.shape, key));
  const misspelt = strangers.find((key) => /^\W*cat\w*g\w*[ry]|^ca[a-z]{4,7}[_ -]?[a-d]$/i.test(key));
  if (misspelt !== undefined) return `unknown key ${misspelt}`;
  const misplaced = strangers.find((key) => INNER_KEYS.has(key));
  if (misplaced !== undefined) return `${misplaced} belongs inside a category`;
  if (keys.some((key) => Object.hasOwn(contentKeys, key))) return undefined;
  const foreign = keys.filter((key) => !Object.hasOwn(modeKeys, key));
  return foreign.length > 0 ? `not category JSON: its keys are ${keys.slice(0, 6).join(", ")}` : undefined;
}

/** Checks a value as category JSON, for `buildChangeManifest` and `deletionRatio`. */
export function parseCategoryDocument(value: unknown, name: string): CategoryDocument {
  const refusal = isRecord(value) ? refusalOf(value) : undefined;
  if (refusal === undefined) return validate(categoryDocument, value, name);
  const hint = "Give category_a to category_d, as detect-changes prints them; --input-schema has every key.";
  throw new DriftkitError("wrong-document", `${name}: ${refusal}`, hint);
}

export function readCategoryDocuments(path: string): CategoryDocument[] {
  const input = readInput(path);
  const values = parseJsonSequence(input);
  const nameOf = (index: number): string => (values.length > 1 ? `${input.name}, document ${index + 1}` : input.name);
  return values.map((value, index) => parseCategoryDocument(value, nameOf(index)));
}

/** One export's change, with paths and lines in their one spelling. `rest` is every other key of the row. */
export interface ExportChange {
  name: string;
  file: string | undefined;
  old_file: string | undefined;
  old_name: string | undefined;
  old_line: number | null;
  new_line: number | null;
  rest: Record<string, unknown>;
}

function toChange(row: z.infer<typeof exportRow>, isDeleted = false): ExportChange {
  const { name, file, old_file, old_name, line, old_line, new_line, ...rest } = row;
  return {
    name,
    file: file ? normalizePath(file) : undefined,
    old_file: old_file ? normalizePath(old_file) : undefined,
    old_name: typeof old_name === "string" ? old_name : undefined,
    old_line: lineNumber(old_line ?? (isDeleted ? line : null)),
    new_line: lineNumber(new_line ?? (isDeleted ? null : line)),
    rest,
  };
}

function uniqueChanges(changes: ExportChange[]): ExportChange[] {
  const identity = ({ name, old_name, file = "", old_line, new_line }: ExportChange): string =>
    JSON.stringify([name, old_name, pathKey(file), old_line, new_line]);
  return uniqueBy(changes, identity);
}

function uniquePaths(written: string[]): string[] {
  return uniqueBy(written.map(normalizePath), pathKey);
}

function exportRows(document: CategoryDocument, list: (typeof EXPORT_KEYS)[number]): z.infer<typeof exportRow>[] {
  const fromGaps = (document.gaps ?? [])
    .filter(({ change_category }) => GAP_LISTS.get(change_category ?? "") === list)
    .map(({ id, name, title, severity, source_citation }) => ({
      name: name ?? title ?? id ?? "",
      file: source_citation?.file,
      line: source_citation?.line,
      gap_id: id,
      severity,
    }));
  return [...(document.category_b?.[list] ?? []), ...fromGaps];
}

function trackedFiles(document: CategoryDocument, key: CategoryDKey): string[] {
  const compared = (document.comparisons ?? []).filter(
    (row) => `${fileKindOf(row.file_type)}s_${row.classification.replace("_FILE", "").toLowerCase()}` === key,
  );
  const added = (document.new_files ?? []).filter(
    (row) => (fileKindOf(row.kind) === "script" ? "scripts_added" : "assets_added") === key,
  );
  return [...(document.category_d?.[key] ?? []), ...compared, ...added].map((row) =>
    typeof row === "string" ? row : row.source_file,
  );
}

/** Merges documents without duplicates. */
export function mergeCategories(documents: readonly CategoryDocument[]) {
  const all = <T>(pick: (document: CategoryDocument) => T[] | null | undefined): T[] =>
    documents.flatMap((document) => pick(document) ?? []);
  const renamedFiles = all((each) => each.category_c?.renamed_files).map((row) => ({
    ...row,
    old_path: normalizePath(row.old_path),
    new_path: normalizePath(row.new_path),
  }));
  const renamedExports = all((each) => each.category_c?.renamed_exports);
  const unreadable = all((each) => each.unreadable).map((file) => ({ name: "*", file, reason: "unreadable" }));
  return {
    files: recordOf(FILE_KEYS, (key) => uniquePaths(all((each) => each.category_a?.[key]))),
    exports: recordOf(EXPORT_KEYS, (key) =>
      uniqueChanges(all((each) => exportRows(each, key)).map((row) => toChange(row, key === "deleted_exports"))),
    ),
    renamedFiles: uniqueBy(renamedFiles, (row) => `${pathKey(row.old_path)}\0${pathKey(row.new_path)}`),
    renamedExports: uniqueChanges(renamedExports.map(({ new_name, ...row }) => toChange({ ...row, name: new_name }))),
    tracked: recordOf(CATEGORY_D_KEYS, (key) => uniquePaths(all((each) => trackedFiles(each, key)))),
    unverifiable: uniqueBy([...all((each) => each.unverifiable), ...unreadable], (row) => JSON.stringify(row)),
    warnings: [...new Set(all((each) => each.warnings))],
    hasGaps: all((each) => each.gaps).length + all((each) => each.unclassified).length > 0,
    isDegraded: documents.some((each) => each.degraded_mode || each.update_mode === "degraded"),
    isGapDriven: documents.some((each) => each.update_mode === "gap-driven"),
  };
}
export type Changes = ReturnType<typeof mergeCategories>;
