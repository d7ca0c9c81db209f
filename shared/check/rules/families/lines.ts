import type { REFERENCE_CODES, ReferenceCode } from "../../../kinds/index.js";
import type { Check } from "../check.js";

/** The check for the broken references of one code. */
export function referenceRule(reports: (typeof REFERENCE_CODES)[number]): Check<ReferenceCode> {
  return {
    ...reports,
    find: ({ wrongLines }) => wrongLines.filter(({ code }) => code === reports.code).map(({ draft }) => draft),
  };
}
