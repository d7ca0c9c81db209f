import * as z from "zod/mini";
import { groupBy } from "../../core/collections.js";
import { count, lineNumber, nullableCount, nullableString } from "../../files/fields.js";
import type { Input } from "../../files/input.js";
import { normalizePath } from "../../files/paths.js";
import { findCitations, type InlineCitation } from "../../markdown/citations.js";
import type { MapEntry } from "../map.js";
import { InlineJudge, NO_FILE } from "./inline.js";
import { type CitationJudge, unknown, type Verdict } from "./judge.js";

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
  /** `newPath` is for a citation whose symbol is in another file. */
  checked: { citation: InlineCitation; row: CitationRow; newPath?: string }[];
}

function rowOf(
  subject: Omit<CitationRow, "verification" | "new_line">,
  { verification, newLine, reason }: Verdict,
): CitationRow {
  return { ...subject, verification, new_line: newLine ?? null, ...(reason && { reason }) };
}

/** Checks the citations of a map's entries, and those in documents. */
export class CitationChecker {
  private readonly inline: InlineJudge;

  constructor(
    private readonly judge: CitationJudge,
    private readonly entries: readonly MapEntry[],
  ) {
    this.inline = new InlineJudge(
      judge,
      groupBy(entries, (entry) => this.fileOf(entry) ?? NO_FILE),
    );
  }

  checkEntries(): CitationRow[] {
    return this.entries.map((entry) => {
      const { export_name, source_file } = entry;
      const source_line = lineNumber(entry.source_line);
      const file = this.fileOf(entry);
      const absent = (): Verdict => (source_file ? this.judge.absent(source_file) : unknown("the entry cites no file"));
      const verdict = file === undefined ? absent() : this.judge.symbol(file, entry, source_line);
      return rowOf(
        { export_name, source_file: source_file ? normalizePath(source_file) : null, source_line, doc: null },
        verdict,
      );
    });
  }

  checkDocument(input: Input, citations = findCitations(input.content)): CheckedDocument {
    const readings = this.inline.read(input.content, citations);
    const checked = readings.map(({ citation, name, verdict }) => {
      const doc = { file: input.name, line: citation.documentLine };
      return {
        citation,
        row: rowOf(
          { export_name: name ?? null, source_file: normalizePath(citation.path), source_line: citation.line, doc },
          verdict,
        ),
      };
    });
    return { input, checked };
  }

  private fileOf({ source_file }: MapEntry): string | undefined {
    return source_file ? this.judge.project.tree.find(source_file) : undefined;
  }
}
