import GithubSlugger from "github-slugger";
import type { Document } from "./model.js";

/** The places in a document that a link can lead to. It is plain JSON. */
export interface Anchors {
  /** Each as `anchorKey` gives it. */
  keys: string[];
  /** GitHub's anchors for its headings. */
  slugs: string[];
  isPartial: boolean;
}

/** Generators differ in what they do with case, accents and punctuation, so anchors are compared without them. */
export function anchorKey(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Some drop a leading number, a badge, attributes, emoji codes or all that is not ASCII, and some spell out `&`. */
function keysOf(title: string): string[] {
  const spellings = [
    title,
    title.replace(/\{[^{}]*\}\s*$|<[A-Z].*/, ""),
    title.replace(/^[\d\s.)]+/, ""),
    title.replace(/:\w+:/g, ""),
    title.replaceAll("&", "and"),
  ];
  return [...new Set(spellings.map(anchorKey).flatMap((key) => [key, key.replace(/[^a-z\d]/g, "")]))];
}

export function anchorsOf({ headings, otherTitles, containers, ids, metadata, isPartial }: Document): Anchors {
  const slugger = new GithubSlugger();
  const slugs = headings.map(({ text }) => slugger.slug(text));
  const titles = [
    ...headings.map(({ text }) => text),
    ...otherTitles,
    ...containers.flatMap((each) => each.titles),
    metadata.get("title") ?? "",
  ];
  const seen = new Map<string, number>();
  const numbered = titles.flatMap(keysOf).map((key) => {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    // A repeated heading is numbered from 1, or by some from 2.
    return earlier === 0 ? [key] : [`${key}${earlier}`, `${key}${earlier + 1}`];
  });
  return { keys: [...new Set([...numbered.flat(), ...[...slugs, ...ids].map(anchorKey)])], slugs, isPartial };
}
