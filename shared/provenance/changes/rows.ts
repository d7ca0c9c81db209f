import { sortBy, sortedSet, uniqueBy } from "../../core/collections.js";
import { differingShapes } from "../../structure/compare.js";
import { countedMembers, type Shape } from "../../structure/model.js";
import type { Comparison } from "./comparison.js";
import type { ChangeReport } from "./report.js";
import type { Fate } from "./symbols.js";

/** Turns what became of each symbol into the rows of categories A to C. */

type Found = Extract<Fate, { kind: "found" }>;

const MEMBERS_SHOWN = 8;

/** The signature, and of a type the members that differ, since its header alone would read the same on both sides. */
function signatureOf(shape: Shape, other: Shape | undefined): string {
  const named = (owner: Shape | undefined) =>
    (owner ? countedMembers(owner) : []).map((member) => ({
      ...member,
      modifiers: [member.name, ...member.modifiers],
    }));
  const [own, theirs] = [named(shape), named(other)];
  const [differing, lacking] = differingShapes(own, theirs);
  const hasSameMembers = differing.length + lacking.length === 0;
  const isReordered = hasSameMembers && shape.order?.join() !== other?.order?.join();
  if (other?.kind !== shape.kind || (hasSameMembers && !isReordered)) return shape.signature;
  const shown = (isReordered ? own : differing).slice(0, MEMBERS_SHOWN);
  const parts = shown.map((member) => {
    const partner = other.members.find(({ name }) => name === member.name);
    return signatureOf(member, partner) || member.name;
  });
  if (shown.length < own.length) parts.push("…");
  const header = shape.kind === "function" ? shape.signature : shape.signature.replace(/ = \{.*/, "");
  return parts.length > 0 ? `${header} { ${parts.join("; ")} }` : `${header} {}`;
}

/** What differs between two versions of a symbol, one declaration to a line. */
export function signaturesOf(before: readonly Shape[], after: readonly Shape[]): { before: string; after: string } {
  const [gone, come] = differingShapes(before, after);
  const side = (differing: Shape[], all: readonly Shape[], others: Shape[]): string =>
    (differing.length > 0 ? differing : all.slice(0, 1))
      .map((shape, index) => signatureOf(shape, others[index]))
      .join("\n");
  return { before: side(gone, before, come), after: side(come, after, gone) };
}

function differenceOf({ old, now, changes }: Found) {
  return {
    ...signaturesOf(old.shapes, now.declarations),
    breaking: changes.some(({ breaking }) => breaking),
    changes: uniqueBy(
      changes.map(({ kind, subject }) => ({ kind, subject })),
      ({ kind, subject }) => kind + subject,
    ),
  };
}

function placeOf({ old, now }: Found) {
  return {
    file: now.file,
    old_line: old.line,
    new_line: now.declarations[0].line,
    ...(old.file !== now.file && { old_file: old.file }),
  };
}

export function hasMoved({ old, now }: Found): boolean {
  return old.file !== now.file || old.line !== now.declarations[0].line;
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
  const fates = comparisons.flatMap((each) => each.fates);
  const files = comparisons.map((each) => each.files);
  const found = fates.filter((fate) => fate.kind === "found");
  const kept = found.filter(({ newName }) => newName === undefined);
  const byName = <R extends { file: string | null; name: string }>(rows: R[]): R[] => ordered(rows, ({ name }) => name);
  const renamedFiles = uniqueBy(
    files.flatMap((each) => each.renamed_files),
    ({ old_path }) => old_path,
  );
  const renamedExports = found.flatMap((fate) =>
    fate.newName === undefined
      ? []
      : [{ old_name: fate.old.name, new_name: fate.newName, ...placeOf(fate), ...differenceOf(fate), breaking: true }],
  );
  const newExports = comparisons.flatMap((each) => each.newExports);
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
          .map((fate) => ({ name: fate.old.name, ...placeOf(fate), ...differenceOf(fate) })),
      ),
      new_exports: byName(
        newExports.map(({ name, definition }) => ({
          name,
          file: definition.file,
          line: definition.declarations[0].line,
        })),
      ),
      deleted_exports: byName(
        fates.flatMap((fate) =>
          fate.kind === "removed" || fate.kind === "unexported"
            ? [{ name: fate.old.name, file: fate.old.file, old_line: fate.old.line, reason: fate.kind }]
            : [],
        ),
      ),
      moved_exports: byName(
        kept
          .filter((fate) => fate.changes.length === 0 && hasMoved(fate))
          .map((fate) => ({ name: fate.old.name, ...placeOf(fate) })),
      ),
    },
    category_c: {
      renamed_files: sortBy(renamedFiles, ({ old_path }) => old_path),
      renamed_exports: ordered(renamedExports, (row) => `${row.new_name} ${row.old_name}`),
    },
    unverifiable: byName(
      fates.flatMap((fate) =>
        fate.kind === "unverifiable" ? [{ name: fate.name, file: fate.file, reason: fate.reason }] : [],
      ),
    ),
  };
}
