import { exceptions } from "../../context/rule.js";
import { membersOf } from "../../documents/examples/bindings.js";
import { occurrenceOf } from "../../project/name-sites.js";
import { isTakenByOverride } from "../../project/usage/arguments.js";
import { dialectOf } from "../../project/usage/dialects/index.js";
import { evaluate } from "../../project/usage/evaluate.js";
import { formerDeclarationsOf } from "../name/former.js";
import { holdersOf } from "../name/presence.js";
import { hasGainedBase, hasOpened, holdsForSibling, OPENED_TYPE, SIBLING_ENTRY_POINT } from "../usage/elsewhere.js";
import { GUESSED_OWNER, NAME_EXCEPTIONS } from "../usage/rules.js";
import { isOwnerShown } from "../usage/shown-owner.js";
import { hasKin } from "../usage/successor.js";
import { isKeyInCode, WRITTEN_IN_CODE } from "../usage/witness.js";
import { type Case, calleesAt, keysBefore, SKETCHED_CALL, test } from "./test.js";

/** The name that a call has where its own example does not say whose that is. */
function unsureName({ reference: { callee, isCarried }, missing, evidence }: Case): string | undefined {
  if ("name" in callee.root)
    return missing?.isGuess && !evidence?.wasDocumented && callee.steps.length === 0 ? callee.root.name : undefined;
  const [name = ""] = membersOf(callee);
  return isCarried && !evidence && callee.steps.length === 1 && /^[A-Z]/.test(name) ? name : undefined;
}

/** Such a call may be short for a method of that name, or mean another class of that name, which takes the key. */
function isTakenByNamesake(each: Case): boolean {
  const [name, key, { facts }] = [unsureName(each), each.missing?.name, each.present];
  if (name === undefined || key === undefined) return false;
  return holdersOf(facts, name)
    .filter((file) => [name, key].every((word) => occurrenceOf(facts, file, word) === "declared"))
    .flatMap((file) => formerDeclarationsOf(facts, key, [file]))
    .some(({ sort, trail }) => {
      const [own, owner] = trail.map((declaration) => declaration.name).toReversed();
      return sort === "parameter" && (/^(?:__init__|constructor)$/.test(own ?? "") ? owner : own) === name;
    });
}

/** A signature that is written by hand may describe a parameter, as in `fire([options])`, unless it gives it a type or a default. */
function describesParameter({ reference, missing, evidence, present: { facts, document } }: Case): boolean {
  if (!reference.isSignature || missing === undefined || evidence || hasKin(missing.name, missing.names)) return false;
  const { line, column, text } = reference;
  return !/^ ?[=:]/.test(facts.linesOfPage(document)[line - 1]?.slice(column - 1 + text.length) ?? "");
}

export const EXCEPTIONS = [
  ...NAME_EXCEPTIONS,
  {
    ...GUESSED_OWNER,
    applies: ({ reference, missing, absent, evidence, present }: Case) =>
      !missing &&
      absent.isClosed &&
      !reference.isSignature &&
      !evidence?.wasDocumented &&
      evaluate(present, reference.callee).isGuess &&
      !isOwnerShown(reference, present),
  },
  { ...GUESSED_OWNER, applies: isTakenByNamesake },
  {
    ...SKETCHED_CALL,
    applies: ({ missing, absent, evidence }: Case) => !missing && !absent.isClosed && !evidence?.wasDocumented,
  },
  { ...SKETCHED_CALL, applies: describesParameter },
  {
    ...OPENED_TYPE,
    applies(each: Case) {
      const { reference, missing, absent, evidence } = each;
      // A struct literal cannot set the fields of a type that the struct embeds.
      if (missing === undefined || dialectOf(reference.callee.family).keys === "fields") return false;
      return hasOpened(missing, keysBefore(each)) || hasGainedBase(missing.owner ?? absent.owner, evidence);
    },
  },
  {
    ...SIBLING_ENTRY_POINT,
    applies: ({ reference, evidence, present }: Case) =>
      !evidence?.wasDocumented &&
      holdsForSibling(reference, present, (callee) => test({ ...reference, callee }, present)),
  },
  ...exceptions<Case>([
    {
      id: "taken-by-override",
      principle: "unsupplied",
      reason: "the value may be of a subtype, whose own method takes it",
      example: "`store.save(ttl=5)`, where `Store.save` has no `ttl` but `RedisStore.save` has",
      applies({ reference, absent: { detail }, evidence, present }) {
        if ("demand" in detail || "isOfResults" in detail) return false;
        if ("name" in detail ? evidence : detail.count <= detail.limit) return false;
        const wanted = "name" in detail ? detail.name : detail.count;
        return calleesAt(present, reference).some((callee) => isTakenByOverride(present.facts, callee, wanted));
      },
    },
  ]),
  {
    ...WRITTEN_IN_CODE,
    applies: ({ reference, missing, present }: Case) => !!missing && isKeyInCode(reference, present),
  },
];
