import type { Repository } from "./repository.js";
import { git, splitNul } from "./run.js";

const MAX_COMMITS = 200;

/** The latest commits of HEAD that touch the paths, newest first, less those that the commit `since` has. */
export function commitsTouching(repository: Repository, paths: readonly string[], since: string | undefined): string[] {
  const range = since === undefined ? "HEAD" : `${since}..HEAD`;
  const flags = ["-z", "--format=%H", "--topo-order", "--no-follow", `--max-count=${MAX_COMMITS}`, "--end-of-options"];
  return splitNul(git(repository.folder, ["--literal-pathspecs", "log", ...flags, range, "--", ...paths]));
}
