import { type Exception, exceptions, rule } from "../../context/rule.js";
import { PLATFORM_VARIABLE } from "../../conventions/products.js";
import { partsOf } from "../../core/spelling.js";
import { dependenciesOf } from "../../project/dependencies.js";
import type { ProjectFacts } from "../../project/facts.js";
import { MANIFEST } from "../../project/programs.js";
import { pathsMatching } from "../../structure/file-facts.js";
import type { Absence } from "../kind.js";
import { FROM_DEPENDENCY, gainedDependencies, wasDelegated, wasHollowed, wentToDependency } from "../name/spin-off.js";
import { copiesAfter, MOVED_TO_VENDOR } from "../vendored.js";
import { WRITTEN_LATER } from "../written-later.js";
import type { VariableReference } from "./find.js";
import { heirOf, isNamedAfterProject, mayBeBuilt, readersOf, settingAfterPrefix } from "./lookup.js";
import { variablesIn } from "./readers.js";

export type Case = Absence<VariableReference>;

const CREDENTIAL = /_(?:KEY|KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS|PAT)$/;

/** Whether something else may well read it: a platform, a dependency that is named like it, or the page's own example. */
function mayBeForeign(facts: ProjectFacts, { text, isReadByPage }: VariableReference): boolean {
  if (isReadByPage || PLATFORM_VARIABLE.test(text) || CREDENTIAL.test(text)) return true;
  const first = text.split("_", 1)[0]?.toLowerCase() ?? "";
  // What setup.py and setup.cfg ask for is not read, so any of their words may be a dependency.
  const asksFor = (path: string): boolean =>
    (/setup\.\w+$/.test(path) ? facts.textOf(path) : dependenciesOf(facts, path).join())
      .toLowerCase()
      .split(/[^a-z\d]/)
      .includes(first);
  return pathsMatching(facts.tree, MANIFEST).some(asksFor);
}

function hasOwnPrefix({ reference: { text }, evidence, present: { facts } }: Case): boolean {
  return (
    [facts, evidence?.facts].some((state) => state && isNamedAfterProject(state, text)) ||
    settingAfterPrefix(facts, text).length > 0
  );
}

function isReadByCopy({ reference: { text }, evidence, present: { facts } }: Case): boolean {
  if (evidence === undefined) return false;
  const copies = readersOf(evidence.facts, text).flatMap((file) => copiesAfter(file, evidence, facts));
  return copies.some((path) => variablesIn(facts, path).read.includes(text));
}

/**
 * A dependency knows no variable that is named after the project, unless it took over the whole file, or is itself named
 * for what the variable sets: a logging library may read `<PROGRAM>_LOG`.
 */
function wentWithItsReader(each: Case): boolean {
  const { reference, evidence } = each;
  if (evidence === undefined) return false;
  const topic = partsOf(reference.text).at(-1) ?? "";
  const mayBeKnown = (path: string): boolean => !evidence.factsAfter.tree.has(path) || !hasOwnPrefix(each);
  return readersOf(evidence.facts, reference.text).some(
    (path) =>
      wasHollowed(path, evidence) ||
      gainedDependencies(path, evidence).some((name) => partsOf(name).includes(topic)) ||
      (mayBeKnown(path) && (wentToDependency(path, evidence) || wasDelegated(path, evidence))),
  );
}

/** Code that looks at a variable and also sets it is only a go-between. */
function wasPassedOn({ reference: { text }, evidence }: Case): boolean {
  if (evidence === undefined) return false;
  return readersOf(evidence.facts, text).every((path) => variablesIn(evidence.facts, path).written.includes(text));
}

/** A variable with the same first word in its place shows that the code chose the name. */
function wasRenamed({ reference: { text }, evidence, present }: Case): boolean {
  const heir = evidence && heirOf(text, evidence, present.facts);
  return heir !== undefined && partsOf(heir)[0] === partsOf(text)[0];
}

export const NAMED_VARIABLE = rule({
  id: "variable-still-named",
  principle: "unsupplied",
  reason: "the project is not seen to read it, but has its name, or the parts to put the name together",
  example: "`PRUNE_AGE`, which a Dockerfile sets, or where the code reads `process.env['PRUNE_' + key]`",
});

export const EXCEPTIONS: Exception<Case>[] = [
  { ...WRITTEN_LATER, applies: (each) => !each.evidence?.wasDocumented && !hasOwnPrefix(each) },
  { ...NAMED_VARIABLE, applies: ({ reference, present }) => mayBeBuilt(present.facts, reference.text) },
  ...exceptions<Case>([
    {
      id: "shared-variable",
      principle: "unsupplied",
      reason: "something else may read it: a platform, a service, a dependency or the page's own example",
      example: "`HTTPS_PROXY`, `ACME_API_KEY`, or `REDIS_URL` in a project that depends on redis",
      applies: (each) =>
        !hasOwnPrefix(each) &&
        (mayBeForeign(each.present.facts, each.reference) || wasPassedOn(each)) &&
        !wasRenamed(each),
    },
  ]),
  { ...FROM_DEPENDENCY, applies: wentWithItsReader },
  { ...MOVED_TO_VENDOR, applies: isReadByCopy },
];
