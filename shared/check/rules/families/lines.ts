import type { ReferenceCode } from "../../../kinds/index.js";
import type { ExportCode } from "../../context/wrong-lines.js";
import type { Check } from "../check.js";

type Explained<Code extends string> = Pick<Check<Code>, "code" | "means" | "clear">;

/** The rule for the wrong lines of one code. */
export function lineRule<const Code extends ReferenceCode | ExportCode>(explained: Explained<Code>): Check<Code> {
  return {
    ...explained,
    severity: "error",
    find: ({ wrongLines }) => wrongLines.filter(({ code }) => code === explained.code).map(({ draft }) => draft),
  };
}

/** A project that was set up with version 1 does not begin to fail for a kind of reference. */
export function referenceRule<const Code extends ReferenceCode>(explained: Explained<Code>): Check<Code> {
  return { ...lineRule(explained), severityInVersion1: "warning" };
}
