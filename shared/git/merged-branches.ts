import { changesBetween, listCommits } from "./changes.js";
import { MOST_COMMITS, type Timeline } from "./timeline.js";

/**
 * The files that commits off the first-parent line deleted, each with the newest such commit. A file that came and went
 * within one merged branch is in no state of the timeline.
 */
export function deletionsOnBranches({ repository, commits, lastMerge, cache }: Timeline): Map<string, string> {
  const onLine = new Set(commits);
  const all = lastMerge === undefined ? [] : listCommits(repository, [`--max-count=${MOST_COMMITS}`, lastMerge]);
  const trees = new Map(all.map(({ id, tree }) => [id, tree]));
  const merged = all.filter(({ id, parents }) => !onLine.has(id) && parents.length === 1 && trees.has(`${parents}`));
  const pairs = merged.map(({ tree, parents }) => `${trees.get(`${parents}`)} ${tree}`);
  const steps = changesBetween(repository, pairs, cache.table("history deletions"), "--diff-filter=D");
  const deletions = new Map<string, string>();
  for (const [index, { id }] of merged.entries())
    for (const { path } of steps[index] ?? []) if (!deletions.has(path)) deletions.set(path, id);
  return deletions;
}
