import { groupBy, isRecord } from "../../core/collections.js";
import { patchJson } from "../../files/json-patch.js";
import { applyEdits, isInside } from "../../files/text.js";
import { type FileWrite, rewrite } from "../../files/write.js";
import { moveCitation } from "../../markdown/citations.js";
import { protectedSpans } from "../../markdown/markers.js";
import { outlineOf } from "../../markdown/outline.js";
import type { ProvenanceMap } from "../map.js";
import { respelt } from "../record/settle-entries.js";
import { SHIFTED_BODY } from "./body.js";
import type { CheckedDocument, CitationRow } from "./checker.js";
import { AMBIGUOUS } from "./inline.js";

/** Marks the rows that it mends as fixed. A document with broken markers is left alone: its blocks cannot be told. */
export function fixedText({ input, checked }: CheckedDocument, warnings: string[]): string {
  for (const { citation, row } of checked)
    if (row.reason === AMBIGUOUS || row.reason === SHIFTED_BODY)
      warnings.push(`${input.name}:${citation.documentLine} was not fixed: ${row.reason}`);
  const moved = checked.filter(({ row, newPath }) => row.new_line !== null || newPath !== undefined);
  if (moved.length === 0) return input.content;
  const blocks = protectedSpans(input.content, outlineOf(input.content));
  if (blocks === undefined) warnings.push(`${input.name} has broken markers, so it was not fixed`);
  const fixable = moved.filter(({ citation }) => blocks !== undefined && !isInside(blocks, citation.start));
  for (const { row } of fixable) row.fixed = true;
  const edits = fixable.flatMap(({ citation, row, newPath }) => {
    const start = input.content.indexOf(citation.path, input.content.indexOf(":", citation.start));
    return [
      ...(newPath === undefined ? [] : [{ start, end: start + citation.path.length, text: newPath }]),
      ...(row.new_line === null ? [] : moveCitation(citation, row.new_line)),
    ];
  });
  return applyEdits(input.content, edits);
}

export function fixDocument(document: CheckedDocument, warnings: string[]): FileWrite[] {
  const { input } = document;
  const text = fixedText(document, warnings);
  return text === input.content ? [] : [rewrite(input.name, input, text)];
}

/** Makes one of the checks that several sources made of the same document. Where they disagree on a citation, it stays. */
export function mergeChecks(documents: readonly CheckedDocument[]): CheckedDocument[] {
  return [...groupBy(documents, ({ input }) => input.name).values()].map((checks) => {
    const all = checks.flatMap(({ checked }) => checked);
    const checked = [...groupBy(all, ({ citation }) => citation.start).values()].flatMap((opinions) => {
      const sure = opinions.filter(({ row }) => row.verification === "verified" || row.verification === "moved");
      if (new Set(sure.map(({ row }) => row.new_line)).size > 1) return [];
      return [...sure, ...opinions].slice(0, 1);
    });
    return { input: checks[0].input, checked };
  });
}

export function fixMap(map: ProvenanceMap, rows: CitationRow[]): FileWrite[] {
  const origins = new Map<unknown, unknown>();
  const entries = (Array.isArray(map.raw.entries) ? map.raw.entries : []).map((entry: unknown, index) => {
    const row = rows[index];
    if (!row?.new_line || !isRecord(entry)) return entry;
    const next = { ...entry, source_line: respelt(map.entries[index]?.source_line, row.new_line) };
    row.fixed = true;
    origins.set(next, entry);
    return next;
  });
  if (origins.size === 0) return [];
  return [
    rewrite(map.input.name, map.input, patchJson(map.input.content, map.raw, { ...map.raw, entries }, { origins })),
  ];
}
