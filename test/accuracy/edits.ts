import type { SgNode } from "@ast-grep/napi";
import { type Declaration, findDeclarations } from "./declarations.js";
import type { Language } from "./languages.js";
import { childOfKind, endOf, firstOfKind, kindOf, startOf } from "./syntax.js";

interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** An edit whose class follows from how it was made. */
export interface Edit extends Replacement {
  kind: string;
  expected: "STRUCTURAL" | "COSMETIC";
}

type Sites = Record<string, (Replacement | undefined)[]>;

const BLOCK = /^(block|(statement|indented)_block|(compound|body)_statement|statements|statement_list)$/;
const INTEGER = /^(number|integer|(int|integer|number|decimal_integer)_literal)$/;

function replace(node: SgNode | undefined, text: string): Replacement | undefined {
  return node && { start: startOf(node), end: endOf(node), text };
}

function append(node: SgNode | undefined, text: string): Replacement | undefined {
  return node && { start: endOf(node), end: endOf(node), text };
}

/** `_` is no name, and an operator or a quoted name takes no suffix. */
function rename(node: SgNode | undefined): Replacement | undefined {
  return node && /^(?!_$)[#$\w]+$/.test(node.text()) ? append(node, "Zq") : undefined;
}

/** A new line above a node that starts its own line. */
function lineAbove(source: string, node: SgNode | undefined, text: string): Replacement | undefined {
  if (!node) return undefined;
  const start = source.lastIndexOf("\n", startOf(node) - 1) + 1;
  const indent = source.slice(start, startOf(node));
  const continued = source[start - 2] === "\\";
  return indent.trim() || continued ? undefined : { start, end: start, text: `${indent}${text}\n` };
}

function firstStatement(body: SgNode | undefined): SgNode | undefined {
  if (!body) return undefined;
  const inner = childOfKind(body, BLOCK);
  if (inner) return firstStatement(inner);
  if (!BLOCK.test(kindOf(body))) return undefined;
  return body.children().find((child) => child.isNamed() && !/comment|preproc/.test(kindOf(child)));
}

function structuralSites(declaration: Declaration, removable: boolean): Sites {
  const { node, name, type, parameters } = declaration;
  return {
    "rename declaration": [rename(name)],
    "remove declaration": [removable && rename(name) ? replace(node, "") : undefined],
    "change declared type": [replace(type, "ChangedZq")],
    "rename parameter": parameters.map((parameter) => rename(parameter.name)),
    "change parameter type": parameters.map((parameter) => replace(parameter.type, "ChangedZq")),
    "change parameter default": parameters.map((parameter) => replace(parameter.default, "changedZq")),
  };
}

function cosmeticSites({ node, separators, body }: Declaration, source: string, language: Language): Sites {
  const comment = `${language.lineComment} a note, with (brackets) and a "quote`;
  const statement = firstStatement(body);
  return {
    "space in parameters": separators.map((separator) => append(separator, "  ")),
    "line break in parameters": separators.map((separator) => append(separator, "\n        ")),
    "comment in parameters": separators.map((separator) => append(separator, ` ${comment}\n        `)),
    "blank line": [lineAbove(source, node, "")],
    "comment above declaration": [lineAbove(source, node, comment)],
    "comment in body": [lineAbove(source, statement, comment)],
    "literal in body": [body && replace(firstOfKind(body, INTEGER), "4242")],
    "identifier in body": [body && rename(firstOfKind(body, /^(simple_identifier|identifier|name)$/))],
    "duplicate statement": [statement && lineAbove(source, statement, statement.text())],
  };
}

function classed(sites: Sites, expected: Edit["expected"]): Edit[] {
  return Object.entries(sites).flatMap(([kind, replacements]) =>
    replacements.flatMap((replacement) => (replacement ? [{ kind, expected, ...replacement }] : [])),
  );
}

/** Every edit of every kind. `source` has LF line ends. */
export function findEdits(source: string, root: SgNode, language: Language): Edit[] {
  const declarations = findDeclarations(root, language);
  const names = declarations.map((declaration) => declaration.name?.text());
  const removable = (index: number): boolean =>
    !language.redeclares || names.indexOf(names[index]) === names.lastIndexOf(names[index]);
  const lineEnds = { start: 0, end: source.length, text: source.replaceAll("\n", "\r\n") };
  return [
    ...declarations.flatMap((declaration, index) => [
      ...classed(structuralSites(declaration, removable(index)), "STRUCTURAL"),
      ...classed(cosmeticSites(declaration, source, language), "COSMETIC"),
    ]),
    ...classed({ CRLF: [lineEnds] }, "COSMETIC"),
  ];
}

export function applyEdit(source: string, edit: Edit): string {
  return source.slice(0, edit.start) + edit.text + source.slice(edit.end);
}
