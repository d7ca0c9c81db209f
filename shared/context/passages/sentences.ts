import { indexAt, type TextBlock } from "../../documents/model.js";
import { DENIED, HYPOTHESIS, SAID_GONE, SAID_PLANNED, STYLE_EXAMPLE } from "./rules.js";

/** Reads English sentences for what they deny. In the text that the patterns see, a code span is a run of `§`. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "gi");
const WENT =
  "(?:removed|renamed|replaced|dropped|deleted|moved|superseded|retired|merged into|folded into|(?<=§\\W{0,3} was )(?:extracted (?:to|into)|integrated into)|split into \\S+(?: \\S+){0,2} (?:files|modules|packages|crates)|discontinued|abandoned)";

/** These speak of their whole clause, and so of its subject too. */
const GONE = anyOf(
  String.raw`§\W{0,3} (?:is|are) now (?:called |named )?§`,
  String.raw`\b(?:was|were|been|got|is now|are now|will be|to be|being) (?:\w+ly |since |also |later )?${WENT}\b`,
  String.raw`§\W{0,3} (?:\w+ (?=(?:is|are) (?:gone|replaced by the §)))?(?:is|are|remains?) (?:\w+ly )?(?:gone|unimplemented|renamed|superseded|replaced by|not (?:a |an )?(?:valid|real|supported|available|exported|implemented))\b`,
  String.raw`\b${WENT} (?:in|since|as of) (?:v|version |\w+ v?)?\d|\b${WENT} in favou?r\b|§(?:, etc\.)?\W{0,3} (?:is|are) \**removed\W*$|\((?:removed|gone|deleted|legacy|old)\)|[(,] ?(?:now|since) (?:removed|gone|deleted)\)`,
  String.raw`^\W*(?:removed|renamed)\b|^[^\w§]*(?:dropped|deleted|breaking(?: change)?)\b|\bwe (?:have )?${WENT}`,
  String.raw`\b(?:can|should) (?:now |safely )?be (?:removed|deleted):|\bno longer\b|\banymore\b|\bdeprecat(?:ed|ion)\b|\bobsolete\b|❌|🚫|⛔`,
  String.raw`\b(?:does|do|did)(?: not|n['’]t) (?:yet )?exist(?: yet| in|\W*$)|\bnever existed\b|\d\.x had\b|§ used to (?:be|have|take|live|return|accept)\b`,
);
const OF_OLD_VERSIONS = String.raw`^[^\w§]*(?:(?:in|on|for) )?(?:v|versions? v?)\d[\d.x]* (?:and|or) (?:lower|older|earlier|below)\b`;
/** A label that opens a block covers all of it. */
const LABELLED_OLD_VERSIONS = anyOf(String.raw`${OF_OLD_VERSIONS}\**:`);
/** These put the rest of the sentence in the past too. */
const THEN = anyOf(
  String.raw`\bcopy of .{1,80} from (?:the )?(?:v|version )?\d+\.\d`,
  OF_OLD_VERSIONS,
  String.raw`(?:^[^\w§]*|\b(?:in|with|on|for) )(?:an? )?(?:earlier|older|previous|prior|past) (?:versions?|releases?|builds)\b|\b(?:prior to|before|until) (?:[\w.-]+ )?v?\d+\.[\dx]|\b(?:prior to|before) (?:v|version )\d`,
  String.raw`^[^\w§]*(?:previously|formerly|originally|historically|in the past)\b|\b(?:was|were) (?:previously|formerly|originally)\b|^In (?:\S+ )?v?\d+\.x,.{1,80}\b(?:was|were)\b`,
);
const PLANNED = anyOf(
  String.raw`\bnot yet\b|\bcoming soon\b|\b(?:is|are) planned\b|\bwill be (?:added|introduced|implemented|available (?:via|soon|in (?:v|version |the next )))\b|\bwe (?:plan|intend|hope) to\b|\bin a future\b|\bonce \S+(?: \S+)? (?:lands|ships|is merged)\b`,
  String.raw`\b(?:in|with|on|for) (?:future|later) (?:versions?|releases?)\b|\((?:planned|future|proposed|todo|tbd)\)|^[^\w§]*(?:planned|todo|future|proposed)\b`,
);
/** These speak of what is not the case. "Your file could look like this" offers real code, so "could" is not enough. */
const UNREAL = anyOf(
  String.raw`\bhypothetical|\b(?:fictional|fictitious|imaginary|made-up|pseudo-?code)\b|\bif (?:we|it|there|§+) (?:were|had|ever|added|existed|offered|supported)\b`,
  String.raw`\b(?:suppose|imagine|say|pretend)(?: that)? (?:we|there|\S+) (?:had|were|added|offered|supported|wanted to add)\b|\b(?:could|might|would) have (?:been|looked|written)\b`,
  String.raw`\b(?:we|one) (?:could|might) (?:\w+ )?(?:offer|introduce|expose|imagine)\b|\b(?:could|might|may) (?:one day|some ?day|eventually)\b|\b(?:proposed|imagined|ideal|future) (?:api|syntax|interface|version) (?:\w+ )?(?:could|might|would)\b`,
);
const SUPPOSED = anyOf(
  String.raw`^[^\w§]*(?:suppose|imagine|say|let['’]s say|assume)\b|\bif (?:you (?:were|are) )?renaming\b`,
  String.raw`\b(?:add|implement)(?:ing)? an? (?:new )?§+ (?:sub-?)?command\b`,
);

