import { posix } from "node:path";
import type { Evidence, Present } from "../../evidence/model.js";
import { type Move, movedTo } from "../../evidence/moves.js";
import { folderOf } from "../../files/paths.js";
import type { Breakage, Kind } from "../kind.js";
import { nearestAnchor } from "./anchors.js";
import { decoded, findLinks, type LinkReference } from "./find.js";
import { type Case, EXCEPTIONS } from "./rules.js";
import { filesFor, namesakesOf, type Search } from "./targets.js";
import { type Detail, test } from "./test.js";

/** What may end a destination, a cell or an attribute, or mean something else in a URL. */
const NOT_PLAIN = /[^\p{L}\p{M}\p{N}_.~@/+=,-]/gu;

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

function missingTarget(
  reference: LinkReference,
  search: Search,
  evidence: Evidence | undefined,
  present: Present,
): Breakage {
  const { text, path, remote, line, column } = reference;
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

export const LINK_BROKEN = {
  code: "link-broken",
  kind: "link",
  severity: "error",
  means: "A link, image or include leads to a file or heading that does not exist.",
  clear: "Correct the link, or remove it.",
} as const;

export const linkKind = {
  form: "link",
  reports: LINK_BROKEN,
  find: findLinks,
  test,
  cases: (absence) => [absence],
  exceptions: EXCEPTIONS,
  describe: ({ reference, absent: { detail }, evidence, present }) =>
    "page" in detail
      ? missingAnchor(reference, detail.page, evidence, present)
      : missingTarget(reference, detail.search, evidence, present),
} satisfies Kind<LinkReference, Detail, Case>;
