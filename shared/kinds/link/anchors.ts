import { remember, sortBy } from "../../core/collections.js";
import { type Anchors, anchorKey, anchorsOf } from "../../documents/anchors.js";
import { joinPath } from "../../files/paths.js";
import { formatOf, isDocument } from "../../formats/index.js";
import { fact, factOfFile, type ProjectFacts } from "../../project/facts.js";
import { pathsNamed } from "../../project/folders.js";
import { pathsMatching } from "../../structure/file-facts.js";
import type { Site } from "./sites.js";

/** Anchors that a forge or a generator adds: lines, footnotes, Obsidian's blocks, tabs, parameters, items of an API, and numbers. */
const ADDED =
  /^(?:_?top|readme|readme-ov-file|content|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|[\W\d_]*)$|^(?:fn(?:ref)?[-:\d]|footnote|__|\^|param-|:~:|term-|cmdoption-|module-|(?:ty)?method\.|impl-)|[={}$<]/;

const SITE_CODE =
  /(?:^|\/)(?:\.vitepress|\.vuepress|(?:docs?|site|website|www)\/(?:src\/)?(?:plugins|hooks|\.hooks|_ext))\/.*\.(?:[cm]?[jt]s|py)$/;

/** Each broken anchor is compared with every heading, so a page with more text in its headings gets no suggestion. */
const MOST_SLUG_TEXT = 20_000;

const known = fact(() => new Map<string, Omit<Anchors, "keys"> & { keys: Set<string> }>());

function anchorsIn(facts: ProjectFacts, path: string) {
  return remember(known(facts), path, () => {
    const { name, parse } = formatOf(path);
    const anchors = facts.project.derive(`${name}-anchors`, path, (text) => anchorsOf(parse(text)));
    const slugs = anchors && anchors.slugs.join().length <= MOST_SLUG_TEXT ? anchors.slugs : [];
    return {
      keys: new Set(anchors?.keys),
      slugs,
      included: anchors?.included ?? [],
      isPartial: anchors?.isPartial ?? true,
    };
  });
}

/** MyST finds a label on any page, in Sphinx and in Jupyter Book. */
const labels = fact((facts) => {
  const pages = pathsMatching(facts.tree, /\.(?:md|rst)$/);
  facts.tree.request(pages);
  const found = pages.flatMap((path) => [
    ...facts.textOf(path).matchAll(/^(?:\((\S+)\)=|\.\. _([^:\n]+):|:(?:name|label): (\S+))/gm),
  ]);
  return new Set(found.map((match) => anchorKey(match.slice(1).join(""))));
});

export function isLabel(facts: ProjectFacts, site: Site | undefined, name: string): boolean {
  return site?.hasLabels === true && labels(facts).has(anchorKey(name));
}

/** The headings that a site's own plugins write, which they may add to any page. */
const written = fact((facts) => {
  const plugins = pathsMatching(facts.tree, SITE_CODE);
  facts.tree.request(plugins);
  const titles = plugins.flatMap((path) => facts.textOf(path).match(/(?<=#{2} )[\w ]{3,60}/g) ?? []);
  return new Set(titles.map(anchorKey));
});

export function isWrittenBySite(facts: ProjectFacts, anchor: string): boolean {
  return written(facts).has(anchorKey(anchor));
}

/** The document that shows at a path, which for a folder is its README. */
export function pageAt(facts: ProjectFacts, target: string): string | undefined {
  const names = ["README.md", "readme.md", "Readme.md", "ReadMe.md", "README.MD"];
  return [target, ...names.map((name) => joinPath(target, name))].find(
    (path) => isDocument(path) && facts.tree.has(path),
  );
}

/** Undefined where that cannot be told. It is asked anchor by anchor, so that verdicts outlast an edit to other headings. */
const hasOwnAnchor = factOfFile("has anchor", (facts, page, anchor): boolean | undefined => {
  const { keys, isPartial } = anchorsIn(facts, page);
  if (keys.has(anchorKey(anchor.replace(/^user-content-/, "")))) return true;
  // Some sites put the title of a section's parent before its own, and keep the capitals.
  const joinsTitles = ({ index }: { index: number }): boolean =>
    [anchor.slice(0, index), anchor.slice(index)].every((part) => keys.has(anchorKey(part)));
  const isNested = /^[A-Z]/.test(anchor) && [...anchor.matchAll(/-/g)].some(joinsTitles);
  return isPartial || isNested || ADDED.test(anchor) ? undefined : false;
});

export const includedBy = factOfFile("included pages", (facts, page) => anchorsIn(facts, page).included);

/**
 * The same, with the pages that it includes. Tools differ in where they look for those, so each file of that name counts.
 * A heading that several of them have gets a number, so an anchor with one cannot be told.
 */
export function hasAnchor(facts: ProjectFacts, page: string, anchor: string): boolean | undefined {
  const pages = new Set([page]);
  let isOpen = false;
  for (const each of pages) {
    const isThere = hasOwnAnchor(facts, each, anchor);
    if (isThere) return each === page || undefined;
    const included = includedBy(facts, each).map((name) => pathsNamed(facts.tree, name.toLowerCase()));
    isOpen ||= isThere === undefined || included.some((files) => files.length === 0 || /\d$/.test(anchor));
    for (const file of included.flat()) pages.add(file);
  }
  return isOpen ? undefined : false;
}

/** The heading that shares most of its words with an anchor, if one stands out. */
export const nearestAnchor = factOfFile("nearest anchor", (facts, page, anchor): string | undefined => {
  const wordsOf = (text: string): string[] =>
    text
      .toLowerCase()
      .split(/[-_]+/)
      .filter(Boolean)
      .map((word) => word.slice(0, 5));
  const wanted = wordsOf(anchor);
  const scored = [...new Set(anchorsIn(facts, page).slugs)].map((slug) => {
    const words = wordsOf(slug);
    return {
      slug,
      share: (2 * new Set(words.filter((word) => wanted.includes(word))).size) / (words.length + wanted.length),
    };
  });
  const [best, second] = sortBy(scored, ({ share }) => -share);
  return best && best.share > 0.5 && best.share !== second?.share ? best.slug : undefined;
});
