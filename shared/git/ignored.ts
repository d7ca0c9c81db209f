import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { groupBy, remember } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import type { Folder } from "../files/folder.js";
import { type IgnoreRules, parseIgnoreRules } from "../files/ignore-rules.js";
import { kindOf, readInput } from "../files/input.js";
import { enclosingCheckout } from "./discovery.js";
import { Repository } from "./repository.js";
import { gitFailure, splitNul } from "./run.js";

function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** A tracked file is not ignored, whatever rule matches it. */
function ignoredIn(repository: Repository, paths: readonly string[]): string[] {
  // With the index, git refuses a path in a submodule. The `./` keeps a leading colon from being read as magic.
  const byName = new Map(paths.map((path) => [`./${pathFrom(repository.folder, path)}`, path]));
  const input = `${[...byName.keys()].join("\0")}\0`;
  const result = repository.tryGit(["check-ignore", "--no-index", "-z", "--stdin"], { input });
  if (result?.status === 1) return [];
  if (result?.status !== 0) throw gitFailure(repository.folder, result?.stderr ?? "not installed");
  const tracked = new Set(splitNul(repository.git(["ls-files", "-z"])));
  return splitNul(result.stdout).flatMap((name) => (tracked.has(name.slice(2)) ? [] : (byName.get(name) ?? [])));
}

/** Tells which files git ignores, in a project or anywhere else. They need not exist. */
export class IgnoredFiles {
  private readonly checkouts = new Map<string, string | undefined>();
  private readonly repositories = new Map<string, Repository | null>();
  private readonly rules = new Map<string, IgnoreRules>();

  constructor(private readonly project: Folder) {}

  /** Takes real paths. A file in a nested repository is ignored if that one or the project's says so. */
  among(paths: readonly string[]): Set<string> {
    const own = this.checkoutOf(this.project.realPath);
    const nearest = groupBy(paths, (path) => this.checkoutOf(dirname(path)));
    const nested = paths.filter((path) => this.project.contains(path) && this.checkoutOf(dirname(path)) !== own);
    const ask = (top: string | undefined, group: readonly string[]): readonly string[] => {
      const repository = top !== undefined && group.length > 0 && this.repositoryAt(top);
      return repository ? ignoredIn(repository, group) : group.filter((path) => this.isRuledOut(path, false));
    };
    return new Set([...[...nearest].flatMap(([top, group]) => ask(top, group)), ...ask(own, nested)]);
  }

  private checkoutOf(folder: string): string | undefined {
    return remember(this.checkouts, folder, () =>
      existsSync(folder) || dirname(folder) === folder ? enclosingCheckout(folder) : this.checkoutOf(dirname(folder)),
    );
  }

  /** Null for one that git refuses, such as another user's: its files can be read all the same. */
  private repositoryAt(top: string): Repository | null {
    return remember(this.repositories, top, () => {
      try {
        return Repository.find(top) ?? null;
      } catch (error) {
        if (error instanceof DriftkitError) return null;
        throw error;
      }
    });
  }

  /** By the `.gitignore` files above it alone, which will hold once the folder is a repository. */
  private isRuledOut(path: string, isFolder: boolean): boolean {
    const isTop = (folder: string): boolean => folder === this.project.realPath || folder === dirname(folder);
    if (isTop(path)) return false;
    if (this.isRuledOut(dirname(path), true)) return true;
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const verdict = this.rulesIn(folder)(pathFrom(folder, path), isFolder);
      if (verdict !== undefined || isTop(folder)) return verdict ?? false;
    }
  }

  private rulesIn(folder: string): IgnoreRules {
    const file = join(folder, ".gitignore");
    return remember(this.rules, folder, () => parseIgnoreRules(kindOf(file) === "file" ? readInput(file).content : ""));
  }
}
