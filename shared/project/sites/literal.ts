import { sortBy } from "../../core/collections.js";
import type { CodeText } from "../code-text.js";

/** Reads the literals of a JavaScript configuration as data, without running it. */

/** Stands for a value that only a run would give. As a key, it says that an object has a spread. */
export const COMPUTED = "\0computed";
/** The key under which a call keeps its callee's name. Its first argument's fields stand beside it. */
export const CALLEE = "\0callee";

const DEEPEST = 12;

/** The stretches between the commas of the bracket that opens at an offset, and where it closes. */
function itemsAt(bare: string, open: number): { items: [number, number][]; close: number } {
  const items: [number, number][] = [];
  let [depth, start, at] = [0, open + 1, open + 1];
  for (; at < bare.length && depth >= 0; at++) {
    const char = bare.charAt(at);
    depth += Number("([{".includes(char)) - Number(")]}".includes(char));
    if (depth < 0 || (depth === 0 && char === ",")) {
      const margin = bare.slice(start, at).search(/\S/);
      if (margin !== -1) items.push([start + margin, at]);
      start = at + 1;
    }
  }
  return { items, close: at };
}

function objectAt(text: CodeText, open: number, depth: number): Record<string, unknown> {
  const fields = itemsAt(text.bare, open).items.map(([start, end]): [string, unknown] => {
    const [head, key = COMPUTED, colon] =
      /^["']?([\w$/.*-]+)(?<!^\.{3}.*)["']?\s*(:\s*)?/.exec(text.code.slice(start, Math.min(end, start + 300))) ?? [];
    return [key, head ? valueAt(text, start + (colon ? head.length : 0), end, depth + 1) : COMPUTED];
  });
  return Object.fromEntries(fields);
}

/** The string that a constant at the top of the file is set to, with its quotes. */
function constantIn({ code }: CodeText, name: string): string | undefined {
  return new RegExp(`^const ${name} = ("[^"\\n]*"|'[^'\\n]*') *(?:;|$(?!\\s*[.+?|&]))`, "m").exec(code)?.[1];
}

function valueAt(text: CodeText, start: number, end: number, depth: number): unknown {
  const given = text.code.slice(start, end).trimEnd();
  const written = /^[A-Za-z_]\w*$/.test(given) ? (constantIn(text, given) ?? given) : given;
  const string = /^(?:"([^"\\]*)"|'([^'\\]*)'|`([^`$\\]*)`)$/.exec(written);
  if (string) return string.slice(1).join("");
  if (written === "false" || written === "true") return written === "true";
  const [head, callee, bracket] = /^(?:([\w$.]+)(?=\())?([([{])/.exec(written) ?? [];
  if (head === undefined || depth > DEEPEST) return COMPUTED;
  const open = start + head.length - 1;
  const { items, close } = itemsAt(text.bare, open);
  if (!/^\s*(?:$|(?:as|satisfies)\s)/.test(text.bare.slice(close, end))) return COMPUTED;
  if (bracket === "{") return objectAt(text, open, depth);
  const values = items.map(([from, to]) => valueAt(text, from, to, depth + 1));
  if (bracket === "[") return values;
  const [first] = values;
  if (callee === undefined || callee === "require.resolve") return first ?? COMPUTED;
  return {
    ...(typeof first === "object" ? first : first === undefined ? {} : { [COMPUTED]: COMPUTED }),
    [CALLEE]: callee,
  };
}

/** The outermost object that has one of some keys. */
export function objectWith(text: CodeText, keys: readonly string[]): Record<string, unknown> | undefined {
  const opened: number[] = [];
  const found: { open: number; depth: number }[] = [];
  for (const { 0: mark, index } of text.bare.matchAll(new RegExp(`[{}[\\]]|\\b(?:${keys.join("|")})(?=:)`, "g"))) {
    if (mark === "{" || mark === "[") opened.push(index);
    else if (mark === "}" || mark === "]") opened.pop();
    else found.push({ open: opened.at(-1) ?? -1, depth: opened.length });
  }
  const [outermost] = sortBy(
    found.filter(({ open }) => text.bare[open] === "{"),
    ({ depth }) => depth,
  );
  return outermost && objectAt(text, outermost.open, 0);
}
