import * as z from "zod/mini";
import { countWhere, groupBy, isRecord, uniqueBy } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import { count, fieldsFor, lineNumber, nullableCount, nullableString, strings } from "../../files/fields.js";
import { type Input, readInput, requireWritable } from "../../files/input.js";
import { patchJson } from "../../files/json-patch.js";
import { withLockAsync } from "../../files/lock.js";
import { normalizePath } from "../../files/paths.js";
import { applyEdits, isInside } from "../../files/text.js";
import { type FileWrite, rewrite, writeFiles, writeTarget } from "../../files/write.js";
import { findCitations, type InlineCitation, moveCitation } from "../../markdown/citations.js";
import { protectedSpans } from "../../markdown/markers.js";
import { outlineOf } from "../../markdown/outline.js";
import { openProject } from "../../structure/exports.js";
import type { LanguageRegistry } from "../../structure/registry.js";
import { namesIn } from "../../structure/surface/locate.js";
import { DiskTree } from "../../trees/disk-tree.js";
import { type MapEntry, type ProvenanceMap, readProvenanceMap } from "../map.js";
import { storedRecord } from "../record/format.js";
import { respelt } from "../record/settle-entries.js";
import { CitationJudge, unknown, type Verdict } from "./judge.js";

const citationRow = z.object({
  export_name: nullableString,
  source_file: nullableString,
  source_line: nullableCount,
  doc: z.nullable(z.object({ file: z.string(), line: count })),
  verification: z.enum(["verified", "moved", "missing", "unknown"]),
  new_line: nullableCount,
  reason: z.optional(z.string()),
  fixed: z.optional(z.literal(true)),
});
export type CitationRow = z.infer<typeof citationRow>;

export const citationsResult = z.object({
  status: z.enum(["pass", "findings"]),
  citations: z.array(citationRow),
  summary: z.object(fieldsFor(["verified", "moved", "missing", "unknown", "fixed"], count)),
  warnings: strings,
});
export type CitationsResult = z.infer<typeof citationsResult>;

export interface CitationsOptions {
  sourceRoot: string;
  provenanceMap: string;
  doc?: readonly string[];
  fix?: boolean;
  registry?: LanguageRegistry;
  progress?: Progress;
}

/** One document's citations, each with its row. */
export interface CheckedDocument {
  input: Input;
  checked: { citation: InlineCitation; row: CitationRow }[];
}

function rowOf(
  subject: Omit<CitationRow, "verification" | "new_line">,
  { verification, newLine, reason }: Verdict,
): CitationRow {
  return { ...subject, verification, new_line: newLine ?? null, ...(reason && { reason }) };
}

/** Checks the citations of a map's entries, and those in documents. */
export class CitationChecker {
  private readonly byPlace: Map<string, MapEntry[]>;

  constructor(
    private readonly judge: CitationJudge,
    private readonly entries: readonly MapEntry[],
  ) {
    this.byPlace = groupBy(entries, (entry) => `${this.fileOf(entry)}:${lineNumber(entry.source_line)}`);
  }

  checkEntries(): Promise<CitationRow[]> {
    return Promise.all(
      this.entries.map(async (entry) => {
        const { export_name, source_file } = entry;
        const source_line = lineNumber(entry.source_line);
        const verdict = source_file
          ? await this.judge.symbol(this.fileOf(entry), entry, source_line)
          : unknown("the entry cites no file");
        return rowOf(
          { export_name, source_file: source_file ? normalizePath(source_file) : null, source_line, doc: null },
          verdict,
        );
      }),
    );
  }

  async checkDocument(input: Input): Promise<CheckedDocument> {
    const citations = findCitations(input.content);
    const checked = citations.map(async (citation) => {
      const { name, verdict } = await this.checkInline(citation, wordsAround(input.content, citation));
      const doc = { file: input.name, line: citation.documentLine };
      return {
        citation,
        row: rowOf(
          { export_name: name ?? null, source_file: normalizePath(citation.path), source_line: citation.line, doc },
          verdict,
        ),
      };
    });
    return { input, checked: await Promise.all(checked) };
  }

  private fileOf({ source_file }: MapEntry): string | undefined {
    return source_file ? this.judge.project.tree.find(source_file) : undefined;
  }

