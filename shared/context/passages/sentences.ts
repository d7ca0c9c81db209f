import { indexAt, type TextBlock } from "../../documents/model.js";
import { withoutSpans } from "../../formats/markdown/inline.js";

/** Reads English sentences for what they deny. In the text that the patterns see, a code span is a run of `§`. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "gi");
const WENT =
  "(?:removed|renamed|replaced|dropped|deleted|moved|superseded|retired|merged into|folded into|discontinued)";

/** These speak of the whole sentence, and so of its subject too. */
const GONE = anyOf(
  String.raw`\b(?:was|were|been|got|is now|are now|will be|to be|being) (?:\w+ly |since |also |later )?${WENT}\b`,
  String.raw`§\W{0,3} (?:is|are) (?:gone|renamed|superseded|replaced by|not (?:a |an )?(?:valid|real|supported|available|exported|implemented))\b`,
  String.raw`\b${WENT} (?:in|since|as of) (?:v|version |\w+ v?)?\d|\b${WENT} in favou?r\b|\((?:removed|gone|deleted|legacy|old|planned|future|proposed|todo|tbd)\)`,
  String.raw`^\W*(?:removed|renamed)\b|^[^\w§]*(?:dropped|deleted|planned|todo|future|proposed|breaking(?: change)?)\b|\bwe (?:have )?${WENT}`,
  String.raw`\bno longer\b|\banymore\b|\bdeprecat(?:ed|ion)\b|\bobsolete\b|❌|🚫|⛔`,
  String.raw`\b(?:does|do|did)(?: not|n['’]t) (?:yet )?exist(?: yet| in|\W*$)|\bnever existed\b|§ used to (?:be|have|take|live|return|accept)\b`,
  String.raw`\b(?:in|with|on|for) (?:earlier|older|previous|prior|past|future|later) (?:versions?|releases?)\b|\b(?:prior to|before|until) (?:\w+ )?v?\d+\.[\dx]|\b(?:prior to|before) (?:v|version )\d`,
  String.raw`^[^\w§]*(?:previously|formerly|originally|historically|in the past)\b|\b(?:was|were) (?:previously|formerly|originally)\b|^In (?:\S+ )?v?\d+\.x,.{1,80}\b(?:was|were)\b`,
  String.raw`\bnot yet\b|\bcoming soon\b|\b(?:is|are) planned\b|\bwill be (?:added|introduced|implemented)\b|\bwe (?:plan|intend|hope) to\b|\bin a future\b|\bonce \S+(?: \S+)? (?:lands|ships|is merged)\b`,
  String.raw`\bhypothetical|\bfictional\b|\bmade-up\b|^[^\w§]*(?:suppose|imagine|say|let['’]s say|assume)\b|\bif (?:you (?:were|are) )?renaming\b`,
);

/** These deny what follows them, to the end of the clause. */
const DENIES = anyOf(
  String.raw`\b(?:instead of|rather than|in place of|formerly|previously|replaces|supersedes|successor (?:of|to)|(?:renamed|moved|migrat\w+|upgrading) from)\b`,
  String.raw`\b(?:old|older|former|legacy|removed|deleted|nonexistent|non-existent|wrong|incorrect|invalid|misspelled)\W{1,4}(?=§)|\(was:? `,
  String.raw`\b(?:do not|don['’]t|never|must not|should not|shouldn['’]t) (?:\w+ly )?(?:use|call|import|pass|add|create|write|run|reintroduce|invent)\b|\bavoid(?: using| calling)? (?=§)`,
  String.raw`\bthere(?: is| are|['’]s) no\b|\b(?:has|have) no (?=§)|\bno (?:such|\w+ like)\b|(?<!\b(?:if|when|where|with|and|or) )\bno (?=§)|(?:[,(—–-] ?|\b(?:but|and) )\**not\** (?=§)`,
);

