import { type Edit, lineFinder, type Span } from "../files/text.js";

/** `[AST:path:L22]` or `[SRC:path:L22-L30]`, or with no line. A path may hold brackets of its own, as in `app/[id]/page.tsx`. */
const CITATION = /\[(?:AST|SRC):((?:[^[\]\r\n]|\[{1,2}[^[\]\r\n]{0,200}\]{1,2}){1,1000})\]/g;
const LINES = /:\s*L?(\d{1,9})(?:\s*[-–]\s*L?(\d{1,9}))?\s*$/di;

/** What a document writes where it explains the form, such as `path:L22` or `{file}:L{line}`. */
const PLACEHOLDER =
  /^\s*(?:(?:source_)?(?:path|file)(?:_?name|_path)?|path\/to\/[^:]*|…|\.{3}|<[^>]*>|\{[^{}]*\})(?::|$)/i;

export interface InlineCitation extends Span {
  path: string;
  line: number | null;
  lastLine: number | null;
  /** The line of the document that it stands on. */
  documentLine: number;
  /** Where its one or two numbers are. */
  numbers: Span[];
}

export function findCitations(text: string): InlineCitation[] {
  const lineAt = lineFinder(text);
  const matches = [...text.matchAll(CITATION)].filter(([, body = ""]) => !PLACEHOLDER.test(body));
  return matches.map(({ 0: whole, 1: body = "", index }) => {
    const lines = LINES.exec(body);
    const offset = index + "[AST:".length;
    const numbers = (lines?.indices?.slice(1) ?? []).flatMap((span) =>
      span ? [{ start: offset + span[0], end: offset + span[1] }] : [],
    );
    return {
      start: index,
      end: index + whole.length,
      path: body.slice(0, lines?.index).trim(),
      line: lines?.[1] ? Number(lines[1]) : null,
      lastLine: lines?.[2] ? Number(lines[2]) : null,
      documentLine: lineAt(index),
      numbers,
    };
  });
}

/** The edits that make a citation start at another line. A range keeps its length. */
export function moveCitation({ line, lastLine, numbers }: InlineCitation, to: number): Edit[] {
  const lines = [to, Math.max(to, to + (lastLine ?? 0) - (line ?? 0))];
  return numbers.map((span, index) => ({ ...span, text: String(lines[index]) }));
}
