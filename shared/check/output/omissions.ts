import { countWhere, sortBy } from "../../core/collections.js";
import { plural } from "../../core/quoting.js";
import type { CheckResult, Finding } from "../findings.js";

/** What a format with a limit has room for. */
export type Shown = Pick<CheckResult, "findings" | "notes">;

export function errorsFirst(findings: readonly Finding[]): Finding[] {
  return sortBy(findings, ({ severity }) => Number(severity !== "error"));
}

/** Counts the rest, as in "2 errors, 1 note". Empty where all is shown. */
export function omissions({ summary, notes }: CheckResult, shown: Shown): string {
  const errors = countWhere(shown.findings, ({ severity }) => severity === "error");
  const counts: [number, string][] = [
    [summary.errors - errors, "error"],
    [summary.warnings - (shown.findings.length - errors), "warning"],
    [notes.length - shown.notes.length, "note"],
  ];
  return counts.flatMap(([total, noun]) => (total > 0 ? plural(total, noun) : [])).join(", ");
}
