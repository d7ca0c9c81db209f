import { applyEdits, type Edit, isInside } from "../../files/text.js";
import type { Replacement } from "../../kinds/kind.js";
import { protectedSpans } from "../../markdown/markers.js";
import { outlineOf } from "../../markdown/outline.js";

export interface Placed extends Replacement {
  file: string;
}

/** Edits that are made together or not at all. */
export interface Mend {
  edits: [Placed, ...Placed[]];
  /** Why it is not made. */
  obstacle?: string | undefined;
}

export function keyOf({ file, line, column }: { file: string; line: number | null; column: number | null }): string {
  return `${file}:${line}:${column}`;
}

/** A document's text, and where it may be edited. */
export class Page {
  private readonly starts: number[];
  private readonly blocks;

  constructor(readonly content: string) {
    this.starts = [0, ...[...content.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
    this.blocks = protectedSpans(content, outlineOf(content));
  }

  lineAt(line: number): string {
    return this.content.slice(this.starts[line - 1], this.starts[line]);
  }

  whyNot(replacement: Replacement): string | undefined {
    const { start, end } = this.editOf(replacement);
    if (this.blocks === undefined) return "the document has broken markers";
    if (isInside(this.blocks, start)) return "it is in a [MANUAL] or generated block";
    return this.content.slice(start, end) === replacement.text
      ? undefined
      : `${replacement.text} is not written so there`;
  }

  overlaps(a: Replacement, b: Replacement): boolean {
    const [first, second] = [this.editOf(a), this.editOf(b)];
    return first.start < second.end && second.start < first.end;
  }

  with(replacements: readonly Replacement[]): string {
    const edits = replacements.map((each) => this.editOf(each)).sort((a, b) => a.start - b.start);
    return applyEdits(this.content, edits);
  }

  private editOf({ line, column, text, by }: Replacement): Edit {
    const start = (this.starts[line - 1] ?? this.content.length) + column - 1;
    return { start, end: start + text.length, text: by };
  }
}
