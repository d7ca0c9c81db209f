import { isInside, lineFinder, type Span } from "../files/text.js";
import { linesOf, type Outline } from "./outline.js";

/** A word that a document sets as code, or in a heading, in a place where it could be a symbol's name. */
export interface Mention {
  word: string;
  line: number;
  place: "span" | "heading" | "block";
  /** The word before its dot, or `?` where that is a call or the like. */
  qualifier: string | undefined;
  /** The word after its dot. */
  member: string | undefined;
  /** Whether `(` or `<` follows, or `new` or `<` stands before it. */
  isCalled: boolean;
  /** Whether it is all that its span or heading holds. */
  isAlone: boolean;
  /** Whether it stands in an import statement. */
  isImported: boolean;
  /** Whether the prose says that it is something else, as in "the `retry` option". */
  isOtherThing: boolean;
}

/** Fences of commands, data and output, whose words are not the library's names. */
const NOT_SOURCE =
  /^(?:(?:ba|z|fi)?sh|shell\S*|console|terminal|powershell|ps1|cmd|bat|json[c5l]?|ya?ml|toml|ini|env|csv|txt|text|plain\w*|output|log|http|sql|s?css|dockerfile|makefile|mermaid|markdown|md)$/i;
/** Comments, strings, citations, URLs, flags, paths and file names. */
const NOT_NAMES =
  /\/\*.*?(?:\*\/|$)|^\s*\* .*|\b\w+:\/\/\S*|(?:^|\s)(?:\/\/|#(?:\s|$)).*|"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\]|\\.)*'|\[(?:AST|SRC):[^\]]*\]|(?<![\w)\]])--?[a-z][\w-]*|(?<![\w.@~-])[\w.@~-]+(?:\/[\w.@*-]+)+|(?<![\w.-])[\w.-]+\.(?:[cm]?[jt]sx?|py|json|md|ya?ml|toml|txt|html|css|sh|rs|go|lock)\b(?![(.]\w?)|(?<![\w-])[a-z]\w*(?:-[a-z]\w*)+/g;
const COMMAND =
  /^\s*(?:\$ |(?:npm|npx|pnpm|yarn|bun|deno|node|pip3?|pipx|uv|poetry|python3?|cargo|go|git|make|docker|brew|apt|curl|cd|driftkit) +[\w.@<-])/;
const OTHER_THING =
  /^ (?:option|param(?:eter)?|arg(?:ument)?|field|prop(?:erty)?|key|flag|attribute|setting|header|command|script|branch|folder|directory|file|event)s?\b/i;
const LONGEST_LINE = 5000;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

function wordsIn(written: string, line: number, place: Mention["place"], isOtherThing = false): Mention[] {
  if (place !== "heading" && COMMAND.test(written)) return [];
  const code = written.slice(0, LONGEST_LINE).replace(NOT_NAMES, (skipped) => " ".repeat(skipped.length));
  const isImported = place !== "heading" && /^\s*(?:import\b.*\bfrom\b|from\b.*\bimport\b)|\brequire\(/.test(code);
  return [...code.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const [before, after] = [
      code.slice(Math.max(0, index - 80), index),
      code.slice(index + word.length, index + word.length + 80),
    ];
    // A key or a keyword argument names something of the example's own.
    const isKey = /^\??\s*(?::(?!:)|=(?![=>]))/.test(after) && /[{(,]\s*$|^\s+$/.test(before);
    const isAssigned = place === "block" && /^\s*=(?![=>])/.test(after) && /^\s*$|\b(?:const|let|var)\s+$/.test(before);
    const isKeyword = isImported && /^(?:import|from|as|type|require|const)$/.test(word);
    const isShellValue = (word === "$" && after.startsWith("{")) || /\b[A-Z_]+=$/.test(before);
    if (isKey || isKeyword || isAssigned || isShellValue || /\d$/.test(before)) return [];
    const dotted = /(?<!\.\.)(?:\.|::|(?<=\w)#|->)$/.test(before);
    const qualifier = dotted ? (/([\w$]+)(?:\.prototype)?(?:\??\.|::|#|->)$/.exec(before)?.[1] ?? "?") : undefined;
    // A heading may set its parameters apart, as in "load (text, options)".
    const isHeadedCall = place === "heading" && before.trim() === "" && /^[a-z]/.test(word) && after.startsWith(" (");
    const member = /^\??\.([\w$]+)/.exec(after)?.[1];
    const isCalled = isHeadedCall || /^(?:\(|<\w)/.test(after) || /(?:\bnew\s+|<\/?|@)$/.test(before);
    return [
      {
        word,
        line,
        place,
        qualifier,
        member,
        isCalled,
        isAlone: code.trim() === word,
        isImported,
        isOtherThing: isOtherThing && !isCalled,
      },
    ];
  });
}

function fenceMentions(text: string, fence: Span, lineAt: (offset: number) => number): Mention[] {
  const [opening, ...lines] = linesOf(text.slice(fence.start, fence.end));
  if (NOT_SOURCE.test(/[`~]{3,}\s*([\w-]*)/.exec(opening?.text ?? "")?.[1] ?? "")) return [];
  return lines.slice(0, -1).flatMap((line) => wordsIn(line.text, lineAt(fence.start + line.start), "block"));
}

/** Every candidate in a document's code spans, headings and code blocks. */
export function findMentions(text: string, { headings, fences, codeSpans }: Outline): Mention[] {
  const lineAt = lineFinder(text);
  const inSpans = codeSpans.flatMap(({ start, end }) =>
    text
      .slice(start, end)
      .replace(/^`+|(?<!`)`+$/g, "")
      .split(/\r\n?|\n/)
      .flatMap((code, index) =>
        wordsIn(code, lineAt(start) + index, "span", OTHER_THING.test(text.slice(end, end + 20))),
      ),
  );
  const inHeadings = headings.flatMap(({ start, end, text: title }) => {
    const hasCode = title.includes("`") && isInside(codeSpans, text.slice(start, end).indexOf("`") + start);
    return hasCode
      ? []
      : wordsIn(title.slice(0, LONGEST_LINE).replace(/\]\([^)]*\)|[*[\]\\]/g, ""), lineAt(start), "heading");
  });
  return [...inSpans, ...inHeadings, ...fences.flatMap((fence) => fenceMentions(text, fence, lineAt))].sort(
    (a, b) => a.line - b.line,
  );
}

/** A name that no sentence would hold by chance: `camelCase`, `snake_case`, `CAPITALS_TOO` or one with a digit. */
export function isDistinctive(word: string): boolean {
  return /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z]|[a-z]\d|\$/.test(word);
}
