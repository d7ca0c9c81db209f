import { resolve } from "node:path";
import { sortBy } from "../../core/collections.js";
import { cannotRead, DriftkitError, usageError } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { contentHash } from "../../files/hash.js";
import { isWithin, joinPath, normalizePath } from "../../files/paths.js";
import { isLossy } from "../../files/raw-names.js";
import { publicUrl, remoteUrl, requireRevision } from "../../git/address.js";
import { blobsIn, treeEntriesIn } from "../../git/objects.js";
import { type RemoteClone, withRemote } from "../../git/remote.js";
import { gitFailure } from "../../git/run.js";
import { destinationOf } from "./location.js";
import { fileOf, isLeftOut, type LiveFile, type Mode, readSnapshot, type Snapshot } from "./snapshot.js";

/** A password may hold a `#`, and so may the path, so the URL ends at the first one after any user name. */
const GIT_SOURCE = /^git\+((?:[a-z][a-z0-9+.-]*:\/\/[^/]*@)?[^#]+)#([^:]*):(.*)$/is;
const GIT_MODES: Record<string, Mode> = { "100755": "executable", "120000": "symlink" };

interface GitSource {
  url: string;
  ref: string;
  path: string;
}

export interface SourceState {
  files: Snapshot<LiveFile>;
  /** The commit of a git source, or else a hash of the content. */
  version: string;
}

function parseGitSource(source: string): GitSource | undefined {
  if (!source.startsWith("git+") && !/^[a-z][a-z0-9+.-]+:\/\//i.test(source)) return undefined;
  const [, url, ref = "", path = ""] = GIT_SOURCE.exec(source) ?? [];
  if (url !== undefined && !url.startsWith("-")) return { url, ref, path };
  // The text is not echoed: credentials cannot be told from the rest of a malformed address.
  throw usageError("the source is neither a path nor git+URL#ref:path", "Give it in one of those forms.");
}

/** The source as it may be printed and stored. */
export function publicSource(source: string): string {
  const git = parseGitSource(source);
  return git ? `git+${publicUrl(git.url)}#${git.ref}:${git.path}` : source;
}

/** The real path of a source on disk, or undefined for a git source. */
export function sourcePath(root: Folder, source: string): string | undefined {
  return parseGitSource(source) ? undefined : destinationOf(resolve(root.realPath, normalizePath(source)));
}

export function isInsideRoot(root: Folder, source: string): boolean {
  if (source.startsWith("git+")) return false;
  const written = resolve(root.realPath, normalizePath(source));
  if (!root.contains(written) && !isWithin(written, resolve(root.path))) return false;
  const path = sourcePath(root, source);
  return path !== undefined && root.contains(path);
}

function listTree(clone: RemoteClone, commit: string, top: string): { path: string; id: string; mode: Mode }[] {
  return treeEntriesIn(clone.git(["ls-tree", "-r", "-z", commit])).flatMap(({ path, id, mode }) => {
    if (!isWithin(path.normalize("NFC"), top.normalize("NFC"))) return [];
    const names = path.split("/").slice(top === "" ? 0 : top.split("/").length);
    // A tree can hold names that git itself would never check out.
    if (names.some((name) => name === ".." || name === "." || isLeftOut(name))) return [];
    if (isLossy(path)) throw cannotRead(`${clone.url}: ${path}`, "its name is not UTF-8");
    return [{ path: names.join("/"), id, mode: GIT_MODES[mode] ?? "file" }];
  });
}

function readCommit(clone: RemoteClone, { ref, path }: GitSource): SourceState | undefined {
  const commit = clone.resolve(ref || "HEAD");
  const entries = listTree(clone, commit, joinPath(path.replace(/^\/+/, "")));
  if (entries.length === 0) return undefined;
  if (entries.some((entry) => entry.path === "" && entry.mode === "symlink")) {
    throw new DriftkitError("invalid-input", `${clone.url}: ${path} is a symlink`, "Give the path that it points to.");
  }
  clone.fetchBlobs(commit);
  const output = clone.git(["cat-file", "--batch", "--buffer"], { input: entries.map(({ id }) => `${id}\n`).join("") });
  const files = new Map<string, LiveFile>();
  const blobs = blobsIn(output);
  for (const entry of entries) {
    const blob = blobs.get(entry.id);
    if (blob === undefined) throw gitFailure(clone.url, `blob ${entry.id} is missing from the repository`);
    files.set(entry.path, fileOf(blob, entry.mode));
  }
  return { files, version: commit };
}

function readGit(root: Folder, git: GitSource): SourceState | undefined {
  requireRevision(git.ref || "HEAD");
  // Without a colon it is a repository on disk, even where it looks like GitHub's `owner/repo`.
  const url = (git.url.includes(":") ? remoteUrl(git.url) : undefined) ?? resolve(root.realPath, git.url);
  return withRemote(url, undefined, (clone) => readCommit(clone, git));
}

function readDisk(root: Folder, source: string): SourceState | undefined {
  const files = readSnapshot(destinationOf(resolve(root.realPath, normalizePath(source))), source);
  if (files === undefined) return undefined;
  const listing = sortBy(files, ([path]) => path).map(([path, { mode, hash }]) => [path, mode, hash]);
  return { files, version: files.get("")?.hash ?? contentHash(JSON.stringify(listing)) };
}

export function readSource(root: Folder, source: string): SourceState {
  const git = parseGitSource(source);
  const state = git ? readGit(root, git) : readDisk(root, source);
  if (state) return state;
  const hint = "Check the source. If it has moved, track the copy again with its new place.";
  throw new DriftkitError("not-found", `${publicSource(source)}: no such file or folder`, hint);
}
