import { instructsAgents } from "../conventions/agents.js";
import { PACKAGE_MANIFESTS } from "../conventions/manifests.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../files/paths.js";
import { fact, type ProjectFacts } from "../project/facts.js";
import type { Setting } from "../project/setting.js";
import type { Scene } from "./scenes.js";

/** Whose files a passage names: those of this repository, of another or the reader's own, or any of them. */
export type Audience = "contributor" | "reader" | "unclear";

const GUIDE =
  /(?:^|\/)(?:contribut(?:e|ing|ors?)(?:[-_][\w-]+)?(?:\.(?:mdx?|rst)$|\/)|(?:(?:local[-_])?dev(?:elop(?:ment|ing|ers?)?)?(?:[-_]guide)?|hacking|maintain(?:ers|ing)|releasing|release[-_](?:process|checklist)|pull_request_template)\.(?:mdx?|rst)$)/i;
/** Elsewhere such a page may tell users how to test or release with the product. */
const GUIDE_AT_TOP =
  /^(?:ARCHITECTURE|TESTING|RELEASE|BUILD(?:ING)?|(?:tests?|e2e(?:-tests)?|scripts|fuzz|bench(?:es|marks?)?)\/README)\.(?:md|rst)$/;
/** What lies here is copied into the reader's project. */
const SHIPPED = /(?:^|\/)(?:templates?(?:-[\w-]+)?|assets|scaffolds?|boilerplates?|starters?|fixtures?)\//i;

const NAME = /^[{\s]{0,4}"?name"?\s*[:=]\s*["']([^"'\n]+)/gm;
const ADDRESS = /(?:^module |(?:repository|url|source|homepage)"?\s*[:=]\s*["'])([^\s"']+)/gm;

/** What the project is called by its manifests, and by its README's title. */
const ownNames = fact((facts) => {
  const manifests = PACKAGE_MANIFESTS.map((path) => facts.textOf(path).toLowerCase()).join("\n");
  const title = /^# +(.*)/.exec(facts.textOf("README.md").toLowerCase())?.[1]?.trim().replaceAll(" ", "-");
  const stated = [...manifests.matchAll(NAME), ...manifests.matchAll(ADDRESS)].map(([, name = ""]) =>
    nameOf(name.replace(/(?:\.git|\/v\d+|\/)$/, "")),
  );
  return new Set([title, ...stated]);
});

/** The owner is left aside, since contributors clone their forks. */
export function isThisRepository(facts: ProjectFacts, clone: string): boolean {
  return ownNames(facts).has(nameOf(clone).toLowerCase());
}

export function isReadme(path: string | undefined): boolean {
  return /^readme\./i.test(nameOf(path ?? ""));
}

export function audienceOf({ isForContributors, clone, scaffold }: Scene, { facts, document }: Setting): Audience {
  const { path = "" } = document;
  if (scaffold === "section") return "reader";
  if (clone !== undefined && isThisRepository(facts, clone)) return "contributor";
  const isGuide =
    instructsAgents(path) || GUIDE.test(path) || GUIDE_AT_TOP.test(path) || (isForContributors && isReadme(path));
  if (isGuide && !SHIPPED.test(path) && clone === undefined) return "contributor";
  return scaffold ? "reader" : "unclear";
}

/** The folders that a reader may start from: the document's, and each above it. */
export function startingFolders({ document }: Setting): string[] {
  return foldersAbove(document.path ?? "");
}

/** Where a `cd` or the top of a layout may lead from each of those. Its first name may be that of the checkout itself. */
export function foldersReached(folder: string, setting: Setting): string[] {
  const starts = startingFolders(setting);
  if (folder === "") return starts;
  const inside = folder.split("/").slice(1).join("/");
  const own = folderOf(setting.document.path ?? "");
  return [...new Set([...starts.map((start) => joinPath(start, folder)), joinPath(own, inside), inside])];
}
