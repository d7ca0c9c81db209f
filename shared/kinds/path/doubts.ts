import { audienceOf, isReadme, isThisRepository } from "../../context/audience.js";
import { remember } from "../../core/collections.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { extensionOf, folderOf, foldersAbove, isWithin, joinPath, nameOf } from "../../files/paths.js";
import { factOfFile } from "../../project/facts.js";
import { hasPath } from "../../project/folders.js";
import { isIgnoredPath } from "../../project/ignored-paths.js";
import { isOnSite, roleOf } from "../../project/roles.js";
import type { JudgedDocument } from "../../project/setting.js";
import { submoduleStateAt } from "../../trees/tree.js";
import type { PathReference } from "./find.js";
import { endingOf, endingsIn, isGlob, locate, type Reading } from "./locate.js";

/** Names that say nothing about which project they are in. */
const USUAL_NAMES = new Set(
  `src lib app apps bin cmd pkg internal test tests spec e2e unit integration docs doc examples example scripts script config
  public static assets data dist build out output target tmp vendor packages components pages routes api utils types models
  templates plugins index main mod init server client cli core settings schema setup readme license changelog contributing agents
  claude gemini skill package lock tsconfig jsconfig pyproject cargo go requirements makefile dockerfile docker compose conftest
  yarn pnpm workspace uv poetry manifest page layout style styles d dev file input`.split(/\s+/),
);
/** A tool's settings, which every project that uses the tool has. */
const SETTINGS = /^\.(?!github\/|\.?\/)|^[\w-]+\.config\.\w+$|^\.github\/(?:workflows\/?|[^/]*)$/;
/** A guide seldom sends its readers to such a place in their own project. */
const OWN_FOLDER = /^(?:docs?|examples?)\/[^/]/;
const LESSON = /tutorial|getting[-_]?started|quick[-_]?start/i;
const NEARBY_LINES = 8;

const hasText = factOfFile("text", (facts, path, text) => facts.textOf(path).includes(text));
const LINKED_MODE = /^1[26]0/;

export function isGeneric(path: string): boolean {
  const words = path.replace(/(?<=[^/])\.\w+$/, "").match(/[a-z\d]+/gi) ?? [];
  if (OWN_FOLDER.test(path)) return false;
  const isShort = path.split("/").length <= 3;
  return SETTINGS.test(path) || (isShort && words.every((word) => USUAL_NAMES.has(word.toLowerCase())));
}

/** The tree lists neither ignored files nor what lies behind a symbolic link or in a submodule. */
function mayExistUnlisted(path: string, { facts, timeline }: Present): boolean {
  if (isIgnoredPath(facts, path) || submoduleStateAt(facts.tree, path) !== undefined) return true;
  return [path, ...foldersAbove(path)].some((each) => LINKED_MODE.test(timeline()?.versionAt(each, 0)?.mode ?? ""));
}

/** A path that the code still has as a string is one that it writes, or looks for in the reader's project. */
function isUsedByCode({ text }: PathReference, { facts }: Present): boolean {
  const path = joinPath(text);
  const quoted = ['"', "'"].flatMap((quote) => [
    `${quote}${path}${quote}`,
    `/${path}${quote}`,
    `${quote}${path}/${quote}`,
  ]);
  const [fewest = []] = path
    .split(/[/.]/)
    .filter(Boolean)
    .map((word) => facts.filesMentioning(word))
    .sort((a, b) => a.length - b.length);
  return fewest
    .filter((file) => roleOf(file) === "code")
    .some((file) => quoted.some((each) => hasText(facts, file, each)));
}

/** Whether it is still a fair way to name a file that went deeper into the tree. */
function stillNames(reference: PathReference, present: Present): boolean {
  const endings = endingsIn(present.facts, reference);
  if (endings.length === 0) return false;
  const page = present.facts.pageOf(present.document);
  if (endings.some(({ base }) => page.includes(`cd ${base}`))) return true;
  if (reference.source === "command") return false;
  const above = page.split("\n", reference.line).join("\n");
  return (
    !endingOf(reference).includes("/") || endings.some(({ base }) => /^(?:src|lib)$/.test(base) || above.includes(base))
  );
}

/** Where the `cd` or the entry above it leads nowhere, that is the line to mend. */
function followsMissingFolder({ folder }: PathReference, { base }: Reading, { facts }: Present): boolean {
  return folder !== "" && !hasPath(facts, base);
}

function isImportPath({ text, source }: PathReference, { facts }: Present): boolean {
  if (source !== "span" || extensionOf(text) !== "" || text.endsWith("/")) return false;
  return facts.packages.entryPoints.some(({ specifier }) => specifier === text || specifier.endsWith(`/${text}`));
}

