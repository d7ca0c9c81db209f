import { escapeRegExp } from "../../core/quoting.js";
import type { Opening, Slot } from "../../documents/listings.js";
import type { Span } from "../../files/text.js";
import type { Declared } from "./dialect.js";
import { type SourceFile, SPACE, wordsIn } from "./source.js";

/** Reads the declaration below a comment from its tokens. What has none of the known forms is not judged. */

export interface Header {
  name: string;
  parameters?: Declared | undefined;
  members?: Declared | undefined;
  result?: string | undefined;
  value?: string | undefined;
}

const MODIFIERS =
  /(?:(?:export|default|declare|public|private|protected|static|override|abstract|readonly|async|const|let|var|type|get|set)\s+(?![\s(:=<?]))*/y;
const NAME = /(?:function\b\s*)?(?:\*\s*)?([\w$#.]*)[?!]?\s*/y;
const FUNCTION = /\s*(?:async\b\s*)?(?:function\b\s*(?:\*\s*)?[\w$]*\s*)?/y;
const STATEMENT = /^(?:if|for|while|switch|catch|return|await|super)$/;
/** The body of a method that subclasses are to write, with the parameters that its comment lists. */
const STUB = /^\{\s*(?:return this;?|throw [^;]*;?)\s*$/;
/** How far a body, or a function's other overloads, are read. */
const REACH = 8000;

function afterDecorators(file: SourceFile, offset: number): number {
  let at = file.skip(SPACE, offset);
  while (file.match(/@[\w$]/y, at)) {
    at = file.skip(/@[\w$.]+/y, at);
    at = file.skip(SPACE, file.bare[at] === "(" ? (file.closerOf(at) ?? at) + 1 : at);
  }
  return file.skip(MODIFIERS, at);
}

function afterGenerics(file: SourceFile, at: number): number {
  return file.bare[at] === "<" ? file.skip(SPACE, file.find(">", { start: at + 1, end: at + 1000 }) + 1) : at;
}

/** A pattern or a rest parameter has no name. */
function slotOf(file: SourceFile, { start, end }: Span): Slot & { start: number } {
  const at = afterDecorators(file, start);
  const equals = file.find("=", { start: at, end });
  const colon = file.find(":", { start: at, end: equals });
  const name = file.match(/[\p{L}\d_$#]+/uy, at)?.[0] ?? "";
  const [type, value] = [file.codeOf({ start: colon + 1, end: equals }), file.codeOf({ start: equals + 1, end })];
  return { name, type: type || undefined, value: value || undefined, start: at };
}

/** The keys that a lone pattern takes, and whether it may take others. */
function keysOf(file: SourceFile, pattern: Slot & { start: number }): { keys: Slot[]; isClosed: boolean } {
  const items = file.bare[pattern.start] === "{" ? file.itemsIn(pattern.start) : undefined;
  const keys = (items ?? []).map((item) => ({ name: slotOf(file, item).name, value: slotOf(file, item).value }));
  const isWhole = items !== undefined && keys.every(({ name }) => name !== "");
  return { keys, isClosed: isWhole && (pattern.type === undefined || /^\{[^[]*\}$/.test(pattern.type)) };
}

/** Whether another signature of the same name has a word. */
function isInOverload(file: SourceFile, name: string, offset: number, word: string): boolean {
  const start = Math.max(0, offset - REACH);
  const heads = /^[ \t]*(?:[a-z]+ ){0,5}([\w$]*)\??(?=[<(])/gm;
  return [...file.bare.slice(start, offset + REACH).matchAll(heads)].some(({ 0: head, 1: found, index }) => {
    const opener = afterGenerics(file, start + index + head.length);
    const closer = found === name && opener !== offset ? file.closerOf(opener) : undefined;
    const signature = closer === undefined ? "" : file.bare.slice(opener, Math.min(closer + 2, opener + REACH));
    return signature.includes(":") && wordsIn(signature).has(word);
  });
}

/** Whether all the keys of a type are written in the file: it is an object, a union of such, or the file's name for one. */
function isSpeltOut(file: SourceFile, type: string): boolean {
  const name = /^(\w+)(?: \| undefined)?$/.exec(type)?.[1];
  const head = name && new RegExp(`\\b(?:interface ${name} (?=\\{)|type ${name} =[\\s|]*(?=\\{))`).exec(file.bare);
  if (!head) return /^\{[^[&]*\}$/.test(type);
  const start = head.index + head[0].length;
  let end = start;
  while (file.bare[end] === "{") end = file.skip(/\s*\|\s*(?=\{)/y, (file.closerOf(end) ?? end) + 1);
  return !file.match(/\s*[|&[]/y, end) && !/(?:^|[{;,]|readonly)\s*\[/m.test(file.bare.slice(start, end));
}

const OPTIONS = /^(?:params|options|opts|args|config|settings|props)$/;

function isReadAsKey({ bare }: SourceFile, word: string): boolean {
  return new RegExp(`\\.${escapeRegExp(word)}\\b|^\\s+${escapeRegExp(word)}\\??[,:]`, "m").test(bare);
}

function functionAt(file: SourceFile, name: string, start: number, opener: number): Header | undefined {
  const [items, closer] = [file.itemsIn(opener), file.closerOf(opener)];
  if (items === undefined || closer === undefined) return undefined;
  const all = items.map((item) => slotOf(file, item));
  const next = file.match(/\s*(=>|[{:])/y, closer + 1);
  if (next === null && !/\bfunction\b|constructor/.test(file.bare.slice(start, opener))) return undefined;
  const opens = file.find("{;", { start: closer + 1, end: closer + 500 });
  const ends = file.bare[opens] === "{" ? (file.closerOf(opens) ?? opens) : opens;
  const body = (): string => file.bare.slice(opens, Math.min(ends, opens + REACH));
  const rests = all.flatMap(({ start }) => file.match(/\.\.\.\s*([\w$]*)/y, start)?.[1] ?? []);
  const patterns = all.filter((each) => each.name === "" && file.bare[each.start] !== ".");
  const lone = patterns.length === 1 && patterns[0] ? keysOf(file, patterns[0]) : undefined;
  const slots: Slot[] = all.filter((each) => each.name !== "" && each.name !== "this");
  const otherwise = (word: string): Opening | true | undefined => {
    const [root = "", key, deeper] = word.split(".");
    const isNamed = slots.some((each) => each.name.replace(/^_/, "") === root.replace(/^_/, ""));
    const type = slots.find((each) => each.name === root)?.type;
    if (key && !deeper && type && !file.has(key) && isSpeltOut(file, type)) return undefined;
    if (isNamed || rests.includes(root) || root === "this") return true;
    if (rests.length > 0) return "rest";
    const header = wordsIn(file.bare.slice(start, opens));
    if (key && !deeper && lone?.isClosed && !header.has(key)) return undefined;
    if (patterns.length > 0) return "destructured";
    if (key !== undefined) return "part";
    if (/\barguments\b/.test(body()) || (all.length === 0 && STUB.test(body()))) return "dynamic";
    if (isInOverload(file, name, opener, word)) return true;
    // The keys of an object of options may be read anywhere, as in the body of another overload.
    if (OPTIONS.test(slots.at(-1)?.name ?? "") && isReadAsKey(file, word)) return "part";
    const escaped = word.replaceAll("$", "\\$");
    const asPart = new RegExp(
      `\\.${escaped}\\b|\\b${escaped}\\b[^{};]{0,300}\\}\\s*=|return [^;{]{0,80}\\b${escaped}\\b[^;{]{0,200}(?:=>|\\)\\s*\\{)`,
    );
    return header.has(word) || asPart.test(body()) ? "part" : undefined;
  };
  const result = next?.[1] === ":" ? file.codeOf({ start: closer + 1 + next[0].length, end: opens }) : undefined;
  const keys = (lone?.keys ?? []).map((each) => ({ ...each, name: `.${each.name}` }));
  return { name, parameters: { slots: [...slots, ...keys], otherwise, isLoose: patterns.length > 0 }, result };
}

/** What `Error` gives each class that extends it. */
const OF_ERRORS = new Set(["name", "message", "stack", "cause"]);

function classAt(file: SourceFile, name: string, start: number): Header | undefined {
  const opener = file.find("{", { start, end: start + 1000 });
  const closer = file.closerOf(opener);
  if (closer === undefined) return undefined;
  const heritage = file.bare.slice(afterGenerics(file, start), opener);
  const body = file.bodyAt({ start: opener, end: closer });
  if (body === undefined) return undefined;
  const words = wordsIn(body);
  const otherwise = (word: string): Opening | true | undefined => {
    const [root = ""] = word.split(".");
    if (words.has(root) || (OF_ERRORS.has(root) && heritage.includes("Error"))) return true;
    if (/\bextends\s+(?!Error\b)/.test(heritage)) return "inherited";
    const isDynamic = /\bthis\[|\(\s*this\s*,|\[\w+: string\]|\bProxy\b/.test(body);
    return isDynamic || file.bare.includes(`.${root} =`) ? "dynamic" : undefined;
  };
  const made = /^[ \t]*(?:\w+ )?constructor\s*(?=\()/m.exec(body);
  const at = made ? opener + made.index : undefined;
  const parameters = made && at ? functionAt(file, "constructor", at, at + made[0].length)?.parameters : undefined;
  return { name, parameters, members: { slots: [], otherwise } };
}

export function headerAt(file: SourceFile, offset: number): Header | undefined {
  const start = afterDecorators(file, offset);
  const type = file.match(/(?:class|interface)\s+([\w$]+)\s*/y, start);
  if (type) return classAt(file, type[1] ?? "", start + type[0].length);
  const [head = "", path = ""] = file.match(NAME, start) ?? [];
  const name = path.slice(path.lastIndexOf(".") + 1);
  if (STATEMENT.test(name)) return undefined;
  let at = afterGenerics(file, start + head.length);
  if (file.bare[at] === "(") return path.includes(".") ? undefined : functionAt(file, name, start, at);
  if (file.bare[at] !== "=" && file.bare[at] !== ":") return undefined;
  const line = { start: at, end: file.find(";\n", { start: at, end: at + 1000 }) };
  const equals = file.find("=", line);
  // A variable whose type has a name takes the parameters of that type, whichever its value uses.
  const isTyped = file.bare[at] === ":" && equals < line.end;
  at = afterGenerics(file, file.skip(FUNCTION, at + 1));
  const callable = file.bare[at] === "(" && !isTyped ? functionAt(file, name, start, at) : undefined;
  return callable ?? { name, value: file.codeOf({ start: equals + 1, end: line.end }) || undefined };
}
