import { groupBy } from "../core/collections.js";
import type { Declaration, FileStructure } from "./model.js";

/** Puts each method that is declared outside of its type into that type. Without the type it is `Type.method`. */
export function gatherMembers(structure: FileStructure): void {
  const { declarations } = structure;
  if (declarations.every(({ owner }) => owner === undefined)) return;
  const owners = groupBy(
    declarations.filter(({ owner, kind }) => owner === undefined && kind !== "opaque"),
    ({ name }) => name,
  );
  structure.declarations = declarations.filter((declaration) => {
    if (declaration.owner === undefined) return true;
    const candidates = owners.get(declaration.owner);
    const owner = candidates?.find(({ namespace }) => namespace === declaration.namespace) ?? candidates?.[0];
    if (owner) owner.members.push(declaration);
    else declaration.name = `${declaration.owner}.${declaration.name}`;
    return owner === undefined;
  });
}

/** Gives `const b = a`, where `a` is a function or class of the same file, the structure of `a`. */
export function resolveAliases({ declarations }: FileStructure): void {
  const aliases = declarations
    .flatMap((each) => [each, ...each.members])
    .filter(({ aliasOf }) => aliasOf !== undefined);
  if (aliases.length === 0) return;
  const callable = declarations.filter(({ kind, aliasOf }) => (kind === "function" || kind === "class") && !aliasOf);
  const targets = groupBy(callable, ({ name }) => name);
  for (const alias of aliases) {
    const target: Declaration | undefined = targets.get(alias.aliasOf ?? "")?.[0];
    if (target === undefined) continue;
    const { kind, parameters, type, members, modifiers, signature } = target;
    const declared = alias.type ? [`: ${alias.type.key}`] : [];
    Object.assign(alias, { kind, parameters, type, modifiers: [...modifiers, ...alias.modifiers, ...declared] });
    // A member that holds its own owner would make the tree endless.
    alias.members = members.filter(({ aliasOf }) => aliasOf === undefined).concat(alias.members);
    alias.signature = signature && `${alias.signature} = ${signature}`;
  }
}
