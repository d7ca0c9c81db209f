import { OUTSIDE_PROJECT } from "../../context/places.js";
import { type Rule, rule } from "../../context/rule.js";
import { isReadByAgents } from "../../conventions/agents.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import { foldersAbove, joinPath } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { ownRepository } from "../../project/own-repository.js";
import type { Setting } from "../../project/setting.js";
import { pagesAtRoute } from "../site/lookup.js";
import { hasAnchor, isLabel, isWrittenBySite, pageAt } from "./anchors.js";
import type { LinkReference } from "./find.js";
import { type Site, siteOf } from "./sites.js";
import { filesFor, namesakesOf, type Search, searchFor, targetsOf, whyUnlisted } from "./targets.js";

export interface Missing {
  search: Search;
  site: Site | undefined;
  /** Whether its document is a part of other pages. */
  isPart: boolean;
}

/** What is missing: a heading of a page, or the target. */
export type Detail = { page: string } | Missing;

const OTHER_REPOSITORY = rule({
  id: "other-repository",
  principle: "ours",
  reason: "its URL names another repository, or another revision than this one's default branch",
  example: "https://github.com/acme/shop/blob/v1.0/src/cart.ts",
});

const NOT_AN_IMPORT = rule({
  id: "at-sign",
  principle: "asserted",
  reason: "only a file that an agent reads imports another with @",
  example: "@docs/style.md, in a README",
});

export const GENERATED_ANCHOR = rule({
  id: "generated-anchor",
  principle: "unsupplied",
  reason: "a forge, a generator or an included file may add that anchor to the page",
  example: "[Cart](api.md#cart), where api.md has the line `::: shop.cart`",
});

export const SITE_ROUTE = rule({
  id: "site-route",
  principle: "unsupplied",
  reason: "a site may serve it, and not all of that site's pages and files are known",
  example: "[Pricing](/pricing), in docs/index.md",
});

export const OTHER_FOLDER = rule({
  id: "read-from-elsewhere",
  principle: "unsupplied",
  reason: "it may be read from another folder, as the links are of a text that is included in other pages",
  example: "[Setup](setup.md), in docs/_partials/next.md",
});

const PARTIAL =
  /(?:^|\/)(?:_(?!index\.|sidebar\.)[^/]*$|(?:_?(?:partials|includes|snippets|fragments|reusables?|docs_src)|_(?:common|shared|parts))\/)|\.(?:src|in|tpl|tmpl|template|example)\.mdx?$/;

/** A part of other pages, or of a crate's API pages: its links are read from there. */
function isPartOfOthers(facts: ProjectFacts, path: string, site: Site | undefined): boolean {
  const isInCrate = (folder: string): boolean =>
    path.startsWith(`${joinPath(folder, "src")}/`) && facts.tree.has(joinPath(folder, "Cargo.toml"));
  return PARTIAL.test(path) || (!site?.hasPagesInSrc && foldersAbove(path).some(isInCrate));
}

function whyUnjudged({ remote, role, path }: LinkReference, { facts, document }: Setting): Rule | undefined {
  if (facts.tree.repository?.prefix && (remote || path.startsWith("/"))) return OUTSIDE_PROJECT;
  if (remote) {
    const { names, branches } = ownRepository(facts);
    return names.has(remote.repository) && branches.includes(remote.ref) ? undefined : OTHER_REPOSITORY;
  }
  if (document.path === undefined) return OUTSIDE_PROJECT;
  return role === "import" && !isReadByAgents(document.path) ? NOT_AN_IMPORT : undefined;
}

export function testAnchor(
  { anchor, path }: Pick<LinkReference, "anchor" | "path">,
  facts: ProjectFacts,
  target: string,
  site: Site | undefined,
): Outcome<Detail> {
  const page = anchor === "" ? undefined : pageAt(facts, target);
  if (page === undefined) return holds(`${target || "the root"} exists`);
  const isThere = hasAnchor(facts, page, anchor);
  if (isThere) return holds(`${page} has that anchor`, { page });
  if (path === "" && isLabel(facts, site, anchor)) return holds("a page of the site has that label", { page });
  // MyST also finds a Python object, or a page of another project, by such a name.
  if (path === "" && site?.hasLabels && /[./]/.test(anchor)) return unknown(GENERATED_ANCHOR);
  if (isThere === undefined || isPartOfOthers(facts, page, site) || (site && isWrittenBySite(facts, anchor)))
    return unknown(GENERATED_ANCHOR);
  return { state: "absent", isClosed: true, detail: { page } };
}

export function test(reference: LinkReference, setting: Setting): Outcome<Detail> {
  const reason = whyUnjudged(reference, setting);
  if (reason !== undefined) return unknown(reason);
  const {
    facts,
    document: { path: document = "" },
  } = setting;
  const site = reference.remote ? undefined : siteOf(facts, document);
  if (reference.path === "") return testAnchor(reference, facts, document, site);
  const isBuilt = site?.builds?.test(reference.path.replace(/^\.?\//, ""));
  if (site && reference.path === "/") return unknown(SITE_ROUTE);
  const search = searchFor(facts, reference, document, site);
  // Where a site's top is not known, a route may have several readings.
  const outcomes = targetsOf(facts, search, site).map((target) => testAnchor(reference, facts, target, site));
  if (outcomes[0]) return outcomes.find(({ state }) => search.isRoute && state !== "absent") ?? outcomes[0];
  if (search.isRoute && isLabel(facts, site, reference.path)) return holds("a page of the site has that label");
  const [routed] = search.isRoute && site ? pagesAtRoute(facts, document, reference.path) : [];
  if (routed) return testAnchor(reference, facts, routed.file, site);
  if (isBuilt) return unknown(SITE_ROUTE);
  const unlisted = whyUnlisted(facts, search);
  if (unlisted !== undefined) return unknown(unlisted);
  const isPart = reference.remote === undefined && isPartOfOthers(facts, document, site);
  // A generator's configuration may name further folders to include from.
  const mayBeElsewhere =
    isPart || (reference.role === "include" && !site?.includesFromPage && !reference.path.startsWith("."));
  if (mayBeElsewhere && namesakesOf(facts, reference.path).length > 0) return unknown(OTHER_FOLDER);
  return { state: "absent", isClosed: true, trace: { paths: filesFor(search) }, detail: { search, site, isPart } };
}
