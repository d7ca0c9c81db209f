import type { Span } from "../../files/text.js";

/**
 * The parser finds declarations; what stands inside a header is read from tokens. A call into the syntax tree
 * crosses into native code and costs as much as lexing some fifty characters.
 */

/** A word, a string, a mark, or a pair of brackets: then `text` is the opening one and `inner` is what they hold. */
export interface Token extends Span {
  text: string;
  inner?: Token[] | undefined;
}

/** How a language writes comments and strings. The patterns have no capturing groups other than named ones. */
export interface Lexicon {
  comments: RegExp[];
  strings: RegExp[];
  /** Whether `<` and `>` can be brackets. */
  angles: boolean;
  /** Gives all spellings of one string the same text. */
  normalizeString?: (literal: string) => string;
  /** Marks that are one token, besides the usual ones. */
  marks?: RegExp;
}

/** The text of the token that stands for a body that was skipped. */
export const HOLE = "…";

export const SLASH_COMMENTS = [/\/\/[^\n]*/, /\/\*[\s\S]*?(?:\*\/|$)/];
export const HASH_COMMENT = /#[^\n]*/;
export const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/;
export const SINGLE_QUOTED = /'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;

export const TRIPLE_QUOTED = /"""[\s\S]*?"""(?!")/;
/** One character in single quotes, in a language where a lone quote means something else. */
export const CHARACTER = /'(?:[^'\\\n]|[\ud800-\udbff].|\\.[^'\n]{0,8})'/;
/** A slash starts one only where a value can start. */
export const REGULAR_EXPRESSION =
  /\/(?<=(?:^|[=(,:[!&|?{;~]|=>|\b(?:return|when))\s{0,40}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*/;

const WORD = /[\w$\u00a1-\u2025\u2027-\uffff]+/;
const MARKS = /=>|->|::|\.\.\.|\*\*|[=!<]==?|&&|\|\|/;
const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export function closerOf(opener: string): string {
  return CLOSER_OF[opener] ?? "";
}

export function isWord(token: Token | undefined): token is Token {
  return token !== undefined && /^[a-zA-Z_$\u00a1-\u2025\u2027-\uffff][^"'`]*$/.test(token.text);
}

export function isGroup(token: Token | undefined, opener: string): token is Token & { inner: Token[] } {
  return token?.inner !== undefined && token.text === opener;
}

export function indexOf(tokens: readonly Token[], text: string): number {
  return tokens.findIndex((token) => token.text === text);
}

/** The non-empty runs between separators. */
export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

/** The tokens before the first `text`, and those after it, if it is there. */
export function cutAt(tokens: Token[], text: string): [Token[], Token[] | undefined] {
  const index = indexOf(tokens, text);
  return index === -1 ? [tokens, undefined] : [tokens.slice(0, index), tokens.slice(index + 1)];
}

/** The tokens' texts with nothing between them, as for a dotted name. */
export function joined(tokens: readonly Token[]): string {
  let all = "";
  for (const { text, inner } of tokens) all += inner ? text + joined(inner) + closerOf(text) : text;
  return all;
}

/** Turns a string in either kind of quotes into one in double quotes. */
export function withDoubleQuotes(literal: string): string {
  if (!literal.includes("\\") && /^["']/.test(literal))
    return literal[0] === '"' ? literal : `"${literal.slice(1, -1)}"`;
  if (/^'/.test(literal) || /^".*\\['"]/s.test(literal) || /^`(?!.*\$\{)/s.test(literal)) {
    return `"${literal.slice(1, -1).replace(/\\(.)/gs, (pair, next) => ("'\"`".includes(next) ? next : pair))}"`;
  }
  return literal;
}

export function unquoted(token: Token | undefined): string | undefined {
  return token?.text.startsWith('"') ? token.text.slice(1, -1) : undefined;
}

/** Collects tokens into bracket groups. An opener that is never closed stays a plain token. */
class Nester {
  readonly tokens: Token[] = [];
  private readonly openers: number[] = [];
  isBalanced = true;

  constructor(private readonly angles: boolean) {}

  add(token: Token): void {
    const { text } = token;
    if (text === "(" || text === "[" || text === "{" || (text === "<" && this.angles)) {
      this.openers.push(this.tokens.length);
    } else if (text === ")" || text === "]" || text === "}") {
      this.dropAngles();
      if (this.close(token)) return;
      this.isBalanced = false;
    } else if (text === ">" && this.isComparison()) this.openers.pop();
    else if (text === ">" && this.close(token)) return;
    else if (text === ";" || text === "||") this.dropAngles();
    this.tokens.push(token);
  }

  finish(): void {
    this.dropAngles();
    if (this.openers.length > 0) this.isBalanced = false;
  }

  private innermost(): Token | undefined {
    const at = this.openers.at(-1);
    return at === undefined ? undefined : this.tokens[at];
  }

  /**
   * Whether the open `<` and this `>` compare values, as in `a = x < y, b = z > 1`. They do where the `<` follows a
   * value in a parameter's default, and another parameter's default starts between them.
   */
  private isComparison(): boolean {
    const at = this.openers.at(-1) ?? -1;
    if (this.tokens[at]?.text !== "<" || this.tokens[this.openers.at(-2) ?? -1]?.text !== "(") return false;
    const left = this.tokens[at - 1];
    if (left === undefined || /^(?:[=:,(|&?]|=>|new|async|function)$/.test(left.inner ? "" : left.text)) return false;
    const between = this.tokens.slice(at + 1);
    const comma = indexOf(between, ",");
    return comma !== -1 && indexOf(between.slice(comma), "=") !== -1 && this.isInDefault(at);
  }

  private isInDefault(at: number): boolean {
    const first = (this.openers.at(-2) ?? -1) + 1;
    for (let index = at - 1; index >= first && this.tokens[index]?.text !== ","; index--)
      if (this.tokens[index]?.text === "=") return true;
    return false;
  }

  /** Those were less-than signs. */
  private dropAngles(): void {
    while (this.innermost()?.text === "<") this.openers.pop();
  }

  private close(closer: Token): boolean {
    const opener = this.innermost();
    if (opener === undefined || closerOf(opener.text) !== closer.text) return false;
    opener.inner = this.tokens.splice((this.openers.pop() ?? 0) + 1);
    opener.end = closer.end;
    return true;
  }
}

export class Lexer {
  private readonly pattern: RegExp;

  constructor(private readonly lexicon: Lexicon) {
    const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");
    const rest = either([...(lexicon.marks ? [lexicon.marks] : []), WORD, MARKS, /\S/]);
    this.pattern = new RegExp(`(${either(lexicon.comments)})|(${either(lexicon.strings)})|${rest}`, "g");
  }

  /** Calls back with each token of a span, comments aside, without nesting them. */
  scan(source: string, { start, end }: Span, visit: (token: Token) => void): void {
    const { pattern, lexicon } = this;
    const text = source.slice(start, end);
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match !== null; match = pattern.exec(text)) {
      if (match[1] !== undefined) continue;
      const written = match[0];
      const at = start + match.index;
      const isString = match[2] !== undefined;
      const normal = isString ? (lexicon.normalizeString?.(written) ?? written) : normalizeNumber(written);
      visit({ text: normal, start: at, end: at + written.length, inner: undefined });
    }
  }

  tokensOf(text: string): Token[] {
    return this.lex(text, { start: 0, end: text.length }).tokens;
  }

  /** The tokens of a span. Each hole, in order and not overlapping, becomes one `HOLE` token. */
  lex(source: string, span: Span, holes: readonly Span[] = []): { tokens: Token[]; isBalanced: boolean } {
    const nester = new Nester(this.lexicon.angles);
    const add = (token: Token): void => nester.add(token);
    let start = span.start;
    for (const hole of holes) {
      this.scan(source, { start, end: hole.start }, add);
      add({ text: HOLE, start: hole.start, end: hole.end, inner: undefined });
      start = hole.end;
    }
    if (start < span.end) this.scan(source, { start, end: span.end }, add);
    nester.finish();
    return nester;
  }
}

/** Formatters change the case of hex digits and the digit separators. */
function normalizeNumber(text: string): string {
  const first = text.charCodeAt(0);
  return first >= 48 && first <= 57 && text.length > 1 ? text.toLowerCase().replaceAll("_", "") : text;
}
