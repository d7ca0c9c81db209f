import { printParseErrorCode, visit } from "jsonc-parser";
import type * as z from "zod/mini";
import { DriftkitError } from "../core/errors.js";
import { shellWord } from "../core/quoting.js";
import { type Input, readInput, requireContent, requireValidText } from "./input.js";
import { lineFinder, type Span } from "./text.js";
import { validate } from "./validate.js";

export const MAX_DEPTH = 200;

const FENCE_LINE = /^[ \t]*(?:`{3,}|~{3,})[\w -]*$/gm;

/** Blanks Markdown fence lines, which keeps every offset. No line of valid JSON looks like one. */
export function withoutFences(text: string): string {
  return /```|~~~/.test(text) ? text.replace(FENCE_LINE, (line) => " ".repeat(line.length)) : text;
}

function brokenAt(input: Input, offset: number, cause: string, hint = "Mend the JSON at that place."): DriftkitError {
  const line = lineFinder(input.content)(offset);
  const before = input.content.slice(0, offset);
  const column = offset - Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r"));
  return new DriftkitError("invalid-json", `${input.name}: line ${line}, column ${column}: ${cause}`, hint);
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** Cuts the text after each top-level object or array, and refuses deep nesting before anything recurses into it. */
function splitDocuments(input: Input, text: string): Span[] {
  const spans: Span[] = [];
  const structure = /["{}[\]]/g;
  let start = 0;
  let depth = 0;
  while (structure.test(text)) {
    const index = structure.lastIndex - 1;
    const character = text[index];
    if (character === '"') structure.lastIndex = endOfString(text, index);
    else if (character === "{" || character === "[") {
      if (++depth > MAX_DEPTH) throw brokenAt(input, index, `nested more than ${MAX_DEPTH} deep`);
    } else if (--depth <= 0) {
      spans.push({ start, end: index + 1 });
      [start, depth] = [index + 1, 0];
    }
  }
  if (text.slice(start).trim() !== "") spans.push({ start, end: text.length });
  return spans;
}

/** Throws at the first syntax error or repeated key. JSON.parse keeps the last of two keys and names no line. */
function requireWellFormed(input: Input, text: string, start: number): void {
  const keys: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty: (key, offset) => {
        if (keys.at(-1)?.has(key)) {
          throw brokenAt(input, start + offset, `the key "${key}" is given twice`, "Merge the two values.");
        }
        keys.at(-1)?.add(key);
      },
      onError: (code, offset) => {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw brokenAt(input, start + offset, `broken JSON (${cause.toLowerCase()})`);
      },
    },
    { disallowComments: true },
  );
}

/** Not a number where the value is nested too deeply. */
function keysIn(value: object, depth = 1): number {
  if (depth > MAX_DEPTH) return Number.NaN;
  const inner: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let total = inner === value ? 0 : inner.length;
  for (const each of inner) if (typeof each === "object" && each !== null) total += keysIn(each, depth + 1);
  return total;
}

/** Never fewer than the keys written, and more only where a string holds `":` or begins with a colon. */
function keyEndsIn(source: string): number {
  const keyEnd = /"\s*:/g;
  let total = 0;
  while (keyEnd.test(source)) total++;
  return total;
}

/** Whether a value is an object or array, not too deep, that surely has every key of its source. */
function isSound(value: unknown, source: string): boolean {
  return typeof value === "object" && value !== null && keysIn(value) === keyEndsIn(source);
}

/** A repeated key is refused, since its first value would be lost. The slow, exact check runs only on suspicion. */
function parseSpan(input: Input, text: string, { start, end }: Span): unknown {
  const source = text.slice(start, end);
  const value = parseJsonOrUndefined(source);
  if (!isSound(value, source)) requireWellFormed(input, source, start);
  if (value === undefined) throw brokenAt(input, start, "broken JSON");
  return value;
}

/** No line of JSON begins like a marker that git leaves in a failed merge. */
export function refuseConflict({ name, content }: Input, code: "invalid-json" | "corrupt-store"): void {
  const offset = content.search(/^(?:<{7}|>{7})/m);
  if (offset === -1) return;
  throw new DriftkitError(
    code,
    `${name}: line ${lineFinder(content)(offset)}: it holds the conflict markers of a git merge`,
    `Merge the two sides by hand, or keep one with: git checkout --ours -- ${shellWord(name)}. Then repeat what wrote the other, such as driftkit accept.`,
  );
}

function spansOf(input: Input): { text: string; spans: [Span, ...Span[]] } {
  refuseConflict(input, "invalid-json");
  const { content: text } = requireContent({ ...requireValidText(input), content: withoutFences(input.content) });
  const [first = { start: 0, end: text.length }, ...rest] = splitDocuments(input, text);
  return { text, spans: [first, ...rest] };
}

/** One JSON document. */
export function parseJson(input: Input): unknown {
  const value = parseJsonOrUndefined(input.content);
  if (isSound(value, input.content)) return value;
  const { text, spans } = spansOf(input);
  return parseSpan(input, text, { start: spans[0].start, end: text.length });
}

/** Any number of JSON documents, one after another. */
export function parseJsonSequence(input: Input): unknown[] {
  const { text, spans } = spansOf(input);
  return spans.map((span) => parseSpan(input, text, span));
}

export function readJson<S extends z.ZodMiniType>(path: string, schema: S): z.output<S> {
  const input = readInput(path);
  return validate(schema, parseJson(input), input.name);
}

/** For files that are only a hint, such as a `package.json` met on a walk. */
export function parseJsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
