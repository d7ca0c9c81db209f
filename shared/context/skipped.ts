import type { Document } from "../documents/model.js";
import type { Resemblance } from "../documents/reference.js";
import { isDocument } from "../formats/index.js";
import type { SourceTree } from "../trees/tree.js";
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

const OPENING_LINES = 15;

/** What a document's content says of its sort, whatever its path is. */
export function resemblanceOf(document: Document): Resemblance {
  const { metadata, headings, blocks, examples, lines } = document;
  const heading = headings[0]?.level === 1 ? headings[0].text : "";
  const title = (metadata.get("title") ?? heading).slice(0, 400);
  const start = blocks[0]?.line ?? 1;
  const isProse = (line: number): boolean => !examples.some((each) => each.line <= line && line <= each.lastLine);
  const opening = lines
    .slice(start - 1, start + OPENING_LINES)
    .flatMap((text, index) => (isProse(start + index) ? text.slice(0, 400) : []));
  const fields = [...metadata].map(([key, value]) => `${key}: ${value.slice(0, 400)}`).join("\n");
  const page = { ...document, title, fields, opening: opening.join("\n") };
  const fitting = SORTS.filter(({ hint }) => hint?.fits(page));
  const certain = SORTS.filter(
    (sort) => sort.saysSo?.(page) || (fitting.includes(sort) && sort.hint?.word.test(plain(title))),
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
