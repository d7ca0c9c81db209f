import { DriftkitError } from "../../core/errors.js";
import type { Repository } from "../../git/repository.js";
import { gitFailure } from "../../git/run.js";

/** What a fetch says of a branch or commit that the remote lacks. */
const ABSENT = /couldn't find remote ref|not our ref|unadvertised object/;

/** False where the remote has no such revision. Any other failure is thrown. */
function fetch(repository: Repository, revision: string, options: string[] = []): boolean {
  const args = ["fetch", "--quiet", "--no-tags", ...options, "--end-of-options", "origin", revision];
  const { status, stderr = "not installed" } = repository.tryGit(args, { network: true }) ?? {};
  if (status === 0 || ABSENT.test(stderr)) return status === 0;
  const hint = "Give actions/checkout fetch-depth: 0, or let it keep its credentials.";
  throw new DriftkitError("git-failed", gitFailure("fetching history", stderr).message, hint);
}

/** All of it, since the evidence that a reference once held can be of any age. */
export function completeHistory(repository: Repository, commit: string): void {
  // git deepens every shallow commit, whichever one is asked for; the remote's HEAD stands in for one that it has dropped.
  if (repository.isShallow && !fetch(repository, commit, ["--unshallow"])) fetch(repository, "HEAD", ["--unshallow"]);
}

/** The commit that a revision names here or else at the remote, from which it is then fetched. */
export function obtainCommit(repository: Repository, revision: string): string | undefined {
  const here = repository.commitOf(revision) ?? repository.commitOf(`origin/${revision}`);
  // To a fetch, these characters make a refspec, which writes to a ref.
  if (here !== undefined || /[:*^~\s]/.test(revision)) return here;
  return fetch(repository, revision.replace(/^origin\//, "")) ? repository.commitOf("FETCH_HEAD") : undefined;
}
