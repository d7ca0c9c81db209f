import type { Document } from "../documents/model.js";
import type { Resemblance } from "../documents/reference.js";
import { isDocument } from "../formats/index.js";
import type { SourceTree } from "../trees/tree.js";
import { pageOf } from "./documents/page.js";
import { placeOf, plain } from "./documents/place.js";
import { SORTS } from "./documents/rules.js";
import { isInNavigation } from "./documents/site.js";
import { type Rule, rule } from "./rule.js";

/** Which documents are read without being named: those about this project, as it is today. */

export const UNSUPPORTED = rule({
  id: "unsupported-format",
  principle: "asserted",
  reason: "driftkit cannot read its format",
  example: "manual.adoc, or a notebook",
});

/** What a document's content says of its sort, whatever its path is. */
export function resemblanceOf(document: Document): Resemblance {
  const page = pageOf(document);
  const fitting = SORTS.filter(({ hint }) => hint?.fits(page));
  const certain = SORTS.filter(
    (sort) => sort.saysSo?.(page) || (fitting.includes(sort) && sort.hint?.word.test(plain(page.title))),
  );
  return { is: certain.map(({ id }) => id), fits: fitting.map(({ id }) => id) };
}

/** The rule by which a file is skipped where nobody asks for it. Without `content`, as far as its path can tell. */
export function skippedByDefault(tree: SourceTree, path: string, content?: Resemblance): Rule | undefined {
  if (!isDocument(path)) return UNSUPPORTED;
  const place = placeOf(tree, path);
  const { is = [], fits = [] } = place.isEntrance ? {} : { ...content };
  return SORTS.find(({ id, isNamed, hint, yieldsToNavigation }) => {
    const isHinted = fits.includes(id) && [place.name, ...place.folders].some((name) => hint?.word.test(name));
    return (isNamed(place) || is.includes(id) || isHinted) && !(yieldsToNavigation && isInNavigation(place));
  });
}
