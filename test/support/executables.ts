import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

export function executable(name: string): string {
  return join(PROJECT, "dist", `${name}.cjs`);
}

/** Fills a folder as an install fills `node_modules/.bin`. */
export function linkExecutables(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(join(PROJECT, "scripts"))) {
    const name = basename(file, ".ts");
    symlinkSync(executable(name), join(folder, name));
  }
}
