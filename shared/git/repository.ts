import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Unreadable } from "../files/walk.js";
import { type TreeEntry, treeEntriesIn } from "./objects.js";
import { git, gitFailure, splitNul, tryGit } from "./run.js";

/** The nearest folder at or above this one that has a `.git`, not looking into or past a ceiling directory. */
function enclosingCheckout(folder: string): string | undefined {
  const ceilings = (process.env.GIT_CEILING_DIRECTORIES ?? "").split(":");
  for (let current = realpathSync(folder); ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return current;
    if (dirname(current) === current || ceilings.includes(dirname(current))) return undefined;
  }
}

export interface StatusEntry {
  /** Relative to the repository's `folder`. */
  path: string;
  untracked: boolean;
}

export interface WorkTreeChanges {
  /** Null before the first commit. */
  head: string | null;
  /** A submodule or a nested repository is one path. */
  paths: string[];
  /** What git could not look at, and so left out of `paths`. */
  unreadable: string[];
}

/** The fields before the path in a changed, an unmerged and an untracked entry of porcelain v2. */
const STATUS_FIELDS = /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) /;
const CLOSED_FOLDER = /could not open directory '(.*)\/': (.*)/g;
const CLOSED_FILE = /^(?!warning: )(.*): Permission denied$/gm;

/** The folders that git could not list, from the top of the repository. One that went while git ran hides nothing. */
function closedFolders(stderr: string): Unreadable[] {
  return [...stderr.matchAll(CLOSED_FOLDER)]
    .map(([, path = "", reason = ""]) => ({ path, reason: reason.toLowerCase() }))
    .filter(({ reason }) => reason !== "no such file or directory");
}

/** A git work tree, seen from one of its folders. Paths in and out are relative to that folder. */
export class Repository {
  private constructor(
    readonly folder: string,
    /** The folder's path in the repository, with a final `/`, or `""` at the top. */
    readonly prefix: string,
    readonly isShallow: boolean,
  ) {}

  /** Undefined outside a work tree. A repository that git refuses is an error. */
  static find(folder: string): Repository | undefined {
    if (enclosingCheckout(folder) === undefined) return undefined;
    const result = tryGit(folder, ["rev-parse", "--is-inside-work-tree", "--is-shallow-repository", "--show-prefix"]);
    if (result === undefined) throw gitFailure(folder, "not installed, and this folder is in a repository");
    if (result.status !== 0) {
      if (result.stderr.includes("filesystem boundary")) return undefined;
      throw gitFailure(folder, result.stderr.replace(/not a git repository.*/, "its .git is damaged"));
    }
    const [inside, shallow, ...prefix] = result.stdout.toString().slice(0, -1).split("\n");
    return inside === "true" ? new Repository(folder, prefix.join("\n"), shallow === "true") : undefined;
  }

  /** The id of the commit that a revision names, or undefined. */
  commitOf(revision: string): string | undefined {
    if (revision === "" || revision.includes("\0")) return undefined;
    const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
    const result = tryGit(this.folder, args, { env: { GIT_NO_LAZY_FETCH: "1" } });
    if (result && /corrupt|unable to unpack|inflate/.test(result.stderr)) throw gitFailure(this.folder, result.stderr);
    // A branch with no commit yet can still be named; a damaged one cannot.
    if (revision === "HEAD" && result?.status !== 0) git(this.folder, ["symbolic-ref", "HEAD"]);
    const id = result?.stdout.toString().trim() ?? "";
    return result?.status === 0 && /^[0-9a-f]+$/.test(id) ? id : undefined;
  }

  /** Tracked files, deleted ones too, and untracked ones that are not ignored. A nested repository ends in `/`. */
  listFiles(): { paths: string[]; unreadable: Unreadable[] } {
    const result = tryGit(this.folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    if (result?.status !== 0) throw gitFailure(this.folder, result?.stderr ?? "not installed");
    const unreadable = closedFolders(result.stderr).map((each) => ({
      ...each,
      path: each.path.slice(this.prefix.length),
    }));
    return { paths: splitNul(result.stdout), unreadable };
  }

  /** Staged, unstaged and, where asked for, untracked paths under the folder. */
  status({ untracked }: { untracked: boolean }): StatusEntry[] {
    const args = ["status", "--porcelain", "-z", "--no-renames", `--untracked-files=${untracked ? "all" : "no"}`];
    return splitNul(git(this.folder, [...args, "--", "."])).map((line) => ({
      path: line.slice(3 + this.prefix.length),
      untracked: line.startsWith("??"),
    }));
  }

  /** The commit and every uncommitted change under the folder, in one call. No setting hides a submodule's. */
  workTreeChanges(): WorkTreeChanges {
    const format = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
    const scope = ["--untracked-files=all", "--ignore-submodules=none", "--", "."];
    const result = tryGit(this.folder, ["status", ...format, ...scope]);
    if (result?.status !== 0) throw gitFailure(this.folder, result?.stderr ?? "not installed");
    const lines = splitNul(result.stdout);
    const relative = (path: string): string => path.slice(this.prefix.length).replace(/\/$/, "") || ".";
    return {
      head: lines.flatMap((line) => /^# branch\.oid ([0-9a-f]+)$/.exec(line)?.[1] ?? [])[0] ?? null,
      paths: lines.filter((line) => !line.startsWith("#")).map((line) => relative(line.replace(STATUS_FIELDS, ""))),
      unreadable: [
        ...[...result.stderr.matchAll(CLOSED_FILE)].map(([, file = ""]) => file),
        ...closedFolders(result.stderr).map(({ path }) => `${path}/`),
      ]
        .filter((path) => path.startsWith(this.prefix))
        .map(relative),
    };
  }

  /** The paths under the folder that differ between two commits. Null stands for no commit, which holds no file. */
  pathsBetween(from: string | null, to: string | null): string[] {
    if (from === to) return [];
    const commits = [from, to].filter((commit) => commit !== null);
    const action = commits.length === 1 ? ["ls-tree", "--full-name"] : ["diff-tree", "--ignore-submodules=none"];
    const args = [...action, "-r", "-z", "--name-only", "--end-of-options", ...commits, "--", "."];
    return splitNul(git(this.folder, args)).map((path) => path.slice(this.prefix.length));
  }

  /** Whether git ignores the folder as a whole, and so reports no change in it. */
  ignoresFolder(): boolean {
    return this.prefix !== "" && tryGit(this.folder, ["check-ignore", "--quiet", "."])?.status === 0;
  }

  /** The regular files and symlinks of a commit, under the folder. */
  listCommit(commit: string): TreeEntry[] {
    return treeEntriesIn(git(this.folder, ["ls-tree", "-r", "-z", commit]));
  }
}
