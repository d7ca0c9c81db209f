import type { Span } from "../../files/text.js";
import { closersIn } from "../../structure/lex-code.js";
import type { CodeText } from "../code-text.js";

const HIDDEN =
  /deprecat|obsolete|\blegacy\b|\binternal\b|@(?:private|hidden|ignore|experimental|alpha)\b|\bhidden\b|undocumented|backwards?[ -]compat|for compatibility|\b(?:for|in) test(?:s|ing)\b|cfg\(test/i;

/** Whether the comments and attributes of a member say that users need not know it. */
export function saysHidden(text: string): boolean {
  return HIDDEN.test(text);
}

/** Whether the notes of a member have a doc comment, or a description that a schema library takes. */
export function hasDocComment(notes: string): boolean {
  return /^\s*(?:\/\*\*|\/\/\/|#:|""")|\.describe\(|\bdescription ?=/m.test(notes);
}

/** A lexed file whose brackets are paired, so that a reader steps over each pair at once. */
export class Source {
  readonly code: string;
  readonly bare: string;
  private readonly closers: Map<number, number>;

  constructor(
    readonly text: string,
    { code, bare }: CodeText,
  ) {
    [this.code, this.bare] = [code, bare];
    this.closers = closersIn(bare);
  }

  /** For a bracket that never closes, its own place: it is then read as empty. */
  closerOf(opener: number): number {
    return this.closers.get(opener) ?? opener;
  }

  /** What stands in a pair of brackets, cut at the separators outside inner ones. A piece starts at its first token. */
  pieces(opener: number, separators: string): Span[] {
    const [pieces, last]: [Span[], number] = [[], this.closerOf(opener)];
    let [start, angles] = [-1, 0];
    for (let index = opener + 1; index <= last; index++) {
      const character = this.bare.charAt(index);
      if (index === last || (angles === 0 && separators.includes(character))) {
        if (start >= 0) pieces.push({ start, end: index });
        start = -1;
        continue;
      }
      if (start < 0 && /\S/.test(character)) start = index;
      if (character === "<" && /\w/.test(this.bare.charAt(index - 1))) angles++;
      else if (character === ">" && angles > 0 && !"=-".includes(this.bare.charAt(index - 1))) angles--;
      index = this.closerOf(index);
    }
    return pieces;
  }

  codeAt({ start, end }: Span): string {
    return this.code.slice(start, end);
  }

  /** The line at an offset, and the comments and attributes just above it. */
  notesAt(offset: number): string {
    const above = this.text.slice(Math.max(0, offset - 1200), offset).split("\n");
    const own = `${above.pop()}${this.text.slice(offset, offset + 300).split("\n", 1)[0]}`;
    const first = above.findLastIndex((line) => !/^\s*(?:\/[/*]|[*#@])/.test(line)) + 1;
    return [...above.slice(first), own].join("\n");
  }
}
