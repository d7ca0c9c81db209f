import type { Place } from "../../api/model.js";
import { rule } from "../../context/rule.js";
import { membersOf } from "../../documents/examples/bindings.js";
import { type ArgumentReference, type Chain, chainOf, type MemberReference } from "../../documents/examples/chain.js";
import type { Position } from "../../documents/model.js";
import type { Evidence, Outcome, Present } from "../../evidence/model.js";
import type { ProjectFacts } from "../../project/facts.js";
import { dialectOf } from "../../project/usage/dialects/index.js";
import { evaluate } from "../../project/usage/evaluate.js";
import type { Lack } from "../../project/usage/model.js";
import { symbolsInScope } from "../../project/usage/modules.js";
import { lendersOf } from "../../project/usage/type-members.js";
import { offersOf } from "./homes.js";

export const OPENED_TYPE = rule({
  id: "opened-type",
  principle: "unsupplied",
  reason: "its owner no longer declares it, but has come to take names from elsewhere, such as a dependency's type",
  example: "`boat.moor()`, after `class Boat` became `class Boat(net.Vessel)` and dropped its own `moor`",
});

/** The bases from other packages of the type that a name means in a file, with any proxy. */
export function lendersAt(facts: ProjectFacts, file: string, name: string): string[] {
  return symbolsInScope(facts, file, name).flatMap((symbol) => lendersOf(facts, symbol));
}

/** Whether something that listed all its names may now have others. */
export function hasOpened(now: Lack, earlier: Lack | undefined): boolean {
  return now.certainty === "open" && earlier !== undefined && earlier.certainty !== "open";
}

/** Whether a type took a base from another package, or became a proxy, since it had something. It may have moved too. */
export function hasGainedBase(type: Place | undefined, evidence: Evidence | undefined, now?: ProjectFacts): boolean {
  if (type === undefined || type.path.length > 1 || evidence === undefined) return false;
  const [file, [name]] = [type.file, type.path];
  const after = lendersAt(now ?? evidence.factsAfter, file, name);
  // A look into one more state can mean parsing a whole package.
  if (after.length === 0 || (!now && symbolsInScope(evidence.facts, file, name).length === 0)) return false;
  const before = lendersAt(evidence.facts, file, name);
  return after.some((lender) => !before.includes(lender));
}

export const SIBLING_ENTRY_POINT = rule({
  id: "sibling-entry-point",
  principle: "unsupplied",
  reason: "it holds for another entry point of the project, and pages often call several by one name",
  example: '`z.minLength()` after `import * as z from "kit"`, where `kit/mini` has `minLength`',
});

/** An installed package may keep its old versions as entry points, so only its main one and those that the page names count. */
export function siblingsOffering(
  { facts, document }: Present,
  family: string,
  name: string,
): ReturnType<typeof offersOf> {
  if (facts.tree.installed === undefined) return offersOf(facts, family, name);
  const imported = new Set(document.references.flatMap((each) => (each.form === "import" ? each.module : [])));
  imported.add(facts.tree.installed.specifier);
  return imported.size > 1 ? offersOf(facts, family, name).filter(({ entry }) => imported.has(entry.specifier)) : [];
}

/** `kit/mysql` and `kit/sqlite` each make a client with options of its own, and one page often tells of both. */
function driversOffering(
  { facts }: Present,
  family: string,
  module: string,
  name: string,
): ReturnType<typeof offersOf> {
  const isDriver = (specifier: string): boolean =>
    specifier.startsWith(`${facts.tree.installed?.specifier}/`) && !/\/v\d/.test(specifier);
  return isDriver(module) ? offersOf(facts, family, name).filter(({ entry }) => isDriver(entry.specifier)) : [];
}

/** Whether an example that does not repeat its import is right with that of another entry point. */
export function holdsForSibling(
  reference: MemberReference | ArgumentReference,
  present: Present,
  test: (chain: Chain) => Outcome,
): boolean {
  const chain = chainOf(reference);
  const [{ root, family }, [name]] = [chain, membersOf(chain)];
  if (!reference.isCarried || !("module" in root) || name === undefined) return false;
  // The name may be a namespace, which no entry point is known to offer.
  const main = family === "javascript" ? present.facts.tree.installed?.specifier : undefined;
  if (main !== undefined && test({ ...chain, root: { module: main } }).state === "holds") return true;
  // Where code calls a package by its own name, only a namesake can be meant.
  const { packageName } = dialectOf(family);
  const drivers = reference.form === "argument" ? driversOffering(present, family, root.module, name) : [];
  return [...siblingsOffering(present, family, name), ...drivers].some(
    ({ entry: { specifier, isUnlisted } }) =>
      !isUnlisted &&
      packageName?.(specifier) === packageName?.(root.module) &&
      test({ ...chain, root: { module: specifier } }).state === "holds",
  );
}

/** Whether the key at a place is passed to a function that the project only passes on from a dependency. */
export function isForReexport({ line, column }: Position, present: Present): boolean {
  return present.document.references.some(
    (each) =>
      each.form === "argument" &&
      each.line === line &&
      each.column === column &&
      evaluate(present, each.callee).stop === "passedOn",
  );
}
