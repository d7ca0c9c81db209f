import { posix } from "node:path";
import { isReadme } from "../../context/audience.js";
import { remember, uniqueBy } from "../../core/collections.js";
import type { Evidence, Outcome, Present } from "../../evidence/model.js";
import { type Move, movedTo } from "../../evidence/moves.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../files/paths.js";
import { fact, type ProjectFacts } from "../../project/facts.js";
import { ownRepository } from "../../project/own-repository.js";
import type { Setting } from "../../project/setting.js";
import type { Breakage } from "../kind.js";
import { HOLDS, type Judge, unknown, unnamed } from "../unnamed.js";
import { hasAnchor, isLabel, isWrittenBySite, nearestAnchor, pageAt } from "./anchors.js";
import { pagesRepeating } from "./copies.js";
import { decoded, findLinks, type LinkReference } from "./find.js";
import { isRedirected, type Site, siteOf } from "./sites.js";
import {
  isAgentFile,
  leadsToBuiltPages,
  namesakesOf,
  type Search,
  searchFor,
  targetsOf,
  whyUnlisted,
} from "./targets.js";

/** What is missing: a heading of a page, or the target. */
type Detail = { page: string } | Search;

const PARTIAL =
  /(?:^|\/)(?:_(?!index\.|sidebar\.)[^/]*$|(?:_?(?:partials|includes|snippets|fragments|reusables?|docs_src)|_(?:common|shared|parts))\/)|\.(?:src|in|tpl|tmpl|template|example)\.mdx?$/;
const FEWEST_STRAY = 4;
/** What may end a destination, a cell or an attribute, or mean something else in a URL. */
const NOT_PLAIN = /[^\p{L}\p{M}\p{N}_.~@/+=,-]/gu;

/** A part of other pages, or of a crate's API pages: its links are read from there. */
function isPartOfOthers(facts: ProjectFacts, path: string, site: Site | undefined): boolean {
  const isInCrate = (folder: string): boolean =>
    path.startsWith(`${joinPath(folder, "src")}/`) && facts.tree.has(joinPath(folder, "Cargo.toml"));
  return PARTIAL.test(path) || (site?.generator !== "mdbook" && foldersAbove(path).some(isInCrate));
}

function whyUnjudged({ remote, role, path }: LinkReference, { facts, document }: Setting): string | undefined {
  if (facts.tree.repository?.prefix && (remote || path.startsWith("/"))) return "it starts above the project's root";
  if (remote) {
    const { names, branches } = ownRepository(facts);
    return names.has(remote.repository) && branches.includes(remote.ref)
      ? undefined
      : "it is not on this repository's default branch";
  }
  if (document.path === undefined) return "its document lies outside the project";
  return role === "import" && !isAgentFile(document.path) ? "only an agent's file imports with @" : undefined;
}

function testAnchor(
  { anchor, path }: LinkReference,
  facts: ProjectFacts,
  target: string,
  site: Site | undefined,
): Outcome<Detail> {
  const page = anchor === "" ? undefined : pageAt(facts, target);
  const isThere = page === undefined || hasAnchor(facts, page, anchor);
  if (page === undefined || isThere || (path === "" && isLabel(facts, site, anchor)))
    return { state: "holds", reason: "", page };
  if (isThere === undefined || isPartOfOthers(facts, page, site) || (site && isWrittenBySite(facts, anchor)))
    return unknown("a generator may add that anchor");
  return { state: "absent", isClosed: true, detail: { page } };
}

function test(reference: LinkReference, setting: Setting): Outcome<Detail> {
  const reason = whyUnjudged(reference, setting);
  if (reason !== undefined) return unknown(reason);
  const {
    facts,
    document: { path: document = "" },
  } = setting;
  const site = reference.remote ? undefined : siteOf(facts, document);
  if (reference.path === "") return testAnchor(reference, facts, document, site);
  if (site && reference.path === "/") return unknown("it leads to the site's home page");
  const search = searchFor(facts, reference, document, site);
  // Where a site's top is not known, a route may have several readings.
  const outcomes = targetsOf(facts, search, site).map((target) => testAnchor(reference, facts, target, site));
  if (outcomes[0]) return outcomes.find(({ state }) => search.isRoute && state !== "absent") ?? outcomes[0];
  if (search.isRoute && isLabel(facts, site, reference.path)) return HOLDS;
  const unlisted = whyUnlisted(facts, search);
  if (unlisted !== undefined) return unknown(unlisted);
  const isPart = reference.remote === undefined && isPartOfOthers(facts, document, site);
  // A generator's configuration may name further folders to include from.
  const mayBeElsewhere = isPart || (reference.role === "include" && !reference.path.startsWith("."));
  if (mayBeElsewhere && namesakesOf(facts, reference.path).length > 0)
    return unknown("it may be read from another folder");
  const mayBeBuilt = site !== undefined && leadsToBuiltPages(facts, search, site);
  const isClosed = search.isClosed && !isPart && !mayBeBuilt && !(reference.isExample && isAgentFile(document));
  return { state: "absent", isClosed, trace: { paths: filesFor(search) }, detail: search };
}

function filesFor({ candidates, isRoute }: Search): string[] {
  return candidates.flatMap((path) =>
    isRoute ? ["", ".md", ".mdx"].map((ending) => path.replace(/\.html$/, "") + ending) : path,
  );
}

