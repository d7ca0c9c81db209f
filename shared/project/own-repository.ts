import { remember } from "../core/collections.js";
import { nameOf } from "../files/paths.js";
import type { Repository } from "../git/repository.js";
import { fact } from "./facts.js";

const FORGE = /(?:github\.com|gitlab\.com|codeberg\.org)[:/]([\w.-]+(?:\/[\w.-]+)+)/;
/** Where each manifest says that its project lives. */
const FIELDS: [string, RegExp][] = [
  ["package.json", /"repository"\s*:\s*(?:\{[^{}]*?"url"\s*:\s*)?"([^"]+)"/g],
  ["composer.json", /"source"\s*:\s*"([^"]+)"/g],
  ["pyproject.toml", /^"?(?:repository|source(?: code)?|homepage|github|code)"?\s*=\s*["']([^"']+)/gim],
  ["setup.py", /\burl\s*=\s*["']([^"']+)/g],
  ["Cargo.toml", /^repository\s*=\s*"([^"]+)/gm],
  ["pubspec.yaml", /^repository:\s*(\S+)/gm],
  ["go.mod", /^module\s+(\S+)/gm],
];

/** `owner/name`. Only GitLab nests groups. */
function repositoryAt(url: string): string[] {
  const path = FORGE.exec(url)?.[1] ?? /^(?:github:|gitlab:)?(\w[\w-]*\/[\w.-]+)$/.exec(url)?.[1];
  const names = url.includes("gitlab") ? path?.split("/-/")[0] : path?.split("/", 2).join("/");
  return names === undefined ? [] : [names.replace(/\.git$/, "").toLowerCase()];
}

const remotes = new WeakMap<Repository, { names: string[]; branch: string | undefined }>();

export function remotesOf(repository: Repository): { names: string[]; branch: string | undefined } {
  const ask = (...args: string[]): string => repository.tryGit(args)?.stdout.toString().trim() ?? "";
  return remember(remotes, repository, () => ({
    names: ask("config", "--get-regexp", String.raw`^remote\.(origin|upstream)\.url$`)
      .split("\n")
      .flatMap(repositoryAt),
    branch: ask("symbolic-ref", "-q", "refs/remotes/origin/HEAD").replace("refs/remotes/origin/", "") || undefined,
  }));
}

/** The names under which this repository is hosted, and those of its default branch. */
export const ownRepository = fact((facts) => {
  const { repository } = facts.tree;
  const { names, branch } = repository ? remotesOf(repository) : { names: [], branch: undefined };
  const declared = FIELDS.flatMap(([file, field]) =>
    [...facts.textOf(file).matchAll(field)].flatMap(([, url = ""]) => repositoryAt(url)),
  );
  // A project that began as a copy of another may still carry that one's address.
  const believed = declared.filter((each) => names.length === 0 || names.some((name) => nameOf(name) === nameOf(each)));
  return { names: new Set([...names, ...believed]), branches: ["HEAD", ...(branch ? [branch] : ["main", "master"])] };
});
