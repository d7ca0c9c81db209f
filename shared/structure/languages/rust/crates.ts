import { folderOf, foldersAbove, joinPath, nameOf } from "../../../files/paths.js";
import type { SourceTree } from "../../../trees/tree.js";
import type { ModuleSystem, Modules } from "../../language.js";
import { isOutOfScope } from "../../scope.js";
import { declaredLinks } from "../common.js";

/** The folder that holds a module's child modules. */
function childFolder(file: string): string {
  return /^(?:lib|main|mod)\.rs$/.test(nameOf(file)) ? folderOf(file) : file.slice(0, -".rs".length);
}

function open(tree: SourceTree): Modules {
  const first = (paths: string[]): string | undefined => paths.find((path) => tree.has(path));
  const moduleIn = (folder: string): string | undefined =>
    first([`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(folder, name))]);
  const crateRoot = (file: string): string | undefined =>
    first(foldersAbove(file).flatMap((folder) => [joinPath(folder, "lib.rs"), joinPath(folder, "main.rs")]));
  const step = (file: string | undefined, name: string): string | undefined => {
    if (file === undefined || name === "self") return file;
    if (name === "crate") return crateRoot(file);
    return moduleIn(name === "super" ? folderOf(childFolder(file)) : joinPath(childFolder(file), name));
  };
  // A path starts at the importing module, or in the 2015 edition at the crate.
  const resolve = (importer: string, from: string): string | undefined =>
    from.split("::").reduce(step, importer) ?? from.split("::").reduce(step, crateRoot(importer));
  return {
    entryPoints: () =>
      tree.paths
        .filter((path) => nameOf(path) === "lib.rs" && !isOutOfScope(path))
        .map((file) => ({ file, root: folderOf(file) })),
    resolve,
    submodule: (importer, from, name) => resolve(importer, `${from}::${name}`),
    offered: (structure) => [
      ...declaredLinks(structure, ({ visibility, name }) => visibility === "public" && !name.includes(" ")),
      ...structure.exports,
    ],
    reachable: (structure) => [...declaredLinks(structure, () => true), ...structure.imports],
    isImportable: () => false,
  };
}

export const rustModules: ModuleSystem = {
  configuration: /(?:^|\/)lib\.rs$/,
  mayReexport: (source) => /\b(?:use|mod)\b/.test(source),
  open,
};