  private async checkInline(
    { path, line, lastLine }: InlineCitation,
    words: () => string[],
  ): Promise<{ name?: string; verdict: Verdict }> {
    const { judge } = this;
    const [file, other] = judge.filesFor(path);
    if (other !== undefined) return { verdict: unknown(`several files are named ${path}`) };
    if (file === undefined || line === null) return { verdict: judge.place(file, null) };
    const entries = this.byPlace.get(`${file}:${line}`) ?? [];
    const entry =
      entries.length > 1
        ? (entries.find(({ export_name }) => words().includes(namesIn(export_name).at(-1) ?? "")) ?? entries[0])
        : entries[0];
    if (entry)
      return {
        name: entry.export_name,
        verdict: await judge.symbol(file, entry, line),
      };
    const named: { name: string; verdict: Verdict }[] = [];
    for (const name of words())
      if (await judge.has(file, name))
        named.push({ name, verdict: await judge.symbol(file, { export_name: name }, line) });
    return (
      named.find(({ verdict }) => verdict.verification === "verified") ??
      named[0] ?? { verdict: judge.place(file, Math.max(line, lastLine ?? 0)) }
    );
  }
}

/** The names on a citation's line, likeliest first: code before prose, and of code what stands closest before it. */
function wordsAround(text: string, { start, end }: InlineCitation): () => string[] {
  return () => {
    const strip = (part: string): string => part.replace(/`?\[(?:AST|SRC):[^\]]*\]`?/g, " ");
    const before = strip(
      /[^\r\n]*$/.exec(text.slice(Math.max(0, start - 1000), start).replace(/^.*[\r\n]/s, ""))?.[0].replace(/`$/, "") ??
        "",
    );
    const after = strip(/^[^\r\n]*/.exec(text.slice(end, end + 1000))?.[0].replace(/^`/, "") ?? "");
    const code = (part: string): string[] => part.match(/`[^`]+`|[\w$.]+(?=\()/g) ?? [];
    const names = (part: string): string[] =>
      part.match(/[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu) ?? [];
    const heads = [...code(before).reverse(), ...code(after)].flatMap((each) => names(each).slice(0, 1));
    return [...new Set([...heads, ...names(before), ...names(after)])];
  };
}

/** Marks the rows that it mends as fixed. A document with broken markers is left alone: its blocks cannot be told. */
export function fixDocument({ input, checked }: CheckedDocument, warnings: string[]): FileWrite[] {
  const moved = checked.filter(({ row }) => row.new_line !== null);
  if (moved.length === 0) return [];
  const blocks = protectedSpans(input.content, outlineOf(input.content));
  if (blocks === undefined) warnings.push(`${input.name} has broken markers, so it was not fixed`);
  const fixable = moved.filter(({ citation }) => blocks !== undefined && !isInside(blocks, citation.start));
  for (const { row } of fixable) row.fixed = true;
  const edits = fixable.flatMap(({ citation, row }) => moveCitation(citation, row.new_line ?? 0));
  return edits.length > 0 ? [rewrite(input.name, input, applyEdits(input.content, edits))] : [];
}

function fixMap(map: ProvenanceMap, rows: CitationRow[]): FileWrite[] {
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

async function verify(options: CitationsOptions): Promise<CitationsResult> {
  const map = readProvenanceMap(options.provenanceMap);
  // A map from a later release is refused before it is edited.
  if (options.fix) storedRecord(map);
  const inputs = uniqueBy(options.doc ?? [], writeTarget).map(readInput);
  const checker = new CitationChecker(
    new CitationJudge(openProject(new DiskTree(options.sourceRoot), options)),
    map.entries,
  );
  const entryRows = await checker.checkEntries();
  const documents = await Promise.all(inputs.map((input) => checker.checkDocument(input)));
  const warnings: string[] = [];
  // The documents go first: they find their symbols through the map's old lines, so an interrupted run can be repeated.
  if (options.fix)
    writeFiles([...documents.flatMap((document) => fixDocument(document, warnings)), ...fixMap(map, entryRows)]);
  const citations = [...entryRows, ...documents.flatMap(({ checked }) => checked.map(({ row }) => row))];
  const total = (wanted: CitationRow["verification"]): number =>
    countWhere(citations, ({ verification }) => verification === wanted);
  const summary = {
    verified: total("verified"),
    moved: total("moved"),
    missing: total("missing"),
    unknown: total("unknown"),
    fixed: countWhere(citations, ({ fixed }) => fixed === true),
  };
  return {
    status: summary.missing + summary.moved > summary.fixed ? "findings" : "pass",
    citations,
    summary,
    warnings,
  };
}

/** Checks that each citation's line holds its symbol, and with `fix` mends the lines that moved. */
export function verifyCitations(options: CitationsOptions): Promise<CitationsResult> {
  if (!options.fix) return verify(options);
  for (const path of options.doc ?? []) requireWritable(path);
  return withLockAsync(requireWritable(options.provenanceMap), () => verify(options));
}
