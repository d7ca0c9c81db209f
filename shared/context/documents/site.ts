import { remember, valueAt } from "../../core/collections.js";
import { parseJsonOrUndefined } from "../../files/json.js";
import { folderOf, joinPath } from "../../files/paths.js";
import { readText, type SourceTree } from "../../trees/tree.js";
import type { Place } from "./place.js";

/** What the files around a page say of it: whether a site leads to it, and which version and language it is for. */

/** Of MkDocs, Zensical, mdBook, GitBook, docsify, Docusaurus, VitePress, VuePress, Starlight, Mintlify and Jupyter Book. */
export const NAVIGATION =
  /(?<=^|\/)(?:mkdocs\.ya?ml|zensical\.toml|SUMMARY\.md|_sidebar\.md|sidebars?\.(?:[cm]?[jt]s|json)|\.v(?:ite|ue)press\/(?:config|sidebar)[\w/]*\.m?[jt]s|astro\.config\.\w+|(?:docs|mint)\.json|_toc\.yml)$/;
const SAMPLE_SITE = /(?:^|\/)(?:tests?|e2e|testdata|_*fixtures?_*|templates?|archived?)\//;
const PAGE_FOLDERS = ["", "docs", "src", "src/content/docs", "../docs"];
/** In quotes, in a link's brackets, or at the end of a line of YAML. */
const ENTRY = /(?<=["'(])[\w./-]+(?=["')])|(?<=[:-] )[\w./-]+$/gm;

const navigations = new WeakMap<SourceTree, Set<string>>();

function routeOf(path: string): string {
  return path.replace(/\.\w+$/, "").replace(/\/(?:index|README)?$/, "");
}

function routesIn(tree: SourceTree, file: string): string[] {
  const [site, text] = [file.replace(NAVIGATION, ""), (readText(tree, file) ?? "").replace(/^\s*(?:#|\/\/).*/gm, "")];
  const folders = [...PAGE_FOLDERS, /^docs_dir *[:=] *["']?([\w./-]+)/m.exec(text)?.[1] ?? ""];
  const entries = text.replace(/^(?:exclude_docs|draft_docs|not_in_nav):.*(?:\n .*)*/gm, "").match(ENTRY) ?? [];
  return entries.flatMap((entry) => folders.map((folder) => routeOf(joinPath(site, folder, entry.replace(/^\//, "")))));
}

export function isInNavigation({ tree, path }: Place): boolean {
  const routes = () =>
    new Set(
      tree.paths
        .filter((each) => NAVIGATION.test(each) && !SAMPLE_SITE.test(each))
        .flatMap((file) => routesIn(tree, file)),
    );
  return remember(navigations, tree, routes).has(routeOf(path));
}

const VERSION_FOLDER =
  /^((?:.*\/)?(?:docs?|content|versions|(?:web)?site\/src)\/[_@]?)(v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+)\//i;
const MAJOR = /^(?:\s*"version": *"|version *= *"|module \S+\/v)(\d+)/m;
const oldVersions = new WeakMap<SourceTree, Map<string, boolean>>();

function majorIn(tree: SourceTree, folder: string): string | undefined {
  const manifests = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"].map((file) => joinPath(folder, file));
  return MAJOR.exec(manifests.map((file) => (tree.has(file) ? readText(tree, file) : "")).join("\n"))?.[1];
}

function isSuperseded(tree: SourceTree, parent: string, version: string): boolean {
  const numberOf = (folder: string): string => folder.replace(/^v/i, "");
  const major = majorIn(tree, "");
  const pages = tree.paths.flatMap((path) => {
    const [folder, above, name = ""] = VERSION_FOLDER.exec(path) ?? [];
    return folder !== undefined && above === parent ? { name, rest: path.slice(folder.length) } : [];
  });
  const hasTwin = ({ name, rest }: (typeof pages)[number]): boolean =>
    name === version &&
    !/^(?:_?index|readme)\./i.test(rest) &&
    ["", "latest/", "current/", "next/", "main/"].some((folder) => tree.has(parent + folder + rest));
  if (pages.some(hasTwin)) return true;
  if (numberOf(version) === major) return false;
  const isNewer = (other: string): boolean => other.localeCompare(numberOf(version), "en", { numeric: true }) > 0;
  return [major ?? "", ...pages.map(({ name }) => numberOf(name))].some(isNewer);
}

/** The lists under the key `versions`, at any depth. */
function versionListsIn(value: unknown): unknown[][] {
  const own = valueAt(value, ["versions"]);
  if (Array.isArray(own)) return [own];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(versionListsIn) : [];
}

const statedVersions = new WeakMap<SourceTree, Map<string, boolean>>();

/** By route, whether Mintlify's navigation has a page only in a version below the one that it marks as the default. */
function readVersions(tree: SourceTree): Map<string, boolean> {
  const files = tree.paths.filter((path) => /(?:^|\/)docs\.json$/.test(path));
  const routes = files.flatMap((file) =>
    versionListsIn(parseJsonOrUndefined(readText(tree, file) ?? "")).flatMap((versions) => {
      const numberOf = (version: unknown): number => Number(/\d+/.exec(String(valueAt(version, ["version"])))?.[0]);
      const current = versions.find((each) => valueAt(each, ["default"]) === true);
      const older = versions.filter((each) => numberOf(each) < numberOf(current));
      return (older.length > 0 ? [...older, current] : []).flatMap((version) =>
        (JSON.stringify(version).match(ENTRY) ?? []).map(
          (entry) => [routeOf(joinPath(folderOf(file), entry)), version !== current] as const,
        ),
      );
    }),
  );
  return new Map(routes);
}

/**
 * Whether its site says so, or it lies in a folder such as `docs/v2` or has a name such as `README-v2.md`, while the
 * manual or the package has a later version.
 */
export function isOfOldVersion({ tree, path, name }: Place): boolean {
  const named = /^readme-?v(\d+)(?:-[\dx]+)?$/.exec(name)?.[1];
  if (named !== undefined) return Number(named) < Number(majorIn(tree, folderOf(path)));
  const stated = remember(statedVersions, tree, () => readVersions(tree)).get(routeOf(path));
  if (stated !== undefined) return stated;
  const [folder, parent = "", version = ""] = VERSION_FOLDER.exec(path) ?? [];
  const known = remember(oldVersions, tree, () => new Map<string, boolean>());
  return folder !== undefined && remember(known, folder, () => isSuperseded(tree, parent, version));
}

const SKILL_VERSION = /^((?:.*\/)?([^/]+)\/)[^/]+\/\2\//;

/** Whether it lies in `<name>/<version>/<name>/`, while the skill's `active` link leads to another version. */
export function isOfInactiveSkill({ tree, path }: Place): boolean {
  const [folder, versions, name] = SKILL_VERSION.exec(path) ?? [];
  if (folder === undefined || !tree.has(`${folder}SKILL.md`)) return false;
  const active = tree.isSymlink?.(`${versions}active`) ? tree.find(`${versions}active/${name}/SKILL.md`) : undefined;
  return active !== undefined && tree.has(active) && active !== `${folder}SKILL.md`;
}

const LANGUAGE = "(?:zh|cn|tw|ja|jp|ko|kr|fr|de|es|pt|ru|it|tr|vi|id|pl|uk|fa|ar|hi|nl|sv|th|he|bn)(?:-[a-z]{2,4})?";
const TRANSLATION = new RegExp(
  [
    `(?:^|/)readme[.-]${LANGUAGE}\\.\\w+$|\\.${LANGUAGE}\\.\\w+$`,
    "(?:^|/)readmes?/(?!en|go|js|ts|py|ci)[a-z]{2}(?:-[a-z]{2,4})?\\.\\w+$",
    `(?:^|/)(?:docs?|content|readmes?|pages)/(?:source/|src/)?${LANGUAGE.replace("|id", "")}/`,
    "(?:^|/)(?:i18n|locales?|translations?|translated-docs)/(?:.*[/.-])?(?!en|md|js|go)(?:[a-z]{2}(?:-[a-z]{2,4})?[/.]|readme[.-].*\\.)",
  ].join("|"),
);
const LANGUAGE_FOLDER = /(?<=^|\/)(?!en)[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?=\/)/g;

const KNOWN_LANGUAGE = new RegExp(`^${LANGUAGE}$`, "i");

/** Whether its path names a language as translations do, or the same page lies in the folder for English or above the language's. */
export function isTranslation({ tree, path, isGuide }: Place): boolean {
  return (
    TRANSLATION.test(path.toLowerCase().replaceAll("_", "-")) ||
    (!isGuide && /^(?:translations|translated.docs)$/.test(folderOf(path))) ||
    [...path.matchAll(LANGUAGE_FOLDER)].some(({ 0: folder, index }) => {
      const [above, below] = [path.slice(0, index), path.slice(index + folder.length + 1)];
      return tree.has(`${above}en/${below}`) || (!isGuide && KNOWN_LANGUAGE.test(folder) && tree.has(above + below));
    })
  );
}
