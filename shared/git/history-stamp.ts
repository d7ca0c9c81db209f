import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Repository } from "./repository.js";

function contentOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** `HEAD`, and a text that differs whenever the commits behind it may, or the remotes or their branches. */
export function historyStamp(repository: Repository): { head: string; rest: string } {
  const ask = (...args: string[]): string => repository.tryGit(args)?.stdout.toString() ?? "";
  const [shallow = "", grafts = "", head = ""] = ask(
    "rev-parse",
    "--git-path",
    "shallow",
    "--git-path",
    "info/grafts",
    "HEAD",
  ).split("\n");
  const rest = [
    repository.prefix,
    ...[shallow, grafts].map((path) => contentOf(resolve(repository.folder, path))),
    ask("for-each-ref", "--format=%(refname) %(objectname) %(symref)", "refs/remotes/origin", "refs/replace"),
    ask("config", "--get-regexp", String.raw`^(remote\.|extensions\.|core\.usereplacerefs)`),
  ];
  return { head, rest: JSON.stringify(rest) };
}
