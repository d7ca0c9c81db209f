import { nameAt } from "../../api/model.js";
import { exceptions, rule } from "../../context/rule.js";
import { plural } from "../../core/quoting.js";
import { membersOf, nameOf } from "../../documents/examples/bindings.js";
import type { ArgumentReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import { restatedParameters } from "../../documents/signatures.js";
import { type Evidence, holds, type Outcome, unknown } from "../../evidence/model.js";
import { occurrenceOf } from "../../project/name-sites.js";
import type { Setting } from "../../project/setting.js";
import { isTakenByOverride, keyOf, needsMore, rangeOf } from "../../project/usage/arguments.js";
import { dialectOf } from "../../project/usage/dialects/index.js";
import { evaluate } from "../../project/usage/evaluate.js";
import { type Lack, lackOf, NO_NAME, weakest } from "../../project/usage/model.js";
import type { Root } from "../../project/usage/roots.js";
import { type Callee, calleesOf } from "../../project/usage/signatures.js";
import { DEFAULT } from "../../structure/model.js";
import type { Breakage, Kind } from "../kind.js";
import { formerDeclarationsOf } from "../name/former.js";
import { holdersOf } from "../name/presence.js";
import { ending, outcomeOf, unfollowed } from "../usage/absence.js";
import { hasGainedBase, hasOpened, holdsForSibling, OPENED_TYPE, SIBLING_ENTRY_POINT } from "../usage/elsewhere.js";
import { GUESSED_OWNER, type Missing, NAME_EXCEPTIONS, STOPS, type Usage } from "../usage/rules.js";
import { isOwnerShown, mayBeShown } from "../usage/shown-owner.js";
import { hasKin, suggestionFor } from "../usage/successor.js";
import { isKeyInCode, WRITTEN_IN_CODE } from "../usage/witness.js";
import { type Misfit, misfitOf, resultCountOf, wantedAt } from "./function-literal.js";
import { deprecatedOverload } from "./overloads.js";
import { isRestatement, namesakesOf } from "./restated-type.js";

/** A number of arguments that no signature takes. `limit` is the nearest that one does. */
interface Miscount {
  count: number;
  limit: number;
  /** The parameters that are left without a value. */
  unfilled: string[];
  /** Whether it is the results that are counted, and not the arguments. */
  isOfResults?: true;
}

type Detail = Missing | Miscount | Misfit;
type Case = Usage<ArgumentReference, Detail>;

const SKETCHED_CALL = rule({
  id: "sketched-call",
  principle: "asserted",
  reason:
    "it may be a sketch: it restates a signature in short, or its number of arguments is not known to have been right",
  example: "`open(path)`, written when `open` already needed a second argument",
});

function rootOf(setting: Setting, { callee, fields }: ArgumentReference): Root {
  return fields ? namesakesOf(setting.facts, callee.family, nameOf(callee)) : evaluate(setting, callee);
}

function calleesAt(setting: Setting, reference: ArgumentReference): Callee[] {
  return rootOf(setting, reference).values.flatMap((value) => calleesOf(setting.facts, value));
}

function labelOf([callee]: readonly Callee[], { callee: { root } }: ArgumentReference): string {
  const declared = callee ? nameAt(callee.value.place) : DEFAULT;
  return declared !== DEFAULT ? declared : "name" in root ? root.name : root.module;
}

function signatureOf([callee]: readonly Callee[]): string | undefined {
  return callee?.signature?.shape.written?.signature;
}

function testCount(
  reference: ArgumentReference,
  callees: readonly Callee[],
  root: Root,
  setting: Setting,
): Outcome<Miscount> {
  const { count, keywords = [], results, isSignature, isWhole = false, callee: chain } = reference;
  const signatures = callees.flatMap(({ signature }) => signature ?? []);
  const owner = callees[0]?.value.place;
  if (count === undefined || owner === undefined || signatures.length < callees.length) return unfollowed(root);
  const ranges = signatures.map((signature) => rangeOf(signature, keywords));
  const fitting = callees.filter((_, at) => ranges[at] && ranges[at].least <= count && count <= ranges[at].most);
  const absent = (isSure: boolean, detail: Miscount): Outcome<Miscount> => ({
    state: "absent",
    isClosed: isSure && chain.family !== "" && (isSignature || !root.isGuess || mayBeShown(setting, chain)),
    whyOpen: SKETCHED_CALL,
    trace: { words: "name" in chain.root ? [chain.root.name] : [], within: () => false, atWriting: true },
    owner,
    detail,
  });
  if (fitting.length > 0) {
    const given = signatures.map(({ shape }) => resultCountOf(shape.type));
    if (results !== undefined && given[0] !== undefined && given.every((each) => each !== results && each === given[0]))
      return absent(isWhole, { count: results, limit: given[0], unfilled: [], isOfResults: true });
    const deprecation = deprecatedOverload(setting.facts, fitting, reference.text);
    return holds(`${owner.file} declares it with that many parameters`, {
      symbol: owner,
      ...(deprecation && { deprecation }),
    });
  }
  const certainty = weakest(signatures.map((each) => each.certainty));
  if (certainty === "open") return unknown(STOPS.type);
  const most = Math.max(...ranges.map((each) => each.most));
  const isBare = count === 0 && keywords.length === 0 && chain.family === "";
  if (count <= most && (isBare || isSignature)) return unknown(SKETCHED_CALL);
  const limit = count > most ? most : Math.min(...ranges.flatMap(({ least }) => (least > count ? least : [])));
  const isSurplus = count > most && (certainty === "sealed" || (certainty === "closed" && isWhole));
  const isShort =
    isWhole && certainty !== "listed" && callees.every((callee) => needsMore(callee, count, setting.facts));
  const unfilled = signatures.length > 1 ? [] : (ranges[0]?.required.slice(count) ?? []);
  return absent(isSurplus || isShort, { count, limit, unfilled });
}

function testLiteral(
  reference: ArgumentReference,
  callees: readonly Callee[],
  root: Root,
  setting: Setting,
): Outcome<Misfit> {
  const { literal, callee: chain } = reference;
  const [wanted, owner] = [wantedAt(setting.facts, callees, reference), callees[0]?.value.place];
  if (literal === undefined || wanted === undefined || owner === undefined) return unfollowed(root);
  const detail = misfitOf(literal, wanted);
  if (detail === undefined) return holds(`${owner.file} takes such a function`, { symbol: owner });
  const trace = { words: "name" in chain.root ? [chain.root.name] : [], within: () => false, atWriting: true };
  const isClosed = !root.isGuess || mayBeShown(setting, chain);
  return { state: "absent", isClosed, whyOpen: GUESSED_OWNER, trace, owner, detail };
}

function countMessage(
  label: string,
  { count, limit, unfilled, isOfResults }: Miscount,
  evidence: Evidence | undefined,
): string {
  const when = evidence ? ` (changed ${evidence.when})` : "";
  if (isOfResults) return `${label}() returns ${plural(limit, "value")}, and is assigned to ${count}${when}`;
  const most = limit === 0 ? "takes no" : `takes at most ${limit}`;
  const takes = `${count > limit ? most : `needs ${limit}`} argument${limit === 1 ? "" : "s"}`;
  const lacking = unfilled.length > 0 ? `: add ${unfilled.map((name) => `\`${name}\``).join(" and ")}` : "";
  return `${label}() ${takes}, and is given ${count}${lacking}${when}`;
}

function calleesBefore({ reference, evidence, present }: Case): Callee[] {
  return evidence ? calleesAt({ ...present, facts: evidence.facts }, reference) : [];
}

/** The keys that were taken in this place while the reference held. */
function keysBefore(each: Case): Lack | undefined {
  const { reference, evidence } = each;
  const keys = [...(reference.keys?.slice(0, -1) ?? []), NO_NAME];
  return lackOf(evidence && keyOf(evidence.facts, calleesBefore(each), { ...reference, keys }));
}

function keyBreakage(each: Case, { name, names }: Missing, callees: readonly Callee[]): Breakage {
  const { reference, evidence } = each;
  const outer = reference.keys?.slice(0, -1) ?? [];
  const suggestion = suggestionFor(name, names, keysBefore(each));
  const isLiteral = callees.every(({ signature }) => signature === undefined);
  const verb = isLiteral
    ? evidence
      ? " no longer has"
      : " has no field"
    : evidence
      ? "() no longer takes"
      : "() takes no";
  const key = [...outer, name].join(".");
  return { message: `${labelOf(callees, reference)}${verb} \`${key}\`${ending(evidence, suggestion)}`, suggestion };
}

