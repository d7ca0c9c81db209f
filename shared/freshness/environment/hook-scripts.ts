import { homedir } from "node:os";
import { resolve } from "node:path";
import { isRecord, sortedSet } from "../../core/collections.js";
import type { Scope } from "./locations.js";
import { WORD } from "./secrets.js";

/** What may stand before a script in a command: a variable, a flag, or a program that runs it. */
const LEAD =
  /^(?:\w+=|-)|^(?:\/[\w/]*\/)?(?:env|exec|source|\.|(?:ba|z|da)?sh|python[\d.]*|node|deno|bun|tsx|npx|uv|run|ruby|perl|pwsh)$/;
const PROJECT_FOLDER = /^\$(?:\w+_PROJECT_DIR|\{\w+_PROJECT_DIR(?::-\.)?\})\//;
const HOME_FOLDER = /^(?:~|\$HOME|\$\{HOME\})\//;

function commandsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(commandsIn);
  if (!isRecord(value)) return [];
  return typeof value.command === "string" ? [value.command] : Object.values(value).flatMap(commandsIn);
}

function programsIn(command: string): string[] {
  return command.split(/[;|&\n]/).flatMap((part) => {
    const words = (part.match(WORD) ?? []).map((word) => word.replace(/["']/g, ""));
    return words.find((word) => !LEAD.test(word)) ?? [];
  });
}

/** Where the programs that a hook starts would lie: in the project for its hooks, in the home folder for a user's. */
export function hookScripts(hook: unknown, scope: Scope, project: string): string[] {
  const home = `${resolve(homedir())}/`;
  const placeOf = (program: string): string[] => {
    if (scope === "project")
      return HOME_FOLDER.test(program) ? [] : [resolve(project, program.replace(PROJECT_FOLDER, ""))];
    const path = program.replace(HOME_FOLDER, () => home);
    return path.startsWith(home) ? [path] : [];
  };
  return sortedSet(commandsIn(hook).flatMap(programsIn)).flatMap(placeOf);
}
