import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { systemCode } from "../../core/errors.js";
import { runProgram } from "../../core/run-program.js";
import { outsideCheckout } from "../../core/search-path.js";
import type { Folder } from "../../files/folder.js";
import { contentHash } from "../../files/hash.js";
import { homeHider } from "./content.js";
import { type Location, locationsOf, type Scope, TOOLS, type Tool } from "./locations.js";
import type { Gap, Part } from "./model.js";
import { diskReader, type Reader } from "./readers.js";
import { Scanner } from "./scanner.js";

const VERSION_TIMEOUT_MS = 5000;

export const USER_SCOPE_SKIPPED: Gap = { scope: "user", path: null, reason: "needs --allow-outside", failed: false };

export interface Survey {
  parts: Part[];
  gaps: Gap[];
  /** Where the project's symlinks lead, from its root. */
  targets: string[];
}

function userPath(tool: Tool, location: Location): string {
  const moved = process.env[tool.movedBy]?.replace(/^~(?=\/|$)/, homedir);
  const isBeside = location.path.startsWith("../");
  if (!moved || (isBeside && !location.movesInside)) return join(homedir(), tool.folder, location.path);
  return resolve(moved, tool.variableNamesParent ? tool.folder : "", location.path.replace("../", ""));
}

export function scanScope(
  project: Folder,
  scope: Scope,
  read: Reader,
  { allowOutside = false, withBookkeeping = false } = {},
): Scanner {
  const hideHome = homeHider([resolve(homedir())]);
  const scanner = new Scanner({ scope, read, allowOutside, withBookkeeping, hideHome, projectPath: project.realPath });
  for (const { tool, location, path } of locationsOf(scope)) {
    const absolute = scope === "project" ? join(project.realPath, path) : userPath(tool, location);
    scanner.scan(location, { absolute, path });
  }
  return scanner;
}

function addVersion({ parts, gaps }: Survey, name: string): void {
  const path = `${name} --version`;
  const { error, status, stdout, stderr } = runProgram(name, ["--version"], {
    ...outsideCheckout(process.env),
    stdio: ["ignore", "pipe", "pipe"],
    timeout: VERSION_TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  // A folder on the PATH that may not be entered turns "not found" into EACCES.
  if (systemCode(error) === "ENOENT" || systemCode(error) === "EACCES") return;
  const place = { scope: "user", path } as const;
  if (status === 0)
    parts.push({ class: "harness_version", name, ...place, hash: contentHash(stdout.trim() || stderr.trim()) });
  else gaps.push({ ...place, reason: systemCode(error) === "ETIMEDOUT" ? "timed out" : "failed", failed: true });
}

/** What the agents would load at this moment. */
export function survey(
  project: Folder,
  allowOutside: boolean,
  { versions = true, withBookkeeping = false } = {},
): Survey {
  const options = { allowOutside, withBookkeeping };
  const { parts, gaps, targets } = scanScope(project, "project", diskReader(project), options);
  const user = allowOutside
    ? scanScope(project, "user", diskReader(), options)
    : { parts: [], gaps: [USER_SCOPE_SKIPPED] };
  const result = {
    parts: [...parts, ...user.parts],
    gaps: [...gaps, ...user.gaps],
    targets: [...targets].map((target) => project.relative(target) || "."),
  };
  if (allowOutside && versions) for (const name of TOOLS.flatMap(({ programs }) => programs)) addVersion(result, name);
  return result;
}
