import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { libraryReference } from "../../shared/build/library.js";
import { PROJECT } from "../support/executables.js";
import { sandbox } from "../support/sandbox.js";

const read = (path) => readFileSync(join(PROJECT, path), "utf8");

test("docs/library.md is up to date (npm run generate)", () => {
  expect(read("docs/library.md")).toContain(libraryReference());
}, 60_000);

test("the published types keep the comments of a schema's fields", () => {
  expect(read("dist/library/index.d.ts")).toContain("  /** The place to edit. */\n  file: string;");
});

test("each released name compiles from both module kinds, in a project without zod or the parser", () => {
  const box = sandbox();
  for (const path of ["package.json", "dist/index.d.mts", "dist/library/index.d.ts", "dist/library/package.json"])
    cpSync(join(PROJECT, path), join(box.root, "node_modules/driftkit", path));
  const names = read("test/fixtures/releases/library-names.txt").match(/.+/g);
  const program = `import { ${names.join(", ")} } from "driftkit";
    export const report: Promise<Record<string, unknown>> = detectChanges({ sourceRoot: "." });
    // @ts-expect-error
    export const line: Finding["line"] = "1";`;
  box.put({ "esm.mts": program, "commonjs.cts": program });
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
  const { status, stdout } = spawnSync(
    process.execPath,
    [
      join(PROJECT, "node_modules/typescript/bin/tsc"),
      ...flags,
      "--typeRoots",
      join(PROJECT, "node_modules/@types"),
      "esm.mts",
      "commonjs.cts",
    ],
    { cwd: box.root, encoding: "utf8" },
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
}, 60_000);
