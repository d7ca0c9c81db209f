import * as z from "zod/mini";
import type { Repository } from "../../git/repository.js";
import { obtainCommit } from "./history.js";

const commit = z.object({ sha: z.string() });

/** The parts of a workflow's event that tell where a change starts. */
export const workflowEvent = z.object({
  pull_request: z.optional(z.object({ base: commit, head: commit })),
  merge_group: z.optional(z.object({ base_sha: z.string() })),
  ref: z.nullish(z.string()),
  before: z.optional(z.string()),
  repository: z.optional(z.object({ default_branch: z.optional(z.string()) })),
});
export type WorkflowEvent = z.infer<typeof workflowEvent>;

/** The commit to compare with or, where the event should have had one, why it has none. */
export interface Comparison {
  from?: string;
  obstacle?: string;
}

function against(repository: Repository, revision: string): Comparison {
  const from = obtainCommit(repository, revision);
  return from === undefined ? { obstacle: `the remote does not have ${revision}` } : { from };
}

function ofPullRequest(repository: Repository, base: string, head: string): Comparison {
  // GitHub merges into the base branch as it is by then, which can be later than the event says.
  if (repository.commitOf("HEAD^2") === head) return against(repository, "HEAD^1");
  const isCheckedOut =
    repository.tryGit(["merge-base", "--is-ancestor", "--end-of-options", head, "HEAD"])?.status === 0;
  return isCheckedOut ? against(repository, base) : { obstacle: "the checkout does not hold the pull request" };
}

/** A branch is compared with the default one, so that a further push does not pass what the last one broke. */
function ofPush(repository: Repository, { ref, before = "", repository: about }: WorkflowEvent): Comparison {
  const main = about?.default_branch;
  if (!ref?.startsWith("refs/heads/")) return {};
  if (main !== undefined && ref !== `refs/heads/${main}`) return against(repository, `origin/${main}`);
  return /^0*$/.test(before) ? { obstacle: "this is the first push" } : against(repository, before);
}

export function comparisonFor(repository: Repository, name: string, event: WorkflowEvent): Comparison {
  const { pull_request, merge_group } = event;
  if (pull_request) return ofPullRequest(repository, pull_request.base.sha, pull_request.head.sha);
  if (merge_group) return against(repository, merge_group.base_sha);
  return name === "push" ? ofPush(repository, event) : {};
}
