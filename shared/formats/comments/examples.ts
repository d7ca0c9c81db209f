import type { Example, Position, TextBlock } from "../../documents/model.js";
import type { DocComment } from "./source.js";

/** The examples of a comment, each with the paragraph above it. */

export interface Line extends Position {
  text: string;
  /** In the comment's text. */
  offset: number;
}

export function linesOf({ text, starts }: DocComment): Line[] {
  let offset = 0;
  return text.split("\n").map((line, index) => {
    offset += line.length + 1;
    return { line: 1, column: 1, ...starts[index], text: line, offset: offset - line.length - 1 };
  });
}

export function indentOf({ text }: Line): number {
  return text.length - text.trimStart().length;
}

export function isBlank(line: Line | undefined): boolean {
  return line === undefined || line.text.trim() === "";
}

export function cut(line: Line, length: number): Line {
  const by = Math.min(length, line.text.length);
  return { ...line, text: line.text.slice(by), column: line.column + by, offset: line.offset + by };
}

/** The index of the first line from `start` on that fails a test. */
export function endOfRun(lines: readonly Line[], start: number, belongs: (line: Line) => boolean): number {
  let end = start;
  for (let line = lines[end]; line && belongs(line); line = lines[end]) end++;
  return end;
}

function placed(lines: readonly Line[]): Pick<Example, "text" | "starts" | "line" | "lastLine"> {
  return {
    text: lines.map(({ text }) => text).join("\n"),
    starts: lines.map(({ line, column }) => ({ line, column })),
    line: lines[0]?.line ?? 1,
    lastLine: lines.at(-1)?.line ?? 1,
  };
}

function leadOf(lines: readonly Line[]): TextBlock | undefined {
  const end = lines.findLastIndex((line) => !isBlank(line)) + 1;
  const own = lines.slice(lines.slice(0, end).findLastIndex(isBlank) + 1, end).map((line) => cut(line, indentOf(line)));
  if (own.length === 0) return undefined;
  const block = placed(own);
  return { ...block, role: "paragraph", prose: block.text.replaceAll("\n", " "), spans: [], headings: [] };
}

/** Code that starts at a line. `next` is the index of the first line after it. */
export interface Block {
  code: Line[];
  language: string;
  info?: string;
  next: number;
}

export type BlockReader = (lines: readonly Line[], index: number) => Block | undefined;

export const fenced: BlockReader = (lines, index) => {
  const [, fence, info = ""] = /^\s*(`{3,}(?!`)|~{3,}(?=\w))([^`]*)$/.exec(lines[index]?.text ?? "") ?? [];
  if (fence === undefined) return undefined;
  const end = endOfRun(lines, index + 1, ({ text }) => !text.trimStart().startsWith(fence));
  const language = /^[\w+-]*/.exec(info.trim())?.[0].toLowerCase() ?? "";
  return { code: lines.slice(index + 1, end), language, info: info.trim(), next: end + 1 };
};

export function examplesIn(comment: DocComment, ...readers: BlockReader[]): Example[] {
  const lines = linesOf(comment);
  const examples: Example[] = [];
  for (let [index, done] = [0, 0]; index < lines.length; index++) {
    let block: Block | undefined;
    for (const read of readers) block ??= read(lines, index);
    if (block === undefined) continue;
    const { code, language, info = language, next } = block;
    const kept = code.slice(
      Math.max(
        0,
        code.findIndex((line) => !isBlank(line)),
      ),
      code.findLastIndex((line) => !isBlank(line)) + 1,
    );
    const indent = kept.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
    if (kept.length > 0) {
      const lead = leadOf(lines.slice(done, index));
      examples.push({
        ...placed(kept.map((line) => cut(line, indent))),
        language,
        info,
        titles: [],
        headings: [],
        lead,
      });
    }
    [index, done] = [next - 1, next];
  }
  return examples;
}
