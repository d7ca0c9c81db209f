import { rule } from "../context/rule.js";
import type { Reference } from "../documents/reference.js";
import type { Absent, Evidence, Present } from "../evidence/model.js";
import type { Absence, Breakage, Kind } from "./kind.js";

/** A kind whose exceptions have no names yet. */
export interface Judge<R extends Reference, Detail = unknown> extends Pick<Kind<R, Detail>, "test" | "load"> {
  conclude(
    reference: R,
    absent: Absent<Detail>,
    evidence: Evidence | undefined,
    present: Present,
  ): Breakage | undefined;
}

export function unnamed<R extends Reference, Detail>(judge: Judge<R, Detail>) {
  return {
    ...judge,
    cases: ({ reference, absent, evidence, present }: Absence<R, Detail>) =>
      [judge.conclude(reference, absent, evidence, present) ?? []].flat(),
    exceptions: [],
    describe: (breakage: Breakage) => breakage,
  };
}

export function unknown(reason: string) {
  return { state: "unknown", rule: { ...UNNAMED, reason } } as const;
}

const UNNAMED = rule({ id: "unnamed", principle: "ours", reason: "", example: "" });

export const HOLDS = { state: "holds", reason: "" } as const;
