import type { CodeSpan, TextBlock } from "./model.js";

/** How many characters beside a span are read. */
export const NEAR = 120;

/** The text on each side of a span, without its backticks and emphasis. */
export function sidesOf({ text }: TextBlock, { start, end }: CodeSpan): [string, string] {
  return [
    text
      .slice(Math.max(0, start - NEAR), start)
      .replace(/[`*_[]+$/, "")
      .replace(/\s+/g, " "),
    text
      .slice(end, end + NEAR)
      .replace(/^[`*_]+(?:\]\([^)]*\))?/, "")
      .replace(/\s+/g, " "),
  ];
}

/** No list has every extension, but the text may say that a dotted word is a file. */
export function isCalledFile(block: TextBlock, span: CodeSpan): boolean {
  if (!/^[\w.]+\.[a-z\d]{1,5}$/.test(span.text)) return false;
  const [before, after] = sidesOf(block, span);
  return /\bfile (?:(?:named|called) )?$/.test(before) || /^ file(?![\w-])/.test(after);
}
