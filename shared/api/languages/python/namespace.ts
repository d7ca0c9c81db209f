import { groupBy, sortBy } from "../../../core/collections.js";
import { factAfter, LINK_FACTS } from "../../../structure/languages/python/facts.js";
import { type Declaration, type FileStructure, isValue, type Link, STAR } from "../../../structure/model.js";
import { linkBinding } from "../../bindings.js";
import type { Binding } from "../../modules.js";

/** A statement that binds a name in a module. */
export interface Bound {
  binding: Binding;
  isConditional: boolean;
  declaration?: Declaration;
  link?: Link;
}

function importBound(file: string, link: Link): Bound {
  // `import a.b` binds `a`.
  const [head = ""] = link.name.split(".");
  const binding = linkBinding(file, head === link.name ? link : { ...link, name: head, from: head });
  return { binding, link, isConditional: factAfter(link, LINK_FACTS.under) !== undefined };
}

function declarationBound(file: string, declaration: Declaration): Bound {
  const { name, line, condition } = declaration;
  return { binding: { name, file, line, place: { file, path: [name] } }, declaration, isConditional: condition !== "" };
}

/** The line of the last `del` of each name. */
function deletions({ declarations }: FileStructure): Map<string, number> {
  return new Map(
    declarations.flatMap(({ kind, condition, modifiers: [key = ""], line }) =>
      kind === "opaque" && condition === "" && key.startsWith("del ")
        ? key
            .slice("del ".length)
            .split(" , ")
            .map((name) => [name, line] as const)
        : [],
    ),
  );
}

/**
 * The binding of each name that is in force once the module has run: the last one. Among branches, as in `try` and
 * `except`, what the tree defines comes first, then another package's name, then a placeholder such as `None`.
 */
export function boundNames(file: string, structure: FileStructure, isInTree: (link: Link) => boolean): Bound[] {
  const deleted = deletions(structure);
  const all = [
    ...structure.declarations.filter(({ kind }) => kind !== "opaque").map((each) => declarationBound(file, each)),
    ...structure.imports.map((link) => importBound(file, link)),
  ].filter(({ binding }) => binding.line > (deleted.get(binding.name) ?? -1));
  const rank = ({ link, declaration }: Bound): number =>
    link ? Number(!isInTree(link)) : 2 * Number(declaration !== undefined && isValue(declaration));
  const byName = groupBy(
    sortBy(all, ({ binding }) => binding.line),
    ({ binding }) => binding.name,
  );
  return [...byName].flatMap(([name, group]) => {
    // The resolver takes the first star that has a name.
    if (name === STAR) return group.toReversed();
    const lastCertain = group.findLastIndex(({ isConditional }) => !isConditional);
    const live = group.slice(Math.max(0, lastCertain));
    return live.length === 1 ? live : sortBy(live, rank).slice(0, 1);
  });
}

/** Of one name's declarations, those that no later one replaces. `f = wrap(f)` and a decorated `def` build on the earlier. */
export function liveDeclarations(declarations: readonly Declaration[]): Declaration[] {
  const replaces = (each: Declaration, index: number): boolean => {
    const previous = declarations[index - 1];
    const isPlain =
      previous !== undefined && ![...previous.modifiers, ...each.modifiers].some((mark) => mark.startsWith("@"));
    return isPlain && each.condition === "" && (!isValue(each) || (isValue(previous) && !previous.type));
  };
  return declarations.slice(Math.max(0, declarations.findLastIndex(replaces)));
}

/** What `__all__` says. */
export interface Listing {
  names: Map<string, Link>;
  /** The dotted names whose contents it takes, such as `core.__all__`. */
  sources: string[];
}

export function listingOf({ exports, imports }: FileStructure): Listing | undefined {
  const isImported = imports.some(({ name }) => name === "__all__");
  if (exports.length === 0 && !isImported) return undefined;
  const listing: Listing = { names: new Map(), sources: isImported ? ["__all__"] : [] };
  for (const link of exports) {
    const facts = link.facts ?? [];
    if (facts.includes(LINK_FACTS.replaces)) Object.assign(listing, { names: new Map(), sources: [] });
    if (facts.includes(LINK_FACTS.removes)) listing.names.delete(link.name);
    else if (link.name !== "") listing.names.set(link.name, link);
    listing.sources.push(...(factAfter(link, LINK_FACTS.takes)?.split(" ") ?? []));
  }
  return listing;
}
