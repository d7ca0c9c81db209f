import type { MemberReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import type { Outcome, Present } from "../../evidence/model.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { evaluate, lookUp } from "../../project/usage/evaluate.js";
import { foundBy, type Lookup } from "../../project/usage/model.js";
import { NAME_MISSING } from "../name/index.js";
import { holdersOf } from "../name/presence.js";
import type { Judge } from "../unnamed.js";
import { unnamed } from "../unnamed.js";
import { ending, isProven, type Missing, outcomeOf } from "../usage/absence.js";
import { offersOf } from "../usage/homes.js";
import { renamedBreakage } from "../usage/renamed.js";
import { lackOf, NO_NAME, suggestionFor } from "../usage/successor.js";
import { wrongOwnerTest } from "../usage/wrong-owner.js";

function memberAt(setting: Setting, { owner }: MemberReference, name: string): Lookup {
  return lookUp(setting.facts, evaluate(setting, owner).values, name);
}

/** A page that shows several entry points often calls them all by one name, and does not repeat the import. */
function isOfSibling({ owner, text }: MemberReference, present: Present): boolean {
  const [module] = evaluate(present, owner).values;
  return (
    module?.kind === "module" && offersOf(present.facts, module.family, text).some(({ entry }) => !entry.isUnlisted)
  );
}

/** Prose does not say which language it means, and a project may offer one API in several. */
function isInOtherLanguage({ owner, text }: MemberReference, present: Present): boolean {
  const { facts } = present;
  const family = evaluate(present, owner).values[0]?.family;
  if (owner.family !== "" || !("name" in owner.root)) return false;
  const owners = new Set(holdersOf(facts, owner.root.name));
  return holdersOf(facts, text).some(
    (file) => roleOf(file) === "code" && owners.has(file) && facts.code.familyOf(file) !== family,
  );
}

const hasWrongOwner = wrongOwnerTest<MemberReference>(
  (each) => (each.form === "member" ? JSON.stringify(each.owner) : undefined),
  (each, present): Outcome => memberJudge.test(each, present),
);

const memberJudge: Judge<MemberReference, Missing> = {
  test(reference, setting) {
    const { text: name, owner: chain } = reference;
    const { isGuess } = evaluate(setting, chain);
    return outcomeOf(setting.facts, memberAt(setting, reference, name), { name, isGuess, chain });
  },

  conclude(reference, absent, evidence, present) {
    const { name, label, names, certainty } = absent.detail;
    const before = (other: string): Lookup =>
      evidence && memberAt({ ...present, facts: evidence.facts }, reference, other);
    // A type that has opened since, as by taking a base from another package, may have the member from there.
    const earlier = lackOf(before(NO_NAME));
    const hasOpened = certainty === "open" && earlier !== undefined && earlier.certainty !== "open";
    if (
      hasOpened ||
      (evidence === undefined && hasWrongOwner(reference, present)) ||
      isInOtherLanguage(reference, present) ||
      (!evidence?.wasDocumented && isOfSibling(reference, present)) ||
      !isProven(absent, evidence, present)
    )
      return undefined;
    const suggestion = suggestionFor(name, names, earlier);
    const [old] = foundBy(before(name));
    const renamed = renamedBreakage(reference, absent.detail, old, evidence, present);
    return {
      message: `${label} ${evidence ? "no longer has" : "has no"} \`${name}\`${ending(evidence, suggestion)}`,
      suggestion,
      ...renamed,
      before: old?.kind === "symbol" ? old.shapes[0]?.written?.signature : undefined,
    };
  },
};

export const memberKind = {
  form: "member" as const,
  reports: NAME_MISSING,
  find: (document: Document) => findChains(document).filter((each) => each.form === "member"),
  ...unnamed(memberJudge),
};
