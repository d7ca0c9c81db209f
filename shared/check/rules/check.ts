import type { Context } from "../context/context.js";
import type { Draft } from "../context/draft.js";

export type Severity = "error" | "warning";

/** One kind of finding. `driftkit explain` and SARIF's rules come from `means` and `clear`. */
export interface Check<Code extends string> {
  code: Code;
  severity: Severity;
  means: string;
  clear: string;
  find(context: Context): Draft[];
}

export function check<const Code extends string>(definition: Check<Code>): Check<Code> {
  return definition;
}
