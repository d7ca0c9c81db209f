import { slug } from "github-slugger";
import type { Document } from "./model.js";
import { titlesIn } from "./titles.js";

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

/** The terms of definition lists, to which Hugo and mdBook give anchors. */
function termsIn(lines: readonly string[]): string[] {
  const defines = (line = ""): boolean => /^\s*: +\S/.test(line);
  return lines.filter(
    (line, index) => !defines(line) && defines(lines[index + 1]?.trim() || lines[index + 2]) && line.trim() !== "",
  );
}

export function anchorsOf({ lines, headings, blocks, containers, ids, frontMatter, isPartial }: Document): Anchors {
  const elements = blocks.filter(({ text }) => /<h[1-6][\s>]/i.test(text));
  const titles = [
    ...headings.map(({ text }) => text),
    ...elements.flatMap(({ text }) => text.split("\n").map((line) => line.replace(/<[^<>]*>/g, ""))),
    ...termsIn(lines),
    ...containers.flatMap(({ label }) => titlesIn(label)),
    /^title *[:=](.*)/m.exec(frontMatter)?.[1] ?? "",
  ];
  const seen = new Map<string, number>();
  const numbered = titles.flatMap(keysOf).map((key) => {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    // A repeated heading is numbered from 1, or by some from 2.
    return earlier === 0 ? [key] : [`${key}${earlier}`, `${key}${earlier + 1}`];
  });
  const keys = [...new Set([...numbered.flat(), ...ids.map(anchorKey)])];
  const isGenerated = /^(?:openapi|asyncapi|api)(?:-schema)?:/m.test(frontMatter);
  return { keys, slugs: headings.map(({ text }) => slug(text)), isPartial: isPartial || isGenerated };
}
