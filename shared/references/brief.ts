import { remember } from "../core/collections.js";
import { wordsIn } from "../core/spelling.js";
import { STOPS } from "../kinds/usage/rules.js";
import type { Ruling, Verdict } from "./verdicts.js";

/** Nearly all verdicts lead to no finding, and `check` only counts those. A repeated run then need not load their references. */

/** How many references hold and how many are unknown, of those that name a symbol by the same words. */
export type Tally = [holds: number, unknown: number, ...words: string[]];

const SYMBOL_KINDS = new Set(["name", "import", "argument"]);

/** Whether an installed package may know better. */
export function isOpenToPackages(ruling: Ruling): boolean {
  return ruling.verdict === "unknown" && (ruling.rule === STOPS.foreign.id || ruling.rule === STOPS.unbound.id);
}

export function mayLeadToFinding(ruling: Ruling): boolean {
  if (ruling.verdict === "holds") return ruling.warning !== undefined;
  return ruling.verdict === "broken" || ruling.unread !== undefined || isOpenToPackages(ruling);
}

/** A broken reference was checked too, so it counts among those that hold. */
export function talliesOf(verdicts: readonly Verdict[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const each of verdicts) {
    const { kind, text } = each.reference;
    const { path = [] } = (each.verdict === "holds" ? each.symbol : each.absent?.owner) ?? {};
    const isSymbol = SYMBOL_KINDS.has(kind);
    const start = (): Tally => (isSymbol ? [0, 0, ...new Set([...path, ...wordsIn(text)])] : [0, 0]);
    remember(tallies, isSymbol ? `${path} ${text}` : "", start)[each.verdict === "unknown" ? 1 : 0] += 1;
  }
  return [...tallies.values()];
}
