import GithubSlugger from "github-slugger";
import { nameOf } from "../files/paths.js";
import type { Document, Link } from "./model.js";

/** The places in a document that a link can lead to. It is plain JSON. */
export interface Anchors {
  /** Each as `anchorKey` gives it. */
  keys: string[];
  /** GitHub's anchors for its headings. */
  slugs: string[];
  /** The names of the pages that it includes, whose anchors it has too. */
  included: string[];
  isPartial: boolean;
}

export function includesPage({ role, destination }: Link): boolean {
  return role === "include" && /\.mdx?$/.test(destination);
}

/** Generators differ in what they do with case, accents and punctuation, so anchors are compared without them. */
export function anchorKey(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Some drop a leading number, a badge, attributes, emoji codes or all that is not ASCII, and some spell out `&`.
 * Elastic's docs-builder takes the anchor from brackets at the end.
 */
function keysOf(title: string): string[] {
  const spellings = [
    title,
    title.replace(/\{[^{}]*\}\s*$| \[[^a-z[\]]*\]$|<[A-Z].*/, ""),
    title.replace(/^[\d\s.)]+/, ""),
    title.replace(/:\w+:/g, ""),
    title.replaceAll("&", "and"),
    / \[([\w-]+)\]$/.exec(title)?.[1] ?? title,
  ];
  return [...new Set(spellings.map(anchorKey).flatMap((key) => [key, key.replace(/[^a-z\d]/g, "")]))];
}

export function anchorsOf({ headings, otherTitles, containers, links, ids, metadata, isPartial }: Document): Anchors {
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
  const keys = [...new Set([...numbered.flat(), ...[...slugs, ...ids].map(anchorKey)])];
  return { keys, slugs, included: links.filter(includesPage).map(({ destination }) => nameOf(destination)), isPartial };
}
