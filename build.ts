import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import fastGlob from "fast-glob";
import { fillCodeCaches } from "./shared/build/code-cache.js";
import { dispatcher, launcher, SHARING, sharingLauncher, UMBRELLA_BUNDLE } from "./shared/build/executables.js";
import { buildLibrary, libraryReference } from "./shared/build/library.js";
import { registryPages } from "./shared/build/pages/index.js";
import { lazyEntities, lazyNodeModules, writtenHelp } from "./shared/build/plugins.js";
import { SERVERS, UMBRELLA } from "./shared/cli/declare.js";
import { referenceText } from "./shared/cli/reference.js";
import { loadGroups } from "./shared/cli/umbrella.js";
import { CATALOGUE } from "./shared/commands/catalogue.js";
import { generatedSchemas } from "./shared/commands/schemas.js";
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
  // The browser builds load fewer of Node's own modules.
  alias: { yaml: "./node_modules/yaml/browser/index.js", "yargs-parser": "./node_modules/yargs-parser/browser.js" },
  // yargs and the grammar loader find files from import.meta.url, which CommonJS lacks.
  define: { "import.meta.url": "bundleMeta.url", "import.meta.resolve": "undefined" },
  banner: {
    js: '"use strict"; const bundleMeta = { get url() { return require("node:url").pathToFileURL(__filename).href; } };',
  },
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

function bundle(script: string, out: string, ...plugins: Plugin[]) {
  return build({
    ...COMMON,
    entryPoints: [`scripts/${script}.ts`],
    plugins: [lazyEntities, lazyNodeModules, ...plugins],
    outfile: `dist/${out}.cjs`,
    minify: true,
    write: false,
  });
}

async function buildExecutables(): Promise<Metafile[]> {
  const small = (await loadGroups(CATALOGUE))
    .flatMap(({ helpers }) => helpers)
    .filter(({ name }) => name !== UMBRELLA && !SHARING.includes(name));
  const helpers = small.map(({ name }) => name).sort();
  const bundles = await Promise.all([
    ...small.map((helper) => bundle(helper.name, helper.name, writtenHelp(helper))),
    bundle(SERVERS.bundle, SERVERS.bundle),
    bundle(UMBRELLA, UMBRELLA_BUNDLE),
  ]);
  mkdirSync("dist");
  const [executableOf, sharing] = [await launcher(), await sharingLauncher()];
  for (const name of SHARING) writeFileSync(`dist/${name}.cjs`, sharing(name), { mode: 0o755 });
  for (const { path, text } of bundles.flatMap(({ outputFiles }) => outputFiles))
    writeFileSync(path, executableOf(text), { mode: 0o755 });
  writeFileSync(`dist/${UMBRELLA}.cjs`, await dispatcher(helpers), { mode: 0o755 });
  fillCodeCaches([...helpers, ...SHARING, UMBRELLA_BUNDLE]);
  return bundles.map(({ metafile }) => metafile);
}

function writeBundledLicences(metafiles: Metafile[]): void {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const patterns = [...packages].map((folder) => `${fastGlob.escapePath(folder)}/licen[sc]e*`);
  const files = fastGlob.sync(patterns, { caseSensitiveMatch: false }).sort();
  const notices = files.map((file) => `${file.replace(/.*node_modules\//, "")}\n\n${readFileSync(file, "utf8")}`);
  writeFileSync("dist/BUNDLED-LICENSES.txt", notices.join("\n\n"));
}

/** Rewrites what is generated from the declarations and committed: `schemas/` and the pages of reference. */
async function generate(): Promise<void> {
  const groups = await loadGroups(CATALOGUE);
  rmSync("schemas", { recursive: true, force: true });
  mkdirSync("schemas");
  for (const [name, text] of generatedSchemas(groups)) writeFileSync(`schemas/${name}`, text);
  const pages = { reference: referenceText(groups), library: libraryReference(), ...registryPages() };
  for (const [name, body] of Object.entries(pages)) {
    const file = `docs/${name}.md`;
    const { status } = writeGeneratedBlock({ file, name, body });
    if (status === "hand-edited") throw new Error(`${file} was edited by hand; edit the declarations instead`);
  }
}

if (process.argv.includes("--generate")) {
  await generate();
} else {
  rmSync("dist", { recursive: true, force: true });
  writeBundledLicences([...(await buildExecutables()), await buildLibrary(COMMON)]);
}
