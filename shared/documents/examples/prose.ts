import { type Document, offsetIn, type Position, positionIn } from "../model.js";
import { isCalledFile } from "../span-sides.js";
import { nameOf } from "./bindings.js";
import type { ArgumentReference, Chain, MemberReference } from "./chain.js";
import type { Argument } from "./reader.js";

const NAME = "[A-Za-z_$][\\w$]*";
/** `a.b`, `A::b` or `A#b`, then perhaps one list of arguments and a return type. */
const MENTION = new RegExp(
  `^((?:await |new |@)?)(${NAME}(?:(?:\\.|::|#)${NAME})*)(?:\\((.*)\\)(?:;|(?::| ->| =>) .+)?)?$`,
);
const KEYWORD = new RegExp(`^(\\s*)(${NAME})(?::[^=]+)?\\s*=(?![=>])`);
const KEY = new RegExp(`^(\\s*)(${NAME})\\??\\s*(?::|$)`);
const FILE_OR_HOST =
  /\.(?:[cm]?[jt]sx?|py[ic]?|go|rs|rb|java|mdx?|rst|txt|jsonc?|jsonl|ya?ml|toml|ini|cfg|lock|sh|html|css|xml|csv|env|db|log|png|svg|pdf|exe|zip|mod|sum|com|org|io|dev|ai)$/;
const LONGEST = 300;

type Mention = MemberReference | ArgumentReference;

interface Piece {
  text: string;
  offset: number;
}

/** The parts between the commas that no bracket or quote encloses. Undefined if the brackets do not match. */
function split({ text, offset }: Piece): Piece[] | undefined {
  const pieces: Piece[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of `${text},`.matchAll(/"[^"]*"|'[^']*'|[=-]>|[,()[\]{}<>]/g)) {
    if ("([{<".includes(token)) depth += 1;
    else if (")]}>".includes(token) && --depth < 0) return undefined;
    else if (token === "," && depth === 0) {
      pieces.push({ text: text.slice(start, index), offset: offset + start });
      start = index + 1;
    }
  }
  return depth === 0 ? pieces.filter((piece) => piece.text.trim() !== "") : undefined;
}

function keyIn({ text, offset }: Piece, pattern: RegExp): Piece[] {
  const [, space = "", name] = pattern.exec(text) ?? [];
  return name === undefined ? [] : [{ text: name, offset: offset + space.length }];
}

function optionsIn({ text, offset }: Piece): Piece[] {
  const [, opening = "", body] = /^(\s*\{)(.*)\}\s*$/.exec(text) ?? [];
  const entries = body === undefined ? [] : split({ text: body, offset: offset + opening.length });
  return (entries ?? []).flatMap((entry) => keyIn(entry, KEY));
}

/** Prose abbreviates, so `f()` says nothing of arguments, and brackets or an ellipsis hide their number. */
function argumentsIn(list: Piece, name: string): (Piece & Argument)[] {
  const pieces = split(list) ?? [];
  const keywords = pieces.flatMap((piece) => keyIn(piece, KEYWORD));
  const positional = pieces.filter(({ text }) => !KEYWORD.test(text));
  const isCounted = positional.length > 0 && !/\.\.|…|[*[?]|\bself\b/.test(list.text);
  const count = { count: positional.length, keywords: keywords.map(({ text }) => text) };
  const hidden = positional.findIndex(({ text }) => /^\s*(?:\.\.|…)/.test(text));
  return [
    ...(isCounted ? [{ text: name, offset: list.offset - 1, ...count }] : []),
    ...keywords.map((keyword) => ({ ...keyword, keys: [keyword.text] })),
    ...(hidden === -1 ? positional : positional.slice(0, hidden)).flatMap((piece, position) =>
      optionsIn(piece).map((key) => ({ ...key, position, keys: [key.text] })),
    ),
  ];
}

function referencesOf(text: string, at: (offset: number) => Position): Mention[] {
  const [, prefix = "", path, list] = (text.length > LONGEST ? null : MENTION.exec(text)) ?? [];
  if (path === undefined || (list === undefined && FILE_OR_HOST.test(path))) return [];
  const [first, ...members] = path.matchAll(/[\w$]+/g);
  const references: Mention[] = [];
  let chain: Chain = { family: "", root: { name: first?.[0] ?? "" }, steps: [] };
  for (const { 0: member, index } of members) {
    const use = list !== undefined && index + member.length === path.length && ({ isCalled: true } as const);
    references.push({ form: "member", kind: "name", text: member, ...at(prefix.length + index), owner: chain, ...use });
    chain = { ...chain, steps: [...chain.steps, { member }] };
  }
  const found = argumentsIn({ text: list ?? "", offset: prefix.length + path.length + 1 }, nameOf(chain));
  for (const { offset, ...argument } of found)
    references.push({ form: "argument", kind: "argument", ...at(offset), callee: chain, ...argument });
  return references;
}

/** The members and calls that are a whole code span or a whole heading. One that links to a site is that site's. */
export function referencesInProse({ blocks }: Document): Mention[] {
  return blocks.flatMap((block) => {
    const from = (start: number) => (offset: number) => positionIn(block, start + offset);
    if (block.role === "heading" && block.spans.length === 0) return referencesOf(block.text, from(0));
    return block.spans
      .filter((span) => !/^https?:/.test(span.link ?? "") && !isCalledFile(block, span))
      .flatMap((span) => referencesOf(span.text, from(offsetIn(block, span))));
  });
}