const NAMING_STYLE = anyOf(
  String.raw`(?:kebab|snake|camel|pascal)[-_ ]?case\W{0,3}(?: for \w+(?: \w+)?)? \((?:e\.g\.,? )?§`,
);

/** `lasts` is whether the words also cover the clauses after their own. */
const SAYINGS = [
  { pattern: THEN, excuse: SAID_GONE, lasts: true },
  { pattern: GONE, excuse: SAID_GONE, lasts: false },
  { pattern: PLANNED, excuse: SAID_PLANNED, lasts: true },
  { pattern: UNREAL, excuse: HYPOTHESIS, lasts: true },
  { pattern: SUPPOSED, excuse: HYPOTHESIS, lasts: true },
  { pattern: NAMING_STYLE, excuse: STYLE_EXAMPLE, lasts: false },
];

/** "If you don't call `x`" does not advise against it. */
const CONDITION = String.raw`\b(?:if|when) (?:[\w§-]+ ){1,3}`;
/** These deny what follows them, to the end of the clause. */
const DENIES = anyOf(
  String.raw`\b(?:instead of|rather than|in place of|formerly|previously|replaces|supersedes|(?:that|which|it|this) (?:replaced|superseded)(?! by| with)|successor (?:of|to)|(?:renamed|moved|migrat\w+|upgrading) from)\b`,
  String.raw`\b(?:old|older|former|legacy|removed|deleted|retired|defunct|nonexistent|non-existent|misspelled)(?:(?: [\w-]+){1,3},? (?:such as|like))?[ *_]{1,4}(?=§)|\(was:? `,
  String.raw`\b(?:change|rename|replace) (?=§+ (?:to|with) §)`,
  String.raw`\b(?:typos?|misspellings?|mistakes?),? (?:such as|like) (?=§)`,
  String.raw`(?<!${CONDITION})\b(?:do not|don['’]t|never|must not|should not|shouldn['’]t) (?:\w+ly )?(?:use|call|import|pass|add|create|write|run|reintroduce|invent)\b|\bavoid(?: using| calling)? (?=§)`,
  String.raw`\bthere(?: is| are|['’]s) no\b|\b(?:has|have) no (?=§)|(?<!${CONDITION})\bdo(?:es)?(?: not|n['’]t) (?:have|offer|provide|expose) an? (?:[\w-]+ )?(?=§)|\bno (?:such|\w+ like)\b|(?<!\b(?:if|when|where|with|and|or) )\bno (?=§)|(?:[,(—–-] ?|\b(?:but|and) )\**not\** (?=§)`,
);

