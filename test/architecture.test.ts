import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** A folder imports only from rows below its own. `index.ts` is the library's entry point. */
const ROWS = [
  ["scripts", "index.ts", "build"],
  ["commands"],
  ["cli", "hosts"],
  ["engine"],
  ["check"],
  ["skill"],
  ["manifest", "freshness", "review"],
  ["provenance"],
  ["references"],
  ["kinds"],
  ["evidence"],
  ["context"],
  ["project", "diff"],
  ["formats", "conventions"],
  ["api", "documents"],
  ["structure", "markdown"],
  ["trees"],
  ["git"],
  ["cache"],
  ["files"],
  ["core"],
];

/** The files that may start a process. A new one is listed here once it is known not to run git. */
const SPAWNERS = [
  "shared/build/code-cache.ts",
  "shared/cli/compiler.ts",
  "shared/core/run-in-shell.ts",
  "shared/core/run-program.ts",
  "shared/git/run.ts",
];

/** The files above `trees` that open a file themselves. A new one is listed here once its paths are known to be confined. */
const OPENERS = [
  "shared/freshness/environment/readers.ts",
  "shared/freshness/synced/merge.ts",
  "shared/freshness/synced/snapshot.ts",
  "shared/provenance/completeness.ts",
  "shared/provenance/record/skill-package.ts",
  "shared/provenance/scripts-assets.ts",
  "shared/provenance/source-version.ts",
  "shared/skill/update/package-files.ts",
  "shared/structure/syntax/parser.ts",
];

const sources = ["scripts", "shared"]
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => `${top}/${path}`))
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path: path.replaceAll(sep, "/"), text: readFileSync(join(ROOT, path), "utf8") }));

function folderOf(path: string): string {
  return path.replace(/^shared\//, "").split("/")[0];
}

function rowOf(path: string): number {
  return ROWS.findIndex((row) => row.includes(folderOf(path)));
}

function importsOf({ path, text }): string[] {
  const relative = text.matchAll(/(?:\bfrom |^import |\bimport\()"(\.\.?\/[^"]+)\.js"/gm);
  return [...relative].map(([, target]) => posix.join(posix.dirname(path), `${target}.ts`));
}

function pathsMatching(pattern: RegExp): string[] {
  return sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
}

test("every folder has a row", () => {
  expect(new Set(sources.map(({ path }) => folderOf(path)))).toEqual(new Set(ROWS.flat()));
});

test("a folder imports only from rows below its own", () => {
  const imports = sources.flatMap((source) => importsOf(source).map((target) => [source.path, target]));
  const crossing = imports.filter(([path, target]) => folderOf(path) !== folderOf(target));
  expect(crossing).not.toEqual([]);
  expect(crossing.filter(([path, target]) => rowOf(target) <= rowOf(path))).toEqual([]);
});

/** The files that are left once all that import nothing, or that nothing imports, are taken away again and again. */
function filesInCycles(imports: string[][]): string[] {
  const [importers, imported] = [0, 1].map((end) => new Set(imports.map((edge) => edge[end])));
  const inner = imports.filter(([path, target]) => imported.has(path) && importers.has(target));
  return inner.length === imports.length ? [...importers] : filesInCycles(inner);
}

test("no files import each other, not even for a type", () => {
  expect(filesInCycles(["ab", "bc", "cb", "cd"].map((edge) => [...edge]))).toEqual(["b", "c"]);
  expect(filesInCycles(sources.flatMap((source) => importsOf(source).map((target) => [source.path, target])))).toEqual(
    [],
  );
});

test("the upper folders open files through shared/files", () => {
  const openers = pathsMatching(/\b(?:open|readFile|writeFile|appendFile|copyFile|cp)Sync\b|"node:fs\/promises"/);
  const upper = openers.filter((path) => rowOf(path) > 0 && rowOf(path) < rowOf("trees"));
  expect(upper.filter((path) => !OPENERS.includes(path))).toEqual([]);
});

test("a store's path is confined", () => {
  expect(pathsMatching(/new Store\(/)).not.toEqual([]);
  expect(pathsMatching(/new Store\((?![^;]*fixedPath\()/)).toEqual([]);
});

test("only shared/git runs git", () => {
  expect(pathsMatching(/\b(?:spawn|exec|runProgram|runInShell)\w*\(\s*["`]git\b/)).toEqual(["shared/git/run.ts"]);
  expect(pathsMatching(/child_process"|"cross-spawn"/).filter((path) => !SPAWNERS.includes(path))).toEqual([]);
});
