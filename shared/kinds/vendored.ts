import { rule } from "../context/rule.js";
import type { Evidence } from "../evidence/model.js";
import { nameOf } from "../files/paths.js";
import { fact, type ProjectFacts } from "../project/facts.js";
import { isCode, isCopy } from "../project/roles.js";
import { listingFact } from "../structure/file-facts.js";
import { contentKey } from "../trees/tree.js";

export const MOVED_TO_VENDOR = rule({
  id: "moved-to-vendor",
  principle: "unsupplied",
  reason: "its code moved into a folder of copies, which still has it",
  example: "`fire_once`, after kiln/gas.py became kiln/vendor/gas.py",
});

const copiesIn = listingFact("copies", ({ paths }) => paths.filter((path) => isCopy(path) && isCode(path)));
const copies = fact(({ tree }) => copiesIn(tree));

/**
 * The copies that may have taken in what a file lost: those of the same name, and those that changed with the loss.
 * All of them would be too many to read, and would have a namesake for most names.
 */
export function copiesAfter(file: string, { facts: { tree }, factsAfter }: Evidence, now: ProjectFacts): string[] {
  const hasChanged = (path: string): boolean =>
    factsAfter.tree.has(path) && (!tree.has(path) || contentKey(tree, path) !== contentKey(factsAfter.tree, path));
  return copies(now).filter((path) => nameOf(path) === nameOf(file) || hasChanged(path));
}
