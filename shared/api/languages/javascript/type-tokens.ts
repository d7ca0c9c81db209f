import { remember } from "../../../core/collections.js";
import { javascript } from "../../../structure/languages/javascript/language.js";
import { isGroup, Lexer, type Token } from "../../../structure/syntax/tokens.js";

const lexer = new Lexer(javascript.lexicon);
const lexed = new Map<string, Token[]>();
const TEXTS_KEPT = 20_000;

export function tokensOf(text: string): Token[] {
  if (lexed.size > TEXTS_KEPT) lexed.clear();
  return remember(lexed, text, () => lexer.tokensOf(text));
}

/** Reads tokens from left to right. A pair of brackets is one token. */
export class Cursor {
  private index = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  get isDone(): boolean {
    return this.index >= this.tokens.length;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.index + ahead];
  }

  sees(text: string, ahead = 0): boolean {
    return this.peek(ahead)?.text === text;
  }

  next(): Token | undefined {
    return this.tokens[this.index++];
  }

  /** Steps over the next token if it is this one. */
  take(text: string): boolean {
    const isThere = this.sees(text);
    if (isThere) this.index++;
    return isThere;
  }

  /** Steps over the next token if it is such a pair of brackets, and returns what they hold. */
  group(opener: string): Token[] | undefined {
    const token = this.peek();
    if (!isGroup(token, opener)) return undefined;
    this.index++;
    return token.inner;
  }

  /** Takes the tokens before the next `text`, or all that are left. */
  until(text?: string): Token[] {
    const start = this.index;
    while (!this.isDone && this.peek()?.text !== text) this.index++;
    return this.tokens.slice(start, this.index);
  }
}
