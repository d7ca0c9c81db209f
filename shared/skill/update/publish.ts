import { renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { someOf } from "../../core/quoting.js";
import { fixedPath } from "../../files/confine.js";
import { measureFile } from "../../files/hash.js";
import { kindOf } from "../../files/input.js";
import { own } from "../../files/store.js";
import { cannotWrite, discard, temporaryBeside } from "../../files/write.js";
import { ACTIVE_LINK, updateActiveSymlink } from "../active-link.js";
import { MAP_FILE } from "../resolve-skill.js";
import { Halt } from "./halt.js";
import { contentsOf, copyFile, copyPackage, differingPaths, removeFiles, replacePackage } from "./package-files.js";
import type { Run, State } from "./run.js";
import { activeTarget, hasMapBeside, packageFor, recordsFor, STAND_IN } from "./skill.js";

function overtaken(what: string, path: string): Halt {
  const reason = `${what} since begin-update, and nothing was overwritten. Keep what you need of the draft, abandon it, and begin again.`;
  return new Halt("halted-for-concurrent-run", "write:concurrency-guard", reason, path);
}

/** The files of the skill that are neither as they were nor as a call that was killed has left them. */
function editedFiles(run: Run, { skill, new_version, before, settled }: State): string[] {
  const now = contentsOf(skill.package);
  const changed = differingPaths(before.package, now);
  if (settled === undefined) return changed;
  if (skill.layout === "flat") {
    const made = [skill.version, new_version, ACTIVE_LINK];
    const isMoved = activeTarget(skill.group) === new_version;
    return changed.filter((path) => !made.includes(path.split("/")[0] ?? "") && !(isMoved && !own(now, path)));
  }
  const next = contentsOf(run.next);
  return changed.filter((path) => own(now, path) !== own(next, path));
}

/** Halts if anyone else has changed what publishing would replace or leave behind. */
export function requireUntouched(run: Run, state: State): void {
  const { skill, new_version, before, settled } = state;
  const active = activeTarget(skill.group);
  const isOurs = settled !== undefined && (active === new_version || active === STAND_IN);
  if (active !== before.active && !isOurs) throw overtaken("Another version was made active", skill.group);
  const target = packageFor(skill, new_version);
  // Once the link has left the old version, an edit there is in nobody's way.
  if (isOurs && skill.layout === "versioned" && target !== skill.package) return;
  const edited = editedFiles(run, state);
  if (edited.length > 0) throw overtaken(`${someOf(edited, 5)} changed`, skill.package);
  const hashOf = (path: string) => kindOf(path) && measureFile(path).content_hash;
  const allowed = [before.map, ...(settled ? [hashOf(run.nextMap)] : [])];
  if (skill.map !== null && !hasMapBeside(skill) && !allowed.includes(hashOf(skill.map)))
    throw overtaken("The map changed", skill.map);
  if (target === skill.package || kindOf(dirname(target)) === undefined) return;
  const isPlaced = settled && kindOf(target) && differingPaths(contentsOf(run.next), contentsOf(target)).length === 0;
  if (!isPlaced) throw overtaken(`A version ${new_version} was made`, dirname(target));
}

/** A version's folder appears whole, by one rename. One that is there already is from a call that was killed. */
function placeVersion(from: string, target: string): void {
  const folder = dirname(target);
  const temporary = temporaryBeside(folder);
  if (kindOf(folder) !== undefined) return;
  try {
    copyPackage(from, join(temporary, basename(target)));
    renameSync(temporary, folder);
  } catch (error) {
    discard(temporary);
    throw cannotWrite(folder, error);
  }
}

function activate(skillGroup: string, version: string): void {
  const { halt_message } = updateActiveSymlink({ skillGroup, version });
  if (halt_message !== null) throw new Halt("halted-for-write-failure", "write:active-symlink", halt_message);
}

/** Points the link back at the version that a stand-in was active for. */
export function dismissStandIn({ skill: { group, version } }: State): void {
  if (version !== null && activeTarget(group) === STAND_IN) activate(group, version);
  discard(join(group, STAND_IN));
}

/** A folder cannot be replaced at once, so meanwhile the link leads to a copy of the old ones. */
function repairVersion(run: Run, state: State): void {
  const { skill, before } = state;
  if (before.active === skill.version) {
    if (activeTarget(skill.group) !== STAND_IN) discard(join(skill.group, STAND_IN));
    placeVersion(run.old, packageFor(skill, STAND_IN));
    activate(skill.group, STAND_IN);
  }
  replacePackage(run.next, skill.package);
  dismissStandIn(state);
}

function writeMap(run: Run, { skill, new_version }: State): string[] {
  const records = recordsFor(skill, new_version);
  if (records === undefined || hasMapBeside(skill)) return [];
  const path = fixedPath(records, MAP_FILE);
  copyFile(run.nextMap, path);
  return [path];
}

/** Puts the settled version in place, and returns what it wrote outside the package. Each step can be repeated. */
export function publish(run: Run, state: State): string[] {
  const { skill, new_version, before } = state;
  const target = packageFor(skill, new_version);
  if (target === skill.package || new_version === null) {
    if (skill.layout === "versioned") repairVersion(run, state);
    else replacePackage(run.next, target);
    // The map goes last: one that is ahead of its documents would hide what they lack.
    return writeMap(run, state);
  }
  placeVersion(run.next, target);
  if (skill.layout === "flat") placeVersion(run.old, packageFor(skill, skill.version));
  const written = writeMap(run, state);
  activate(skill.group, new_version);
  if (skill.layout === "flat") removeFiles(skill.package, Object.keys(before.package));
  return [...written, join(skill.group, ACTIVE_LINK)];
}
