import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { type Rule, rule } from "../context/rule.js";
import { UNSUPPORTED } from "../context/skipped.js";
import { sortedSet } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { globMatcher } from "../files/globs.js";
import { kindOf } from "../files/input.js";
import { isWithin } from "../files/paths.js";
import { isDocument, isUnsupportedDocument } from "../formats/index.js";
import { isCode } from "../project/roles.js";
import { whySkippedByDefault } from "../references/documents.js";
import { CONFIG_FILE, type SourceConfig } from "./project.js";
import { isSourceFile, type SourcePaths, whySourceIsSkipped } from "./source-files.js";
import type { Workspace } from "./workspace.js";

/** Which files a run reads, and by which rule it skips each other one. */

const LEFT_OUT = rule({
  id: "left-out",
  principle: "asserted",
  reason: `"docs" in ${CONFIG_FILE} leaves it out`,
  example: 'notes/mine.md, with "docs": ["!notes/**"]',
});

const NOT_LISTED = rule({
  id: "not-listed",
  principle: "ours",
  reason: `${CONFIG_FILE} has sources, and the "docs" of none takes it in`,
  example: 'README.md, where the only source has "docs": ["guide/*.md"]',
});

const IGNORED_BY_GIT = rule({
  id: "ignored-by-git",
  principle: "ours",
  reason: "git ignores it",
  example: "build/api.md, where .gitignore lists build/",
});

const SYMLINK = rule({
  id: "symbolic-link",
  principle: "root-cause",
  reason: "it is a symbolic link, and a file is read only where it lies",
  example: "CLAUDE.md, where it is a link to AGENTS.md",
});

const UNREADABLE = rule({
  id: "unreadable-document",
  principle: "asserted",
  reason: "it could not be read",
  example: "A document that is binary, or larger than 4 MiB",
});

export interface ReadingSettings {
  docs?: string[] | undefined;
  sources?: SourceConfig[] | undefined;
}

export interface SkippedDocument {
  file: string;
  rule: string;
  reason: string;
}

/** The path in the project of a file or folder that the user wrote: from the current folder, and else from the root. */
export function pathInProject({ project: { disk }, root }: Workspace, written: string): string {
  const { folder } = disk;
  const present = [resolve(written), resolve(root, written)].filter((each) => kindOf(each) !== undefined);
  const real = present.map((each) => realpathSync.native(each));
  for (const path of real.filter((each) => folder.contains(each)).map((each) => folder.relative(each))) {
    const found = disk.find(path);
    if (found || kindOf(folder.absolute(path)) === "folder") return found ?? path;
  }
  const cause =
    kindOf(written) === undefined
      ? "does not exist"
      : `is not ${disk.isStaged ? "staged " : ""}in the project at ${resolve(root)}`;
  throw new DriftkitError("not-found", `${written} ${cause}`, "Correct the path, or name its project with --root.");
}

/** What is not asked for by its own name or extension is taken only if it is a document. */
function takenIn(docs: readonly string[]): (path: string) => boolean {
  const globs = docs.filter((glob) => !glob.startsWith("!"));
  const [matches, isSpeltOut] = [globMatcher(globs), globMatcher(globs.filter((glob) => /\.[\w{},]+$/.test(glob)))];
  return (path) => (isDocument(path) ? matches(path) : isSpeltOut(path) && canBeRead(path));
}

function leftOut(docs: readonly string[]): (path: string) => boolean {
  return globMatcher(docs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])));
}

/** A file of no known format, such as `notes.txt`, is read as Markdown. */
function canBeRead(path: string): boolean {
  return !isUnsupportedDocument(path) && !isCode(path);
}

/** `listed` has the documents of the sources, where there are any. */
function ruleFor(workspace: Workspace, { docs = [] }: ReadingSettings, listed: ReadonlySet<string> | undefined) {
  const { disk } = workspace.project;
  const isLeftOut = leftOut(docs);
  const isTakenIn = takenIn(docs);
  return async (path: string): Promise<Rule | undefined> => {
    if (isLeftOut(path)) return LEFT_OUT;
    if (isSourceFile(path) && disk.has(path)) return whySourceIsSkipped(workspace, path);
    if (listed?.has(path) || (disk.has(path) && isTakenIn(path))) return undefined;
    if (!disk.has(path)) return disk.isSymlink(path) ? SYMLINK : IGNORED_BY_GIT;
    return (await whySkippedByDefault(disk, path, workspace.opened)) ?? (listed && NOT_LISTED);
  };
}

