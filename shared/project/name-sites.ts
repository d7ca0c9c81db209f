import { remember } from "../core/collections.js";
import type { CodeText } from "../structure/lex-code.js";
import { codeOf } from "./code-text.js";
import { fact, factOfFile, type ProjectFacts } from "./facts.js";
import { roleOf } from "./roles.js";

/**
 * What a file does with a name, strongest first. It is told from the marks around the name, so `declared` may be
 * generous. The parser cannot stand in: it takes about four times as long, and lists no key of a nested object, no option
 * that is only read, and no use. It confirms what a lost name was, in the few files that had it.
 * - `declared`: a symbol, member, parameter or key.
 * - `string`: a whole string, or the name in a struct's tag.
 * - `used`: imported, called or read, which may be from a dependency. Or part of a dotted key in a string.
 * - `local`: a variable in a function.
 * - `quoted`: a word in a longer string, such as a message.
 */
const OCCURRENCES = ["declared", "string", "used", "local", "quoted"] as const;
export type Occurrence = (typeof OCCURRENCES)[number];

/** How much of a line is read on each side of a name, and how many lines above it for its block's header. */
const NEAR = 200;
const HEADER_LINES = 300;

const IMPORT = /^\s*(?:import\b|from \S+ import\b|(?:pub(?:\(\w+\))? )?use |using |export (?:type )?\{)/;
const KEYWORD =
  /\b(?:def|class|function\*?|fn|fun|func(?: \([^)]*\))?|interface|type|enum|struct|trait|union|record|object|protocol|typealias|namespace|module|mod|define|macro_rules!|attr_\w+ :?|def self\.) *$/;
const VARIABLE = /\b(?:const|let|var|val|static)(?: mut)? +$/;
const MEMBER = /(?:[^.]\.|^\s*\.|::|->)#?$/;
const OWN_MEMBER = /\b(?:self|this|cls|exports|prototype)(?:\.|->)#?$/;
/** Where nothing has types, an option is declared by being read. */
const OPTIONS = /(?:opt(?:ion)?s|config|settings|params|args)\??\.$/i;
const MODIFIERS =
  /^\s*(?:(?:export|declare|public|private|protected|internal|static|readonly|abstract|override|async|get|set|pub(?:\(\w+\))?|case) +)*[*#]*$/;
const ASSIGNED = /^ *(?::[^=\n]*)?=(?![=>])/;
const NOT_A_TYPE = /\b(?:return|new|await|yield|throw|else|in|is|as|of|case|extends|implements|go|defer|range) +$/;
const FUNCTION = /\b(?:def|function|fn|func|constructor)\b/;

interface Site {
  family: string;
  /** The rest of its line. */
  before: string;
  after: string;
  /** The nearest line above that is indented less. Empty at the top level. */
  header(): string;
}

function headerAbove(text: string, lineStart: number): string {
  const indentAt = (start: number): number => text.slice(start, start + NEAR).search(/[^ \t]/);
  let [start, indent] = [lineStart, indentAt(lineStart)];
  for (let count = 0; count < HEADER_LINES && start > 1 && indent > 0; count++) {
    const end = start - 1;
    start = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(start, Math.min(end, start + NEAR));
    // The line that ends a signature of several lines stands for its first.
    if (/^\s*\)/.test(line) && indentAt(start) < indent) indent = indentAt(start) + 1;
    else if (/\S/.test(line) && indentAt(start) < indent) return line;
  }
  return "";
}

