import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { linkExecutables } from "./executables.js";

export interface Result {
  stdout: string;
  stderr: string;
  status: number | null;
}
type RunOptions = Pick<SpawnSyncOptions, "input" | "env" | "uid" | "gid">;

const EPOCH = 1_700_000_000;

/** Nothing of the caller's but the PATH. With a fixed author and date, a commit has the same id on every run. */
function scrubbedEnvironment(home: string): NodeJS.ProcessEnv {
  const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Test"],
    [`GIT_${role}_EMAIL`, "test@example.com"],
    [`GIT_${role}_DATE`, `${EPOCH} +0000`],
  ]);
  return {
    PATH: [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    TZ: "UTC",
    LC_ALL: "C",
    SOURCE_DATE_EPOCH: String(EPOCH),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: home,
    ...Object.fromEntries(identity),
  };
}

/** A temporary folder in which commands run with the built executables on the PATH. Tests get one from `sandbox()`. */
export class Workspace {
  /** Holds `root`, and is the place for files that must lie outside it. */
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "driftkit-")));
  readonly root = join(this.home, "work");
  readonly env = scrubbedEnvironment(this.home);

  constructor() {
    mkdirSync(this.root);
    linkExecutables(join(this.home, "bin"));
    writeFileSync(join(this.home, ".gitconfig"), "[init]\ndefaultBranch = main\n[gc]\nauto = 0\n");
  }

  path(path: string): string {
    return join(this.root, path);
  }

  /** Writes files and their folders. Anything but text or bytes is written as JSON. */
  put(files: Record<string, unknown>): this {
    for (const [path, content] of Object.entries(files)) {
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
    return this;
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  /** Runs a program without a shell, whatever its exit code. */
  run([program = "", ...args]: string[], options: RunOptions = {}): Result {
    const { stdout, stderr, status, error } = spawnSync(program, args, {
      ...options,
      cwd: this.root,
      env: { ...this.env, ...options.env },
      encoding: "utf8",
      maxBuffer: Number.POSITIVE_INFINITY,
      timeout: 100_000,
    });
    if (error && status === null) throw error;
    return { stdout, stderr, status };
  }

  /** Runs bash with `pipefail`, whatever its exit code. */
  sh(script: string, options?: RunOptions): Result {
    return this.run(["bash", "--norc", "-o", "pipefail", "-c", script], options);
  }

  /** Runs bash, and throws at the first command that fails. Returns stdout. */
  setup(script: string): string {
    return succeeded(script, this.sh(`set -e\n${script}`));
  }

  /** The parsed stdout of a script, whatever its exit code. */
  json(script: string, options?: RunOptions) {
    const { stdout, stderr } = this.sh(script, options);
    if (stdout === "") throw new Error(`${script}: no output\n${stderr}`);
    return JSON.parse(stdout);
  }

  git(...args: string[]): string {
    return succeeded(`git ${args.join(" ")}`, this.run(["git", ...args])).trim();
  }

  /** Writes the files, commits everything (in a new repository if there is none) and returns the commit's id. */
  commit(files: Record<string, unknown> = {}): string {
    this.put(files);
    return this.setup("git init -q; git add -A; git commit -q --allow-empty -m change; git rev-parse HEAD").trim();
  }

  remove(): void {
    try {
      rmSync(this.home, { recursive: true });
    } catch {
      // A test took the permissions from a folder.
      spawnSync("chmod", ["-R", "u+rwX", this.home]);
      rmSync(this.home, { recursive: true });
    }
  }
}

function succeeded(what: string, { status, stdout, stderr }: Result): string {
  if (status !== 0) throw new Error(`${what}\nexited with ${status}\n${stderr}`);
  return stdout;
}
