import { DEFAULT, type Declaration, type FileStructure, type Link, MODULE_VALUE, STAR } from "../structure/model.js";
import type { Binding } from "./modules.js";

/** Bindings from what a file declares, imports and exports. */

/** One binding for each name among declarations. */
export function declaredBindings(file: string, declarations: readonly Declaration[]): Binding[] {
  const seen = new Set<string>();
  return declarations.flatMap(({ kind, name, line }): Binding[] => {
    if (kind === "opaque" || seen.has(name)) return [];
    seen.add(name);
    return [{ name, file, line, place: { file, path: [name] } }];
  });
}

export function linkBinding(file: string, { name, target, from, line }: Link): Binding {
  const isWhole = target === STAR || name === STAR;
  return { name, file, line, from, path: isWhole ? [] : [target === MODULE_VALUE ? DEFAULT : target] };
}

/** A file's declarations, and the imports that they do not hide. */
export function scopeBindings(file: string, { declarations, imports }: FileStructure): Binding[] {
  const declared = declaredBindings(file, declarations);
  const taken = new Set(declared.map(({ name }) => name));
  const imported = imports.filter(({ name }) => {
    const isFirst = name === STAR || !taken.has(name);
    taken.add(name);
    return isFirst && name !== "";
  });
  return [...declared, ...imported.map((link) => linkBinding(file, link))];
}
