import { GENERATED_FILE, OUTSIDE_PROJECT } from "../../context/places.js";
import { type Rule, rule } from "../../context/rule.js";
import { API_ROUTE, BESIDE_PAGES, BLOG, OTHER_VERSION, TRANSLATION } from "../../conventions/hosting.js";
import { foldersAbove, joinPath, leavesRoot } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasFolder } from "../../project/folders.js";
import { isIgnoredPath } from "../../project/ignored-paths.js";
import { trimSlashes } from "../../project/sites/addresses.js";
import { pagesIn, type Website, websiteWith } from "../../project/sites/index.js";
import { mayRedirect, type Page, routeKey } from "../../project/sites/routes.js";
import { submoduleStateAt } from "../../trees/tree.js";

export const OTHER_VERSION_PAGE = rule({
  id: "other-version",
  principle: "ours",
  reason: "it is a page of another version of the documentation",
  example: "https://shop.readthedocs.io/en/1.2/cart.html",
});

const TRANSLATED_PAGE = rule({
  id: "translated-page",
  principle: "unsupplied",
  reason: "it is a page of a translation, which may be built from other files",
  example: "https://shop.dev/fr/cart",
});

const GENERATED_PAGE = rule({
  id: "generated-page",
  principle: "unsupplied",
  reason: "the site's build or its host may add it, as they do API pages, a blog's pages, downloads and short links",
  example: "https://shop.dev/blog/2024/hello",
});

export const OPEN_SITE = rule({
  id: "open-site",
  principle: "unsupplied",
  reason:
    "the site may have more pages than its files show, through a plugin, a computed setting or a generator that is not known",
  example: "https://shop.dev/cart, where mkdocs.yml has the plugin gen-files",
});

export const REDIRECTED = rule({
  id: "redirected-route",
  principle: "unsupplied",
  reason: "a redirect of the site, or the front matter of another page, may serve that route",
  example: "[Setup](/setup), where _redirects names /setup",
});

export function pagesAt(facts: ProjectFacts, site: Website, route: string): Page[] {
  return pagesIn(facts, site).get(routeKey(route)) ?? [];
}

/** The pages that a document's site serves at a path from its top, wherever their files lie. */
export function pagesAtRoute(facts: ProjectFacts, document: string, path: string): Page[] {
  const site = path.startsWith("/") ? websiteWith(facts, document) : undefined;
  return site ? pagesAt(facts, site, path) : [];
}

/** The paths that a route's file would have, without a page's extension. */
export function stemsOf({ mounts }: Website, route: string): string[] {
  const path = trimSlashes(route).replace(/(?:\/index)?\.html?$/, "");
  return mounts.flatMap(({ folder, route: top }) => {
    const start = trimSlashes(top);
    const stem = start === "" || `${path}/`.startsWith(`${start}/`) ? joinPath(folder, path.slice(start.length)) : "..";
    return leavesRoot(stem) ? [] : stem;
  });
}

/** Why a route that has no page is not broken, even if it once had one. */
export function whyServed(facts: ProjectFacts, site: Website, route: string): Rule | undefined {
  const { tree } = facts;
  const stems = stemsOf(site, route);
  const spellings = [
    route,
    ...site.addresses.flatMap(({ base }) => ["", "latest", "stable"].map((version) => `${base}/${version}/${route}`)),
  ];
  if (mayRedirect(facts, site, spellings)) return REDIRECTED;
  const files = stems.flatMap((stem) => [stem, `${stem}.md`, `${stem}.mdx`, `${stem}.rst`, `${stem}/index.md`]);
  if ([...files, ...stems.flatMap(foldersAbove)].some((path) => tree.isSymlink?.(path))) return OUTSIDE_PROJECT;
  if (stems.some((stem) => submoduleStateAt(tree, stem) !== undefined)) return OUTSIDE_PROJECT;
  // Mintlify sends a folder's route to its first page.
  if (site.generator === "mintlify" && stems.some((stem) => hasFolder(tree, stem))) return REDIRECTED;
  return files.some((path) => isIgnoredPath(facts, path)) ? GENERATED_FILE : undefined;
}

/** Why a route that has no page may still be served, unless history shows that its page went. */
export function whyOpen(facts: ProjectFacts, site: Website, written: string): Rule | undefined {
  const route = trimSlashes(written).replace(/\.html?$/, "");
  if (OTHER_VERSION.test(route)) return OTHER_VERSION_PAGE;
  if (TRANSLATION.test(route)) return TRANSLATED_PAGE;
  const hasTop = (pattern: RegExp): boolean => {
    const match = pattern.exec(route);
    const top = match ? route.slice(0, match.index + match[0].length) : "";
    return top !== route && stemsOf(site, top).some((stem) => hasFolder(facts.tree, stem));
  };
  const isGenerated = [API_ROUTE, BESIDE_PAGES].some((pattern) => pattern.test(route) && !hasTop(pattern));
  const isFile = /\.[a-z][a-z\d]*$/i.test(route);
  if (routeKey(route) === "" || isFile || isGenerated || BLOG.test(route)) return GENERATED_PAGE;
  // Pages that are not where the configuration says are put there by the build.
  return site.isClosed && pagesIn(facts, site).size > 0 && hasFolder(facts.tree, site.mounts[0]?.folder ?? "")
    ? undefined
    : OPEN_SITE;
}

/** Whether the site that a document is a page of surely lacks a route that the document links to. */
export function lacksRoute(facts: ProjectFacts, document: string, path: string): boolean {
  const site = websiteWith(facts, document);
  if (site === undefined || site.isReleased || site.generator === "sphinx") return false;
  const base = trimSlashes(site.base ?? site.addresses[0]?.base ?? "");
  const [route, isFromTop] = [trimSlashes(path), path.startsWith("/")];
  const isUnderBase = base !== "" && `${route}/`.startsWith(`${base}/`);
  // The others leave such a link as it is, so it may lead to anything on their host.
  const addsBase = ["docusaurus", "vitepress", "mintlify"].includes(site.generator);
  const isAtTop = base === "" && site.addresses.some(({ isGuess }) => !isGuess);
  if (isFromTop && !addsBase && !isUnderBase && !isAtTop) return false;
  const own = [...pagesIn(facts, site)].flatMap(([key, pages]) =>
    pages.some(({ file }) => file === document) ? key : [],
  );
  // A page is served with or without a final slash, and a relative route differs by that.
  const routes = isFromTop
    ? [route, ...(isUnderBase ? [route.slice(base.length)] : [])]
    : own.flatMap((key) => [joinPath(key, path), joinPath(key, "..", path)]).filter((each) => !leavesRoot(each));
  const isLacking = (each: string): boolean =>
    pagesAt(facts, site, each).length === 0 && !whyOpen(facts, site, each) && !whyServed(facts, site, each);
  return routes.length > 0 && routes.every(isLacking);
}
