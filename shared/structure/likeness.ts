import { sortBy } from "../core/collections.js";
import { pairInRounds } from "../core/pairing.js";
import { shortDigest } from "../files/hash.js";
import type { Span } from "../files/text.js";
import { lexerOf } from "./extract.js";
import type { Language } from "./language.js";
import type { Declaration } from "./model.js";

const THRESHOLD = 0.8;
/** With fewer words than this in its body, even an identical declaration under another name proves nothing. */
const TRIVIAL_WORDS = 3;
/** With fewer than this, a near match proves nothing: any two one-liners are alike. */
const SMALL_WORDS = 8;
/** Beyond this many pairs of candidates, only identical content is paired. */
export const MAX_PAIRS = 250_000;

/** What is needed to tell how alike two pieces of code are. */
export interface Likeness {
  digest: string;
  /** The number of tokens. */
  size: number;
  /** The number of words in the body. */
  weight: number;
  /** A sorted hash for each token and its occurrence. A recorded baseline keeps only the smallest. */
  hashes: readonly number[];
}

function hashOf(text: string, occurrence: number): number {
  let hash = 0x811c9dc5 ^ Math.imul(occurrence, 0x9e3779b1);
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 8;
}

/** Brackets and separators are left out: all code has them. */
function tokensOf(source: string, span: Span, language: Language | undefined): { text: string; start: number }[] {
  const tokens: { text: string; start: number }[] = [];
  if (language) lexerOf(language).scan(source, span, (token) => tokens.push(token));
  else for (const match of source.matchAll(/\w+|\S/g)) tokens.push({ text: match[0], start: match.index });
  return tokens.filter(({ text }) => !/^[()[\]{},;:.]$/.test(text));
}

function likenessOf(texts: string[], weight: number, digest = shortDigest(texts.join(" "))): Likeness {
  const occurrences = new Map<string, number>();
  const hashes = texts.map((text) => {
    occurrences.set(text, (occurrences.get(text) ?? 0) + 1);
    return hashOf(text, occurrences.get(text) ?? 0);
  });
  return { digest, size: texts.length, weight, hashes: hashes.sort((a, b) => a - b) };
}

function isWordLike({ text }: { text: string }): boolean {
  return /^[\w$"'`]/.test(text);
}

export function fileLikeness(source: string, language: Language | undefined): Likeness {
  const tokens = tokensOf(source, { start: 0, end: source.length }, language);
  return likenessOf(
    tokens.map(({ text }) => text),
    tokens.filter(isWordLike).length,
    shortDigest(source),
  );
}

/** The symbol's own name is left aside. */
export function symbolLikeness(
  source: string,
  declarations: readonly Declaration[],
  language: Language | undefined,
): Likeness {
  const tokens = declarations.flatMap((declaration) =>
    tokensOf(source, declaration, language)
      .filter(({ text, start }) => (text !== declaration.name || source[start - 1] === ".") && text !== "export")
      .map((token) => ({ ...token, isInBody: token.start >= declaration.bodyStart })),
  );
  return likenessOf(
    tokens.map(({ text }) => text),
    tokens.filter((token) => token.isInBody && isWordLike(token)).length,
  );
}

/** Dice similarity. Where hashes were cut short, it is estimated from the range that both lists cover. */
function dice(a: Likeness, b: Likeness): number {
  const limit = Math.min(
    ...[a, b].map(({ hashes, size }) => (hashes.length < size ? (hashes.at(-1) ?? 0) : Number.POSITIVE_INFINITY)),
  );
  let [left, right, common] = [0, 0, 0];
  for (;;) {
    const [x, y] = [a.hashes[left] ?? Number.POSITIVE_INFINITY, b.hashes[right] ?? Number.POSITIVE_INFINITY];
    const next = Math.min(x, y);
    if (next > limit || next === Number.POSITIVE_INFINITY) return (2 * common) / (left + right || 1);
    if (x === y) common++;
    if (x <= y) left++;
    if (y <= x) right++;
  }
}

export interface Candidate {
  /** An export's name, or a file's without its folder. */
  name: string;
  /** Among equal matches, two of one place are paired first. */
  place: string;
  likeness: Likeness;
}

interface Match<A, B> {
  gone: A;
  come: B;
  score: number;
}

function nearMatches<A extends Candidate, B extends Candidate>(gone: A[], come: B[]): Match<A, B>[] {
  return gone.flatMap((a) =>
    come.flatMap((b) => {
      const [x, y] = [a.likeness, b.likeness];
      const isTelling = a.name === b.name ? Math.min(x.size, y.size) > 0 : Math.min(x.weight, y.weight) >= SMALL_WORDS;
      const score = isTelling && 2 * Math.min(x.size, y.size) > THRESHOLD * (x.size + y.size) ? dice(x, y) : 0;
      return score > THRESHOLD ? [{ gone: a, come: b, score }] : [];
    }),
  );
}

/** Pairs what went with what came, best first. `trivialCounts` lets identical content pair however little it says. */
export function pairAlike<A extends Candidate, B extends Candidate>(gone: A[], come: B[], trivialCounts: boolean) {
  const telling = gone.filter(({ likeness }) => trivialCounts || likeness.weight >= TRIVIAL_WORDS);
  const round = (key: (each: Candidate) => string) => ({ wanted: key, offered: (each: B) => [key(each)] });
  const pairs = new Map<A, B>();
  const pairBy = (wanted: A[], ...keys: ((each: Candidate) => string)[]): void => {
    const taken = new Set(pairs.values());
    const found = pairInRounds(
      wanted.filter((each) => !pairs.has(each)),
      come.filter((each) => !taken.has(each)),
      keys.map(round),
    );
    for (const [each, { partner }] of found) pairs.set(each, partner);
  };
  pairBy(gone, ({ name, likeness }) => name + likeness.digest);
  pairBy(
    telling,
    ({ place, likeness }) => place + likeness.digest,
    ({ likeness }) => likeness.digest,
  );
  const free = new Set(come);
  for (const partner of pairs.values()) free.delete(partner);
  const left = gone.filter((each) => !pairs.has(each));
  const isSkipped = left.length * free.size > MAX_PAIRS;
  const matches = isSkipped ? [] : nearMatches(left, [...free]);
  for (const match of sortBy(
    matches,
    (each) => Number(each.gone.name !== each.come.name),
    ({ score }) => -score,
  )) {
    if (!pairs.has(match.gone) && free.delete(match.come)) pairs.set(match.gone, match.come);
  }
  return { pairs, isSkipped };
}