const nearbyOwnPaths = new WeakMap<JudgedDocument, Set<number>>();

/** Whether a passage describes this repository: it names a file that only this one has, or the page addresses nobody. */
function isDescription({ line }: PathReference, present: Present): boolean {
  const { document, facts } = present;
  const isOwn = (each: PathReference): boolean =>
    !each.isEnding && each.text.includes("/") && !isGeneric(endingOf(each)) && locate(each, present).length > 0;
  const lines = remember(
    nearbyOwnPaths,
    document,
    () => new Set(document.references.flatMap((each) => (each.form === "path" && isOwn(each) ? each.line : []))),
  );
  for (let near = line - NEARBY_LINES; near <= line + NEARBY_LINES; near++) if (lines.has(near)) return true;
  return document.path !== undefined && !LESSON.test(document.path) && !/\byour?\b/i.test(facts.pageOf(document));
}

/** How surely a passage speaks of this repository's files. */
type Stance = "ours" | "neutral" | "doubtful" | "theirs";

function stanceOf({ scene, isDoubtful, isIllustration }: PathReference, old: Reading, present: Present): Stance {
  const audience = audienceOf(scene, present);
  // A site's own source looks like any reader's project.
  const isOfSite =
    isOnSite(`${old.base}/`) && /^(?:src|app|pages|public|config|layouts)\//.test(old.path.slice(old.base.length + 1));
  if (audience !== "contributor" && (isIllustration || (isOfSite && !isReadme(present.document.path)))) return "theirs";
  if (audience === "reader") return isDoubtful ? "theirs" : "doubtful";
  if (isDoubtful) return "doubtful";
  const { path = "" } = present.document;
  const isBeside = isReadme(path) && folderOf(path) !== "" && isWithin(old.base, folderOf(path));
  return audience === "contributor" || isBeside ? "ours" : "neutral";
}

function meantByEnding(reference: PathReference, old: Reading, stance: Stance): boolean {
  const written = endingOf(reference);
  if (isGeneric(written) || (extensionOf(written) === "" && !reference.text.endsWith("/"))) return false;
  return stance === "ours" || (stance === "neutral" && written.includes("/") && roleOf(old.path) === "code");
}

function meantByGenericPath(reference: PathReference, stance: Stance, present: Present): boolean {
  const { text, source } = reference;
  const written = endingOf(reference);
  if (source === "span" && !text.includes("/")) return false;
  if (stance !== "neutral" || SETTINGS.test(written) || text.startsWith("/")) return stance === "ours";
  return (
    written.split("/").length > 2 || (source === "span" && written.includes("/") && isDescription(reference, present))
  );
}

/** Whether the passage meant the file that went, rather than one of the same name. The plainer the name, the more it takes. */
function meant(reference: PathReference, old: Reading, { wasDocumented }: Evidence, present: Present): boolean {
  const stance = stanceOf(reference, old, present);
  const written = endingOf(reference);
  if (reference.isEnding) return wasDocumented && meantByEnding(reference, old, stance);
  if (isGeneric(written) || reference.text.startsWith("/"))
    return wasDocumented && meantByGenericPath(reference, stance, present);
  const depth = written.split("/").length;
  if (depth === 1) return wasDocumented && (stance === "ours" || stance === "neutral");
  return wasDocumented ? stance !== "theirs" : stance === "ours" || (stance === "neutral" && depth > 2);
}

/** A layout is this repository's where half of its entries were there together. Its top may be the checkout itself. */
function isOfOtherLayout({ layout, folder, text }: PathReference, evidence: Evidence, present: Present): boolean {
  if (layout === undefined) return false;
  if (folder === "" && isThisRepository(present.facts, joinPath(text))) return true;
  const entries = present.document.references.filter(
    (each): each is PathReference => each.form === "path" && each.layout === layout,
  );
  const found = entries.filter((each) => [evidence, present].some((setting) => locate(each, setting).length > 0));
  const lines = (some: PathReference[]): number => new Set(some.map(({ line }) => line)).size;
  return lines(found) * 2 < lines(entries);
}

/** Whether a path that the project once had, and has lost, makes its line wrong. */
export function isStale(reference: PathReference, old: Reading, evidence: Evidence, present: Present): boolean {
  if (!meant(reference, old, evidence, present) || followsMissingFolder(reference, old, present)) return false;
  if (mayExistUnlisted(isGlob(old.path) ? old.path.replaceAll("*", "x") : old.path, present)) return false;
  if (isOfOtherLayout(reference, evidence, present)) return false;
  if (stillNames(reference, present) || isImportPath(reference, present)) return false;
  const isSource = roleOf(old.path) === "code" && nameOf(old.path) !== reference.text;
  return isSource || reference.source === "layout" || !isUsedByCode(reference, present);
}
