import { relative } from "node:path";
import * as z from "zod/mini";
import { uniqueBy } from "../core/collections.js";
import type { Reference } from "../documents/reference.js";
import { count } from "../files/fields.js";
import { normalizePath } from "../files/paths.js";
import { kindOf, REFERENCE_KINDS } from "../kinds/index.js";
import { isRead, namedDocument, unreadOf } from "./documents.js";

export const referenceRow = z.object({
  file: z.string(),
  line: count,
  column: count,
  kind: z.enum(REFERENCE_KINDS),
  text: z.string(),
});
export type ReferenceRow = z.infer<typeof referenceRow>;
export const unreadRows = z.array(z.object({ file: z.string(), reason: z.string() }));

export const extractedReferences = z.object({ references: z.array(referenceRow), unreadable: unreadRows });
export type ExtractedReferences = z.infer<typeof extractedReferences>;

export interface ExtractReferencesOptions {
  doc: readonly string[];
  /** Each `file` is then relative to this folder. */
  root?: string | undefined;
}

export function rowOf(file: string, { line, column, kind, text }: Reference): ReferenceRow {
  return { file, line, column, kind, text };
}

/** Whether the document alone shows it to be a reference. */
export function isCertain(reference: Reference): boolean {
  return kindOf(reference).isMeant === undefined;
}

/** Lists what documents say that a project has. It reads no other file. */
export function extractReferences({ doc, root }: ExtractReferencesOptions): ExtractedReferences {
  const shown = (file: string): string =>
    root === undefined || file === "-" ? file : normalizePath(relative(root, file));
  const documents = [...new Set(doc)].map((file) => namedDocument(file));
  const rows = documents
    .filter(isRead)
    .flatMap(({ file, references }) => references.filter(isCertain).map((each) => rowOf(shown(file), each)));
  return {
    references: uniqueBy(rows, (row) => JSON.stringify(row)),
    unreadable: documents.flatMap(unreadOf).map((each) => ({ ...each, file: shown(each.file) })),
  };
}
