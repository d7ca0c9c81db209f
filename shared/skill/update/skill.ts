import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { userCacheFolder } from "../../cache/location.js";
import { usageError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { nullableString } from "../../files/fields.js";
import { shortDigest } from "../../files/hash.js";
import { kindOf } from "../../files/input.js";
import { ACTIVE_LINK } from "../active-link.js";
import {
  MAP_FILE,
  metadataOf,
  type ResolveSkillOptions,
  type ResolveSkillResult,
  resolveSkill,
} from "../resolve-skill.js";
import { findTestReport } from "../test-report.js";
import { isHigher } from "./version.js";

/** The copy of a version that is active while that version's own folder is repaired. */
export const STAND_IN = ".before-repair";

/** Where a skill and what belongs to it lie. Every path is absolute. */
export const skillPlace = z.object({
  name: z.string(),
  version: nullableString,
  package: z.string(),
  /** `versioned` is `<group>/<version>/<name>`. A `flat` skill is its group's folder, and moves into that layout. */
  layout: z.enum(["versioned", "flat", "in-place"]),
  group: z.string(),
  forge: nullableString,
  /** The lock and the drafts are in `<home>/<name>`. */
  home: z.string(),
  map: nullableString,
  brief: nullableString,
  test_report: nullableString,
});
export type Skill = z.infer<typeof skillPlace>;

export interface SkillOptions {
  skill: string;
  skillsFolder?: string | undefined;
  forgeDataFolder?: string | undefined;
}

export function activeTarget(group: string): string | null {
  const link = join(group, ACTIVE_LINK);
  return lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() ? basename(readlinkSync(link)) : null;
}

function fileIn(folder: string, name: string): string | null {
  const path = fixedPath(folder, name);
  return kindOf(path) === "file" ? path : null;
}

/** The export manifest names the version that was last exported, so after an update the link is ahead of it. */
function resolveNewest(options: ResolveSkillOptions): ResolveSkillResult {
  const found = resolveSkill(options);
  const group = dirname(dirname(found.skill_package));
  const isVersionNamed = resolve(options.skill).startsWith(dirname(found.skill_package));
  const active = isVersionNamed || found.resolved_by === "flat" ? null : activeTarget(group);
  return active !== null && isHigher(active, found.baseline_version ?? "")
    ? resolveSkill({ ...options, skill: fixedPath(group, active, basename(found.skill_package)) })
    : found;
}

function layoutOf(folder: string, name: string, skillsFolder: string | undefined): Skill["layout"] {
  const [above, group] = [basename(dirname(folder)), dirname(dirname(folder))];
  const isVersionFolder = /^v?\d/.test(above) || activeTarget(group) === above;
  if (basename(folder) === name && basename(group) === name && isVersionFolder) return "versioned";
  const isInSkills =
    skillsFolder !== undefined && kindOf(skillsFolder) && folder === join(realpathSync(skillsFolder), name);
  return isInSkills && metadataOf(folder).version ? "flat" : "in-place";
}

export function findSkill({ skill, skillsFolder, forgeDataFolder }: SkillOptions): Skill {
  const forge = forgeDataFolder === undefined ? null : resolve(forgeDataFolder);
  const updates = join(userCacheFolder(), "updates");
  const found = resolveNewest({ skill, skillsFolder: skillsFolder ?? ".", forgeDataFolder: forge ?? updates });
  const [folder, name] = [realpathSync(found.skill_package), found.skill_name];
  const layout = layoutOf(folder, name, skillsFolder);
  const group = layout === "versioned" ? dirname(dirname(folder)) : folder;
  const home = forge ?? join(updates, shortDigest(group));
  if (join(home, name, sep).startsWith(join(folder, sep))) {
    const message = `--forge-data-folder ${forgeDataFolder} would put the draft inside the skill`;
    throw usageError(message, "Give another folder, or leave it out.");
  }
  return {
    name,
    version: found.baseline_version,
    package: folder,
    layout,
    group,
    forge,
    home,
    map: found.provenance_map ?? fileIn(folder, MAP_FILE),
    brief: found.brief ?? fileIn(folder, "skill-brief.yaml"),
    test_report: found.test_report ?? findTestReport(folder, [folder], name),
  };
}

export function packageFor({ layout, group, name }: Skill, version: string | null): string {
  return layout === "in-place" || version === null ? group : fixedPath(group, version, name);
}

/** The folder for a version's map, evidence report and results. */
export function recordsFor({ forge, name }: Skill, version: string | null): string | undefined {
  return forge === null ? undefined : fixedPath(forge, name, version ?? "");
}

export function hasMapBeside(skill: Skill): boolean {
  return skill.map === join(skill.package, MAP_FILE);
}

/** A brief that lies beside `SKILL.md` is part of the package, so it is read and amended in the package's copy. */
export function briefFor({ brief, package: folder }: Skill, copy: string): string | undefined {
  return brief !== null && dirname(brief) === folder ? join(copy, basename(brief)) : (brief ?? undefined);
}

export function isVersionTaken(skill: Skill, version: string): boolean {
  const folders = [skill.layout === "in-place" ? undefined : join(skill.group, version), recordsFor(skill, version)];
  return folders.some((folder) => folder !== undefined && lstatSync(folder, { throwIfNoEntry: false }) !== undefined);
}
