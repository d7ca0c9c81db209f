import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import * as z from "zod/mini";
import { DriftkitError } from "../core/errors.js";
import { fixedPath } from "../files/confine.js";
import { nullableString } from "../files/fields.js";
import { kindOf } from "../files/input.js";
import { readJson } from "../files/json.js";
import { isPlainName } from "../files/paths.js";
import { readMetadata } from "../provenance/completeness.js";
import { ACTIVE_LINK } from "./active-link.js";
import { findTestReport } from "./test-report.js";

export const MAP_FILE = "provenance-map.json";
export const METADATA_FILE = "metadata.json";
const PACKAGE_FILES = ["SKILL.md", METADATA_FILE];

export const resolveSkillResult = z.object({
  status: z.enum(["ok", "stack-skill", "no-provenance-map"]),
  skill_name: z.string(),
  skill_package: z.string(),
  resolved_by: z.enum(["path", "manifest", "symlink", "flat"]),
  baseline_version: nullableString,
  provenance_map: nullableString,
  brief: nullableString,
  test_report: nullableString,
});
export type ResolveSkillResult = z.infer<typeof resolveSkillResult>;

export interface ResolveSkillOptions {
  skill: string;
  skillsFolder: string;
  forgeDataFolder: string;
}

interface Package {
  folder: string;
  by: ResolveSkillResult["resolved_by"];
  /** Where the layout tells it. */
  version?: string | undefined;
}

const isFile = (path: string): boolean => kindOf(path) === "file";
const isFolder = (path: string): boolean => kindOf(path) === "folder";

/** Empty for a skill that has no `metadata.json`. */
export function metadataOf(skillPackage: string): Record<string, unknown> {
  const path = fixedPath(skillPackage, METADATA_FILE);
  return kindOf(path) === undefined ? {} : readMetadata(path).raw;
}

/** A value from a data file, if it can be one folder's name. */
function folderName(value: unknown): string | undefined {
  const name = typeof value === "string" || typeof value === "number" ? String(value) : "";
  return isPlainName(name) ? name : undefined;
}

function manifestVersion(skillsFolder: string, name: string): string | undefined {
  const path = fixedPath(skillsFolder, ".export-manifest.json");
  if (!isFile(path)) return undefined;
  const entry = z.object({ active_version: z.nullish(z.union([z.string(), z.number()])) });
  const manifest = z.object({ exports: z.nullish(z.object({ [name]: z.nullish(entry) })) });
  return folderName(readJson(path, manifest).exports?.[name]?.active_version);
}

/** The version in `<name>/<version>/<name>`, through the active link if that is on the way. */
function layoutVersion(folder: string): string | undefined {
  if (basename(dirname(dirname(folder))) !== basename(folder)) return undefined;
  const version = basename(realpathSync(dirname(folder)));
  return version === ACTIVE_LINK ? undefined : version;
}

/** `root` is the folder that the caller named, which no link may leave. */
function byName(skillsFolder: string, name: string, root = skillsFolder): Package | undefined {
  const inGroup = (...names: string[]): string => fixedPath(root, relative(root, join(skillsFolder, name)), ...names);
  const group = inGroup();
  const version = manifestVersion(skillsFolder, name);
  if (version !== undefined && isFolder(inGroup(version, name))) {
    return { folder: join(group, version, name), by: "manifest", version };
  }
  const linked = inGroup(ACTIVE_LINK, name);
  if (isFolder(linked)) return { folder: linked, by: "symlink", version: layoutVersion(linked) };
  return isFolder(group) ? { folder: group, by: "flat" } : undefined;
}

function byPath(path: string): Package | undefined {
  const folder = isFile(path) && PACKAGE_FILES.includes(basename(path)) ? dirname(path) : path;
  if (!isFolder(folder)) return undefined;
  const versions = isFile(join(folder, "SKILL.md")) ? undefined : byName(dirname(folder), basename(folder), folder);
  return { folder, version: layoutVersion(folder), ...versions, by: "path" };
}

function findPackage({ skill, skillsFolder }: ResolveSkillOptions): Package {
  // A folder here that only shares the skill's name, such as a checkout of its source, is not the skill.
  const isName = isPlainName(skill) && !isFile(join(skill, "SKILL.md")) && !PACKAGE_FILES.includes(skill);
  const named = isName ? byName(resolve(skillsFolder), skill) : undefined;
  const found = named ?? (skill === "" ? undefined : byPath(resolve(skill)));
  if (found === undefined) {
    const message = `${skill}: neither a folder nor a skill in ${skillsFolder}`;
    throw new DriftkitError("not-found", message, "Check the name and --skills-folder.");
  }
  if (isFile(fixedPath(found.folder, "SKILL.md"))) return found;
  throw new DriftkitError("not-found", `${found.folder}: no SKILL.md`, "Create the skill before updating it.");
}

/** Finds a skill's package, and the map, brief and test report that belong to its version. */
export function resolveSkill(options: ResolveSkillOptions): ResolveSkillResult {
  const found = findPackage(options);
  const metadata = metadataOf(found.folder);
  const forge = resolve(options.forgeDataFolder);
  const ownName = basename(found.folder);
  // A folder given by its path may be a copy under any name.
  const mayBeRenamed = found.by === "path" && !isFolder(join(forge, ownName));
  const name = (mayBeRenamed ? folderName(metadata.name) : undefined) ?? ownName;
  const version = found.version ?? folderName(metadata.version);
  const folders = [...(version === undefined ? [] : [fixedPath(forge, name, version)]), fixedPath(forge, name)];
  const candidates = (file: string): string[] => folders.map((each) => fixedPath(forge, relative(forge, each), file));
  const map = candidates(MAP_FILE).find(isFile) ?? null;
  return {
    status: metadata.skill_type === "stack" ? "stack-skill" : map === null ? "no-provenance-map" : "ok",
    skill_name: name,
    skill_package: found.folder,
    resolved_by: found.by,
    baseline_version: version ?? null,
    provenance_map: map,
    brief: candidates("skill-brief.yaml").findLast(isFile) ?? null,
    test_report: findTestReport(forge, folders, name),
  };
}