/** These bring in the thing that is there today. */
const AFFIRMS = anyOf(
  String.raw`\b(?:renamed|moved|changed|migrate|switch)(?: it)? (?:to|as|into)\b|\b(?:replaced|superseded) (?:by|with)\b|\bin favou?r of\b|\b(?:merged|folded) into\b`,
  String.raw`\b(?:is|are) now (?:called |named )?(?=§)|(?:^\W*|[,:(—–-] ?|\b(?:please|should|so|now) )(?:use|prefer|see|call)\b|→|=>|->|✅`,
);

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?;](?:\*\*)?\s+/g;
const CLAUSE_END = /[)—]|[,:] (?!§|(?:and|or) §)| - /g;

/** From `start` on, until the next, the words are a claim or are not. */
interface Stretch {
  start: number;
  isDenied: boolean;
}

function proseOf({ text, spans }: TextBlock): string {
  return withoutSpans(text, spans, "§")
    .replace(/\]\([^()\s]*\)/g, (destination) => " ".repeat(destination.length))
    .replaceAll("\n", " ");
}

function stretchesOf(sentence: string, offset: number): Stretch[] {
  const isGone = sentence.search(GONE) !== -1;
  const turns = (pattern: RegExp, isDenied: boolean): Stretch[] =>
    Array.from(sentence.matchAll(pattern), (match) => ({ start: offset + match.index + match[0].length, isDenied }));
  const denials = turns(DENIES, true);
  const struck = [...sentence.matchAll(/~~[^~]+~~/g)].flatMap(({ 0: text, index }) => [
    { start: offset + index, isDenied: true },
    { start: offset + index + text.length, isDenied: isGone },
  ]);
  const first = { start: offset, isDenied: isGone };
  if (!isGone && denials.length === 0) return [first, ...struck];
  const ends = isGone ? [] : turns(CLAUSE_END, false);
  return [first, ...ends, ...turns(AFFIRMS, false), ...denials, ...struck].sort((a, b) => a.start - b.start);
}

/** Tells whether the words at an offset of a block are said to be gone, wrong, planned or not to be used. */
export function denialsIn(block: TextBlock): (offset: number) => boolean {
  const prose = proseOf(block);
  const starts = [0, ...Array.from(prose.matchAll(SENTENCE_END), (match) => match.index + match[0].length)];
  const sentences = starts.map((start, index) => prose.slice(start, starts[index + 1]));
  const stretches = sentences.flatMap((sentence, index) => stretchesOf(sentence, starts[index] ?? 0));
  // In "`a`: does this. Deprecated." the later sentence speaks of the name that opens the block.
  const subjectEnd = sentences.slice(1).some(retiresItsSubject) ? (/^[\W_]*?§+/.exec(prose)?.[0].length ?? 0) : 0;
  return (offset) =>
    offset < subjectEnd || stretches[indexAt(stretches, ({ start }) => start > offset)]?.isDenied === true;
}

function retiresItsSubject(sentence: string): boolean {
  return /^\W*(?:(?:this|it)(?: \w+)? (?:is|was|has been|will be) (?:now )?)?(?:deprecated|removed|renamed|no longer|not yet|obsolete)\b/i.test(
    sentence,
  );
}

/** Whether a block says of the thing that its row or section describes that it is gone. */
export function retiresItsTopic(block: TextBlock): boolean {
  return proseOf(block).split(SENTENCE_END).some(retiresItsSubject);
}

/** Whether a block's last sentence, which leads to a list or an example, says that what follows is not there today. */
export function deniesWhatFollows(block: TextBlock): boolean {
  if (!/:\W{0,3}$/.test(block.text.slice(-5))) return false;
  const sentence = proseOf(block).split(SENTENCE_END).at(-1) ?? "";
  if (
    /\b(?:instead of|rather than|avoid|do not|don['’]t|never)(?: (?:do|doing|write|writing|use|using|this|these|the following))*\W{1,4}$/i.test(
      sentence,
    )
  )
    return true;
  // A sentence about a named thing leads to the way to do without it.
  const isAboutWhatFollows = !sentence.includes("§") || /\b(?:following|these|below)\b/i.test(sentence);
  return (
    isAboutWhatFollows &&
    sentence.search(GONE) !== -1 &&
    sentence.search(AFFIRMS) === -1 &&
    !/\binstead\b/i.test(sentence)
  );
}
