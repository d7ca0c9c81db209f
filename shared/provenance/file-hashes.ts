import * as z from "zod/mini";
import { countWhere, once } from "../core/collections.js";
import { cannotRead, causeOf } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { count, fieldsFor, nullableCount, nullableString, strings } from "../files/fields.js";
import { Folder } from "../files/folder.js";
import { digestFile, lineEndHashes, measureFile, normalizeHash } from "../files/hash.js";
import { pipedStdin, STDIN } from "../files/input.js";
import { normalizePath } from "../files/paths.js";
import { pointedHash } from "../git/lfs.js";
import { whyHidden } from "../trees/hidden.js";
import { Inventory } from "../trees/inventory.js";
import { readHead } from "../trees/read-file.js";
import { type FileEntry, mapOfFiles, readMapPart } from "./map.js";

export const hashResult = z.object({
  path: z.optional(z.string()),
  content_hash: z.string(),
  size_bytes: count,
  line_count: count,
});
export type HashResult = z.infer<typeof hashResult>;

/** Hashes a file's raw bytes, in constant memory. */
export function hashFile({ file, includePath }: { file: string; includePath?: boolean }): HashResult {
  try {
    return { ...(includePath && { path: file }), ...measureFile(file === STDIN ? pipedStdin() : file) };
  } catch (error) {
    throw cannotRead(file, error);
  }
}

const comparison = z.object({
  source_file: z.string(),
  classification: z.enum(["UNCHANGED", "MODIFIED_FILE", "DELETED_FILE"]),
  stored_hash: nullableString,
  current_hash: nullableString,
  current_size_bytes: nullableCount,
  file_type: nullableString,
  eol_only: z.optional(z.literal(true)),
  reason: z.optional(z.string()),
});
type Comparison = z.infer<typeof comparison>;

export const compareResult = z.object({
  comparisons: z.array(comparison),
  stats: z.object(fieldsFor(["total", "unchanged", "modified", "deleted"], count)),
  unreadable: strings,
});
export type CompareResult = z.infer<typeof compareResult>;

export interface CompareOptions {
  sourceRoot: string;
  provenanceMap: string;
  ignoreEol?: boolean;
  progress?: Progress;
}

/** A file that is not on disk may be left out of a sparse checkout, or lie in a submodule that is not checked out. */
function compareAbsent(row: Comparison, tree: Inventory, ignoreEol: boolean): Comparison {
  const path = row.source_file;
  if (!tree.listing.leftOut.has(path)) {
    const reason = whyHidden(tree, path);
    return reason === undefined ? row : { ...row, classification: "MODIFIED_FILE", reason };
  }
  const content = tree.read(path);
  if (!Buffer.isBuffer(content)) return { ...row, classification: "MODIFIED_FILE", reason: content.reason };
  const hashes = tree.hashes(path);
  const current_hash = pointedHash(content) ?? hashes[0] ?? null;
  const isSame = current_hash === row.stored_hash;
  const isEolOnly = !isSame && hashes.slice(1).includes(row.stored_hash ?? "");
  return {
    ...{ ...row, current_hash, current_size_bytes: content.length, ...(isEolOnly && { eol_only: true }) },
    classification: isSame || (ignoreEol && isEolOnly) ? "UNCHANGED" : "MODIFIED_FILE",
  };
}

function compareEntry(root: Folder, entry: FileEntry, ignoreEol: boolean, tree: () => Inventory): Comparison {
  const row: Comparison = {
    source_file: normalizePath(entry.source_file),
    classification: "DELETED_FILE",
    stored_hash: entry.content_hash ? normalizeHash(entry.content_hash) : null,
    current_hash: null,
    current_size_bytes: null,
    file_type: entry.file_type ?? null,
  };
  try {
    const path = root.locate(entry.source_file);
    if (path === undefined) return compareAbsent(row, tree(), ignoreEol);
    const { hex, size } = digestFile(path);
    row.current_hash = `sha256:${hex}`;
    row.current_size_bytes = size;
    const isSame = row.current_hash === row.stored_hash || pointedHash(readHead(path)) === row.stored_hash;
    if (!isSame && row.stored_hash && lineEndHashes(path).includes(row.stored_hash)) row.eol_only = true;
    row.classification = isSame || (ignoreEol && row.eol_only) ? "UNCHANGED" : "MODIFIED_FILE";
    return row;
  } catch (error) {
    return { ...row, classification: "MODIFIED_FILE", current_hash: null, reason: causeOf(error) };
  }
}

/** Compares each of a map's `file_entries` with the file on disk. */
export function compareHashes({
  sourceRoot,
  provenanceMap,
  ignoreEol = false,
  progress,
}: CompareOptions): CompareResult {
  const entries = readMapPart(provenanceMap, mapOfFiles).file_entries ?? [];
  const root = new Folder(sourceRoot);
  const tree = once(() => new Inventory(sourceRoot));
  const comparisons = entries.map((entry, index) => {
    progress?.("Hashing", index, entries.length);
    return compareEntry(root, entry, ignoreEol, tree);
  });
  const total = (wanted: Comparison["classification"]) =>
    countWhere(comparisons, (row) => row.classification === wanted);
  return {
    comparisons,
    stats: {
      total: comparisons.length,
      unchanged: total("UNCHANGED"),
      modified: total("MODIFIED_FILE"),
      deleted: total("DELETED_FILE"),
    },
    unreadable: comparisons.filter(({ reason }) => reason !== undefined).map((row) => row.source_file),
  };
}
