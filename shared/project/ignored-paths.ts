import { remember } from "../core/collections.js";
import { type IgnoreRules, parseIgnoreRules } from "../files/ignore-rules.js";
import { foldersAbove, joinPath } from "../files/paths.js";
import { fact, type ProjectFacts } from "./facts.js";

const rulesByFolder = fact(() => new Map<string, IgnoreRules>());

function rulesIn(facts: ProjectFacts, folder: string): IgnoreRules {
  return remember(rulesByFolder(facts), folder, () => parseIgnoreRules(facts.textOf(joinPath(folder, ".gitignore"))));
}

function isNamedByRule(facts: ProjectFacts, path: string, withRules: readonly string[]): boolean {
  for (const folder of withRules.filter(({ length }) => length < path.length)) {
    const isIgnored = rulesIn(facts, folder)(folder === "" ? path : path.slice(folder.length + 1), true);
    if (isIgnored !== undefined) return isIgnored;
  }
  return false;
}

/**
 * Whether the tree's `.gitignore` files cover a path from the root, or a folder above it.
 * It need not exist, so a rule for folders covers it too.
 */
export function isIgnoredPath(facts: ProjectFacts, path: string): boolean {
  const above = foldersAbove(path);
  const withRules = above.filter((folder) => facts.tree.has(folder === "" ? ".gitignore" : `${folder}/.gitignore`));
  return [path, ...above].some((each) => isNamedByRule(facts, each, withRules));
}
