import { rule } from "../../context/rule.js";
import { BUILT_IN, PAGE_ENDINGS } from "../../conventions/sphinx.js";
import { escapeRegExp } from "../../core/quoting.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import { folderOf, foldersAbove, isWithin, joinPath, leavesRoot, nameOf } from "../../files/paths.js";
import { documentsIn, factOfFile, hasText, type ProjectFacts } from "../../project/facts.js";
import { hasPath } from "../../project/folders.js";
import { isIgnoredPath } from "../../project/ignored-paths.js";
import type { Setting } from "../../project/setting.js";
import { pathsWithin } from "../../structure/file-facts.js";
import { submoduleStateAt } from "../../trees/tree.js";
import type { CrossLink } from "./find.js";
import {
  includesOthers,
  labelKey,
  labels,
  labelsOn,
  pageWithSection,
  projectOf,
  type SphinxProject,
} from "./project.js";

/** `paths` are the files that it may have meant. `slip` is a label that differs from it only in its punctuation. */
export interface Sought {
  paths: string[];
  slip?: string | undefined;
  /** The page on which the label lacks its colon. */
  misspeltOn?: string | undefined;
}

const NO_SPHINX = rule({
  id: "no-sphinx-project",
  principle: "ours",
  reason: "no conf.py lies above its page, so it is not known where Sphinx looks for it",
  example: ":doc:`install`, in a README",
});

const OTHER_INVENTORY = rule({
  id: "intersphinx",
  principle: "ours",
  reason: "the site links to other projects with intersphinx, and it may be one of their labels",
  example: ":ref:`context-managers`, where conf.py maps Python's manual",
});

export const MADE_BY_BUILD = rule({
  id: "made-by-sphinx",
  principle: "unsupplied",
  reason: "the build, an extension or an included text may supply it",
  example: ":doc:`api/kit`, where conf.py runs apidoc",
});

const MISSING_FILE = rule({
  id: "missing-included-file",
  principle: "root-cause",
  reason: "the file that should declare it was not found either",
  example: "`:pyobject: main`, under a `literalinclude` of a file that is gone",
});

const lacksColon = factOfFile("label without colon", (facts, path, label) =>
  new RegExp(`^\\.\\. _${escapeRegExp(label)}$`, "im").test(facts.textOf(path)),
);

const declares = factOfFile("declares object", (facts, path, name) =>
  name.split(".").every((each) => new RegExp(`\\b(?:def|class)\\s+${escapeRegExp(each)}\\b`).test(facts.textOf(path))),
);

/** A path that starts with a slash is read from the source folder, which is that of `conf.py` or one below it. */
function placesOf(written: string, page: string, project: SphinxProject | undefined): string[] {
  if (!written.startsWith("/")) return [joinPath(folderOf(page), written)];
  const roots = project ? foldersAbove(page).filter((folder) => isWithin(folder, project.root)) : [];
  return roots.toReversed().map((root) => joinPath(root, written.slice(1)));
}

function fileAt(facts: ProjectFacts, path: string): string | undefined {
  if (!path.endsWith(".*")) return hasPath(facts, path) ? path : undefined;
  return pathsWithin(facts.tree, folderOf(path)).find((each) => each.startsWith(path.slice(0, -1)));
}

function isOutOfSight({ tree }: ProjectFacts, path: string): boolean {
  const isElsewhere = (folder: string): boolean =>
    folder !== "" && (tree.isSymlink?.(folder) === true || submoduleStateAt(tree, folder) !== undefined);
  return leavesRoot(path) || [path, ...foldersAbove(path)].some(isElsewhere);
}

function testPath({ text, to }: CrossLink, facts: ProjectFacts, page: string): Outcome<Sought> {
  const project = projectOf(facts, page);
  const places = placesOf(text.replaceAll("\\ ", " "), page, project);
  if (places.length === 0 || (to === "page" && project === undefined)) return unknown(NO_SPHINX);
  if (to === "page" && BUILT_IN.has(text.replace(/^\//, ""))) return holds("Sphinx makes that page");
  // A toctree drops the ending of a source file, and then takes a page with any.
  const pagesAt = (place: string) => [
    ...PAGE_ENDINGS.map((ending) => place.replace(/\.(?:rst|md)$/, "") + ending),
    place,
  ];
  const paths = to === "page" ? places.flatMap(pagesAt) : places;
  if (paths.some((path) => isOutOfSight(facts, path))) return unknown(MADE_BY_BUILD);
  const found = paths.find((path) => (to === "page" ? facts.tree.has(path) : fileAt(facts, path)));
  if (found !== undefined) return holds(`${found} exists`);
  if ([...places, ...paths.slice(0, 2)].some((path) => isIgnoredPath(facts, path))) return unknown(MADE_BY_BUILD);
  const isWritten = (path: string): boolean =>
    project?.addsFiles === true && hasText(facts, joinPath(project.root, "conf.py"), `"${nameOf(path)}"`);
  if (to === "page" && paths.some(isWritten)) return unknown(MADE_BY_BUILD);
  return {
    state: "absent",
    isClosed: !project?.addsFiles,
    whyOpen: MADE_BY_BUILD,
    trace: { paths },
    detail: { paths },
  };
}

function testObject({ text, file = "" }: CrossLink, facts: ProjectFacts, page: string): Outcome<Sought> {
  const path = placesOf(file, page, projectOf(facts, page)).find((each) => facts.tree.has(each));
  if (path === undefined || facts.tree.isSymlink?.(path)) return unknown(MISSING_FILE);
  if (declares(facts, path, text)) return holds(`${path} declares it`);
  const trace = { words: text.split("."), within: (each: string) => each === path, atWriting: true };
  return { state: "absent", isClosed: true, trace, detail: { paths: [path] } };
}

function testLabel({ text }: CrossLink, facts: ProjectFacts, page: string): Outcome<Sought> {
  const [project, label] = [projectOf(facts, page), labelKey(text)];
  if (BUILT_IN.has(label)) return holds("Sphinx makes that label");
  const home =
    labels(facts).get(label) ??
    (project?.labelsSections ? pageWithSection(facts, project, label) : undefined) ??
    facts.filesMentioning(label).find((file) => file.endsWith(".py") && labelsOn(facts, file).includes(label));
  if (home !== undefined) return holds(`${home} has that label`);
  if (project === undefined) return unknown(NO_SPHINX);
  const bare = (name: string): string => name.replace(/[-_ ]/g, "-");
  const slip = [...labels(facts).keys()].find((each) => each.length === label.length && bare(each) === bare(label));
  const misspeltOn = documentsIn(facts.tree).find((path) => lacksColon(facts, path, label));
  return {
    state: "absent",
    isClosed: misspeltOn !== undefined || (!project.addsLabels && (!project.linksOut || slip !== undefined)),
    whyOpen: project.linksOut ? OTHER_INVENTORY : MADE_BY_BUILD,
    trace: { atWriting: true },
    detail: { paths: [], slip, misspeltOn },
  };
}

function testTarget({ isDefined }: CrossLink, facts: ProjectFacts, page: string): Outcome<Sought> {
  if (isDefined) return holds("this document has that target");
  if (projectOf(facts, page)?.addsTargets || includesOthers(facts, page)) return unknown(MADE_BY_BUILD);
  return { state: "absent", isClosed: true, detail: { paths: [] } };
}

const TESTS = { label: testLabel, page: testPath, file: testPath, object: testObject, target: testTarget };

export function test(link: CrossLink, { facts, document: { path } }: Setting): Outcome<Sought> {
  return path === undefined ? unknown(NO_SPHINX) : TESTS[link.to](link, facts, path);
}