function test(reference: ArgumentReference, setting: Setting): Outcome<Detail> {
  const { callee: chain, keys } = reference;
  const [root, callees] = [rootOf(setting, reference), calleesAt(setting, reference)];
  if (reference.literal) return testLiteral(reference, callees, root, setting);
  const name = keys?.at(-1);
  if (name === undefined) return testCount(reference, callees, root, setting);
  const sought = { name, owner: root, chain, mayBeShown: chain.family !== "" && mayBeShown(setting, chain) };
  const outcome = outcomeOf(setting.facts, keyOf(setting.facts, callees, reference), sought);
  const owner = callees[0]?.value.place;
  if (outcome.state === "unknown") return outcome;
  return outcome.state === "holds" ? { ...outcome, symbol: owner, key: outcome.symbol } : { ...outcome, owner };
}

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

const EXCEPTIONS = [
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

function describe(each: Case): Breakage {
  const { reference, absent, evidence, present } = each;
  const callees = calleesAt(present, reference);
  const [before, after] = [signatureOf(calleesBefore(each)), signatureOf(callees)];
  // Where a key went from a type of options, the callee's own declaration is as it was.
  const signatures = { before: before === after ? undefined : before, after };
  if ("name" in absent.detail) return { ...keyBreakage(each, absent.detail, callees), ...signatures };
  const subject = labelOf(callees, reference);
  if ("demand" in absent.detail) {
    const place = reference.keys ? `${subject}'s \`${reference.text}\`` : `${subject}()`;
    const when = evidence ? ` (changed ${evidence.when})` : "";
    return { message: `the function for ${place} must ${absent.detail.demand}${when}`, ...signatures };
  }
  return { message: countMessage(subject, absent.detail, evidence), subject, ...signatures };
}

export const ARGUMENT_WRONG = {
  code: "argument-wrong",
  kind: "argument",
  severity: "error",
  means: "A call or a restated signature has arguments that the callee does not take.",
  clear: "Write the arguments that it takes.",
  example: {
    given: "The option `shade` of `dye` became `hue`.",
    wrong: { text: '```ts\nimport { dye } from "loom";\ndye({ shade: "red" });\n```' },
    mended: { text: '```ts\nimport { dye } from "loom";\ndye({ hue: "red" });\n```' },
  },
} as const;

export const argumentKind = {
  form: "argument" as const,
  reports: ARGUMENT_WRONG,
  find: (document: Document) => [
    ...findChains(document).filter((each) => each.form === "argument"),
    ...restatedParameters(document),
  ],
  isMeant: (reference, setting) =>
    !reference.fields || isRestatement(setting.facts, calleesAt(setting, reference), reference),
  test,
  cases: (absence) => [{ ...absence, missing: "name" in absence.absent.detail ? absence.absent.detail : undefined }],
  exceptions: EXCEPTIONS,
  describe,
} satisfies Kind<ArgumentReference, Detail, Case>;
