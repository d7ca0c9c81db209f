import { isDistinctive } from "../../markdown/common-words.js";

export const CATEGORIES = [
  "NEW_EXPORT",
  "MODIFIED_EXPORT",
  "DELETED_EXPORT",
  "STRUCTURAL_FIX",
  "metadata update",
] as const;
/** `unmapped` is an export that the skill documents and its map lacks. */
type Verdict = (typeof CATEGORIES)[number] | "unmapped";

/** What a report says of one gap. */
export interface GapText {
  title: string;
  severity: string | null;
  category: string;
  issue: string;
  remediation: string;
}

const SUBJECT =
  "(?:(?:re-)?exports?|types?|interfaces?|functions?|class(?:es)?|methods?|const(?:ant)?s?|variables?|enums?|structs?|traits?|macros?|hooks?|components?|decorators?|modules?|symbols?|apis?)";
const DOCS = "(?:docs?|documentation)";
/** Up to two words, none of which makes something else the missing thing, as in "missing example for the export". */
const FEW_WORDS = "(?:(?!(?:examples?|metadata|stats|from|in|for|of|on|return|param\\w*)\\b)[\\w/-]+\\s+){0,2}";
const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`);

const UNDOCUMENTED = anyOf(
  `(?:missing|undocumented)\\s+${FEW_WORDS}${SUBJECT}(?!\\s+(?:examples?|count|stats|annotations?))`,
  `${SUBJECT}\\s+(?:\\w+\\s+){0,3}(?:undocumented|not\\s+documented|missing(?!\\s+(?:\\w+\\s+){0,2}(?:examples?|metadata|param\\w*)))`,
);
/** As `UNDOCUMENTED`, for a gap that names its symbol and so need not say what kind of thing that is. */
const NAME_UNDOCUMENTED = anyOf(
  `(?:missing|no|lacks?|without)\\s+${FEW_WORDS}${DOCS}(?!\\s+examples?)`,
  `${DOCS}\\s+(?:\\w+\\s+){0,2}(?:missing|absent)`,
  "undocumented|(?:not|never)\\s+(?:documented|described|covered)",
  "(?:missing|absent|not\\s+found)\\s+(?:from|in)\\s+(?:the\\s+)?(?:skill|references?)",
);
const MISDOCUMENTED = anyOf(
  "(?:signature|param\\w*|arguments?|return(?:\\s+type)?|type|default(?:\\s+value)?)\\s+(?:is\\s+)?(?:mismatch\\w*|drift|differs|wrong|incorrect|outdated|does\\s+not\\s+match)",
  `(?:mismatched|wrong|incorrect|inaccurate|outdated|stale|partial|incomplete)\\s+${FEW_WORDS}(?:signatures?|param\\w*|return\\s+type|${DOCS})`,
  "(?:missing|undocumented)\\s+(?:\\w+\\s+)?(?:param\\w*|arguments?|return\\s+type)",
  "partially\\s+documented|no\\s+longer\\s+(?:exported|exists)|stale\\s+export",
);
const STRUCTURAL = anyOf(
  "table[ _-]drift|(?:unbalanced|unclosed)[ _-](?:code\\s+)?fences?|split[ _-]body",
  "broken\\s+(?:[\\w-]+\\s+)?(?:anchor|link|reference)s?",
);
const METADATA = anyOf("metadata|stats|missing\\s+(?:\\w+\\s+)?examples?");
/** What no edit of a skill's body mends: its description, its map and its brief. */
const BESIDE_BODY = anyOf("description|discovery|provenance|denominator");
const NOT_IN_MAP = /\b(?:missing|absent|not(?:\s+found|\s+listed)?)\s+(?:from|in)\s+(?:the\s+)?provenance[ -]map/;
const RESCOPE = /\bre-?scop|\bremov\w*\s+(?:\w+\s+){0,2}from\s+(?:\w+\s+){0,3}surface|\bout[ -]of[ -]scope/;
const HEDGE =
  /\b(?:if|unless|either|otherwise|alternatively)\b|\b(?:or|not|never|don't|than)\s+(?:\w+\s+)?(?:re-?scop|remov|mark|out\b)/;

/** A name in a code span is no part of the sentence, unless it is a file of the skill or a checker's finding. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/`(provenance[ -]map|skill\.md|metadata\.json|stats\.|table_drift|unbalanced_fence)[^`]*`/g, "$1")
    .replace(/`[^`]*`|\*/g, " ");
}

const NAME = /^[@<]?([\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*)!?(?:[(<].*| ?\/?>)?$/u;
const FILE = /\.(?:mdx?|json|ya?ml|toml|[cm]?[jt]sx?|py|rs|go)$/;

function namesInCode(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].flatMap(([, code = ""]) =>
    FILE.test(code) || STRUCTURAL.test(code) ? [] : (NAME.exec(code)?.[1] ?? []),
  );
}

/** The symbol that a gap is about: the title's code, or its word that is written as a name, or what the issue starts with. */
export function subjectOf({ title, issue }: Pick<GapText, "title" | "issue">): string | null {
  const inIssue = namesInCode(issue);
  const words = title
    .replace(/`[^`]*`/g, " ")
    .split(/[\s,;]+/)
    .map((word) => word.replace(/^[*"'(]+|(?:\(\))?[*"'):.]{0,3}$/g, ""))
    .filter((word) => NAME.test(word) && !FILE.test(word));
  return (
    namesInCode(title)[0] ??
    words.find((word) => inIssue.includes(word)) ??
    words.find((word) => isDistinctive(word) && /[a-z][A-Z]|_/.test(word) && !STRUCTURAL.test(word)) ??
    namesInCode(/^`[^`]+`/.exec(issue)?.[0] ?? "")[0] ??
    null
  );
}

function byWords(words: string, hasName: boolean): Verdict | undefined {
  if (STRUCTURAL.test(words)) return "STRUCTURAL_FIX";
  if (MISDOCUMENTED.test(words)) return "MODIFIED_EXPORT";
  return UNDOCUMENTED.test(words) || (hasName && NAME_UNDOCUMENTED.test(words)) ? "NEW_EXPORT" : undefined;
}

/** Where no wording decides, the report's own category does. An `Info` is advice, and asks for no change. */
function byCategory({ title, issue, severity, category }: GapText, hasName: boolean): Verdict | undefined {
  if (!["Critical", "High", "Medium", "Low"].includes(severity ?? "")) return undefined;
  if (severity === "Critical" && hasName && /coverage/i.test(category)) return "NEW_EXPORT";
  if (METADATA.test(title.toLowerCase())) return "metadata update";
  if (BESIDE_BODY.test(title.toLowerCase())) return undefined;
  if (/structur|coherence/i.test(category)) return "STRUCTURAL_FIX";
  return METADATA.test(`${category} ${issue}`.toLowerCase()) ? "metadata update" : undefined;
}

/** The title outweighs the issue, which also tells of causes and of other gaps. */
export function classify(gap: GapText): Verdict | undefined {
  const hasName = subjectOf(gap) !== null;
  const [title, issue] = [plain(gap.title), plain(gap.issue)];
  if (NOT_IN_MAP.test(title)) return "unmapped";
  const byTitle = byWords(title, hasName) ?? (METADATA.test(title) ? byCategory(gap, hasName) : undefined);
  const isUnmapped = NOT_IN_MAP.test(issue) && !NAME_UNDOCUMENTED.test(`${title}. ${issue}`);
  if (isUnmapped && (byTitle ?? "NEW_EXPORT") === "NEW_EXPORT") return "unmapped";
  const verdict = byTitle ?? byWords(issue, hasName) ?? byCategory(gap, hasName);
  // A removal that is only one of the choices is no decision, and the default is to document.
  const isRescope = plain(gap.remediation)
    .split(/\.\s/)
    .some((sentence) => RESCOPE.test(sentence) && !HEDGE.test(sentence));
  return verdict === "NEW_EXPORT" && isRescope ? "DELETED_EXPORT" : verdict;
}
