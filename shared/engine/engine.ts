import { checkWorkspace, type RunOptions } from "../check/check.js";
import { type ExplainedLine, type Explanation, explainLine, explainName } from "../check/explain.js";
import type { CheckResult } from "../check/findings.js";
import { CONFIG_FILE, projectRoot } from "../check/project.js";
import { Workspace, type WorkspaceOptions } from "../check/workspace.js";

export interface EngineOptions extends WorkspaceOptions {
  /** The project, or a folder in it. */
  root?: string;
}

export interface CheckOptions extends EngineOptions, RunOptions {}

/** A file that changed, by its path in the project. `text` is an editor's unsaved content; without it, the disk counts. */
export type Change = string | { path: string; text: string };

/** Answers questions about one project, and can stay alive while the project is edited. */
export class Engine {
  readonly root: string;
  private readonly unsaved = new Map<string, Buffer>();

  constructor(private readonly options: EngineOptions = {}) {
    this.root = projectRoot(options.root ?? ".");
  }

  /** Says which files were edited, added or deleted since the last question. */
  update(changes: readonly Change[]): void {
    for (const change of changes) {
      if (typeof change === "string") this.unsaved.delete(change);
      else this.unsaved.set(change.path, Buffer.from(change.text));
    }
  }

  /** Runs every check that the project has, and writes nothing. */
  check(options: RunOptions = {}): Promise<CheckResult> {
    return this.ask((workspace) => checkWorkspace(workspace, options));
  }

  /** Says why each reference on a line has its verdict, or why the document is not read. */
  explain(file: string, line: number): Promise<ExplainedLine> {
    return this.ask((workspace) => explainLine(workspace, file, line));
  }

  /** Every question goes through this. The workspace is the project as it is now, and serves that question alone. */
  private async ask<T>(question: (workspace: Workspace) => Promise<T>): Promise<T> {
    const workspace = new Workspace(this.root, this.options);
    for (const [path, content] of this.unsaved) workspace.project.disk.pretend(path, content);
    const { copies } = workspace;
    try {
      copies?.locate(CONFIG_FILE);
      return await question(workspace);
    } catch (error) {
      throw copies?.renamed(error) ?? error;
    } finally {
      copies?.remove();
    }
  }
}

/** Runs every check that the project has, and writes nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  return new Engine(options).check(options);
}

/** Explains a finding's code, a rule, or a line that is given as `FILE:LINE`. A column after it, as an editor copies one, is passed over. */
export async function explain({ subject, ...options }: EngineOptions & { subject: string }): Promise<Explanation> {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/s.exec(subject) ?? [];
  return file === undefined ? explainName(subject) : new Engine(options).explain(file, Number(line));
}
