import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { Folder } from "../../files/folder.js";
import { hashesOfFile, normalizeHash } from "../../files/hash.js";
import { foldersAbove, leavesRoot, nameOf, normalizePath, pathKey } from "../../files/paths.js";
import { holdsSecret, isSecretFileName } from "../../files/secrets.js";
import { type FileWrite, type SeenFile, writeFiles } from "../../files/write.js";
import type { Detection } from "../changes/detect.js";
import { type FileEntry, fileKindOf, type ProvenanceMap, parseMapValue } from "../map.js";
import type { AcceptPlan } from "./accept-plan.js";
import { planMetadata } from "./skill-metadata.js";

interface Copy {
  entry: FileEntry;
  /** Its path in the skill's folder. */
  name: string;
}

interface CopyPlan {
  writes: FileWrite[];
  /** Paths in the skill's folder. */
  copied: string[];
  obsolete: (SeenFile & { name: string })[];
  notCopied: string[];
}

/** What the caller knows of the skill and the source. */
export interface SkillFacts {
  /** Whether a file that the skill has no copy of should get one. */
  isWanted: (source: string, copy: string) => boolean;
  /** The public names at the entry points that offer the map's symbols. */
  offered: readonly string[];
}

function refusal(message: string, hint: string): DriftkitError {
  return new DriftkitError("would-overwrite", message, `${hint} Nothing was written.`);
}

/** Docs are tracked but never copied, and nothing under a `[MANUAL]` folder is ours. */
export function copiesOf(entries: readonly FileEntry[]): Copy[] {
  return entries.flatMap((entry) => {
    const kind = fileKindOf(entry.file_type);
    const written = normalizePath(entry.file_name || nameOf(normalizePath(entry.source_file)));
    if (kind === "doc" || written.split("/").includes("[MANUAL]")) return [];
    if (leavesRoot(written))
      throw refusal(`the file_name ${entry.file_name} leads outside the skill`, "Mend that file entry.");
    return [{ entry, name: /^(?:scripts|assets)\//.test(written) ? written : `${kind}s/${written}` }];
  });
}

/** Why a file of the source may not be copied. A link is judged by what it leads to as well. */
function objectionTo({ entry }: Copy, { source, scope }: Detection): string | undefined {
  const { folder } = source.disk;
  const [path, original] = [normalizePath(entry.source_file), folder.locate(entry.source_file)];
  if (original === undefined) return undefined;
  if (!scope.globs.allows(path)) return `${path}: it is outside the scope`;
  const isNamedSo = [path, folder.relative(realpathSync(original))].some(isSecretFileName);
  return isNamedSo || holdsSecret(readFileSync(original)) ? `${path}: it may hold a secret` : undefined;
}

function requireDistinct(copies: Copy[]): void {
  for (const [name, group] of groupBy(copies, (copy) => pathKey(copy.name))) {
    const sources = [...new Set(group.map(({ entry }) => pathKey(entry.source_file)))];
    if (sources.length > 1) throw refusal(`${sources.join(" and ")} have one file_name, ${name}`, "Give each its own.");
  }
}

function requireInside(skill: Folder, name: string): void {
  const nearest = [name, ...foldersAbove(name)].map((each) => skill.absolute(each)).find((each) => existsSync(each));
  const real = realpathSync(nearest ?? skill.path);
  if (skill.contains(real) && !skill.relative(real).split("/").includes("[MANUAL]")) return;
  throw refusal(
    `${join(skill.path, name)} leads outside the skill's own copies`,
    "Replace the symlink with a file or folder.",
  );
}

function planCopies(
  skill: Folder,
  detection: Detection,
  before: Copy[],
  after: Copy[],
  isWanted: (copy: Copy) => boolean,
): CopyPlan {
  const source = detection.source.disk.folder;
  requireDistinct(after);
  const hashOf = (copy: Copy | undefined): string | undefined =>
    copy?.entry.content_hash ? normalizeHash(copy.entry.content_hash) : undefined;
  const [old, next] = [
    new Map(before.map((copy) => [copy.name, copy])),
    new Map(after.map((copy) => [copy.name, copy])),
  ];
  const plan: CopyPlan = { writes: [], copied: [], obsolete: [], notCopied: [] };
  for (const name of new Set([...old.keys(), ...next.keys()])) {
    const [path, copy] = [skill.locate(name), next.get(name)];
    if (path !== undefined && copy && hashOf(old.get(name)) === hashOf(copy)) continue;
    if (path === undefined && copy && !isWanted(copy)) continue;
    const objection = copy && objectionTo(copy, detection);
    if (objection) {
      plan.notCopied.push(objection);
      continue;
    }
    requireInside(skill, name);
    const was = path === undefined ? "absent" : readFileSync(path);
    const hashes = path === undefined ? [] : hashesOfFile(path);
    if (hashes.includes(hashOf(copy) ?? "")) continue;
    if (path !== undefined && !hashes.includes(hashOf(old.get(name)) ?? "")) {
      throw refusal(`${join(skill.path, name)} was edited by hand`, "Move it under a [MANUAL] folder, or delete it.");
    }
    const original = copy && source.locate(copy.entry.source_file);
    const isAccepted = original !== undefined && hashesOfFile(original).includes(hashOf(copy) ?? "");
    if (isAccepted) {
      plan.copied.push(name);
      plan.writes.push({
        path: join(skill.path, name),
        was,
        data: readFileSync(original),
        mode: path ? undefined : statSync(original).mode,
      });
    } else if (path !== undefined && copy === undefined) plan.obsolete.push({ name, path: skill.absolute(name), was });
  }
  return plan;
}

/** What `--skill-package` writes and removes. It throws, before anything is written, where that would lose a person's edit. */
export function planSkillPackage(
  folder: string,
  detection: Detection,
  map: ProvenanceMap,
  plan: AcceptPlan,
  { isWanted, offered }: SkillFacts = { isWanted: (path) => plan.result.files.includes(path), offered: [] },
) {
  const skill = new Folder(folder);
  const next = parseMapValue(plan.next, map.input);
  const { writes, copied, obsolete, notCopied } = planCopies(
    skill,
    detection,
    copiesOf(map.file_entries),
    copiesOf(next.file_entries),
    ({ entry, name }) => isWanted(normalizePath(entry.source_file), name),
  );
  const metadata = planMetadata(fixedPath(folder, "metadata.json"), next, plan, offered);
  return {
    ...metadata,
    writes: [...writes, ...metadata.writes],
    copied,
    obsolete: obsolete.map(({ name }) => name),
    notCopied,
    removeOldCopies() {
      writeFiles([], obsolete);
    },
  };
}
