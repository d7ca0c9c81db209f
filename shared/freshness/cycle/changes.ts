import { realpathSync } from "node:fs";
import { sortedSet } from "../../core/collections.js";
import { attempt } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { isTemporary } from "../../files/write.js";
import { Repository, type WorkTreeChanges } from "../../git/repository.js";
import { CYCLE_LOG, CYCLE_STATE } from "../cycle-files.js";
import type { CycleState, PreviousState } from "./state.js";

const MAX_CHANGES = 200;

export interface Changes extends WorkTreeChanges {
  fallback: CycleState["fallback_reason"];
}

/** Writes go through symlinks, so git may report one of the two files under another name. */
function ownFiles(root: Folder): string[] {
  return [CYCLE_STATE, CYCLE_LOG].flatMap((path) => {
    try {
      const target = realpathSync.native(root.absolute(path));
      return root.contains(target) ? [path, root.relative(target)] : [path];
    } catch {
      return [path];
    }
  });
}

/** Undefined where the last cycle's commit was not recorded, or is gone. */
function committedSince(repository: Repository, { last_commit }: PreviousState, head: string | null) {
  if (last_commit === undefined) return undefined;
  return attempt(() => repository.pathsBetween(last_commit, head), "git-failed").value;
}

function changesIn(root: Folder, repository: Repository, since: PreviousState | undefined): Changes {
  const { head, paths: uncommitted, unreadable } = repository.workTreeChanges();
  const committed = since ? committedSince(repository, since, head) : [];
  const own = ownFiles(root);
  const counts = (path: string): boolean => !own.includes(path) && !isTemporary(path);
  const paths = sortedSet([...uncommitted, ...(committed ?? [])].filter(counts));
  const found = { head, paths, unreadable: unreadable.filter(counts) };
  if (committed === undefined) return { ...found, fallback: "last-commit-unknown" };
  if (paths.length > MAX_CHANGES) return { ...found, fallback: "too-many-changes" };
  return { ...found, fallback: paths.length === 0 && repository.ignoresFolder() ? "ignored-root" : null };
}

export function findChanges(root: Folder, previous: PreviousState | undefined, sinceLastRun: boolean): Changes {
  // The earlier commit is carried over, so that commits made while git fails are seen once it works again.
  const unknown = { head: previous?.last_commit ?? null, paths: [], unreadable: [] };
  const found = attempt((): Changes => {
    const repository = Repository.find(root.realPath);
    if (!repository) return { ...unknown, fallback: "no-repository" };
    return changesIn(root, repository, sinceLastRun ? previous : undefined);
  }, "git-failed");
  return found.value ?? { ...unknown, fallback: "git-failed" };
}
