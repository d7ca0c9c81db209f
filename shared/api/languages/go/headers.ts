import { remember } from "../../../core/collections.js";
import { lexerOf } from "../../../structure/extract.js";
import { go } from "../../../structure/languages/go.js";
import type { Shape } from "../../../structure/model.js";
import { cutAt, isGroup, isWord, splitAt, type Token } from "../../../structure/syntax/tokens.js";

/** Cuts stored declarations into their parts, as tokens. No name is looked up here. */

/** A parameter, a type parameter or a field. */
export interface Typed {
  name: string;
  type: Token[];
}

export interface Field extends Typed {
  isEmbedded: boolean;
  tag: string | undefined;
}

export interface Header {
  receiver: { isPointer: boolean; typeParameters: string[] } | undefined;
  typeParameters: Typed[];
  isAlias: boolean;
  /** A function's parameters and results, or what a type is defined as. */
  rest: Token[];
}

const lexed = new Map<string, Token[]>();

export function lex(text: string): Token[] {
  return remember(lexed, text, () => lexerOf(go).tokensOf(text));
}

export function factOf({ facts }: Shape, name: "header" | "type" | "value"): Token[] | undefined {
  const fact = facts?.find((each) => each.startsWith(`${name}:`));
  return fact === undefined ? undefined : lex(fact.slice(name.length + 1));
}

/** The tokens of a header, or of an interface's element that is no method. */
export function tokensOf(shape: Shape): Token[] {
  return factOf(shape, "header") ?? lex(shape.signature || (shape.modifiers[0] ?? ""));
}

/** Whether the tokens are `T`, `p.T` or either with type arguments. */
export function isTypeName(tokens: Token[]): boolean {
  const name = isGroup(tokens.at(-1), "[") ? tokens.slice(0, -1) : tokens;
  return isWord(name[0]) && (name.length === 1 || (name.length === 3 && name[1]?.text === "."));
}

function startsWithName(item: Token[]): boolean {
  const [first, second] = item;
  if (!isWord(first) || second === undefined || second.text === ".") return false;
  return !isTypeName(item) && !/^(?:func|chan|map|struct|interface)$/.test(first.text);
}

/** In `a, b int` both are named; in `int, string` neither is. */
export function typedList(list: Token[]): Typed[] {
  const items = splitAt(list, ",");
  if (!items.some(startsWithName)) return items.map((type) => ({ name: "", type }));
  let type: Token[] = [];
  const backwards = items.reverse().map(([name, ...own]) => {
    if (own.length > 0) type = own;
    return { name: name?.text ?? "", type };
  });
  return backwards.reverse();
}

/** Tells `[T any]` from the length of an array. */
function areTypeParameters([first, second, ...rest]: Token[]): boolean {
  if (!isWord(first) || second === undefined) return false;
  const isPointer = second.text === "*" && rest.some(({ text }) => text === ",");
  return isPointer || /^[[~,]$/.test(second.text) || isWord(second);
}

function receiverIn(group: Token[]): Header["receiver"] {
  const type = typedList(group)[0]?.type ?? [];
  const typeParameters = type.at(-1)?.inner?.filter(isWord) ?? [];
  return { isPointer: type[0]?.text === "*", typeParameters: typeParameters.map(({ text }) => text) };
}

/** Reads a function, a method or a type. */
export function headerOf(shape: Shape): Header {
  const all = tokensOf(shape);
  const tokens = /^(?:func|type)$/.test(all[0]?.text ?? "") ? all.slice(1) : all;
  const receiver = isGroup(tokens[0], "(") ? receiverIn(tokens[0].inner) : undefined;
  const afterName = tokens.slice(receiver ? 2 : 1);
  const [first] = afterName;
  const generics = isGroup(first, "[") && (shape.kind !== "type" || areTypeParameters(first.inner)) && first.inner;
  const [definition, target] = cutAt(afterName.slice(generics ? 1 : 0), "=");
  return {
    receiver,
    typeParameters: generics ? typedList(generics) : [],
    // The signature of an interface stops before its `=`.
    isAlias: target !== undefined || shape.modifiers.includes("="),
    rest: target ?? definition,
  };
}

/** The name in `type A = B` and in `type A = p.B`. */
export function aliasTarget(shape: Shape): string | undefined {
  const { isAlias, rest } = shape.kind === "type" ? headerOf(shape) : { isAlias: false, rest: [] };
  return isAlias && isTypeName(rest) && isWord(rest.at(-1)) ? rest.map(({ text }) => text).join("") : undefined;
}

export function withoutPointer(type: Token[]): Token[] {
  return type[0]?.text === "*" ? type.slice(1) : type;
}

function cutTag(tokens: Token[]): Pick<Field, "type" | "tag"> {
  const last = tokens.at(-1)?.text ?? "";
  return /^["`]/.test(last) ? { type: tokens.slice(0, -1), tag: last } : { type: tokens, tag: undefined };
}

export function fieldOf(shape: Shape): Field {
  const isEmbedded = shape.facts?.includes("embedded") ?? false;
  return { name: shape.name, isEmbedded, ...cutTag(factOf(shape, "type") ?? lex(shape.type?.text ?? "")) };
}

/** The fields between the braces of a struct type that has no name. */
export function fieldsIn(body: Token[]): Field[] {
  return splitAt(body, ";").flatMap((line): Field[] => {
    const { type, tag } = cutTag(line);
    if (!isTypeName(withoutPointer(type))) return typedList(type).map((each) => ({ ...each, tag, isEmbedded: false }));
    return [{ name: type.findLast(isWord)?.text ?? "", type, tag, isEmbedded: true }];
  });
}
