import { importPathsOf } from "../../api/languages/index.js";
import { sortBy, sortedSet, uniqueBy } from "../../core/collections.js";
import type { Found, SymbolDiff } from "../../diff/model.js";
import { signaturesOf } from "../../diff/signatures.js";
import type { Comparison } from "./comparison.js";
import type { DeclaredExport } from "./new-exports.js";
import type { ChangeReport } from "./report.js";

/** Turns what became of each symbol into the rows of categories A to C. */

function pathsOf(import_paths: string[]): { import_paths?: string[] } {
  return import_paths.length > 0 ? { import_paths } : {};
}

function differenceOf({ old, shapes, changes }: Found) {
  return {
    ...signaturesOf(old.shapes, shapes),
    breaking: changes.some(({ isBreaking }) => isBreaking),
    changes: uniqueBy(
      changes.map(({ kind, subject, via }) => ({ kind, subject, ...(via !== undefined && { via }) })),
      (change) => JSON.stringify(change),
    ),
  };
}

function placeOf({ old, now, importPaths }: Found) {
  return {
    file: now.file,
    old_line: old.line,
    new_line: now.declarations[0].line,
    ...(old.file !== now.file && { old_file: old.file }),
    ...pathsOf(importPaths),
  };
}

function newExportRow(symbol: DeclaredExport) {
  const [{ line, signature }] = symbol.declarations;
  return { name: symbol.name, file: symbol.file, line, signature, ...pathsOf(importPathsOf([symbol])) };
}

export function hasMoved({ old, now }: Found): boolean {
  return old.file !== now.file || old.line !== now.declarations[0].line;
}

/** A change that could not be graded is listed here too, so that it does not pass for harmless. */
function unverifiableRows(diff: SymbolDiff): ChangeReport["unverifiable"] {
  if (diff.kind === "unverifiable") return [{ name: diff.name, file: diff.file, reason: diff.reason }];
  if (diff.kind !== "found" || diff.changes.some(({ isBreaking }) => isBreaking)) return [];
  const reason = "a computed type changed, and only a type checker can tell whether that breaks callers";
  return diff.changes.some(({ isUngraded }) => isUngraded)
    ? [{ name: diff.old.name, file: diff.now.file, reason }]
    : [];
}

function ordered<R extends { file: string | null }>(rows: R[], name: (row: R) => string): R[] {
  return sortBy(
    uniqueBy(rows, (row) => `${row.file}\0${name(row)}`),
    ({ file }) => file ?? "",
    name,
  );
}

export function rowsOf(
  comparisons: readonly Comparison[],
): Pick<ChangeReport, "category_a" | "category_b" | "category_c" | "unverifiable"> {
  const diffs = comparisons.flatMap((each) => each.symbols);
  const files = comparisons.map((each) => each.files);
  const found = diffs.filter((diff) => diff.kind === "found");
  const kept = found.filter(({ newName }) => newName === undefined);
  const byName = <R extends { file: string | null; name: string }>(rows: R[]): R[] => ordered(rows, ({ name }) => name);
  const renamedFiles = uniqueBy(
    files.flatMap((each) => each.renamed_files),
    ({ old_path }) => old_path,
  );
  const renamedExports = found.flatMap((diff) =>
    diff.newName === undefined
      ? []
      : [{ old_name: diff.old.name, new_name: diff.newName, ...placeOf(diff), ...differenceOf(diff), breaking: true }],
  );

  return {
    category_a: {
      modified: sortedSet(files.flatMap((each) => each.modified)),
      added: sortedSet(files.flatMap((each) => each.added)),
      deleted: sortedSet(files.flatMap((each) => each.deleted)),
    },
    category_b: {
      modified_exports: byName(
        kept
          .filter(({ changes }) => changes.length > 0)
          .map((diff) => ({ name: diff.old.name, ...placeOf(diff), ...differenceOf(diff) })),
      ),
      new_exports: byName(comparisons.flatMap((each) => each.newExports).map(newExportRow)),
      deleted_exports: byName(
        diffs.flatMap((diff) => {
          if (diff.kind === "unverifiable" || (diff.kind === "found" && diff.lostPaths.length === 0)) return [];
          const { old, kind, lostPaths } = diff;
          const reason = kind === "removed" ? kind : "unexported";
          return { name: old.name, file: old.file, old_line: old.line, reason, ...pathsOf(lostPaths) } as const;
        }),
      ),
      moved_exports: byName(
        kept
          .filter((diff) => diff.changes.length === 0 && hasMoved(diff))
          .map((diff) => ({ name: diff.old.name, ...placeOf(diff) })),
      ),
    },
    category_c: {
      renamed_files: sortBy(renamedFiles, ({ old_path }) => old_path),
      renamed_exports: ordered(renamedExports, (row) => `${row.new_name} ${row.old_name}`),
    },
    unverifiable: byName(diffs.flatMap(unverifiableRows)),
  };
}
