import { foldersReached, startingFolders } from "../../context/audience.js";
import { foldersAbove, joinPath, nameOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasPath } from "../../project/folders.js";
import {
  type Manifest,
  type ManifestKind,
  manifestAt,
  manifestIn,
  moduleOf,
  packagesMatching,
} from "../../project/scripts.js";
import type { Setting } from "../../project/setting.js";
import type { ScriptReference } from "./find.js";

export interface Lookup {
  manifest: Manifest;
  /** Empty for a module's default recipe. */
  name: string;
}

export function kindOf({ runner }: ScriptReference): ManifestKind {
  return runner === "make" || runner === "just" ? runner : "package";
}

/** The folders that it may run in. Empty where a `cd` leads out of the project. */
export function workingFolders(
  { folders, scene }: Pick<ScriptReference, "folders" | "scene">,
  setting: Setting,
): string[] {
  return folders.flatMap((folder) => {
    const isInClone = folder.split("/")[0] === nameOf(scene.clone ?? "/");
    const reached = isInClone
      ? foldersReached(folder, setting)
      : startingFolders(setting).map((start) => joinPath(start, folder));
    return reached.filter((each) => hasPath(setting.facts, each));
  });
}

function workspaceRoot(facts: ProjectFacts, folder: string): Manifest | undefined {
  const root = [folder, ...foldersAbove(folder)].find((each) => facts.tree.has(joinPath(each, "pnpm-workspace.yaml")));
  return manifestIn(facts, "package", root ?? "");
}

/** Nearest first. A document in a package may as well mean the root. */
function manifestsFor(reference: ScriptReference, setting: Setting): Manifest[] {
  const { facts } = setting;
  const { file, filters } = reference;
  const kind = kindOf(reference);
  const folders = workingFolders(reference, setting);
  const roots = reference.isAtRoot ? folders.flatMap((folder) => workspaceRoot(facts, folder) ?? []) : [];
  if (roots.length > 0 || (folders.length > 0 && filters.length > 0))
    return [...roots, ...filters.flatMap((filter) => packagesMatching(facts, filter))];
  if (file === undefined) return folders.flatMap((folder) => manifestIn(facts, kind, folder) ?? []);
  const paths = folders.map((folder) => joinPath(folder, file));
  return paths.filter((path) => facts.tree.has(path)).map((path) => manifestAt(facts, kind, path));
}

/** The name to look for and the manifest to look in, past any modules of `just`. */
function lookupIn(facts: ProjectFacts, manifest: Manifest, [name = "", ...rest]: string[]): Lookup {
  const module = manifest.modules.find((each) => each.name === name);
  return module ? lookupIn(facts, moduleOf(facts, manifest, module), rest) : { manifest, name };
}

export function lookupsFor(reference: ScriptReference, setting: Setting): Lookup[] {
  const { runner, text, script = text, rest = [] } = reference;
  const names = runner === "just" ? [...text.split("::"), ...rest] : [script];
  return manifestsFor(reference, setting).map((manifest) => lookupIn(setting.facts, manifest, names));
}
