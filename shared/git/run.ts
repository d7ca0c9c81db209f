import { spawnSync } from "node:child_process";
import { causeOf, DriftkitError, systemCode } from "../core/errors.js";

const LOCAL_TIMEOUT_MS = 120_000;
const NETWORK_TIMEOUT_MS = 600_000;

/** What a hook sets to aim git at the hook's own repository: `git rev-parse --local-env-vars`, less the config ones. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|GRAFT_FILE|SHALLOW_FILE|PREFIX|NAMESPACE|QUARANTINE_PATH|\w+_PATHSPECS)$/;

/** No program named by a repository's config runs, and no housekeeping writes to `.git`. */
const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "gc.auto=0",
  "maintenance.auto=false",
  "protocol.ext.allow=never",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

export interface GitOptions {
  input?: string | Buffer;
  /** Allows the time that a clone or fetch takes. */
  network?: boolean;
  env?: Record<string, string>;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

function environment({ env }: GitOptions): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: "C",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    GCM_INTERACTIVE: "never",
    // With these, ssh asks a program that fails at once instead of the terminal.
    SSH_ASKPASS: "false",
    SSH_ASKPASS_REQUIRE: "force",
    ...env,
  };
}

/** Removes the user and password from each URL in a text. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, "$1");
}

export function gitFailure(folder: string, cause: string): DriftkitError {
  const lines = cause.trim().split("\n");
  const reason = lines.find((line) => /^(?:fatal|error):/.test(line)) ?? lines[0];
  return new DriftkitError("git-failed", withoutCredentials(`${folder}: git: ${reason}`), "Mend what git reports.");
}

/** Runs git, whatever its exit status. Returns undefined where git is not installed. */
export function tryGit(folder: string, args: readonly string[], options: GitOptions = {}): GitResult | undefined {
  const { error, status, stdout, stderr } = spawnSync("git", ["-C", folder, ...SETTINGS, ...args], {
    input: options.input ?? "",
    env: environment(options),
    timeout: options.network ? NETWORK_TIMEOUT_MS : LOCAL_TIMEOUT_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (systemCode(error) === "ENOENT") return undefined;
  if (status === null)
    throw gitFailure(folder, systemCode(error) === "ETIMEDOUT" ? "timed out" : causeOf(error ?? "killed"));
  return { status, stdout, stderr: stderr.toString() };
}

/** Runs git and returns its stdout. Any failure is thrown. */
export function git(folder: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const result = tryGit(folder, args, options);
  if (result?.status !== 0) throw gitFailure(folder, result?.stderr ?? "not installed");
  return result.stdout;
}

/** The fields of `-z` output. */
export function splitNul(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}
