import { isUtf8 } from "node:buffer";
import { DriftkitError } from "../core/errors.js";
import { decodeDamagedUtf8, encodeAroundStrays, isDamagedUtf8 } from "./stray-bytes.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** Decoded text, with what it takes to write the same bytes again. Line ends stay as they were. */
export interface Text {
  content: string;
  encoding: Encoding;
  bom: boolean;
  /** The last byte of UTF-16 that was cut in the middle of a unit. */
  oddByte?: Buffer;
  /** What the file itself holds, where `content` was put together from more than that. */
  stored?: Text;
}

/** Bytes 0x80 to 0x9f of Windows-1252. Node 20's TextDecoder reads that encoding as Latin-1. */
const WINDOWS_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function detectEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return isUtf8(bytes) || isDamagedUtf8(bytes) ? "utf-8" : "windows-1252";
}

function decodeAs(bytes: Buffer, encoding: Encoding): string {
  if (encoding === "utf-8") return isUtf8(bytes) ? bytes.toString("utf8") : decodeDamagedUtf8(bytes);
  if (encoding === "utf-16le") return bytes.toString("utf16le");
  if (encoding === "utf-16be") return Buffer.from(bytes).swap16().toString("utf16le");
  return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (byte) => WINDOWS_HIGH.charAt(byte.charCodeAt(0) - 0x80));
}

/** Never fails and never loses a byte: what is neither UTF-8, however damaged, nor marked UTF-16 is Windows-1252. */
export function decode(bytes: Buffer): Text {
  const encoding = detectEncoding(bytes);
  const isCut = encoding.startsWith("utf-16") && bytes.length % 2 === 1;
  const content = decodeAs(isCut ? bytes.subarray(0, -1) : bytes, encoding);
  const bom = content.startsWith("\ufeff");
  return { content: bom ? content.slice(1) : content, encoding, bom, ...(isCut && { oddByte: bytes.subarray(-1) }) };
}

function encodeWindows(text: string): Buffer {
  const narrow = text.replace(/[\u0100-\u{10ffff}]/gu, (character) => {
    if (WINDOWS_HIGH.includes(character)) return String.fromCharCode(0x80 + WINDOWS_HIGH.indexOf(character));
    throw new DriftkitError(
      "would-overwrite",
      `the file is not UTF-8, and Windows-1252 cannot hold ${JSON.stringify(character)}`,
      "It was left as it is. Save it as UTF-8, then run again.",
    );
  });
  return Buffer.from(narrow, "latin1");
}

/** The inverse of `decode`. Text that Windows-1252 cannot hold is refused: another encoding would change other bytes. */
export function encode({ content, encoding, bom, oddByte }: Text): Buffer {
  const marked = bom ? `\ufeff${content}` : content;
  if (encoding === "utf-8") return encodeAroundStrays(marked);
  if (encoding === "windows-1252") return encodeAroundStrays(marked, encodeWindows);
  const units = Buffer.from(marked, "utf16le");
  if (encoding === "utf-16be") units.swap16();
  return oddByte ? Buffer.concat([units, oddByte]) : units;
}

export function plainText(content: string): Text {
  return { content, encoding: "utf-8", bom: false };
}

/** A NUL near the start, as git judges it, except in UTF-16. */
export function isBinary(bytes: Buffer): boolean {
  const marked = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  return !marked && bytes.subarray(0, 8000).includes(0);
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
