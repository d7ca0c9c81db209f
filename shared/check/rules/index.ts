import { REFERENCE_CODES } from "../../kinds/index.js";
import { BLOCK_CHECKS } from "./blocks.js";
import { check } from "./check.js";
import { CITATION_CHECKS } from "./citations.js";
import { CLAIM_CHECKS } from "./claims.js";
import { COPY_CHECKS } from "./copies.js";
import { ENVIRONMENT_CHECKS } from "./environment.js";
import { EXPORT_CHECKS } from "./exports.js";
import { MAP_CHECKS } from "./maps.js";
import { unverifiable } from "./unverifiable.js";

const REFERENCE_CHECKS = REFERENCE_CODES.map((reports) =>
  check({
    ...reports,
    find: ({ wrongLines }) => wrongLines.filter(({ code }) => code === reports.code).map(({ draft }) => draft),
  }),
);

export const RULES = [
  ...REFERENCE_CHECKS,
  ...EXPORT_CHECKS,
  ...CITATION_CHECKS,
  ...BLOCK_CHECKS,
  unverifiable,
  ...MAP_CHECKS,
  ...COPY_CHECKS,
  ...CLAIM_CHECKS,
  ...ENVIRONMENT_CHECKS,
];

export const ALL_CODES = RULES.map(({ code }) => code);
export type FindingCode = (typeof ALL_CODES)[number];

export function explain(code: FindingCode): Record<"code" | "severity" | "means" | "clear", string> {
  const { severity = "", means = "", clear = "" } = RULES.find((each) => each.code === code) ?? {};
  return { code, severity, means, clear };
}
