import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import fastGlob from "fast-glob";
import { referenceText } from "./shared/cli/reference.js";
import { loadGroups } from "./shared/cli/umbrella.js";
import { CATALOGUE } from "./shared/commands/catalogue.js";
import { generatedSchemas } from "./shared/commands/schemas.js";
import { shortDigest } from "./shared/files/hash.js";
import { writeGeneratedBlock } from "./shared/freshness/generated/write.js";

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The parser is native code, and stays a dependency.
  external: ["@ast-grep/*"],
  // ES module builds, of which the bundler can drop the unused parts.
  mainFields: ["module", "main"],
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  // yargs and the grammar loader find files from import.meta.url, which CommonJS lacks.
  define: { "import.meta.url": "bundleUrl", "import.meta.resolve": "undefined" },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/**
 * Compiling its own JavaScript is most of a helper's run time, so each executable holds its bundle as a string and
 * compiles it against V8's code cache. Without the cache (a file copied elsewhere, another Node) it only starts slower.
 * V8 checks no more than a source's length, so the cache's name holds the bundle's hash.
 */
function launcher(bundle: string): string {
  const source = `(function (require, __filename) {${bundle}})`;
  const ascii = JSON.stringify(source).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `#!/usr/bin/env node
const cachePath = __dirname + "/code-cache/${shortDigest(source)}-" + process.arch + "-" + process.versions.v8;
let cachedData;
try { cachedData = require("node:fs").readFileSync(cachePath); } catch {}
const script = new (require("node:vm").Script)(${ascii}, { filename: __filename, cachedData });
module.exports = { script, cachePath };
script.runInThisContext()(require, __filename);
`;
}

/** Runs that write nothing and pass through the code of a usual call, which is what the cache then holds. */
const WARM_UPS: Record<string, string[]> = {
  "hash-content": [
    "hash LICENSE",
    "compare examples/cart/v1 --provenance-map -",
    "manual-inventory README.md",
    "manual-verify README.md --inventory -",
  ],
  "build-change-manifest": ["build --input -"],
  "detect-scripts-assets": ["detect examples", "detect . --scope-include scripts/*"],
  "check-workspace-drift": [". --pinned-commit 0000000"],
  "verify-provenance-completeness": ["verify --metadata package.json --provenance - --source-root ."],
  "detect-changes": ["examples/cart/v2 --from examples/cart/v1"],
  driftkit: ["check"],
  "cycle-fingerprint": ["--dry-run"],
  "description-guard": ["capture docs/skills/driftkit/SKILL.md"],
  "detect-authoritative-files": ["examples --brief examples/skill-update/forge/cart/skill-brief.yaml"],
  "extract-exports": ["examples/cart/v2"],
};
const WARM_UP_INPUT = JSON.stringify({
  category_a: { added: ["a.ts"] },
  category_b: { new_exports: [{ name: "a", file: "a.ts", line: 1 }] },
  entries: [{ export_name: "a", source_file: "LICENSE", source_line: 1 }],
  file_entries: [{ source_file: "src/index.ts", content_hash: "0" }],
  blocks: [{ name: "a", content_hash: "0" }],
});
const SAVE_CACHE = `const { script, cachePath } = require(process.argv[1]);
process.on("exit", () => fs.writeFileSync(cachePath, script.createCachedData()));`;

function fillCodeCache(executable: string): void {
  for (const line of WARM_UPS[basename(executable, ".cjs")] ?? ["warm-up"]) {
    spawnSync(process.execPath, ["-e", SAVE_CACHE, executable, ...line.split(" ")], { input: WARM_UP_INPUT });
  }
}

async function buildExecutables(): Promise<Metafile> {
  const { metafile, outputFiles } = await build({
    ...COMMON,
    entryPoints: fastGlob.sync("scripts/*.ts"),
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    minify: true,
    write: false,
  });
  mkdirSync("dist/code-cache", { recursive: true });
  for (const { path, text } of outputFiles) writeFileSync(path, launcher(text), { mode: 0o755 });
  for (const { path } of outputFiles) fillCodeCache(path);
  return metafile;
}

/** The parser's declarations fail a user's type check without `skipLibCheck`, and no public type needs them. */
function hideParserTypes(): void {
  for (const file of fastGlob.sync("dist/library/**/*.d.ts")) {
    const text = readFileSync(file, "utf8");
    writeFileSync(file, text.replace('import type { SgNode } from "@ast-grep/napi";', "type SgNode = unknown;"));
  }
}

/** One CommonJS build, which the ES module entry re-exports, so that a program that loads both gets one copy. */
async function buildLibrary(): Promise<Metafile> {
  const { metafile } = await build({ ...COMMON, entryPoints: ["shared/index.ts"], outfile: "dist/library/index.js" });
  const flags = ["--ignoreConfig", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  const emit = ["--declaration", "--emitDeclarationOnly", "--rootDir", "shared", "--outDir", "dist/library"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags, ...emit, "shared/index.ts"], {
    stdio: "inherit",
  });
  hideParserTypes();
  writeFileSync("dist/library/package.json", '{ "type": "commonjs" }\n');
  for (const file of ["index.mjs", "index.d.mts"])
    writeFileSync(`dist/${file}`, 'export * from "./library/index.js";\n');
  return metafile;
}

function writeBundledLicences(metafiles: Metafile[]): void {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const patterns = [...packages].map((folder) => `${fastGlob.escapePath(folder)}/licen[sc]e*`);
  const files = fastGlob.sync(patterns, { caseSensitiveMatch: false }).sort();
  const notices = files.map((file) => `${file.replace(/.*node_modules\//, "")}\n\n${readFileSync(file, "utf8")}`);
  writeFileSync("dist/BUNDLED-LICENSES.txt", notices.join("\n\n"));
}

/** Rewrites what is generated from the declarations and committed: `schemas/` and the reference. */
async function generate(): Promise<void> {
  const groups = await loadGroups(CATALOGUE);
  rmSync("schemas", { recursive: true, force: true });
  mkdirSync("schemas");
  for (const [name, text] of generatedSchemas(groups)) writeFileSync(`schemas/${name}`, text);
  const { status } = writeGeneratedBlock({ file: "docs/reference.md", name: "reference", body: referenceText(groups) });
  if (status === "hand-edited") throw new Error("docs/reference.md was edited by hand; edit the declarations instead");
}

if (process.argv.includes("--generate")) {
  await generate();
} else {
  rmSync("dist", { recursive: true, force: true });
  writeBundledLicences([await buildExecutables(), await buildLibrary()]);
}
