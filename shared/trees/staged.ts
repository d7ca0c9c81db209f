import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DriftkitError } from "../core/errors.js";
import type { Inventory } from "./inventory.js";

/** Copies of staged files in a temporary folder, for the readers that take a path. */
export class StagedCopies {
  readonly folder = mkdtempSync(join(tmpdir(), "driftkit-staged-"));

  constructor(private readonly tree: Inventory) {}

  /** Copies a file, and all in the folder of its name beside it. Undefined where the file is not staged. */
  locate(written: string): string | undefined {
    const path = this.tree.find(written);
    if (path === undefined) return undefined;
    const beside = `${path.replace(/\.\w+$/, "")}/`;
    const paths = [path, ...this.tree.paths.filter((each) => each.startsWith(beside))];
    this.tree.request(paths);
    for (const each of paths) {
      const copy = join(this.folder, each);
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, this.tree.stagedBytes(each));
    }
    return join(this.folder, path);
  }

  /** An error about a copy, as one about the staged file. */
  renamed(error: unknown): unknown {
    if (error instanceof DriftkitError) error.message = error.message.replaceAll(join(this.folder, "/"), "the staged ");
    return error;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
