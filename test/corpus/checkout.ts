import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileNameOf, type Repository } from "./repositories.js";

const git = (cwd: string, ...args: string[]): string =>
  execFileSync("git", args, { cwd, input: "", encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });

function copyOf(repository: Repository, copies: string): string {
  const folder = join(copies, fileNameOf(repository));
  if (!existsSync(folder)) throw new Error(`there is no copy at ${folder}`);
  const inner = join(folder, "repo");
  return existsSync(inner) && !existsSync(join(folder, ".git")) ? inner : folder;
}

/** A copy may lack its largest files, and git checks out no commit with a file missing. Each becomes an empty one. */
function standInForMissingFiles(folder: string, commit: string): void {
  const objects = git(folder, "rev-list", "--objects", "--no-walk", "--missing=print", commit).split("\n");
  const empty = git(folder, "hash-object", "-w", "--stdin").trim();
  for (const line of objects.filter((object) => object.startsWith("?"))) {
    git(folder, "update-ref", `refs/replace/${line.slice(1)}`, empty);
  }
}

/**
 * The folder under `work` that holds the repository at its commit, made if it is not there. It gets its name only
 * when it is whole and never changes afterwards, so runs at the same moment can share it.
 */
export function checkOut(repository: Repository, work: string, copies?: string): string {
  const folder = join(work, `${fileNameOf(repository)}@${repository.commit.slice(0, 12)}`);
  if (existsSync(folder)) return folder;
  const url = `https://github.com/${repository.name}`;
  const source = copies ? ["--shared", copyOf(repository, copies)] : [url];
  mkdirSync(work, { recursive: true });
  const draft = mkdtempSync(`${folder}.part-`);
  try {
    git(draft, "clone", "--quiet", "--no-checkout", ...source, ".");
    // The remote tells driftkit which links lead back into the project.
    git(draft, "remote", "set-url", "origin", url);
    standInForMissingFiles(draft, repository.commit);
    git(draft, "checkout", "--quiet", "--force", "--detach", repository.commit);
    renameSync(draft, folder);
  } catch (error) {
    const anotherRunMadeIt = existsSync(folder);
    if (!anotherRunMadeIt) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
