import { BRACE_LEXICON } from "../../structure/languages/common.js";
import type { Shape } from "../../structure/model.js";
import { isGroup, isWord, Lexer, splitAt, type Token } from "../../structure/syntax/tokens.js";

/** Reads the bases out of a header's key, in the languages whose types are otherwise not read. */

export interface WrittenBase {
  /** With dots between its parts. */
  name: string;
  arguments: string[];
  key: string;
}

export interface Heritage {
  bases: WrittenBase[];
  /** The header's other modifiers, and what is left of the one that lists the bases. */
  modifiers: string[];
}

const lexer = new Lexer(BRACE_LEXICON);
const STARTS_BASES = /^(?:extends|implements|with|:|<)$/;
const ENDS_BASES = /^(?:where|permits|derives|on)$/;
/** Ruby's `include M` and PHP's `use T`, which stand among the members. */
const MIXIN = /^(?:include|prepend|use) ([\w ,:\\]+)$/;

function keyOf(source: string, tokens: readonly Token[]): string {
  return source.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

function itemsIn(source: string, tokens: Token[]): string[] {
  return splitAt(tokens, ",").map((item) => keyOf(source, item));
}

/** Undefined for anything but a name, its type arguments, and a constructor's arguments or a delegate. */
function baseIn(source: string, tokens: Token[]): WrittenBase | undefined {
  const found = tokens.findIndex(({ text, inner }) => inner !== undefined || text === "by");
  const path = found === -1 ? tokens : tokens.slice(0, found);
  const isName = path.every((token, index) => /^(?:\.|::|\\)$/.test(token.text) || !isWord(path[index - 1]));
  const names = path.filter(isWord).map(({ text }) => text);
  if (!isName || names.length === 0 || names.at(-1) === "new") return undefined;
  const group = tokens[found];
  const list = isGroup(group, "<") || isGroup(group, "[") ? group.inner : [];
  return { name: names.join("."), arguments: itemsIn(source, list), key: keyOf(source, tokens) };
}

function readClause(clause: string, isPrivateByDefault: boolean): Heritage {
  const tokens = lexer.tokensOf(clause);
  const start = tokens.findIndex(({ text, inner }) => inner === undefined && STARTS_BASES.test(text));
  const stop = tokens.findIndex(({ text }) => ENDS_BASES.test(text));
  const end = stop === -1 ? tokens.length : stop;
  if (start === -1 || end < start) return { bases: [], modifiers: [clause] };
  const list = tokens
    .slice(start + 1, end)
    .map((token) => (token.inner === undefined && STARTS_BASES.test(token.text) ? { ...token, text: "," } : token));
  const items = splitAt(list, ",").map((item) => {
    const name = item.filter(({ text }) => text !== "public" && text !== "virtual");
    const isInherited = !isPrivateByDefault || item.some(({ text }) => text === "public");
    return { item, base: isInherited ? baseIn(clause, name) : undefined };
  });
  const unread = items.filter(({ item, base }) => !base || item.some(({ text }) => text === "virtual"));
  const rest = [tokens.slice(0, start), ...unread.map(({ item }) => item), tokens.slice(end)];
  return {
    bases: items.flatMap(({ base }) => base ?? []),
    modifiers: rest.filter(({ length }) => length > 0).map((each) => keyOf(clause, each)),
  };
}

export function mixinsIn({ kind, modifiers: [key = ""] }: Shape): WrittenBase[] {
  const list = (kind === "opaque" && MIXIN.exec(key)?.[1]) || "";
  return splitAt(lexer.tokensOf(list), ",").flatMap((item) => baseIn(list, item) ?? []);
}

/** A mixin's members hide those of the superclass, so mixins come first. */
export function heritageOf({ modifiers, members }: Shape, isPrivateByDefault: boolean): Heritage {
  const clause = modifiers.at(-1);
  const read = clause === undefined ? { bases: [], modifiers: [] } : readClause(clause, isPrivateByDefault);
  return {
    bases: [...members.flatMap(mixinsIn), ...read.bases],
    modifiers: [...modifiers.slice(0, -1), ...read.modifiers],
  };
}

/** The names in `<in T, U extends V>`, `[+T]` and `template <class T>`. */
export function typeParametersOf({ modifiers }: Shape): string[] {
  const list = modifiers.findLast((each) => /^(?:template )?<\S|^\[/.test(each)) ?? "";
  const isKeyword = ({ text }: Token): boolean => /^(?:in|out|reified|class|typename)$/.test(text);
  return splitAt(lexer.tokensOf(list).at(-1)?.inner ?? [], ",").map(
    (item) => item.find((token) => !isKeyword(token) && isWord(token))?.text ?? "",
  );
}