/** A path from the root, in the manner in which a link is written. */
function asWritten({ path: written, remote, role }: LinkReference, document: string, target: string): string {
  const relative = posix.relative(`/${folderOf(document)}`, `/${target}`) || ".";
  const dotted = written.startsWith("./") && !relative.startsWith(".") ? `./${relative}` : relative;
  const path = remote ? target : written.startsWith("/") ? `/${target}` : dotted;
  const percent = (char: string): string => Buffer.from(char).toString("hex").toUpperCase().replace(/../g, "%$&");
  // An include or an import names a file, and is no URL.
  const encoded = role === "link" || role === "image" ? path.replace(NOT_PLAIN, percent) : path;
  return written.endsWith("/") ? `${encoded}/` : encoded;
}

/** Where the target is: under another letter case, where history leads, or under the only path that ends like it. */
function whereabouts(
  reference: LinkReference,
  search: Search,
  evidence: Evidence | undefined,
  present: Present,
): Move | undefined {
  const { facts } = present;
  const [meant] = search.candidates;
  const recased = namesakesOf(facts, meant).find((path) => path.toLowerCase() === meant.toLowerCase());
  if (recased !== undefined) return { path: recased, isCertain: true };
  const was = filesFor(search).find((path) => evidence?.facts.tree.has(path)) ?? meant;
  const move = movedTo(was, present);
  if (move) return { path: move.path, isCertain: move.isCertain && was === meant && !search.isRoute };
  const [only, ...others] = namesakesOf(facts, decoded(reference.path));
  return only === undefined || others.length > 0 ? undefined : { path: only, isCertain: false };
}

/** On another branch than the default one, a file may be missing that a URL finds. */
function isUpstream(branch: string, path: string, { repository }: Present): boolean {
  return repository?.tryGit(["rev-parse", "-q", "--verify", `refs/remotes/origin/${branch}:${path}`])?.status === 0;
}

function missingTarget(
  reference: LinkReference,
  search: Search,
  evidence: Evidence | undefined,
  present: Present,
): Breakage | undefined {
  const { text, path, remote, line, column } = reference;
  if (search.isRoute && isRedirected(present.facts, path)) return undefined;
  if (remote && !evidence && isUpstream(remote.ref, search.candidates[0], present)) return undefined;
  const move = whereabouts(reference, search, evidence, present);
  const missing = `${decoded(path)} does not exist`;
  if (move === undefined) return { message: evidence ? `${missing} (removed ${evidence.when})` : missing };
  const suggestion = search.isRoute ? move.path : asWritten(reference, present.document.path ?? "", move.path);
  const start = remote ? (text.split(/[?#]/)[0]?.length ?? 0) - path.length : 0;
  return {
    message: `${missing}${evidence ? ` (${move.isCertain ? "moved" : "removed"} ${evidence.when})` : ""}; did you mean ${suggestion}?`,
    suggestion,
    replacement:
      move.isCertain && suggestion.replaceAll(/%[\dA-F]{2}/g, "").search(NOT_PLAIN) === -1
        ? { line, column: column + start, text: path, by: suggestion }
        : undefined,
  };
}

function missingAnchor(
  { anchor }: LinkReference,
  page: string,
  evidence: Evidence | undefined,
  { facts, document }: Present,
): Breakage {
  const nearest = nearestAnchor(facts, page, anchor);
  const message = `${page === document.path ? "this document" : page} has no heading #${anchor}${evidence ? ` (removed ${evidence.when})` : ""}`;
  return nearest === undefined
    ? { message }
    : { message: `${message}; did you mean #${nearest}?`, suggestion: `#${nearest}` };
}

/** A part that a script copies into a page has links that are right in that page. */
function holdsInCopy(reference: LinkReference, { facts, document }: Present): boolean {
  return pagesRepeating(reference.line, { facts, document }).some(
    (path) => test(reference, { facts, document: { ...document, path } }).state === "holds",
  );
}

/** A page whose links to files nearly all fail, though those files exist, is shown from another folder. */
function isShownElsewhere(present: Present): boolean {
  const { document, facts } = present;
  if (isReadme(document.path)) return false;
  const links = document.references.filter(
    (each): each is LinkReference =>
      each.form === "link" && each.remote === undefined && /\.[a-z]\w{1,4}$/.test(each.path),
  );
  const distinct = uniqueBy(links, ({ path }) => path);
  const stray = distinct.filter(
    (each) =>
      test({ ...each, anchor: "" }, present).state === "absent" && namesakesOf(facts, nameOf(each.path)).length > 0,
  );
  return stray.length >= FEWEST_STRAY && stray.length * 5 >= distinct.length * 4;
}

const shownElsewhere = fact(() => new Map<Present["document"], boolean>());

const linkJudge: Judge<LinkReference, Detail> = {
  test,
  conclude(reference, { detail }, evidence, present) {
    const isElsewhere = () =>
      remember(shownElsewhere(present.facts), present.document, () => isShownElsewhere(present));
    if (evidence === undefined && (holdsInCopy(reference, present) || isElsewhere())) return undefined;
    return "page" in detail
      ? missingAnchor(reference, detail.page, evidence, present)
      : missingTarget(reference, detail, evidence, present);
  },
};

export const LINK_BROKEN = {
  code: "link-broken",
  kind: "link",
  severity: "error",
  means: "A link, image or include leads to a file or heading that does not exist.",
  clear: "Correct the link, or remove it.",
} as const;

export const linkKind = { form: "link" as const, reports: LINK_BROKEN, find: findLinks, ...unnamed(linkJudge) };