function skippedAs(workspace: Workspace, file: string, by: Rule | undefined): SkippedDocument | undefined {
  if (by) return { file, rule: by.id, reason: by.reason };
  const input = workspace.read(file);
  return "reason" in input ? { file, rule: UNREADABLE.id, reason: `${UNREADABLE.reason}: ${input.reason}` } : undefined;
}

/** Why a run without paths skips a file of the project. Undefined where it reads it. */
export async function whySkipped(
  workspace: Workspace,
  settings: ReadingSettings,
  path: string,
): Promise<SkippedDocument | undefined> {
  const { sources = [] } = settings;
  const listed: string[] = [];
  for (const each of sources) listed.push(...(await workspace.list(each)).paths);
  const ruleOf = ruleFor(workspace, settings, sources.length > 0 ? new Set(listed) : undefined);
  return skippedAs(workspace, path, await ruleOf(path));
}

export interface Reading {
  /** The documents to judge, with those that turn out to be unreadable. */
  paths: string[];
  /** The source files that may have doc comments to judge. None is a document, or is listed as skipped. */
  sourceFiles: SourcePaths;
  skipped: SkippedDocument[];
  /** The globs of the top-level `docs` that take in no file. */
  unmatched: string[];
  /** Whether findings in a file are reported: with paths, only those in the named files and folders. */
  isAskedFor(file: string): boolean;
}

export async function readingOf(
  workspace: Workspace,
  settings: ReadingSettings,
  sources: readonly { paths: readonly string[] }[],
): Promise<Reading> {
  const { disk } = workspace.project;
  const named = (workspace.options.path ?? []).map((written) => pathInProject(workspace, written));
  const folders = named.filter((path) => kindOf(disk.folder.absolute(path)) === "folder");
  const isAskedFor = (file: string): boolean => named.length === 0 || named.some((path) => isWithin(file, path));
  const listed = sources.flatMap(({ paths }) => paths);
  const ruleOf = ruleFor(workspace, settings, sources.length > 0 ? new Set(listed) : undefined);
  const isTakenIn = takenIn(settings.docs ?? []);
  const isLeftOut = leftOut(settings.docs ?? []);
  const found = [...disk.paths, ...disk.listing.symlinks].filter(
    (path) => isDocument(path) || isUnsupportedDocument(path) || isTakenIn(path),
  );
  const candidates = sortedSet([
    ...found,
    ...listed,
    ...named.filter((path) => !folders.includes(path) && !isSourceFile(path)),
  ]).filter(isAskedFor);
  const rules = new Map<string, Rule | undefined>();
  for (const path of candidates) {
    workspace.options.progress?.("Reading documents", rules.size + 1, candidates.length);
    rules.set(path, named.includes(path) ? (canBeRead(path) ? undefined : UNSUPPORTED) : await ruleOf(path));
  }
  // A named folder that holds only skipped documents must be meant for those.
  for (const folder of folders) {
    const inside = candidates.filter((path) => isWithin(path, folder) && isDocument(path) && disk.has(path));
    if (inside.every((path) => rules.get(path))) for (const path of inside) rules.delete(path);
  }
  return {
    paths: candidates.filter((path) => !rules.get(path)),
    sourceFiles: {
      named,
      paths: disk.paths.filter(
        (path) =>
          isSourceFile(path) && isAskedFor(path) && !rules.has(path) && (named.includes(path) || !isLeftOut(path)),
      ),
    },
    unmatched: (settings.docs ?? []).filter((glob) => !glob.startsWith("!") && !found.some(globMatcher([glob]))),
    skipped: candidates.flatMap((path) => skippedAs(workspace, path, rules.get(path)) ?? []),
    isAskedFor,
  };
}
