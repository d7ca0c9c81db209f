import { createRequire } from "node:module";
import { parse, registerDynamicLanguage, type SgNode } from "@ast-grep/napi";
import { LANGUAGES, type Language } from "./languages.js";

const load = createRequire(import.meta.url);

// Only a process's first registration counts, so this one has every grammar, under the names that the library uses.
const packages = LANGUAGES.map((language) => language.grammar).filter((grammar) => grammar.startsWith("@"));
registerDynamicLanguage(Object.fromEntries(packages.map((name) => [name, { ...load(name) }])));

export const parseSource = (language: Language, source: string): SgNode => parse(language.grammar, source).root();

export const kindOf = (node: SgNode): string => String(node.kind());
export const startOf = (node: SgNode): number => node.range().start.index;
export const endOf = (node: SgNode): number => node.range().end.index;

/** Error nodes, and the empty tokens that the parser makes up for missing ones. */
export function countSyntaxErrors(root: SgNode): number {
  const suspects = root.findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } });
  // A file and a string's content may be empty.
  return suspects.filter((node) => kindOf(node) === "ERROR" || (node.parent() && !/content$/.test(kindOf(node))))
    .length;
}

export function firstField(node: SgNode, ...names: string[]): SgNode | undefined {
  return names.map((name) => node.field(name)).find((found) => found !== null);
}

export function childOfKind(node: SgNode, kind: RegExp): SgNode | undefined {
  return node.children().find((child) => kind.test(kindOf(child)));
}

/** The first node of a kind in source order, the node itself included. */
export function firstOfKind(node: SgNode, kind: RegExp): SgNode | undefined {
  if (node.isNamed() && kind.test(kindOf(node))) return node;
  for (const child of node.children()) {
    const found = firstOfKind(child, kind);
    if (found) return found;
  }
  return undefined;
}
