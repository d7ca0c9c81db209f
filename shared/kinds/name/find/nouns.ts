import type { CodeSpan, TextBlock } from "../../../documents/model.js";
import { NEAR, sidesOf } from "../../../documents/span-sides.js";
import type { Noun } from "./model.js";

const NOUNS: [Noun, string][] = [
  [
    "option",
    "(?:keyword )?arg(?:ument)?|kwarg|param(?:eter)?|(?:config(?:uration)? )?(?:option|setting)|config(?:uration)? key",
  ],
  ["callable", "function|method|decorator|hook|macro|helper"],
  ["type", "class(?:es)?|interface|struct|trait|enum|exception|protocol"],
  ["member", "propert(?:y|ies)|attribute|field"],
];
const PATTERNS = NOUNS.map(([noun, words]) => ({
  noun,
  after: new RegExp(`^(?:(?:,|,? and|,? or) \`[^\`]+\`)* (?:${words})s?\\b`, "i"),
  before: new RegExp(`\\b(?:${words})s?:? $`, "i"),
  header: new RegExp(`^\\W*(?:${words})s?\\b`, "i"),
}));

/** Whether a heading, an item or a row is about a span, since it starts with it. */
export function isTopic(block: TextBlock, span: CodeSpan): boolean {
  if (block.role === "heading") return true;
  if (block.role === "paragraph" || (block.row?.index ?? 0) > 0) return false;
  return span.start < NEAR && !/\w/.test(block.text.slice(0, span.start));
}

/** What the sentence calls a span, or the table's header its column. */
export function nounOf(block: TextBlock, span: CodeSpan): Noun | undefined {
  const [before, after] = sidesOf(block, span);
  const header = isTopic(block, span) ? (block.row?.header[0] ?? block.headings.at(-1) ?? "") : "";
  const found =
    PATTERNS.find((each) => each.after.test(after)) ??
    PATTERNS.find((each) => each.before.test(before) || each.header.test(header));
  return found?.noun;
}
