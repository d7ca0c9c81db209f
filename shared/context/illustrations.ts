import type { CodeSpan, Example, TextBlock } from "../documents/model.js";

const DOUBT =
  /\b(?:your|you'll|e\.g|for (?:example|instance)|such as|like|creat(?:e|es|ed|ing)|generat(?:es?|ed)|called|named|defaults?|if (?:a|an|the|there|you)|never|not|don't|no|avoid|instead of|upstream)\b|https?:\/\//i;
const DOUBT_AFTER = /\byour\b|\b(?:is|are|be|gets?) (?:created|generated|written)\b|\bif (?:it|one|present)\b/i;
const ILLUSTRATES = /\b(?:e\.g\.?|for (?:example|instance)|such as),? (?:`[^`]+`,? (?:and |or )?)*`?$/i;
const NEARBY = 160;

/** Whether its sentence suggests an illustration, something of the reader's, or something to avoid. */
export function isDoubtfulSpan({ text, row }: TextBlock, { start, end }: CodeSpan): boolean {
  if (/default|example/i.test(row?.header[row.index] ?? "")) return true;
  const before = text.slice(Math.max(0, start - NEARBY), start).split(/(?<!e\.g)[.!?]\s/);
  const after = text.slice(end, end + NEARBY).split(/[.!?]\s/);
  return DOUBT.test(before.at(-1) ?? "") || DOUBT_AFTER.test(after[0] ?? "");
}

/** Whether words such as "for example" bring it in. */
export function isIllustration({ text }: TextBlock, { start }: CodeSpan): boolean {
  return ILLUSTRATES.test(text.slice(Math.max(0, start - NEARBY), start));
}

export function hasDoubtfulLead({ lead }: Example): boolean {
  return DOUBT.test(lead?.text.slice(-NEARBY) ?? "");
}
