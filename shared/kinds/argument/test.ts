import { rule } from "../../context/rule.js";
import { nameOf } from "../../documents/examples/bindings.js";
import type { ArgumentReference } from "../../documents/examples/chain.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import type { Setting } from "../../project/setting.js";
import { keyOf, needsMore, rangeOf } from "../../project/usage/arguments.js";
import { evaluate } from "../../project/usage/evaluate.js";
import { type Lack, lackOf, NO_NAME, weakest } from "../../project/usage/model.js";
import type { Root } from "../../project/usage/roots.js";
import { type Callee, calleesOf } from "../../project/usage/signatures.js";
import { outcomeOf, unfollowed } from "../usage/absence.js";
import { GUESSED_OWNER, type Missing, STOPS, type Usage } from "../usage/rules.js";
import { mayBeShown } from "../usage/shown-owner.js";
import { type Misfit, misfitOf, resultCountOf, wantedAt } from "./function-literal.js";
import { deprecatedOverload } from "./overloads.js";
import { namesakesOf } from "./restated-type.js";

/** A number of arguments that no signature takes. `limit` is the nearest that one does. */
export interface Miscount {
  count: number;
  limit: number;
  /** The parameters that are left without a value. */
  unfilled: string[];
  /** Whether it is the results that are counted, and not the arguments. */
  isOfResults?: true;
}

export type Detail = Missing | Miscount | Misfit;
export type Case = Usage<ArgumentReference, Detail>;

export const SKETCHED_CALL = rule({
  id: "sketched-call",
  principle: "asserted",
  reason:
    "it may be a sketch: it restates a signature in short, or its number of arguments is not known to have been right",
  example: "`open(path)`, written when `open` already needed a second argument",
});

function rootOf(setting: Setting, { callee, fields }: ArgumentReference): Root {
  return fields ? namesakesOf(setting.facts, callee.family, nameOf(callee)) : evaluate(setting, callee);
}

export function calleesAt(setting: Setting, reference: ArgumentReference): Callee[] {
  return rootOf(setting, reference).values.flatMap((value) => calleesOf(setting.facts, value));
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

export function calleesBefore({ reference, evidence, present }: Case): Callee[] {
  return evidence ? calleesAt({ ...present, facts: evidence.facts }, reference) : [];
}

/** The keys that were taken in this place while the reference held. */
export function keysBefore(each: Case): Lack | undefined {
  const { reference, evidence } = each;
  const keys = [...(reference.keys?.slice(0, -1) ?? []), NO_NAME];
  return lackOf(evidence && keyOf(evidence.facts, calleesBefore(each), { ...reference, keys }));
}

export function test(reference: ArgumentReference, setting: Setting): Outcome<Detail> {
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
