import { shortDigest } from "../../files/hash.js";
import { withoutParentheses } from "./phrases.js";
import { HOLE, isGroup, isWord, joined, type Token } from "./tokens.js";

const LONGEST_VALUE = 120;
const LITERAL_WORDS = /^(?:true|false|null|nil|undefined|True|False|None|NaN|Infinity|nullptr|NULL)$/;
const COLLECTION_MAKER = /^(?:Object\.freeze|frozenset|set|tuple|new(?:Set|Map)(?:<.*>)?)$/;
/** Braces after one of these hold code, not the items of a typed collection. */
const OPENS_CODE = /^(?:\(|=>|class|func|object)$/;

/** A key of bounded length, so that a table of data does not swell a record. */
export function shortened(key: string): string {
  return key.length > LONGEST_VALUE ? `#${shortDigest(key)}` : key;
}

/** As much of a value as a signature shows. */
export function abridged(text: string): string {
  return text.length > LONGEST_VALUE ? text.slice(0, LONGEST_VALUE) + HOLE : text;
}

export function withoutTypeAssertion(tokens: Token[]): Token[] {
  const assertion = tokens.findIndex(({ text }) => text === "as" || text === "satisfies");
  return withoutParentheses(assertion > 0 ? tokens.slice(0, assertion) : tokens);
}

/** What stands between the brackets, where the tokens spell out a collection. */
function collectionItems(tokens: Token[]): Token[] | undefined {
  const last = tokens.at(-1);
  const items = last?.inner;
  if (items === undefined || tokens.length === 1) return items;
  const holdsCollection = items.length === 1 && items[0]?.inner !== undefined;
  const isWrapped = holdsCollection && COLLECTION_MAKER.test(joined(tokens.slice(0, -1)));
  const isTyped = isGroup(last, "{") && !tokens.some(({ text }) => OPENS_CODE.test(text));
  return isWrapped || isTyped ? items : undefined;
}

function isConstant(token: Token): boolean {
  return token.inner ? token.inner.every(isConstant) : !isWord(token) || LITERAL_WORDS.test(token.text);
}

/** A number, string or the like, arithmetic on those, or a collection that is written out. */
export function isLiteral(tokens: Token[]): boolean {
  const items = collectionItems(tokens);
  if (items) return !items.some(({ text }) => text === "for");
  return tokens.length > 0 && tokens.every((token) => token.text !== "=>" && isConstant(token));
}
