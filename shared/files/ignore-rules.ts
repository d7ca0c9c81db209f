import ignore, { type Ignore } from "ignore";
import { remember } from "../core/collections.js";
import { withTimeLimit } from "./match-limit.js";
import { splitLines } from "./text.js";

/** True for an ignored path, false for one that `!` takes back, undefined where no rule names it. */
export type IgnoreRules = (path: string, isFolder: boolean) => boolean | undefined;

const OPTIONS = { ignoreCase: false, allowRelativePaths: true };

/** The rules of one `.gitignore`, for paths from its folder. They say nothing of a path's parents: a walk skips those. */
export function parseIgnoreRules(text: string): IgnoreRules {
  const lines = splitLines(text).filter((line) => !line.startsWith("#"));
  const rules = ignore(OPTIONS).add(lines);
  // The library ignores all that is in an ignored folder, but a deeper `.gitignore` may have taken that folder back.
  const withoutParents = (count: number): Ignore =>
    ignore(OPTIONS)
      .add(rules)
      .add(Array.from({ length: count }, (_, index) => `!/${"*/".repeat(index + 1)}`));
  const byParents = new Map<number, Ignore>();
  const test = withTimeLimit(lines, (path) => {
    const parents = path.replace(/\/$/, "").split("/").length - 1;
    return remember(byParents, parents, () => withoutParents(parents)).test(path);
  });
  return (path, isFolder) => {
    const { ignored, unignored } = test(isFolder ? `${path}/` : path);
    return ignored || unignored ? ignored : undefined;
  };
}
