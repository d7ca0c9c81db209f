import { readlinkSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod/mini";
import { cannotRead, DriftkitError, isAbsence, systemCode, usageError } from "../core/errors.js";
import { shellWord } from "../core/quoting.js";
import { nullableString } from "../files/fields.js";
import { kindOf, requireFolder } from "../files/input.js";
import { isPlainName } from "../files/paths.js";
import { replaceFolderLink } from "../files/symlink.js";

export const ACTIVE_LINK = "active";

export const activeLinkResult = z.object({
  status: z.enum(["ok", "flipped", "mismatch", "missing-target"]),
  skill_group: z.string(),
  active_link: z.string(),
  expected_target: z.string(),
  current_target: nullableString,
  action_taken: z.enum(["no-op", "flipped", "halt"]),
  log_message: z.string(),
  halt_message: nullableString,
});
export type ActiveLinkResult = z.infer<typeof activeLinkResult>;

export interface ActiveLinkOptions {
  skillGroup: string;
  version: string;
}

function inGroup(skillGroup: string, name: string): string {
  return `${skillGroup.replace(/\/+$/, "")}/${name}`;
}

function readTarget(link: string): string | null {
  try {
    return readlinkSync(link);
  } catch (error) {
    if (isAbsence(error)) return null;
    if (systemCode(error) !== "EINVAL") throw cannotRead(link, error);
    const hint = "Move it out of the way yourself; it was not touched.";
    throw new DriftkitError("would-overwrite", `${link} is a real file or folder, not a symlink`, hint);
  }
}

function inspect({ skillGroup, version }: ActiveLinkOptions) {
  if (!isPlainName(version) || version.toLowerCase() === ACTIVE_LINK) {
    const hint = "Give the name of a version folder in the skill group, such as 1.2.0.";
    throw usageError(`--version "${version}" is not a version folder's name`, hint);
  }
  requireFolder(skillGroup);
  const target = readTarget(inGroup(skillGroup, ACTIVE_LINK));
  return {
    target,
    namesVersion: target !== null && resolve(skillGroup, target) === resolve(skillGroup, version),
    versionExists: kindOf(inGroup(skillGroup, version)) === "folder",
  };
}

function report(
  options: ActiveLinkOptions,
  status: ActiveLinkResult["status"],
  target: string | null,
): ActiveLinkResult {
  const { skillGroup, version } = options;
  const link = inGroup(skillGroup, ACTIVE_LINK);
  const mend = `update-active-symlink update --skill-group ${shellWord(skillGroup)} --version ${shellWord(version)}`;
  const halts = {
    ok: null,
    flipped: null,
    mismatch: `${link} points at ${target ?? "nothing"}, not at ${version}. To mend it, run: ${mend}`,
    "missing-target": `${inGroup(skillGroup, version)} is not a folder. Write that version before making it active.`,
  };
  return {
    status,
    skill_group: skillGroup,
    active_link: link,
    expected_target: version,
    current_target: target,
    action_taken: status === "ok" ? "no-op" : status === "flipped" ? "flipped" : "halt",
    log_message: `active_symlink_update: ${status} (${link} -> ${target ?? "nothing"})`,
    halt_message: halts[status],
  };
}

/** Points a skill group's `active` link at a version. */
export function updateActiveSymlink(options: ActiveLinkOptions): ActiveLinkResult {
  const { target, namesVersion, versionExists } = inspect(options);
  if (!versionExists) return report(options, "missing-target", target);
  if (namesVersion) return report(options, "ok", target);
  replaceFolderLink(inGroup(options.skillGroup, ACTIVE_LINK), options.version);
  const flipped = report(options, "flipped", options.version);
  // Nothing else records the version to go back to.
  return target === null ? flipped : { ...flipped, log_message: `${flipped.log_message}, was ${target}` };
}

/** Checks the link and writes nothing. */
export function verifyActiveSymlink(options: ActiveLinkOptions): ActiveLinkResult {
  const { target, namesVersion, versionExists } = inspect(options);
  if (!namesVersion) return report(options, "mismatch", target);
  return report(options, versionExists ? "ok" : "missing-target", target);
}
