import { HYPOTHESIS, LABELLED_OLD, OTHER_TIME } from "./rules.js";

/** Short texts that name what stands under them: headings, columns, tabs, and comments in examples. */

const OTHER_TIME_SECTION = new RegExp(
  [
    String.raw`\b(?:deprecat(?:ed|ions?)|obsolete|breaking changes?|roadmap|what['’]s (?:new|changed|next for)|coming soon|not (?:yet )?implemented|anti-?patterns?|non-goals|out of scope)\b`,
    String.raw`\b(?:migrat(?:e|ing|ion)|upgrad(?:e|ing)) (?:from|guide|notes|path|(?:to|(?:\w+ ){1,4}from) (?:v|versions? )?\d)|^(?:migration|migrating|upgrading)$`,
    String.raw`^(?:removed|renamed|planned|proposed|upcoming|rejected)\b|\((?:removed|legacy|old|planned|proposed|future)\b|^(?:todos?|change ?log|release notes|news|(?:latest|recent) (?:news|updates|releases)|updates\W+(?:news|releases)|history|backlog|legacy)$`,
    `^(?:future|possible|potential)(?:$| (?:work|plans?|ideas|enhancements?|improvements?|extensions?|features|directions?|considerations))`,
    String.raw`(?:^|\((?=v))(?:versions? )?(?:v?\d+\.[\d.x]+ (?:and|or) (?:lower|older|earlier|below)|(?:before|prior to|<=?|≤) ?v\d)`,
    // Spec Kit appends each feature's plan to "Active Technologies" and "Recent Changes".
    String.raw`^(?:(?:version|release) history|active technologies$|recent changes|changes (?:in|from|since)\b|alternatives considered)|^v?\d+\.\d+\.\d+\b`,
  ].join("|"),
  "i",
);

const COMPARISON =
  /^(?!(?:api|feature|version|option|flag|command|backwards?) )([\w.-]+) (?:compatibility|parity|comparison|equivalents)$|\b(?:vs\.?|versus|(?:compar\w+|compatibility|parity) (?:to|with)|(?:differences|coming) from) ([\w.-]+)$/;

const WRONG = /❌|🚫|⛔|👎|✗|✘|誤り|悪い例|错误(?:示例|写法|做法)|잘못된 (?:예|방법)|나쁜 예/u;
const RIGHT = /✅|👍|✓|✔/u;
const QUALIFIER = String.raw`(?: (?:way|api|code|style|syntax|usage|names?|version|approach|pattern|example|imports?|options?|config\w*|behaviou?r|paths?|commands?|flags?|this|do this|use|(?:the )?(?:refactor\w*|rewrite|change|fix)|v?\d[\w.]*))*\s*(?:$|[:(,!—–]|[.-](?: |$))`;
const OLD = new RegExp(
  String.raw`^(?:(?:before|old|legacy|previous(?:ly)?|former(?:ly)?|was|deprecated|removed|bad|wrong|incorrect|invalid|avoid|(?:we |you )?(?:(?:do|would|should|can)n?['’]t|(?:do|should) not|never)|not(?: like)? this|what not to do|instead of|v[01](?:\.[\dx]+)*)${QUALIFIER})|\((?:before|old|legacy|deprecated|removed|wrong|bad)\)`,
  "i",
);
const IMAGINED = /^(?:an? )?(?:hypothetical|imaginary|fictional|pseudo-?code)\b|\((?:hypothetical|pseudo-?code)\)/i;
const NEW = new RegExp(
  `^(?:after|new|now|current|good|right|correct|better|do|use|prefer(?:red)?|recommended|instead|v[2-9][.\\dx]*)${QUALIFIER}`,
  "i",
);

/** Without the marks around it. A label is short, so the rest of a long text is not read. */
function bare(label: string): string {
  return label
    .slice(0, 400)
    .replace(/`[^`]*`|§+/g, "code")
    .slice(0, 200)
    .replace(/[*_]/g, "")
    .replace(/^[^\p{L}\d]+/u, "")
    .trim();
}

/** The excuse that a label such as "Before", "Old API" or "❌ Wrong" gives to what stands under it. */
export function excuseOfLabel(label: string): string | undefined {
  if ((WRONG.test(label) && !RIGHT.test(label)) || OLD.test(bare(label))) return LABELLED_OLD;
  return IMAGINED.test(bare(label)) ? HYPOTHESIS : undefined;
}

/** The same for the title of a section or a container, which may also name another time. */
export function excuseOfTitle(title: string): string | undefined {
  if (OTHER_TIME_SECTION.test(bare(title).replace(/^\d+\. /, ""))) return OTHER_TIME;
  return title.startsWith("~~") ? LABELLED_OLD : excuseOfLabel(title);
}

/** The other product of a title such as "Oven compatibility" or "Kiln vs. Oven", in lower case. */
export function comparedIn(title: string): string[] {
  const [, before, after] = COMPARISON.exec(title.slice(0, 200).replace(/[`*]/g, "").toLowerCase()) ?? [];
  return [before ?? after ?? []].flat();
}

export function labelsNew(label: string): boolean {
  return RIGHT.test(label) || NEW.test(bare(label));
}
