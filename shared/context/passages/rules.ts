import { rule } from "../rule.js";

/** Why what stands in a passage is no claim about the project as it is today. Each is a rule's id. */

function excuse(id: string, reason: string, example: string): string {
  return rule({ id, principle: "asserted", reason, example }).id;
}

export const OTHER_TIME = excuse(
  "past-or-future",
  "its section is about the past or the future",
  'A name under the heading "Deprecated" or "Roadmap"',
);
export const LABELLED_OLD = excuse(
  "labelled-old",
  "a heading, a column, a tab or a comment marks it as the old or the wrong way",
  'An example under "Before:", or a line that ends in "// ❌"',
);
export const SAID_GONE = excuse("said-gone", "the text says that it is gone or outdated", "`fire()` was removed.");
export const SAID_PLANNED = excuse("said-planned", "the text says that it is yet to come", "`glaze()` is planned.");
export const DENIED = excuse(
  "advised-against",
  "the text names it as what not to use, or as what is not there",
  "Call `heat()` instead of `fire()`.",
);
export const HYPOTHESIS = excuse(
  "hypothetical",
  "the text only imagines it",
  "If we were to add batches, the call could be `fireAll()`.",
);
export const STYLE_EXAMPLE = excuse(
  "style-example",
  "it only shows how names are spelt",
  "Name files in kebab-case (`fire-kiln.ts`).",
);
export const UNLINKED = excuse(
  "unlinked-role",
  "its role turns the link off, which is how a page names what is not there",
  ":func:`!kiln.fire`",
);
export const COMPARED_PRODUCT = rule({
  id: "compared-product",
  principle: "ours",
  reason: "it is in the column of another product, with which the page compares this one",
  example: 'A name in the column "Oven option", on a page titled "Oven compatibility"',
}).id;
export const SAMPLE_OUTPUT = excuse("sample-output", "it is sample output", "The lines that follow `$ kiln status`");
export const SAMPLE_PAGE = excuse(
  "sample-page",
  "it is meant as part of a sample of Markdown, which a code block inside that sample closed early",
  "A link after the first code block of a `markdown` block whose own fence is no longer than the inner one",
);
export const REMOVED_LINE = excuse("removed-by-diff", "a diff removes its line", "- npm run fire\n+ npm run heat");
