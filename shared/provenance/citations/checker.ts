import * as z from "zod/mini";
import { groupBy } from "../../core/collections.js";
import { count, lineNumber, nullableCount, nullableString } from "../../files/fields.js";
import type { Input } from "../../files/input.js";
import { normalizePath } from "../../files/paths.js";
import { findCitations, type InlineCitation } from "../../markdown/citations.js";
import { namesIn } from "../../structure/surface/locate.js";
import type { MapEntry } from "../map.js";
import { type CitationJudge, unknown, VERIFIED, type Verdict } from "./judge.js";

export const citationRow = z.object({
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
    /** Entries that are known to stand on their line, whose files need no parse. */
    private readonly isOnItsLine: (entry: MapEntry) => boolean = () => false,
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

  async checkDocument(input: Input, citations = findCitations(input.content)): Promise<CheckedDocument> {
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
        verdict: this.isOnItsLine(entry) ? VERIFIED : await judge.symbol(file, entry, line),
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
