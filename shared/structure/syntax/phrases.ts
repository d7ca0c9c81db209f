import { byCodePoint } from "../../core/collections.js";
import { closerOf, cutAt, HOLE, isGroup, isWord, splitAt, type Token, unquoted } from "./tokens.js";

/** Rewrites the alternatives of a union type, as Python's `Optional[X]` needs. */
type TypeRewrite = (alternative: Token[]) => Token[][] | undefined;

export interface Spelling {
  /** Whether `(x,)` differs from `(x)`. */
  singletonTuples?: boolean;
  /** Whether `{ "a": 1 }` is `{ a: 1 }`. */
  bareKeys?: boolean;
  /** Whether `"a" "b"` is `"ab"`. */
  joinsStrings?: boolean;
  /** Whether the type `& A & B` is `A & B`. */
  leadingAmpersand?: boolean;
  rewriteType?: TypeRewrite;
}

/** Next to these, parentheses change no precedence. */
const BOUNDARIES = new Set([",", ":", "=", ";", "=>", "->", "?"]);
const UNION_BOUNDARIES = new Set([...BOUNDARIES, "extends", "is", "in"]);

function isOperator({ text, inner }: Token): boolean {
  return inner === undefined && !/^[\w$"'`.\u0080-\uffff]|^::$/.test(text);
}

function isCalled(previous: Token | undefined): boolean {
  return previous !== undefined && (!isOperator(previous) || previous.text === "!");
}

function isRedundant(group: Token & { inner: Token[] }, previous: Token | undefined, next: Token | undefined): boolean {
  const { inner } = group;
  if (inner.length === 0 || isCalled(previous) || inner.some(({ text }) => text === ",")) return false;
  if (next?.text === "=>" || next?.text === "->") return inner.length === 1 && isWord(inner[0]);
  const isBounded = (token: Token | undefined): boolean => token === undefined || BOUNDARIES.has(token.text);
  const isOneTerm = !inner.some((token, index) => isOperator(token) || (isWord(token) && isWord(inner[index + 1])));
  return (isBounded(previous) && isBounded(next)) || isOneTerm;
}

export function withoutParentheses(tokens: Token[]): Token[] {
  if (!tokens.some(({ text }) => text === "(")) return tokens;
  return tokens.flatMap((token, index) =>
    isGroup(token, "(") && isRedundant(token, tokens[index - 1], tokens[index + 1])
      ? withoutParentheses(token.inner)
      : token,
  );
}

/** Formatters add and drop the quotes around a property's name. After a `?`, the colon is a conditional's. */
function withBareKeys(tokens: Token[]): Token[] {
  return tokens.map((token, index) => {
    const name = unquoted(token);
    if (name === undefined || !/^[A-Za-z_$][\w$]*$/.test(name)) return token;
    const next = tokens[index + (tokens[index + 1]?.text === "?" ? 2 : 1)];
    return next?.text === ":" && tokens[index - 1]?.text !== "?" ? { ...token, text: name } : token;
  });
}

/** Writes tokens so that all spellings of them give one string. */
export class KeyWriter {
  constructor(private readonly spelling: Spelling) {}

  key(tokens: Token[]): string {
    return this.write(withoutParentheses(tokens), false);
  }

  /** Like `key`, and the order of a union's alternatives does not count. */
  typeKey(written: Token[]): string {
    const [first] = written;
    if (first && written.length === 1 && /^\w+$/.test(first.text)) return first.text;
    const parts: string[] = [];
    let run: Token[] = [];
    for (const token of withoutParentheses(written)) {
      if (!UNION_BOUNDARIES.has(token.text)) run.push(token);
      else {
        parts.push(this.union(run), token.text === ";" ? "" : token.text);
        run = [];
      }
    }
    return [...parts, this.union(run)].filter((part) => part !== "").join(" ");
  }

  private union(tokens: Token[]): string {
    const hasSpareMark = this.spelling.leadingAmpersand && tokens[0]?.text === "&";
    const keys = this.alternatives(hasSpareMark ? tokens.slice(1) : tokens).map((alternative) =>
      this.write(alternative, true),
    );
    return keys.length === 1 ? (keys[0] ?? "") : [...new Set(keys)].sort(byCodePoint).join(" | ");
  }

  private alternatives(tokens: Token[]): Token[][] {
    return splitAt(tokens, "|").flatMap((alternative) => {
      const [only] = alternative;
      const isNested = alternative.length === 1 && isGroup(only, "(") && only.inner.length > 0;
      const inner = isNested && !only.inner.some(({ text }) => BOUNDARIES.has(text)) ? [only.inner] : undefined;
      return (
        (inner ?? this.spelling.rewriteType?.(alternative))?.flatMap((each) => this.alternatives(each)) ?? [alternative]
      );
    });
  }

  private write(tokens: Token[], isType: boolean): string {
    let key = "";
    for (const [index, token] of tokens.entries()) {
      if (token.text === ";" || token.text === HOLE) continue;
      const text = token.inner ? this.group(token, token.inner, tokens[index - 1], isType) : token.text;
      const continuesString =
        this.spelling.joinsStrings && text.startsWith('"') && tokens[index - 1]?.text.startsWith('"');
      if (continuesString) key = key.slice(0, -1) + text.slice(1);
      else key += key === "" ? text : ` ${text}`;
    }
    return key;
  }

  private group({ text }: Token, written: Token[], previous: Token | undefined, isType: boolean): string {
    const isTuple = this.spelling.singletonTuples && text === "(" && !isCalled(previous);
    const keepsComma = isTuple && splitAt(written, ",").length === 1;
    const inner = written.at(-1)?.text === "," && !keepsComma ? written.slice(0, -1) : written;
    if (text === "{") {
      const entries = this.spelling.bareKeys ? withBareKeys(inner) : inner;
      return `{${isType ? this.members(entries) : this.key(entries)}}`;
    }
    if (isType && text === "[" && previous?.text === "Annotated") {
      const [type, metadata = []] = cutAt(inner, ",");
      return `[${this.typeKey(type)} , ${this.key(metadata)}]`;
    }
    const holdsValues = (text === "(" && isCalled(previous)) || previous?.text === "Literal";
    return `${text}${isType && !holdsValues ? this.typeKey(inner) : this.key(inner)}${closerOf(text)}`;
  }

  /** The members of an object type, in no order. Each starts at a separator, or at a `name:` that follows a type. */
  private members(tokens: Token[]): string {
    const members: Token[][] = [[]];
    for (const [index, token] of tokens.entries()) {
      const previous = tokens[index - 1];
      const next = tokens[index + (tokens[index + 1]?.text === "?" ? 2 : 1)];
      const isNamed = token.text === "readonly" || next?.text === ":" || isGroup(tokens[index + 1], "(");
      const followsType = previous && !isOperator(previous) && !/^(?:readonly|\.|get|set|new)$/.test(previous.text);
      const isSeparator = token.text === "," || token.text === ";";
      const hasType = members.at(-1)?.some(({ text }) => text === ":");
      if (isSeparator || (hasType && isNamed && followsType && token.inner === undefined)) members.push([]);
      if (!isSeparator) members.at(-1)?.push(token);
    }
    const keys = members.filter((member) => member.length > 0).map((member) => this.typeKey(member));
    return keys.sort(byCodePoint).join(" ; ");
  }
}

/** The tokens as they were written, on one line, without comments or trailing commas. */
export function display(source: string, tokens: readonly Token[]): string {
  let text = "";
  let previous: Token | undefined;
  for (const token of tokens) {
    const isSpaced = previous && previous.end < token.start && token.text !== "," && token.text !== ";";
    text += (isSpaced ? " " : "") + displayToken(source, token);
    previous = token;
  }
  return text;
}

function displayToken(source: string, { text, inner, start, end }: Token): string {
  if (inner === undefined) return text === HOLE ? HOLE : source.slice(start, end).replaceAll("\n", "\\n");
  const last = inner.at(-1);
  const isTrailing = last !== undefined && /^[,;]$/.test(last.text) && source.slice(last.end, end).includes("\n");
  const content = display(source, isTrailing ? inner.slice(0, -1) : inner);
  return text === "{" && content !== "" ? `{ ${content} }` : `${text}${content}${closerOf(text)}`;
}

/** The parts of a key between the separators that stand outside all brackets. */
export function splitKey(key: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of key) {
    depth += Number("([{".includes(character)) - Number(")]}".includes(character));
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}
