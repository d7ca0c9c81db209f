import { nameAt } from "../../api/model.js";
import type { ArgumentReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import type { Absent, Evidence, Outcome, Present } from "../../evidence/model.js";
import type { Setting } from "../../project/setting.js";
import { isTakenByOverride, keyOf, rangeOf } from "../../project/usage/arguments.js";
import { evaluate } from "../../project/usage/evaluate.js";
import { weakest } from "../../project/usage/model.js";
import { type Callee, calleesOf } from "../../project/usage/signatures.js";
import { DEFAULT } from "../../structure/model.js";
import { type Judge, unknown, unnamed } from "../unnamed.js";
import { ending, isProven, type Missing, outcomeOf } from "../usage/absence.js";
import { lackOf, NO_NAME, suggestionFor } from "../usage/successor.js";

/** A number of arguments that no signature takes. `limit` is the nearest that one does. */
interface Miscount {
  count: number;
  limit: number;
  /** The parameters that are left without a value. */
  unfilled: string[];
}

function calleesAt(setting: Setting, { callee }: ArgumentReference): Callee[] {
  return evaluate(setting, callee).values.flatMap((value) => calleesOf(setting.facts, value));
}

function labelOf([callee]: readonly Callee[], { callee: { root } }: ArgumentReference): string {
  const declared = callee ? nameAt(callee.value.place) : DEFAULT;
  return declared !== DEFAULT ? declared : "name" in root ? root.name : root.module;
}

function signatureOf([callee]: readonly Callee[]): string | undefined {
  return callee?.signature?.shape.written?.signature;
}

function testCount(reference: ArgumentReference, callees: readonly Callee[], isGuess: boolean): Outcome<Miscount> {
  const { count, keywords = [], isSignature, callee: chain } = reference;
  const signatures = callees.flatMap(({ signature }) => signature ?? []);
  const owner = callees[0]?.value.place;
  if (count === undefined || owner === undefined || signatures.length < callees.length)
    return unknown("the callee's parameters, or the number of arguments, are not known");
  const ranges = signatures.map((signature) => rangeOf(signature, keywords));
  if (ranges.some(({ least, most }) => least <= count && count <= most))
    return { state: "holds", reason: "", symbol: owner };
  const certainty = weakest(signatures.map((each) => each.certainty));
  if (certainty === "open") return unknown("the callee is wrapped, and may take other arguments");
  const most = Math.max(...ranges.map((each) => each.most));
  const isBare = count === 0 && keywords.length === 0 && chain.family === "";
  if (count <= most && (isBare || isSignature)) return unknown("prose leaves arguments out");
  const limit = count > most ? most : Math.min(...ranges.flatMap(({ least }) => (least > count ? least : [])));
  return {
    state: "absent",
    isClosed: count > most && certainty === "sealed" && !isGuess && !isSignature && chain.family !== "",
    trace: { words: "name" in chain.root ? [chain.root.name] : [], within: () => false, atWriting: true },
    owner,
    detail: { count, limit, unfilled: signatures.length > 1 ? [] : (ranges[0]?.required.slice(count) ?? []) },
  };
}

function countMessage(label: string, { count, limit, unfilled }: Miscount, evidence: Evidence | undefined): string {
  const when = evidence ? ` (changed ${evidence.when})` : "";
  const most = limit === 0 ? "takes no" : `takes at most ${limit}`;
  const takes = `${count > limit ? most : `needs ${limit}`} argument${limit === 1 ? "" : "s"}`;
  const lacking = unfilled.length > 0 ? `: add ${unfilled.map((name) => `\`${name}\``).join(" and ")}` : "";
  return `${label}() ${takes}, and is given ${count}${lacking}${when}`;
}

function keyBreakage(
  reference: ArgumentReference,
  absent: Absent<Missing>,
  evidence: Evidence | undefined,
  present: Present,
) {
  const { name, names } = absent.detail;
  const callees = calleesAt(present, reference);
  if (!isProven(absent, evidence, present)) return undefined;
  if (!evidence && callees.some((callee) => isTakenByOverride(present.facts, callee, name))) return undefined;
  const outer = reference.keys?.slice(0, -1) ?? [];
  const earlier = evidence ? calleesAt({ ...present, facts: evidence.facts }, reference) : [];
  const listed = evidence && keyOf(evidence.facts, earlier, { ...reference, keys: [...outer, NO_NAME] });
  const suggestion = suggestionFor(name, names, lackOf(listed));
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

const argumentJudge: Judge<ArgumentReference, Missing | Miscount> = {
  test(reference, setting) {
    const { callee: chain, keys } = reference;
    const [{ isGuess }, callees] = [evaluate(setting, chain), calleesAt(setting, reference)];
    const name = keys?.at(-1);
    if (name === undefined) return testCount(reference, callees, isGuess);
    const outcome = outcomeOf(setting.facts, keyOf(setting.facts, callees, reference), { name, isGuess, chain });
    const owner = callees[0]?.value.place;
    if (outcome.state === "unknown") return outcome;
    return outcome.state === "holds" ? { state: "holds", reason: "", symbol: owner } : { ...outcome, owner };
  },

  conclude(reference, absent, evidence, present) {
    const { detail } = absent;
    const callees = calleesAt(present, reference);
    const signatures = {
      before: evidence && signatureOf(calleesAt({ ...present, facts: evidence.facts }, reference)),
      after: signatureOf(callees),
    };
    if ("name" in detail) {
      const breakage = keyBreakage(reference, { ...absent, detail }, evidence, present);
      return breakage && { ...breakage, ...signatures };
    }
    if (!absent.isClosed && !evidence?.wasDocumented) return undefined;
    const isTooMany = detail.count > detail.limit;
    if (isTooMany && callees.some((callee) => isTakenByOverride(present.facts, callee, detail.count))) return undefined;
    const subject = labelOf(callees, reference);
    return { message: countMessage(subject, detail, evidence), subject, ...signatures };
  },
};

export const ARGUMENT_WRONG = {
  code: "argument-wrong",
  kind: "argument",
  severity: "error",
  means: "A call or a restated signature has arguments that the callee does not take.",
  clear: "Write the arguments that it takes.",
} as const;

export const argumentKind = {
  form: "argument" as const,
  reports: ARGUMENT_WRONG,
  find: (document: Document) => findChains(document).filter((each) => each.form === "argument"),
  ...unnamed(argumentJudge),
};
