import { PACKAGE_MANIFESTS } from "../../conventions/manifests.js";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord } from "../../project/name-sites.js";
import { isBundle, isExample, isOnSite, roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { importableAt } from "../../project/usage/modules.js";

/** What builds, lints or deploys a project is set up in other tools' words. */
const TOOLING = /(?:^|\/)(?:\.[^/]+|(?:scripts|completions?)\/|[^/]*\.config\.\w+$|setup\.py$|noxfile\.py$)/;
const OWN_CONFIGURATION =
  /(?:^|\/)[^/]*(?:schema|default|openapi)[^/]*$|(?:^|\/)(?:action|values)\.ya?ml$|(?:^|\/)schemas?\//i;

/** The manifest of the package that a path lies in. */
export function manifestAbove({ tree }: ProjectFacts, path: string): { folder: string; manifest: string } | undefined {
  for (const folder of foldersAbove(path)) {
    const manifest = PACKAGE_MANIFESTS.map((name) => joinPath(folder, name)).find((each) => tree.has(each));
    if (manifest !== undefined) return { folder, manifest };
  }
  return undefined;
}

/** The name of the package that a file lies in. */
export function packageOf(facts: ProjectFacts, file: string): string | undefined {
  const found = manifestAbove(facts, file);
  const declared = found && /^[ \t{]*"?name"? *[:=] *"([^"]+)"|^module (\S+)/m.exec(facts.textOf(found.manifest));
  return found && (declared?.[1] ?? declared?.[2] ?? nameOf(found.folder));
}

/** Whether a file's names are those of the product, rather than of its site or of the tools that it is made with. */
export function speaksForProduct(file: string): boolean {
  if (isOnSite(file) || TOOLING.test(file)) return false;
  return roleOf(file) === "code" || OWN_CONFIGURATION.test(file);
}

/** A document in a package is about that package, and about those that it names. Any other, and an example's, is about them all. */
export function isAbout({ facts, document: { path } }: Setting, past: ProjectFacts, file: string): boolean {
  if (!speaksForProduct(file) || isBundle(file, past.textOf(file))) return false;
  const home = path === undefined || isOnSite(path) || isExample(path) ? undefined : manifestAbove(facts, path);
  if (path === undefined || home === undefined || isWithin(file, home.folder)) return true;
  const name = packageOf(past, file) ?? "";
  const text = facts.pageOf({ path });
  return name === "" || [name, name.replaceAll("-", "_")].some((each) => hasWord(text, each));
}

/** Whether what an import statement names is a package of the project, or a folder that a file lies in. */
export function isOwnModule(facts: ProjectFacts, module: string, file: string): boolean {
  const [top = ""] = module.split(/[./:]/);
  if (top !== "" && folderOf(file).split("/").includes(top)) return true;
  return importableAt(facts, facts.code.familyOf(file), module) !== undefined;
}
