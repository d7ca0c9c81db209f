import { nameAt } from "../../api/model.js";
import { plural } from "../../core/quoting.js";
import type { ArgumentReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import { restatedParameters } from "../../documents/signatures.js";
import type { Evidence } from "../../evidence/model.js";
import type { Callee } from "../../project/usage/signatures.js";
import { DEFAULT } from "../../structure/model.js";
import type { Breakage, Kind } from "../kind.js";
import { ending } from "../usage/absence.js";
import type { Missing } from "../usage/rules.js";
import { suggestionFor } from "../usage/successor.js";
import { isRestatement } from "./restated-type.js";
import { EXCEPTIONS } from "./rules.js";
import { type Case, calleesAt, calleesBefore, type Detail, keysBefore, type Miscount, test } from "./test.js";

function labelOf([callee]: readonly Callee[], { callee: { root } }: ArgumentReference): string {
  const declared = callee ? nameAt(callee.value.place) : DEFAULT;
  return declared !== DEFAULT ? declared : "name" in root ? root.name : root.module;
}

function signatureOf([callee]: readonly Callee[]): string | undefined {
  return callee?.signature?.shape.written?.signature;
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
