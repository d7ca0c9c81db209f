import { readlinkSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { groupBy } from "../../core/collections.js";
import { compareVersions } from "../../core/versions.js";
import { kindOf } from "../../files/input.js";
import { folderOf, foldersAbove, isWithin, joinPath, leavesRoot, nameOf, normalizePath } from "../../files/paths.js";
import { isMarkdown } from "../../markdown/outline.js";
import { type ProvenanceMap, readProvenanceMap } from "../../provenance/map.js";
import { isOutOfScope } from "../../structure/scope.js";
import type { Inventory } from "../../trees/inventory.js";
import type { SourceConfig } from "../project.js";

/** Finds the skills that a project already keeps, with their maps. */

type Skill = SourceConfig & { map: string };

function activeVersion(tree: Inventory, skill: string): string | undefined {
  try {
    return nameOf(readlinkSync(tree.folder.absolute(joinPath(folderOf(folderOf(skill)), "active"))));
  } catch {
    return undefined;
  }
}

/** A map beside the skill, else one in a folder of the skill's name elsewhere, that of the same version first. */
function mapOf(skill: string, maps: readonly string[]): string | undefined {
  const [name, version] = [nameOf(skill), nameOf(folderOf(skill))];
  const isIn = (map: string, ...names: string[]): boolean => `/${folderOf(map)}`.endsWith(`/${names.join("/")}`);
  return (
    maps.find((map) => folderOf(map) === skill) ??
    maps.find((map) => isIn(map, name, version)) ??
    maps.find((map) => isIn(map, name))
  );
}

/** The first folder that holds a file which the map cites. A `source_root` outside the project is kept, but not looked into. */
function rootOf(tree: Inventory, map: ProvenanceMap, path: string): string | null {
  const cited = [...map.entries, ...map.file_entries].flatMap(({ source_file }) =>
    source_file ? normalizePath(source_file) : [],
  );
  const written =
    map.source_root &&
    normalizePath(
      isAbsolute(map.source_root) ? relative(tree.folder.realPath, map.source_root) || "." : map.source_root,
    );
  const [first = ""] = cited;
  const holding = tree.paths.flatMap((file) => (file.endsWith(`/${first}`) ? file.slice(0, -first.length - 1) : []));
  const candidates = [
    ...(written ? [written, joinPath(folderOf(path), written)] : []),
    "",
    ...(holding.length === 1 ? holding : []),
  ];
  const found = candidates.find(
    (root) => !leavesRoot(root) && cited.some((file) => tree.find(joinPath(root, file)) !== undefined),
  );
  if (found !== undefined) return found || ".";
  return written && (leavesRoot(written) || (cited.length === 0 && kindOf(tree.folder.absolute(written)) === "folder"))
    ? written
    : null;
}

function configure(tree: Inventory, skill: string, map: string): Skill {
  const first = (paths: string[]): string | undefined => paths.find((path) => tree.has(path));
  const metadata = first([joinPath(skill, "metadata.json")]);
  const brief = first(
    foldersAbove(map)
      .slice(0, 2)
      .map((folder) => joinPath(folder, "skill-brief.yaml")),
  );
  const references = tree.paths.filter((path) => isWithin(path, joinPath(skill, "references")) && isMarkdown(path));
  const root = rootOf(tree, readProvenanceMap(tree.folder.absolute(map)), map);
  return {
    root,
    docs: [joinPath(skill, "SKILL.md"), ...references],
    map,
    ...(metadata && { metadata }),
    ...(brief && { brief }),
  };
}

/** Each skill that has a map, in its active or else its highest version; and every folder that belongs to one. */
export function findSkills(tree: Inventory): { sources: Skill[]; folders: string[] } {
  const paths = tree.paths.filter((path) => !isOutOfScope(path));
  const maps = paths.filter((path) => nameOf(path) === "provenance-map.json");
  const skills = paths
    .filter((path) => nameOf(path) === "SKILL.md")
    .flatMap((path) => [mapOf(folderOf(path), maps) ?? []].flat().map((map) => ({ folder: folderOf(path), map })));
  // Versions of one skill stand at `<name>/<version>/<name>`.
  const isVersioned = (folder: string): boolean => nameOf(folderOf(folderOf(folder))) === nameOf(folder);
  const groups = groupBy(skills, ({ folder }) => (isVersioned(folder) ? folderOf(folderOf(folder)) : folder));
  const chosen = [...groups.values()].map((versions) => {
    const ordered = versions.toSorted((a, b) =>
      compareVersions(nameOf(folderOf(a.folder)), nameOf(folderOf(b.folder))),
    );
    return (
      versions.find(({ folder }) => nameOf(folderOf(folder)) === activeVersion(tree, folder)) ??
      ordered.at(-1) ??
      versions[0]
    );
  });
  return {
    sources: chosen.map(({ folder, map }) => configure(tree, folder, map)),
    folders: skills.flatMap(({ folder, map }) => [folder, folderOf(map)]).filter((folder) => folder !== ""),
  };
}
