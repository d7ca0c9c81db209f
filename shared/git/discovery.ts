import { existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve, sep } from "node:path";
import { gitFailure, tryGit } from "./run.js";

/** Aims git at one repository, so that it looks for none. */
export type Location = { GIT_DIR: string; GIT_WORK_TREE: string };

export function locationOf(top: string, workTree = top): Location {
  return { GIT_DIR: join(top, ".git"), GIT_WORK_TREE: workTree };
}

/** The nearest folder at or above this one that has a `.git`. Like git, it stops at a ceiling directory or a mount. */
export function enclosingCheckout(folder: string): string | undefined {
  const { GIT_CEILING_DIRECTORIES: ceilings = "", GIT_DISCOVERY_ACROSS_FILESYSTEM: crosses = "" } = process.env;
  for (let current = folder; ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return current;
    const parent = dirname(current);
    if (parent === current || ceilings.split(delimiter).includes(parent)) return undefined;
    if (!/^(?:1|true|yes|on)$/i.test(crosses) && statSync(parent).dev !== statSync(current).dev) return undefined;
  }
}

export interface Discovered {
  location: Location;
  isTop: boolean;
  isShallow: boolean;
  indexFile: string;
}

/**
 * Finds a folder's repository by its `.git`, the one name that cannot be committed. git's own search would also take
 * committed `HEAD`, `objects/` and `refs/` for a repository, and obey the `config` beside them.
 */
export function discover(folder: string): Discovered | undefined {
  const real = realpathSync.native(folder);
  const top = enclosingCheckout(real);
  if (top === undefined || relative(top, real).split(sep)[0] === ".git") return undefined;
  // git checks a repository's owner only where it finds the repository itself, so it does that once, at the top.
  const env = { GIT_DIR: undefined, GIT_CEILING_DIRECTORIES: dirname(top) };
  const questions = ["--is-inside-work-tree", "--is-shallow-repository", "--show-cdup", "--git-path", "index"];
  const result = tryGit(top, ["rev-parse", ...questions], { env });
  if (result === undefined) throw gitFailure(folder, "not installed, and this folder is in a repository");
  if (result.status !== 0)
    throw gitFailure(folder, result.stderr.replace(/not a git repository.*/, "its .git is damaged"));
  const [inside, shallow, up = "", index = ""] = result.stdout.toString().split("\n");
  if (inside !== "true") return undefined;
  const workTree = resolve(top, up);
  return {
    location: locationOf(top, workTree),
    isTop: workTree === real,
    isShallow: shallow === "true",
    indexFile: resolve(top, index),
  };
}
