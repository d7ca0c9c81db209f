import { partsOf } from "../core/spelling.js";
import type { CodeSpan, Example, TextBlock } from "../documents/model.js";

const DOUBT =
  /\b(?:your|you'll|e\.g|for (?:example|instance)|such as|like|creat(?:e|es|ed|ing)|generat(?:es?|ed)|called|named|naming|defaults?|if (?:a|an|the|there|you)|never|not|don't|no|avoid|instead of|upstream)\b|https?:\/\//i;
const DOUBT_AFTER =
  /\byour\b|\b(?:is|are|be|gets?|you(?:\W\w+)?) (?:created|generated|written|wrote|made)\b|\bif (?:it|one|present)\b/i;
const ILLUSTRATES =
  /(?:\b(?:e\.g\.?|for (?:example|instance)|such as),?(?: an?)?|(?:^\W*|\ban? )(?:example|sample)) (?:`[^`]+`,? (?:and |or )?)*`?$/i;
/** "Create a file called", "add a new", "it creates", "check whether", "save it as" and "copy `x` to", but not "create it in" or "add it to". */
const MAKES = [
  /\b(?:create|touch|(?:add|make|write) (?:an?|your own))(?: (?:an?|the|your|own|new|empty|local))*:? `*$/i,
  /\b(?:create|add|make|write) an? (?:[\w-]+ ){0,3}(?:file|folder|directory|script|module),? (?:called|named|at):? `*$/i,
  /\bcreate (?:an?|the) (?:[\w-]+ ){0,2}(?:file|folder|directory):? `*$/i,
  /\b(?:creates|generates|writes) an? (?:[\w-]+ ){1,3}(?:at|in|to):? `*$/i,
  /\b(?:creates|(?:check|see) (?:if|whether)):? `*$/i,
  /\b(?:save (?:(?:[\w-]+|`[^`]+`) ){0,4}as|(?:copy|rename) (?:it|`[^`]+`) (?:to|as)):? `*$/i,
];
const NEARBY = 160;

/** Whether its sentence suggests an illustration or a quotation, something of the reader's, or something to avoid. */
export function isDoubtfulSpan({ text, row }: TextBlock, { start, end }: CodeSpan): boolean {
  if (/default|example/i.test(row?.header[row.index] ?? "")) return true;
  const before = text.slice(Math.max(0, start - NEARBY), start).split(/(?<!e\.g)[.!?]\s/);
  const after = text.slice(end, end + NEARBY).split(/[.!?]\s/);
  const isQuoted = /(?:^|\s)["“]\w[^"“”]*$/.test(before.at(-1) ?? "");
  return isQuoted || DOUBT.test(before.at(-1) ?? "") || DOUBT_AFTER.test(after[0] ?? "");
}

/** Whether words such as "for example" bring it in. */
export function isIllustration({ text }: Pick<TextBlock, "text">, { start }: Pick<CodeSpan, "start">): boolean {
  return ILLUSTRATES.test(text.slice(Math.max(0, start - NEARBY), start).replace(/\s+/g, " "));
}

/** Whether the file that it names is yet to be made, or may be. */
export function isToBeMade({ text }: TextBlock, { start }: CodeSpan): boolean {
  const before = text.slice(Math.max(0, start - NEARBY), start).replace(/\s+/g, " ");
  return MAKES.some((pattern) => pattern.test(before));
}

export function hasDoubtfulLead({ lead }: Example): boolean {
  return DOUBT.test(lead?.text.slice(-NEARBY) ?? "");
}

/** Whether the name of a command, flag or task stands for any other, or for none, as `my-task` and `unstable-foobar` do. */
export function isStandIn(name: string): boolean {
  if (/^-*(?:bar|something|(?:my|your|some)[-_:A-Z].*|(?:unknown|invalid)-(?:command|cmd|flag|option))$/.test(name))
    return true;
  return partsOf(name).some((part) => /^(?:foo(?:bar)?|baz|qux|xxx+|bogus|nonexistent)$/.test(part));
}
