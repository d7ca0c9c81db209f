import { rule } from "../../context/rule.js";
import { CURRENT_VERSION, OWNERS_HOST, PORTS, SPHINX_ANCHOR } from "../../conventions/hosting.js";
import { sortBy } from "../../core/collections.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import type { ProjectFacts } from "../../project/facts.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import { type Address, isOnReadTheDocs, trimSlashes } from "../../project/sites/addresses.js";
import { pagesIn, type Website, websites } from "../../project/sites/index.js";
import { mayRedirect, routeKey } from "../../project/sites/routes.js";
import { decoded } from "../link/find.js";
import { siteOf } from "../link/sites.js";
import { GENERATED_ANCHOR, testAnchor } from "../link/test.js";
import type { SiteLink } from "./find.js";
import { OTHER_VERSION_PAGE, pagesAt, REDIRECTED, stemsOf, whyOpen, whyServed } from "./lookup.js";

/** A route of one of the project's sites, which a URL may mean. */
export interface Reading {
  site: Website;
  address: Address | undefined;
  route: string;
  /** Whether the URL names `latest` or the like. */
  hasVersion: boolean;
}

/** With `page`, the page is there: it lacks the heading, or the link leads to a development server. */
export interface Detail extends Reading {
  page?: string;
}

const OTHER_SITE = rule({
  id: "other-site",
  principle: "ours",
  reason: "its URL is not known to be of a site that this repository builds",
  example: "https://nodejs.org/api/fs.html",
});

const SHARED_ADDRESS = rule({
  id: "shared-address",
  principle: "ours",
  reason: "nothing shows that this part of its host is served from this repository",
  example: "https://shop.dev/pricing, where shop.dev is only the `homepage` of package.json",
});

export function readingsOf({ host, path }: SiteLink, facts: ProjectFacts): Reading[] {
  const whole = trimSlashes(decoded(path));
  const all = websites(facts).flatMap((site) =>
    site.addresses
      .filter((address) => address.host === host && (address.base === "" || `${whole}/`.startsWith(`${address.base}/`)))
      .map((address): Reading => {
        const rest = trimSlashes(whole.slice(address.base.length));
        const hasVersion = CURRENT_VERSION.test(rest) && pagesAt(facts, site, rest).length === 0;
        return { site, address, route: hasVersion ? rest.replace(CURRENT_VERSION, "") : rest, hasVersion };
      }),
  );
  return sortBy(all, ({ address }) => -(address?.base.length ?? 0));
}

/** The sites at which a document's other URLs find a page. */
const reachedSites = factOfPage(({ facts, document }) => {
  const readings = document.references.flatMap((each) => (each.form === "site-link" ? readingsOf(each, facts) : []));
  return new Set(
    readings.flatMap(({ site, address, route }) => (route && pagesAt(facts, site, route).length > 0 && address) || []),
  );
});

function isOwnPart({ site, address, route, hasVersion }: Reading, setting: Setting): boolean {
  if (address === undefined || hasVersion) return true;
  if (isOnReadTheDocs(setting.facts, site) && address.isGuess) return false;
  const top = `${routeKey(route).split("/")[0]}/`;
  if ([...pagesIn(setting.facts, site).keys()].some((key) => `${key}/`.startsWith(top))) return true;
  if (address.base === "" && OWNERS_HOST.test(address.host)) return false;
  return !address.isGuess || reachedSites(setting).has(address);
}

function testHeading(reading: Reading, anchor: string, page: string, facts: ProjectFacts): Outcome<Detail> {
  const { site, route } = reading;
  const outcome = testAnchor({ anchor, path: page }, facts, page, siteOf(facts, page));
  if (outcome.state !== "absent") return outcome;
  if (mayRedirect(facts, site, [route], anchor)) return unknown(REDIRECTED);
  const hasLayout = /^---\n(?:(?!---).*\n){0,30}(?:layout|template):/.test(facts.textOf(page));
  if (hasLayout || (site.generator === "sphinx" && SPHINX_ANCHOR.test(anchor))) return unknown(GENERATED_ANCHOR);
  // A theme or another program often draws the top page.
  const isClosed = site.generator !== "other" && route !== "";
  return {
    state: "absent",
    isClosed,
    whyOpen: GENERATED_ANCHOR,
    trace: { atWriting: true },
    detail: { ...reading, page },
  };
}

function testReading(reading: Reading, { anchor }: SiteLink, setting: Setting): Outcome<Detail> {
  const [{ site, route }, { facts }] = [reading, setting];
  if (site.isReleased) return unknown(OTHER_VERSION_PAGE);
  const outcomes = pagesAt(facts, site, route).map(({ file }) => testHeading(reading, anchor, file, facts));
  if (outcomes[0]) return outcomes.find(({ state }) => state !== "absent") ?? outcomes[0];
  const stems = stemsOf(site, route);
  const file = stems.find((stem) => facts.tree.has(stem));
  if (file !== undefined) return holds(`${file} exists`);
  const served = whyServed(facts, site, route);
  if (served) return unknown(served);
  const reason = whyOpen(facts, site, route) ?? (isOwnPart(reading, setting) ? undefined : SHARED_ADDRESS);
  // Its folder of pages may have been another then, so any page whose path ends like the route is worth a test.
  const tail = `/${routeKey(route).replace(/^docs\//, "")}`;
  const name = tail.slice(tail.lastIndexOf("/") + 1).split("-")[0] ?? "";
  const paths = (path: string): boolean =>
    stems.includes(path) || (path.toLowerCase().includes(name) && `/${routeKey(path)}`.endsWith(tail));
  return { state: "absent", isClosed: reason === undefined, whyOpen: reason, trace: { paths }, detail: reading };
}

/** A link to a development server works for its writer alone. */
function testLocal({ port, path }: SiteLink, facts: ProjectFacts): Outcome<Detail> {
  for (const site of websites(facts)) {
    if (site.generator === "other" || PORTS[site.generator] !== port) continue;
    const [address] = site.addresses;
    const [whole, base] = [trimSlashes(decoded(path)), trimSlashes(site.base ?? address?.base ?? "")];
    const route = whole.startsWith(`${base}/`) ? whole.slice(base.length + 1) : whole;
    const [page] = routeKey(route) === "" ? [] : pagesAt(facts, site, route);
    if (page)
      return { state: "absent", isClosed: true, detail: { site, address, route, hasVersion: false, page: page.file } };
  }
  return unknown(OTHER_SITE);
}

export function test(reference: SiteLink, setting: Setting): Outcome<Detail> {
  if (reference.port !== undefined) return testLocal(reference, setting.facts);
  const outcomes = readingsOf(reference, setting.facts).map((reading) => testReading(reading, reference, setting));
  // Where several sites share an address, the most lenient decides.
  const rank = (each: Outcome<Detail>): number => {
    if (each.state !== "absent") return each.state === "holds" ? 0 : 1;
    return each.detail.page ? 2 : 3 + Number(each.isClosed);
  };
  return sortBy(outcomes, rank)[0] ?? unknown(OTHER_SITE);
}
