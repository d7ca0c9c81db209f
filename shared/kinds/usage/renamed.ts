import type { Reference } from "../../documents/reference.js";
import type { Evidence, Present } from "../../evidence/model.js";
import type { Value } from "../../project/usage/model.js";
import type { Breakage } from "../kind.js";
import { formerDeclarationsOf } from "../name/former.js";
import { successorOf } from "../name/successor.js";
import type { Missing } from "./rules.js";

/** The breakage of an import or a member, where the same code stands under a new name that its owner offers. `old` is what it named. */
export function renamedBreakage(
  { text, line, column }: Reference,
  { name, label, names }: Missing,
  old: Value | undefined,
  evidence: Evidence | undefined,
  { facts }: Present,
): Breakage | undefined {
  if (evidence === undefined || old?.kind !== "symbol" || text !== name) return undefined;
  const former = formerDeclarationsOf(evidence.facts, name, [old.place.file]).find(
    ({ sort, trail }) =>
      sort === "symbol" &&
      old.place.path.join() === [trail[0]?.owner ?? [], trail.map((each) => each.name)].flat().join(),
  );
  const successor = former && successorOf(name, former, evidence, facts);
  if (!successor?.isCertain || !names.includes(successor.name)) return undefined;
  return {
    message: `${label} no longer has \`${name}\` (renamed ${evidence.when}); use \`${successor.name}\``,
    suggestion: successor.name,
    replacement: { line, column, text, by: successor.name, isRename: true },
  };
}