/** These bring in the thing that is there today. */
const AFFIRMS = anyOf(
  String.raw`\b(?:renamed|moved|changed|migrate|switch)(?: it)? (?:to|as|into)\b|(?<=\b(?:change|rename|replace) §{1,80} )(?:to|with)\b|\b(?:replaced|superseded) (?:by|with)\b|\bin favou?r of\b|\b(?:merged|folded) into\b`,
  String.raw`\b(?:is|are) now (?:called |named )?(?=§)|(?:^\W*|[,:(—–-] ?|\b(?:please|should|so|now) )(?:use|prefer|see|call)\b|→|=>|->|✅`,
);

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?;](?:\*\*)?\s+/g;
const CLAUSE_END = /[)—]|[,:] (?!§|(?:and|or) §)| - /g;

/** Where a statement of its own begins. */
const STATEMENT_START =
  /(?<=, )(?:so|but|since|while|whereas|therefore) |(?<= )because |(?<=^(?:Since|Because|Now that) [^,]{1,200}, )/g;
/** A statement that has no subject of its own speaks of the one before. */
const REFERS_BACK =
  /\b(?:it|its|this|they|them|these|those|both|which)\b|^(?:\w+ )?(?:that|is|are|was|were|has|have|will|now|no|not|got|\w+ed)\b/i;
/** In "`a` frees what is no longer used", the words are not said of `a`. In "`a` is an option that is gone", they are. */
const SIDE_CLAUSE =
  /(?<!\b(?:is|are|was|were) (?:an?|the) [^.]{0,60}|§\W{0,3}) (?:that|what|when|whenever|if|unless) (?=[^§]*$)/;

/** From `start` on, until the next, the words have this excuse or none. */
interface Stretch {
  start: number;
  excuse: string | undefined;
}

function sayingIn(text: string) {
  return SAYINGS.find(({ pattern }) => text.search(pattern) !== -1);
}

/** What each statement of a sentence says of the names in it. */
function statementsOf(sentence: string): Stretch[] {
  if (sayingIn(sentence) === undefined) return [{ start: 0, excuse: undefined }];
  const starts = [0, ...Array.from(sentence.matchAll(STATEMENT_START), ({ index }) => index)];
  const stretches: Stretch[] = [];
  let lasting: string | undefined;
  for (const [index, start] of starts.entries()) {
    const text = sentence.slice(start, starts[index + 1]);
    const saying = sayingIn(text);
    if (saying?.lasts) lasting = saying.excuse;
    const excuse = saying?.excuse ?? lasting;
    const side = saying?.lasts === false ? text.slice(0, text.search(saying.pattern) + 1).slice(-400) : "";
    const sideAt = side.length < 400 ? side.search(SIDE_CLAUSE) : -1;
    const previous = stretches.at(-1);
    if (saying && previous && sideAt === -1 && REFERS_BACK.test(text)) previous.excuse ??= excuse;
    if (sideAt !== -1) stretches.push({ start, excuse: lasting });
    stretches.push({ start: start + Math.max(0, sideAt), excuse });
  }
  return stretches;
}

function stretchesOf(sentence: string): Stretch[] {
  const statements = statementsOf(sentence);
  const excuseAt = (at: number) => statements[indexAt(statements, ({ start }) => start > at)]?.excuse;
  const turns = (pattern: RegExp, excuse: (at: number) => string | undefined): Stretch[] =>
    Array.from(sentence.matchAll(pattern), ({ 0: text, index }) => ({
      start: index + text.length,
      excuse: excuse(index + text.length),
    }));
  const denials = turns(DENIES, (at) => excuseAt(at) ?? DENIED);
  const struck = [...sentence.matchAll(/~~[^~]+~~/g)].flatMap(({ 0: text, index }) => [
    { start: index, excuse: SAID_GONE },
    { start: index + text.length, excuse: excuseAt(index) },
  ]);
  if (denials.length === 0 && !statements.some(({ excuse }) => excuse)) return [...statements, ...struck];
  const ends = turns(CLAUSE_END, excuseAt).filter(({ excuse }) => excuse === undefined);
  return [...statements, ...ends, ...turns(AFFIRMS, () => undefined), ...denials, ...struck].sort(
    (a, b) => a.start - b.start,
  );
}

