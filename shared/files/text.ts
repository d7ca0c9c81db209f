type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Decoded text, with what it takes to write the same bytes again. Line ends stay as they were. */
export interface Text {
  content: string;
  encoding: Encoding;
  bom: boolean;
  /** The file's bytes, where some belong to no character: `content` has U+FFFD for those. */
  invalid?: Buffer;
  /** What the file itself holds, where `content` was put together from more than that. */
  stored?: Text;
}

/** UTF-8, unless a byte order mark says otherwise. */
function encodingOf(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

export function isUtf16(bytes: Buffer): boolean {
  return encodingOf(bytes) !== "utf-8";
}

export function decode(bytes: Buffer): Text {
  const encoding = encodingOf(bytes);
  const marked = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const bom = marked.startsWith("\ufeff");
  const text = { content: bom ? marked.slice(1) : marked, encoding, bom };
  return marked.includes("\ufffd") && !encode(text).equals(bytes) ? { ...text, invalid: bytes } : text;
}

export function encode({ content, encoding, bom }: Text): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${content}` : content, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Edits an `invalid` file as bytes. Undefined where more than ASCII changes, since its encoding is not known. */
export function withAsciiEdits({ content, encoding, bom, invalid }: Text, edited: string): Buffer | undefined {
  if (invalid === undefined || encoding !== "utf-8") return undefined;
  const beyondAscii = /\P{ASCII}+/gu;
  const mark = bom ? "\ufeff" : "";
  if (String((mark + content).match(beyondAscii)) !== String((mark + edited).match(beyondAscii))) return undefined;
  const runs = invalid.toString("latin1").matchAll(beyondAscii);
  return Buffer.from(
    (mark + edited).replace(beyondAscii, () => runs.next().value?.[0] ?? ""),
    "latin1",
  );
}

export function plainText(content: string): Text {
  return { content, encoding: "utf-8", bom: false };
}

/** A NUL near the start, as git judges it, except in UTF-16. */
export function isBinary(bytes: Buffer): boolean {
  return !isUtf16(bytes) && bytes.subarray(0, 8000).includes(0);
}

export function toLf(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The text with encoding and line ends put aside: what two checkouts of one file have in common. */
export function cleanText(bytes: Buffer): string {
  return toLf(decode(bytes).content);
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function withLineEnds(text: string, lineEnd: string): string {
  return toLf(text).replaceAll("\n", lineEnd);
}

/** Lines as an editor shows them: a last line counts with or without its newline. */
export function splitLines(text: string): string[] {
  const lines = toLf(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Returns a function from an offset in the text to its line, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

export interface Span {
  start: number;
  end: number;
}

/** The last of the sorted spans that starts at or before an offset. */
export function lastBefore<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  let [low, high] = [-1, spans.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return spans[low];
}

/** Whether an offset lies in one of the sorted spans. */
export function isInside(spans: readonly Span[], offset: number): boolean {
  return offset < (lastBefore(spans, offset)?.end ?? 0);
}

/** The same stretches, sorted, with those that overlap made one. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

export interface Edit extends Span {
  text: string;
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
