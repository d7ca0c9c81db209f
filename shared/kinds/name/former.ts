import { sortBy } from "../../core/collections.js";
import type { ProjectFacts } from "../../project/facts.js";
import { occurrenceOf } from "../../project/name-sites.js";
import { type Declaration, isVisible } from "../../structure/model.js";

/**
 * What a name was in the state in which it held. `trail` leads from the top level of the file to the symbol, or to
 * the function that had the parameter. A key or a string has none.
 */
export interface FormerDeclaration {
  sort: "symbol" | "parameter" | "key" | "string";
  file: string;
  trail: Declaration[];
  isPublic: boolean;
}

const SORTS: FormerDeclaration["sort"][] = ["symbol", "parameter", "key", "string"];
/** No more files than this are parsed for one name. */
const FILES_PARSED = 4;

function isPublicAt(trail: readonly Declaration[]): boolean {
  return trail.every(isVisible);
}

function* declared(
  declarations: readonly Declaration[],
  name: string,
  above: Declaration[],
): Generator<Omit<FormerDeclaration, "file">> {
  for (const declaration of declarations) {
    const trail = [...above, declaration];
    if (declaration.name === name && declaration.kind !== "reexport")
      yield { sort: "symbol", trail, isPublic: isPublicAt(trail) };
    if (declaration.parameters?.some((parameter) => parameter.name === name))
      yield { sort: "parameter", trail, isPublic: isPublicAt(trail) };
    yield* declared(declaration.members, name, trail);
  }
}

/** Confirms with the parser what some files had of a name. The likeliest to be meant comes first. */
export function formerDeclarationsOf(facts: ProjectFacts, name: string, files: readonly string[]): FormerDeclaration[] {
  const formers = sortBy(files, (file) => Number(occurrenceOf(facts, file, name) === "string"))
    .slice(0, FILES_PARSED)
    .flatMap((file): FormerDeclaration[] => {
      if (occurrenceOf(facts, file, name) === "string") return [{ sort: "string", file, trail: [], isPublic: true }];
      const structure = facts.project.parsed(file);
      const found = [...declared(structure?.declarations ?? [], name, [])];
      if (found.length > 0) return found.map((each) => ({ ...each, file }));
      // A module that offers nothing is a script, and its keys are its own affair.
      const isPublic = !structure || structure.exports.length > 0 || structure.declarations.some(isVisible);
      return [{ sort: "key", file, trail: [], isPublic }];
    });
  return sortBy(
    formers,
    ({ isPublic }) => Number(!isPublic),
    ({ sort }) => SORTS.indexOf(sort),
    ({ trail }) => trail.length,
  );
}

/** The declarations under some names, from the top level of a file. */
export function declarationsAt(facts: ProjectFacts, file: string, [first, ...rest]: readonly string[]): Declaration[] {
  if (first === undefined || !facts.tree.has(file)) return [];
  return facts.code.locate({ file, path: [first, ...rest] })?.declarations ?? [];
}

export function wasDeclared({ sort }: FormerDeclaration): boolean {
  return sort === "symbol" || sort === "parameter";
}
