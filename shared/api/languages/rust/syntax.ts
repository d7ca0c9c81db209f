import { remember } from "../../../core/collections.js";
import { lexerOf } from "../../../structure/extract.js";
import { rust } from "../../../structure/languages/rust/language.js";
import type { Shape } from "../../../structure/model.js";
import { closerOf, cutAt, HOLE, isGroup, isWord, splitAt, type Token } from "../../../structure/syntax/tokens.js";

export interface Attribute {
  name: string;
  /** What its brackets hold, or what follows `=`. */
  inner: Token[];
  /** Without `#[` and `]`. */
  text: string;
}

/** An item's tokens, taken apart as far as all kinds of item are alike. */
export interface Item {
  attributes: Attribute[];
  isPublic: boolean;
  /** Such as `const`, `unsafe` and `extern "C"`. */
  qualifiers: string[];
  /** Empty for a field, a variant or a macro call. */
  keyword: string;
  rest: Token[];
}

export interface Header extends Item {
  generics: Token[];
  where: Token[];
}

export interface ImplHeader extends Header {
  trait: Token[] | undefined;
  target: Token[];
}

const KEYWORD = /^(?:fn|struct|enum|union|trait|type|const|static|mod|use|impl|crate|macro_rules)$/;
const QUALIFIER = /^(?:const|async|unsafe|safe|auto|extern)$/;

export function lex(text: string): Token[] {
  return lexerOf(rust).tokensOf(text);
}

/** Tokens in one spelling, whatever their layout. */
export function textOf(tokens: readonly Token[]): string {
  const isSpaced = (token: Token | undefined): boolean => /^[\w"]/.test(token?.text ?? "");
  const pieces = tokens.map((token, index) => {
    if (token.inner) return token.text + textOf(token.inner) + closerOf(token.text);
    if (token.text === ",") return index === tokens.length - 1 ? "" : ", ";
    return isSpaced(token) && isSpaced(tokens[index - 1]) ? ` ${token.text}` : token.text;
  });
  return pieces.join("");
}

export function flatten(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.inner ? [token, ...flatten(token.inner)] : token));
}

/** The names of a path, without its arguments. */
export function segmentsOf(tokens: readonly Token[]): string[] {
  const segments = splitAt(tokens, "::").map((each) => each.filter(({ inner }) => inner === undefined));
  return segments.map(textOf).filter(Boolean);
}

/** An attribute that holds in some builds counts as holding. */
export function attributesIn(tokens: Token[]): Attribute[] {
  const end = tokens.findIndex(({ text, inner }) => inner !== undefined || text === "=");
  const name = textOf(end === -1 ? tokens : tokens.slice(0, end));
  const inner = end === -1 ? [] : (tokens[end]?.inner ?? tokens.slice(end + 1));
  if (name === "unsafe") return attributesIn(inner);
  if (name !== "cfg_attr") return [{ name, inner, text: textOf(tokens) }];
  const [condition = [], ...held] = splitAt(inner, ",");
  return needsTest(condition) ? [] : held.flatMap(attributesIn);
}

function needsTest([first, group]: Token[]): boolean {
  if (first?.text === "all") return splitAt(group?.inner ?? [], ",").some(needsTest);
  if (first?.text === "any") return splitAt(group?.inner ?? [], ",").every(needsTest);
  return first?.text === "test" || first?.text === "doctest";
}

export function argumentsOf(attributes: readonly Attribute[], name: string): Token[][] {
  return attributes.flatMap((each) => (each.name === name ? splitAt(each.inner, ",") : []));
}

export function has(attributes: readonly Attribute[], name: string): boolean {
  return attributes.some((each) => each.name === name);
}

export function isTestOnly(attributes: readonly Attribute[]): boolean {
  return argumentsOf(attributes, "cfg").some(needsTest);
}

/** An item that is deprecated too is only kept out of the documentation, and is still promised to its callers. */
export function isHidden(attributes: readonly Attribute[]): boolean {
  return argumentsOf(attributes, "doc").some(([word]) => word?.text === "hidden") && !has(attributes, "deprecated");
}

export function itemOf(tokens: Token[]): Item {
  const [attributes, qualifiers]: [Attribute[], string[]] = [[], []];
  let at = 0;
  const text = (ahead = 0): string => tokens[at + ahead]?.text ?? "";
  for (; text() === "#" && text(1) === "["; at += 2) attributes.push(...attributesIn(tokens[at + 1]?.inner ?? []));
  const isLimited = text() === "pub" && /^(?:crate|super|self|in .*)$/.test(textOf(tokens[at + 1]?.inner ?? []));
  const isPublic = text() === "pub" && !isLimited;
  if (text() === "pub") at += isLimited ? 2 : 1;
  while (QUALIFIER.test(text()) && /^(?:fn|trait|impl|static|crate|async|unsafe|auto|extern|".*)$/.test(text(1))) {
    const abi = text(1).startsWith('"') ? text(1) : undefined;
    qualifiers.push(text() === "extern" ? `extern ${abi ?? '"C"'}` : text());
    at += abi ? 2 : 1;
  }
  const isKeyword = KEYWORD.test(text()) && text(1) !== ":" && (text(1) !== "::" || /^(?:use|impl)$/.test(text()));
  const keyword = isKeyword ? text() : "";
  if (keyword === "static" && text(1) === "mut") qualifiers.push("mut");
  const rest = tokens.slice(at + Number(isKeyword) + Number(qualifiers.includes("mut")));
  return { attributes, isPublic, qualifiers: qualifiers.filter((each) => each !== 'extern "Rust"'), keyword, rest };
}

/** The number of tokens in the name that these start with. */
export function nameLength(tokens: readonly Token[]): number {
  return tokens[0]?.text === "r" && tokens[1]?.text === "#" ? 3 : Number(isWord(tokens[0]));
}

function readHeader(text: string): Header {
  const item = itemOf(lex(text).filter((token) => token.text !== HOLE && token.text !== ";"));
  const after = item.keyword === "impl" ? item.rest : item.rest.slice(nameLength(item.rest));
  const generics = isGroup(after[0], "<") ? after[0].inner : undefined;
  const [rest, clause = []] = cutAt(after.slice(generics ? 1 : 0), "where");
  const [where, target] = cutAt(clause, "=");
  return { ...item, generics: generics ?? [], where, rest: target ? [...rest, ...clause.slice(where.length)] : rest };
}

const headers = new WeakMap<Shape, Header>();

/** Its `rest` is what stands between the generics and the `where` clause. */
export function headerOf(shape: Shape): Header {
  return remember(headers, shape, () => readHeader(shape.signature));
}

/** The header of the `impl` block that a member stands in, which is the first of its modifiers. */
export function implOf({ modifiers: [first = ""] }: Shape): ImplHeader | undefined {
  const header = /\bimpl\b/.test(first) ? readHeader(first) : undefined;
  if (header?.keyword !== "impl") return undefined;
  const [before, after] = cutAt(header.rest, "for");
  return after && before.length > 0
    ? { ...header, trait: before, target: after }
    : { ...header, trait: undefined, target: header.rest };
}

/** Whether a member stands for a whole `impl Trait for Type`, rather than for an item in it. */
export function isImplBlock({ kind, name, modifiers }: Shape): boolean {
  return kind === "type" && name === modifiers[0];
}
