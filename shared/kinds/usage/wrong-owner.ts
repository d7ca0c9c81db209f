import { countWhere, groupBy, remember, uniqueBy } from "../../core/collections.js";
import type { Reference } from "../../documents/reference.js";
import type { Outcome, Present } from "../../evidence/model.js";
import type { JudgedDocument } from "../../project/setting.js";

const FEWEST_MISSING = 4;

/**
 * Makes the test of whether nearly all that a page asks of one owner is missing. No page is that wrong about names that
 * never held: its owner was misread, or gets its names in a way that cannot be seen.
 */
export function wrongOwnerTest<R extends Reference>(
  ownerOf: (reference: Reference) => string | undefined,
  test: (reference: R, present: Present) => Outcome,
): (reference: R, present: Present) => boolean {
  const byOwner = new WeakMap<JudgedDocument, Map<string | undefined, Reference[]>>();
  const answers = new WeakMap<Reference[], boolean>();
  return (reference, present) => {
    const { document } = present;
    const asked =
      remember(byOwner, document, () => groupBy(document.references, ownerOf)).get(ownerOf(reference)) ?? [];
    return remember(answers, asked, () => {
      const alike = asked.filter((each): each is R => each.form === reference.form);
      const states = uniqueBy(alike, ({ text }) => text).map((each) => test(each, present).state);
      const missing = countWhere(states, (state) => state === "absent");
      return missing >= FEWEST_MISSING && countWhere(states, (state) => state === "holds") * 5 <= missing;
    });
  };
}
