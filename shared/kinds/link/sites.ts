import { GENERATORS, type Generator } from "../../conventions/sites.js";
import { groupBy, remember } from "../../core/collections.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../files/paths.js";
import { fact, factOfFile, type ProjectFacts } from "../../project/facts.js";
import { ANY_CONFIG, websiteWith } from "../../project/sites/index.js";
import { namesInFrontMatter, PAGE, redirectsOf, routeKey, routeOf } from "../../project/sites/routes.js";
import { pathsMatching } from "../../structure/file-facts.js";

/** A documentation site. Its links name routes, which only its generator knows in full. */
export interface Site extends Partial<Generator> {
  /** Whether it has no page but its files. */
  isClosed: boolean;
  /** Whether each of those has the route that its path suggests, and there is no other. */
  hasPlainRoutes: boolean;
}

const PAGES_FOLDER = /(?:^|\/)(?:docs?|documentation|content|pages|site|website|www|wiki|book|guides?)\//i;
/** Front matter with a title is written for a generator. */
const TITLED = /^(?:---|\+{3})\n(?:(?!---|\+{3}).*\n){0,20}title *[:=]/;
const isTitled = factOfFile("title", (facts, path) => TITLED.test(facts.textOf(path)));
/** It has no `config`. */
const UNKNOWN_SITE: Site = { isClosed: true, hasPlainRoutes: false };

/** The configuration files of sites, by the folder that each is for. */
const configs = fact(({ tree }) => {
  const found = pathsMatching(tree, ANY_CONFIG);
  return groupBy(found, (path) => folderOf(path.slice(0, path.search(ANY_CONFIG))));
});
const sites = fact(() => new Map<string, Site>());

function siteOfConfig(facts: ProjectFacts, config: string): Site {
  const generator = Object.values(GENERATORS).find((each) => each.config.test(config));
  // Docsify's settings are in the page that loads it.
  const text = facts.textOf(/_\w+\.md$/.test(config) ? joinPath(folderOf(config), "index.html") : config);
  const isClosed = !generator?.addsPages?.test(text) && pathsMatching(facts.tree, /\]\.paths\.\w+$/).length === 0;
  return { ...generator, isClosed, hasPlainRoutes: isClosed && generator?.addsRoutes?.test(text) === false };
}

/** Docusaurus may take its pages from outside its own folder. Its first version, with siteConfig.js, does so by default. */
function isBesideDocusaurus(facts: ProjectFacts, document: string): boolean {
  if (!document.startsWith("docs/")) return false;
  return facts.tree.has("website/siteConfig.js") || websiteWith(facts, document)?.generator === "docusaurus";
}

/** The site that a document is a page of. Pages with a title in their front matter, or in a folder such as `docs`, may be published from elsewhere. */
export function siteOf(facts: ProjectFacts, document: string): Site | undefined {
  const isPage = PAGES_FOLDER.test(document) || /\.(?:mdx|txt)$/.test(document);
  for (const folder of foldersAbove(document)) {
    const config = configs(facts).get(folder)?.[0];
    const isBeside = folder === "" || (folderOf(document) === folder && /^readme/i.test(nameOf(document)));
    if (config !== undefined && (isPage || !isBeside || /^src\//.test(document)))
      return remember(sites(facts), config, () => siteOfConfig(facts, config));
  }
  if (isBesideDocusaurus(facts, document)) return { ...UNKNOWN_SITE, looksFromTop: "files" };
  if (document.endsWith(".mdx") || isTitled(facts, document)) return { ...UNKNOWN_SITE, looksFromTop: "assets" };
  return isPage ? UNKNOWN_SITE : undefined;
}

export const pagesByRoute = fact(({ tree }) => groupBy(pathsMatching(tree, PAGE), routeOf));

/** Whether some configuration may send a route elsewhere, or a page claims it in its front matter. Its top is not known. */
export function isRedirected(facts: ProjectFacts, route: string, document: string): boolean {
  const name = nameOf(routeKey(route));
  const whole = `/${routeKey(route.startsWith("/") ? route : joinPath(folderOf(document), route))}`;
  return (
    name === "" ||
    redirectsOf(facts, pathsMatching(facts.tree, ANY_CONFIG)).some(({ key, isPrefix }) =>
      isPrefix ? whole.includes(`/${nameOf(key)}`) : nameOf(key) === name,
    ) ||
    pathsMatching(facts.tree, /\.mdx?$/).some((path) => {
      const { slug = "", id = "", others } = namesInFrontMatter(facts, path);
      return [slug, id, ...others].some((claim) => nameOf(routeKey(claim)) === name);
    })
  );
}
