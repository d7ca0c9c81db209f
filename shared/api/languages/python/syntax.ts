import { lexerOf } from "../../../structure/extract.js";
import { python } from "../../../structure/languages/python/language.js";
import { cutAt, isWord, joined, splitAt, type Token, unquoted } from "../../../structure/syntax/tokens.js";

export function tokensOf(text: string): Token[] {
  return lexerOf(python).tokensOf(text);
}

/** `a.b.c`, where the tokens are just that. */
export function dottedName(tokens: readonly Token[]): string | undefined {
  const isDotted = tokens.every((token, index) => (index % 2 === 0 ? isWord(token) : token.text === "."));
  return isDotted && tokens.length % 2 === 1 ? joined(tokens) : undefined;
}

/** The plain strings among tokens, at any depth. */
export function quotedIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token) => (token.inner ? quotedIn(token.inner) : (unquoted(token) ?? [])));
}

/** What stands between the brackets of a call. */
export function argumentsIn(inner: readonly Token[]): { positional: Token[][]; keywords: Map<string, Token[]> } {
  const items = splitAt(inner, ",");
  const isKeyword = (item: Token[]): boolean => item[1]?.text === "=";
  return {
    positional: items.filter((item) => !isKeyword(item)),
    keywords: new Map(items.filter(isKeyword).map((item) => [item[0]?.text ?? "", item.slice(2)])),
  };
}

/** The callee's last name and the arguments, where the tokens are one call. */
export function callIn(tokens: readonly Token[]) {
  const [last, name] = [tokens.at(-1), dottedName(tokens.slice(0, -1))];
  if (name === undefined || last?.text !== "(" || last.inner === undefined) return undefined;
  return { name: name.slice(name.lastIndexOf(".") + 1), ...argumentsIn(last.inner) };
}

/** The entries of a dictionary's braces whose keys are strings. */
export function entriesIn(inner: readonly Token[]): [string, Token[]][] {
  return splitAt(inner, ",").flatMap((item): [string, Token[]][] => {
    const [[key, ...more], value] = cutAt(item, ":");
    const name = unquoted(key);
    return name !== undefined && value && more.length === 0 ? [[name, value]] : [];
  });
}