/** Whether it starts an entry of a function's list of parameters. */
function isParameter({ before, header }: Site): boolean {
  if (/^\s*\**$/.test(before))
    return FUNCTION.test(header()) && /[(,{]\s*$/.test(header()) && !/\)[^(]*\{\s*$/.test(header());
  const opened = before.split("(").length > before.split(")").length;
  return /[(,{] *\**$/.test(before) && (opened ? FUNCTION.test(before) : /\bdef\b.*[(,]\s*$/.test(header()));
}

function occurrenceInPython(site: Site): Occurrence {
  const { before, after, header } = site;
  if (isParameter(site)) return "declared";
  if (/\b(?:as|for) +$/.test(before)) return "local";
  if (/\S/.test(before) || !(ASSIGNED.test(after) || /^ *:/.test(after))) return "used";
  if (/^\s*class\b|^$|^(?:if|else|try|except)\b/.test(header())) return "declared";
  return /:\s*$|\bdef\b/.test(header()) ? "local" : "used";
}

function occurrenceInBraces(site: Site): Occurrence {
  const { family, before, after, header } = site;
  if (VARIABLE.test(before))
    return /^\s+(?:const|let|var)\b/.test(before) && !/\b(?:class|impl|mod|object|struct)\b/.test(header())
      ? "local"
      : "declared";
  if (/^(?:, *\w+)* *:=/.test(after)) return "local";
  const isFirst = MODIFIERS.test(before);
  if ((isFirst || /[{,(;] *(?:pub |readonly )?$/.test(before)) && /^[?!]? *:(?!:)/.test(after)) return "declared";
  if (isParameter(site)) return "declared";
  if (
    isFirst &&
    /\b(?:class|interface|enum|struct|type)\b|^(?:const|var) \(|\bexports = \{|\b(?:const|let|var) \{\s*$/.test(
      header(),
    )
  )
    return "declared";
  if (isFirst && /^(?: *(?:<.*>)?\(.*\).*\{\s*$|\??(?:<.*>)?\(.*\): )/.test(after)) return "declared";
  if (/^(?:javascript|go|rust)$/.test(family))
    return /\b(?:const|let|var) \{[^}]*$/.test(before) && /= *\w*opt(?:ion)?s\b/i.test(after) ? "declared" : "used";
  const isTyped = /[\w>\]*&?] +[*&]?$/.test(before) && !NOT_A_TYPE.test(before);
  return (isTyped && /^ *[(;=,){]/.test(after)) || (before === "" && /^ *(?:=|\(\))/.test(after)) ? "declared" : "used";
}

function occurrenceAt(site: Site): Occurrence {
  const { before, after, header } = site;
  if (IMPORT.test(before) || (/^[\s\w,]*$/.test(before) && IMPORT.test(header())))
    return /\bas +$/.test(before) ? "declared" : "used";
  if (KEYWORD.test(before)) return "declared";
  if (MEMBER.test(before))
    return OPTIONS.test(before) || (OWN_MEMBER.test(before) && ASSIGNED.test(after)) ? "declared" : "used";
  return site.family === "python" ? occurrenceInPython(site) : occurrenceInBraces(site);
}

/** Where a text has a name as a whole word. */
export function* offsetsOf(text: string, name: string): Generator<number> {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + name.length)) {
    if (!/[\w$]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) yield at;
  }
}

export function hasWord(text: string, name: string): boolean {
  return offsetsOf(text, name).next().done !== true;
}

function occurrenceInString(code: string, name: string, at: number): Occurrence {
  const [before, after] = [
    code.slice(Math.max(0, at - NEAR), at),
    code.slice(at + name.length, at + name.length + NEAR),
  ];
  if (/["'`]$/.test(before) && after.startsWith(before.slice(-1))) return "string";
  if (/\w:"$/.test(before) && after.startsWith(",")) return "string";
  return /["'`][^\s"'`]*$/.test(before) && /^[^\s"'`]*["'`]/.test(after) && !before.endsWith("`") ? "used" : "quoted";
}

function occurrencesIn({ code, bare }: CodeText, name: string, family: string | undefined): Set<Occurrence> {
  const found = new Set<Occurrence>();
  let isRead = false;
  for (const at of offsetsOf(code, name)) {
    if (!bare.startsWith(name, at)) {
      found.add(occurrenceInString(code, name, at));
      continue;
    }
    const lead = bare.slice(Math.max(0, at - NEAR), at);
    const before = lead.slice(lead.lastIndexOf("\n") + 1);
    const after = bare.slice(at + name.length, at + name.length + NEAR).split("\n", 1)[0] ?? "";
    let above: string | undefined;
    const header = (): string => {
      above ??= headerAbove(bare, at - before.length);
      return above;
    };
    const occurrence =
      family === undefined ? occurrenceInData(before, after) : occurrenceAt({ family, before, after, header });
    if (occurrence === "declared") return new Set([occurrence]);
    // Where a file has a variable of this name, the bare name is that variable.
    if (occurrence === "used" && !MEMBER.test(before) && !after.startsWith("=")) isRead = true;
    else found.add(occurrence);
  }
  return isRead && !found.has("local") ? found.add("used") : found;
}

function occurrenceInData(before: string, after: string): Occurrence {
  return /^[\s\-[]*(?:[\w-]+\.)*$|[{,] *$/.test(before) && /^ *[:=\].]/.test(after) ? "declared" : "used";
}

const known = fact(() => new Map<string, Occurrence | null>());

/** The most that a file does with a name. Undefined where it has it only in comments, or not at all. */
export function occurrenceOf(facts: ProjectFacts, path: string, name: string): Occurrence | undefined {
  return remember(known(facts), `${name} ${path}`, () => findOccurrence(facts, path, name)) ?? undefined;
}

const findOccurrence = factOfFile("occurrence", (facts, path, name): Occurrence | null => {
  const family = roleOf(path) === "config" ? undefined : facts.code.familyOf(path);
  return facts.project.ask("occurrences", path, `${family} ${name}`, () => {
    if (!hasWord(facts.textOf(path), name)) return null;
    const found = occurrencesIn(codeOf(facts, path), name, family);
    return OCCURRENCES.find((each) => found.has(each)) ?? null;
  });
});