/** Gives the rule by which the words at an offset of a block are gone, wrong, planned or imagined, if they are. */
export function excusesInSentences({ prose, spans }: TextBlock): (offset: number) => string | undefined {
  if (prose.search(LABELLED_OLD_VERSIONS) !== -1) return () => SAID_GONE;
  const starts = [0, ...Array.from(prose.matchAll(SENTENCE_END), (match) => match.index + match[0].length)];
  const sentences = starts.map((start, index) => prose.slice(start, starts[index + 1]));
  const stretches = sentences.flatMap((sentence, index) =>
    stretchesOf(sentence).map(({ start, excuse }) => ({ start: start + (starts[index] ?? 0), excuse })),
  );
  // In "`a`: does this. Deprecated." the later sentence speaks of the name that opens the block.
  const subjectEnd = sentences.slice(1).some(retiresItsSubject) ? (/^[\W_]*?§+/.exec(prose)?.[0].length ?? 0) : 0;
  const excuseAt = (offset: number): string | undefined =>
    offset < subjectEnd ? SAID_GONE : stretches[indexAt(stretches, ({ start }) => start > offset)]?.excuse;
  // What one statement calls gone is still so where the sentence names it again.
  const keyAt = (offset: number): string =>
    `${indexAt(starts, (start) => start > offset)} ${spans[indexAt(spans, ({ start }) => start > offset)]?.text}`;
  const gone = new Set(spans.flatMap(({ start }) => (excuseAt(start) === SAID_GONE ? keyAt(start) : [])));
  return (offset) => excuseAt(offset) ?? (prose[offset] === "§" && gone.has(keyAt(offset)) ? SAID_GONE : undefined);
}

function retiresItsSubject(sentence: string): boolean {
  return /^(?:\{%[^%]*%\}|<\w[^<>]*>)?\W*(?:(?:note|warning)\W+)?(?:(?:(?:this|it)(?: \w+)? (?:is|was|got|has been|will be)|these(?: \w+)? (?:are|were|have been)) (?:now )?)?(?:deprecated|removed|abandoned|renamed|no longer|not yet|obsolete)\b/i.test(
    sentence,
  );
}

/** A note such as "(> 3.5) && (< 3.7)", which is all that its block says. */
const LAST_VERSION = /^[^a-z]{0,40}\(<=? ?v?\d[\d.]*\)[^a-z]{0,40}$/i;

/** Whether a block says of the thing that its row or section describes that it is gone. */
export function retiresItsTopic(block: TextBlock): boolean {
  return block.prose.split(SENTENCE_END).some(retiresItsSubject) || LAST_VERSION.test(block.prose);
}

/** The excuse that a block's last sentence gives to the list or the example that it leads to. */
export function excuseOfWhatFollows({ prose }: TextBlock): string | undefined {
  const sentence = prose.split(SENTENCE_END).at(-1) ?? "";
  if (sentence.search(UNREAL) !== -1) return HYPOTHESIS;
  if (!/:\W{0,3}$/.test(prose.slice(-5))) return undefined;
  if (
    /\b(?:instead of|rather than|avoid|do not|don['’]t|never)(?: (?:do|doing|write|writing|use|using|this|these|the following))*\W{1,4}$/i.test(
      sentence,
    )
  )
    return DENIED;
  // A sentence about a named thing leads to the way to do without it.
  const isAboutWhatFollows = !sentence.includes("§") || /\b(?:following|these|below)\b/i.test(sentence);
  const leadsToNew = sentence.search(AFFIRMS) !== -1 || /\binstead\b/i.test(sentence);
  return isAboutWhatFollows && !leadsToNew ? statementsOf(sentence).at(-1)?.excuse : undefined;
}
