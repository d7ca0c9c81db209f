import { rule } from "../../context/rule.js";
import { PACKAGE_MANIFESTS } from "../../conventions/manifests.js";
import { countWhere } from "../../core/collections.js";
import { looseName } from "../../core/spelling.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf } from "../../files/paths.js";
import { codeOf } from "../../project/code-text.js";
import { dependenciesOf } from "../../project/dependencies.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord } from "../../project/name-sites.js";
import { ownNames } from "../../project/programs.js";
import { roleOf } from "../../project/roles.js";
import { importableAt } from "../../project/usage/modules.js";
import { type ShownImport, shownImportsOf } from "../usage/shown-imports.js";
import type { FormerDeclaration } from "./former.js";
import { presenceOf } from "./presence.js";
import { manifestAbove, packageOf } from "./scope.js";

export const FROM_DEPENDENCY = rule({
  id: "from-dependency",
  principle: "unsupplied",
  reason: "another package seems to supply it now",
  example: '`fireOnce`, where its declaration gave way to `export * from "gas"`',
});

const PASSES_ALL_ON = /^(?:export \* from ["'][^.].*|from [^. ]\S* import \*|pub use (?!crate|self|super)[\w:]+\*)/gm;
/** The part of an import statement that names the package. */
const IMPORTED =
  /\bfrom ["'][@a-z].*|\brequire\(["'][@a-z].*|^(?:from|import) [a-z]\w*|^(?:pub )?use \w+|^\t(?:\w+ )?"\w+\.\w+\/.*/gm;
/** In a larger folder, a new import says little about any one file. */
const MOST_HEIRS = 20;
const HANDS_OVER = /"\$@"\s*$/;
const SUPPLIES = /https?:|\b(?:install|add|get|dependency)\b/i;
const PATH_OR_ALIAS = /^(?:@|src|lib|app)[/.]/;

/**
 * Whether the code lives on in a package outside the repository, which the project goes on documenting: some page imports from another
 * package the name, what it belonged to, or a neighbour that left the same file.
 */
export function isSpunOff(
  { text, peers = [] }: { text: string; peers?: string[] | undefined },
  { file, trail }: FormerDeclaration,
  evidence: Evidence,
  { facts }: Present,
): boolean {
  const { code } = codeOf(evidence.facts, file);
  const neighbours = peers.filter((peer) => hasWord(code, peer) && presenceOf(facts, peer) === "none");
  const owners = trail.map(({ name }) => name).filter((name) => presenceOf(facts, name) !== "declared");
  const isForeign = ({ name, module, family }: ShownImport): boolean =>
    name !== module &&
    family !== "go" &&
    !PATH_OR_ALIAS.test(module) &&
    importableAt(facts, evidence.facts.code.familyOf(file), module) === undefined;
  return [text, ...owners, ...neighbours].some((name) => shownImportsOf(facts, name).some(isForeign));
}

/** Whether its whole package has left the repository, and the page has since been told where to get that package. */
export function isPublishedApart(
  { file }: FormerDeclaration,
  evidence: Evidence,
  { facts, document }: Present,
): boolean {
  const [name, home] = [packageOf(evidence.facts, file), manifestAbove(evidence.facts, file)];
  if (!name || !home || facts.tree.has(home.manifest) || ownNames(facts).includes(name)) return false;
  const old = evidence.facts.textOf(document.path ?? "");
  return facts
    .linesOfPage(document)
    .some((line) => hasWord(line, name) && SUPPLIES.test(line) && !old.includes(line.trim()));
}

/** Whether a file's package left the repository, and one of those around it now depends on it. */
function becameDependency(file: string, { facts, factsAfter }: Evidence): boolean {
  const [name, home] = [packageOf(facts, file), manifestAbove(facts, file)];
  if (!name || !home || factsAfter.tree.has(home.manifest) || ownNames(factsAfter).includes(name)) return false;
  return dependenciesAbove(file, factsAfter).some((each) => looseName(each) === looseName(name));
}

/** Whether a file went just as the project came to depend on a package that is named after it, such as `kiln-plugins`. */
function wentToCompanion(file: string, evidence: Evidence): boolean {
  const name = looseName(packageOf(evidence.facts, file) ?? "");
  if (name === "" || evidence.factsAfter.tree.has(file)) return false;
  return gainedDependencies(file, evidence).some((each) => looseName(each).startsWith(name));
}

/** The packages from elsewhere that the manifests above a file began to ask for, just as something went. */
export function gainedDependencies(file: string, { facts, factsAfter }: Evidence): string[] {
  const had = [...dependenciesAbove(file, facts), ...ownNames(factsAfter)];
  return dependenciesAbove(file, factsAfter).filter((each) => !had.includes(each));
}

function dependenciesAbove(file: string, facts: ProjectFacts): string[] {
  const manifests = foldersAbove(file).flatMap((folder) => PACKAGE_MANIFESTS.map((name) => joinPath(folder, name)));
  return manifests.flatMap((manifest) => dependenciesOf(facts, manifest));
}

/**
 * Whether a change left a mere shell of a script, which hands its arguments and variables to another program, or of a
 * file's package: a few of its many source files, or none, around a dependency.
 */
export function wasHollowed(file: string, evidence: Evidence): boolean {
  if (becameDependency(file, evidence) || wentToCompanion(file, evidence)) return true;
  const { facts, factsAfter } = evidence;
  const after = factsAfter.textOf(file);
  if (HANDS_OVER.test(after) && after.length * 4 <= facts.textOf(file).length) return true;
  const home = manifestAbove(facts, file);
  if (home === undefined || factsAfter.tree.has(file) || dependenciesOf(factsAfter, home.manifest).length === 0)
    return false;
  const sources = ({ tree }: ProjectFacts): number =>
    countWhere(tree.paths, (path) => isWithin(path, home.folder) && roleOf(path) === "code");
  const had = sources(facts);
  return had >= 20 && sources(factsAfter) * 5 <= had;
}

/** The files that may have taken over a file's work: itself, or else those of its folder or, where that went too, of the one above. */
function heirsOf(file: string, { tree }: ProjectFacts): string[] {
  if (tree.has(file)) return [file];
  const filesIn = (folder: string) => tree.paths.filter((path) => folderOf(path) === folder && roleOf(path) === "code");
  const beside = filesIn(folderOf(file));
  return beside.length > 0 ? beside : filesIn(folderOf(folderOf(file)));
}

/** Whether most of a file gave way to a dependency that its heirs had not imported, which then has its flags and strings. */
export function wasDelegated(file: string, { facts, factsAfter }: Evidence): boolean {
  if (factsAfter.textOf(file).length * 2 > facts.textOf(file).length) return false;
  const heirs = heirsOf(file, factsAfter);
  if (heirs.length > MOST_HEIRS) return false;
  const importsIn = (state: ProjectFacts, paths: string[]): string =>
    paths
      .flatMap((path) => state.textOf(path).replace(/^ +/gm, "").match(IMPORTED) ?? [])
      .join("\n")
      .replaceAll("_", "-");
  const [before, after] = [importsIn(facts, [file, ...heirs]), importsIn(factsAfter, heirs)];
  return dependenciesAbove(file, factsAfter)
    .map((name) => name.replaceAll("_", "-"))
    .some((name) => hasWord(after, name) && !hasWord(before, name) && !ownNames(factsAfter).includes(name));
}

function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[a-z\d]{4,}/g));
}

/**
 * Whether the change that took a name away also passed on all of another package's names, or added a dependency that
 * its file began to import or, where the file went too, that is named as the file was.
 */
export function wentToDependency(file: string, { facts, factsAfter }: Evidence): boolean {
  const [before, after] = [facts.textOf(file), factsAfter.textOf(file)];
  if (after.match(PASSES_ALL_ON)?.some((line) => !before.includes(line))) return true;
  const manifest = manifestAbove(facts, file)?.manifest;
  if (manifest === undefined) return false;
  const [had, has] = [wordsIn(facts.textOf(manifest)), wordsIn(factsAfter.textOf(manifest))];
  const imports = after.match(IMPORTED)?.filter((each) => !before.includes(each)) ?? [];
  const own = factsAfter.tree.has(file) ? imports.join(" ") : `${file.split("/").at(-2) ?? ""} ${nameOf(file)}`;
  return [...wordsIn(own)].some(
    (word) => has.has(word) && !had.has(word) && !/^(?:index|main|init|utils?|types?|from|import|require)$/.test(word),
  );
}
