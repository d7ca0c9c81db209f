import { isReadme } from "../../context/audience.js";
import { exceptions } from "../../context/rule.js";
import { isReadByAgents } from "../../conventions/agents.js";
import { uniqueBy } from "../../core/collections.js";
import type { Present } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { factOfPage } from "../../project/setting.js";
import type { Absence } from "../kind.js";
import { lacksRoute, REDIRECTED } from "../site/lookup.js";
import { pagesShowing } from "./copies.js";
import { decoded, type LinkReference } from "./find.js";
import { isRedirected } from "./sites.js";
import { isAsset, leadsToBuiltPages, namesakesOf, type Search } from "./targets.js";
import { type Detail, type Missing, OTHER_FOLDER, SITE_ROUTE, test } from "./test.js";

export type Case = Absence<LinkReference, Detail>;

const FEWEST_STRAY = 4;

/** A test of a missing target that is not known to have been there. */
function neverHeld(applies: (missing: Missing, each: Case) => boolean): (each: Case) => boolean {
  return (each) => !each.evidence && "search" in each.absent.detail && applies(each.absent.detail, each);
}

/** On another branch than the default one, a file may be missing that a URL finds. */
function isUpstream(branch: string, path: string, { repository }: Present): boolean {
  return repository?.tryGit(["rev-parse", "-q", "--verify", `refs/remotes/origin/${branch}:${path}`])?.status === 0;
}

/** Pages among the sources, such as a program's help, are served by that program, and name each other without `.md`. */
function isServedByProgram({ candidates: [path] }: Search, { facts, document }: Present): boolean {
  return /(?:^|\/)src\//.test(document.file) && !isReadme(document.path) && facts.tree.has(`${path}.md`);
}

/** A part that is included or copied into a page has links that are right in that page. */
function holdsInCopy(reference: LinkReference, { facts, document }: Present): boolean {
  return pagesShowing(reference.line, { facts, document }).some(
    (path) => test(reference, { facts, document: { ...document, path } }).state === "holds",
  );
}

/** A page whose links to files nearly all fail, though those files exist, is shown from another folder. */
const isShownElsewhere = factOfPage((setting) => {
  const { document, facts } = setting;
  if (isReadme(document.path)) return false;
  const links = document.references.filter(
    (each): each is LinkReference =>
      each.form === "link" && each.remote === undefined && /\.[a-z]\w{1,4}$/.test(each.path),
  );
  const distinct = uniqueBy(links, ({ path }) => path);
  const stray = distinct.filter(
    (each) =>
      test({ ...each, anchor: "" }, setting).state === "absent" && namesakesOf(facts, nameOf(each.path)).length > 0,
  );
  return stray.length >= FEWEST_STRAY && stray.length * 5 >= distinct.length * 4;
});

export const EXCEPTIONS = [
  {
    ...SITE_ROUTE,
    applies: neverHeld(
      ({ search, site }, { reference, present }) =>
        (search.doubt === "route" &&
          !(search.isRoute && lacksRoute(present.facts, present.document.path ?? "", decoded(reference.path)))) ||
        (site ? leadsToBuiltPages(present.facts, search, site) : isServedByProgram(search, present)),
    ),
  },
  ...exceptions<Case>([
    {
      id: "unclear-target",
      principle: "distinctive",
      reason:
        "it may be a placeholder, an address or a symbol rather than a file, and the project is not known to have had it",
      example: "[the issue](url)",
      applies: neverHeld(({ search }) => search.doubt === "shape"),
    },
    {
      id: "served-file",
      principle: "unsupplied",
      reason: "the project has a file whose path ends so, and the site may serve that one from its root",
      example: "![Logo](/img/logo.png) on a site, and the file brand/img/logo.png",
      applies: neverHeld(
        ({ site }, { reference: { path }, present }) =>
          site !== undefined &&
          /^\/.+\//.test(path) &&
          isAsset(path) &&
          namesakesOf(present.facts, path).some((each) => each.endsWith(path)),
      ),
    },
    {
      id: "example-link",
      principle: "asserted",
      reason: "it shows an agent how to write a link",
      example: "Cite a page like [Setup](docs/setup.md), in AGENTS.md",
      applies: neverHeld((_, { reference, present }) => reference.isExample && isReadByAgents(present.document.path)),
    },
    {
      id: "on-default-branch",
      principle: "unsupplied",
      reason: "the branch that its URL names has the file, though this checkout does not",
      example: "A link to blob/main/NEW.md, checked on a branch that began before NEW.md was added",
      applies: neverHeld(
        ({ search }, { reference: { remote }, present }) =>
          remote !== undefined && isUpstream(remote.ref, search.candidates[0], present),
      ),
    },
  ]),
  {
    ...REDIRECTED,
    applies: ({ reference, absent: { detail }, present }: Case) =>
      "search" in detail &&
      detail.search.isRoute &&
      isRedirected(present.facts, decoded(reference.path), present.document.path ?? ""),
  },
  {
    ...OTHER_FOLDER,
    applies: ({ reference, absent: { detail }, evidence, present }: Case) =>
      !evidence &&
      (("search" in detail && detail.isPart) || holdsInCopy(reference, present) || isShownElsewhere(present)),
  },
];
