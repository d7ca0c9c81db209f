import { type Declaration, STAR } from "../../../structure/model.js";
import type { Place } from "../../model.js";
import type { Binding } from "../../modules.js";
import type { Module, Part } from "./module-tree.js";
import type { Use } from "./outline.js";
import { has, headerOf, isHidden, isTestOnly } from "./syntax.js";

/** A name in a module, and whether callers are offered it. */
export type Name = Binding & { isOffered: boolean };

/** A `from` that starts with one of these is no path, but a module's id or what a macro was given. */
export const BY_ID = "@";
export const BY_MACRO = "!";

export function placeIn({ file, path }: Pick<Part, "file" | "path">, name: string): Place {
  const [top = name, ...rest] = [...path, name];
  return { file, path: [top, ...rest] };
}

/** Whether a declaration is an item of its module in a build that is no test, rather than a part of an `impl`. */
export function isItem(declaration: Declaration): boolean {
  const { kind, owner } = declaration;
  if (kind === "opaque" || kind === "namespace" || owner !== undefined) return false;
  return !isTestOnly(headerOf(declaration).attributes);
}

export function isOffered(declaration: Declaration): boolean {
  return declaration.visibility === "public" && !isHidden(headerOf(declaration).attributes);
}

function isExportedMacro(declaration: Declaration): boolean {
  return declaration.kind === "function" && has(headerOf(declaration).attributes, "macro_export");
}

/** What a module exports to the linker, whether it is `pub` or not. */
export function linkedNames({ parts }: Module): Name[] {
  const isLinked = (each: Declaration): boolean =>
    each.modifiers.some((modifier) => /\b(?:no_mangle|export_name)\b/.test(modifier) && !modifier.includes("doc"));
  const names = parts.flatMap((part) => declaredNames(part, part.declarations.filter(isLinked)));
  return names.map((name) => ({ ...name, isOffered: true }));
}

/** One name for each set of `cfg` twins. A derive macro goes by the name in its attribute. */
export function declaredNames(part: Pick<Part, "file" | "path">, declarations: readonly Declaration[]): Name[] {
  const names = new Map<string, Name>();
  for (const each of declarations.filter(isItem)) {
    // Another attribute may stand around it, and write it in turn.
    const derived = headerOf(each).attributes.flatMap(
      ({ text }) => /\bproc_macro_derive\s*\(\s*(\w+)/.exec(text)?.[1] ?? [],
    );
    const name = derived[0] ?? each.name;
    const found = { name, file: part.file, line: each.line, place: placeIn(part, each.name) };
    if (name !== "_" && !names.get(name)?.isOffered) names.set(name, { ...found, isOffered: isOffered(each) });
  }
  return [...names.values()];
}

/** Callers find these at the top of the crate, wherever they are written. */
export function exportedMacros({ parts }: Module): Name[] {
  return parts.flatMap((part) => declaredNames(part, part.declarations.filter(isExportedMacro)));
}

function usedName(file: string, { name, path, line, isPublic, attributes }: Use): Name {
  const isOffered = isPublic && !isHidden(attributes);
  const isWhole =
    name === STAR || path.length === 1 || (path.length === 2 && path[0] === "") || path.at(-1) === "super";
  const from = (name === STAR || !isWhole ? path.slice(0, -1) : path).join("::");
  return { name, file, line, from, path: isWhole ? [] : path.slice(-1), isOffered };
}

function namesOfPart(part: Part): Name[] {
  const { file, declarations, outline } = part;
  const made = outline.macroItems.map(({ name, line, macro, digest, isPublic, attributes }): Name => {
    const from = `${BY_MACRO}${macro} ${digest}`;
    return { name, file, line, from, path: [name], isOffered: isPublic && !isHidden(attributes) };
  });
  const own = declarations.filter((each) => !isExportedMacro(each));
  return [...declaredNames(part, own), ...made, ...outline.uses.map((use) => usedName(file, use))];
}

/** What a module's own text binds. */
export function namesOf({ parts, children }: Module): Name[] {
  const modules = [...children].map(([name, { module, file, line, isHidden }]): Name => {
    const from = module.parts.length > 0 ? BY_ID + module.id : `self::${name}`;
    return { name, file, line, from, path: [], isOffered: module.isPublic && !isHidden };
  });
  return [...modules, ...parts.flatMap(namesOfPart)];
}

/** `use a as b` names a crate, unless the module has an `a` of its own. */
export function withLocalAliases(names: Name[]): Name[] {
  const bound = new Set(names.map(({ name }) => name));
  return names.map((each) => {
    if ("place" in each || each.from === undefined || each.path.length > 0 || each.name === STAR) return each;
    return each.from !== each.name && bound.has(each.from) ? { ...each, from: "self", path: [each.from] } : each;
  });
}
