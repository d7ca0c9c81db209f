import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { SERVERS } from "../cli/declare.js";
import { shortDigest } from "../files/hash.js";
import { embed } from "./embedded.js";
import { lazyNodeModules } from "./plugins.js";

/** The bundle of `scripts/driftkit.ts`. The `driftkit` executable loads it for whatever is not a helper's name. */
export const UMBRELLA_BUNDLE = "driftkit-main";

/** These helpers need most of that bundle, so they run it too, and have none of their own. */
export const SHARING = [
  "begin-update",
  "build-worklist",
  "extract-exports",
  "extract-references",
  "find-passages",
  "finish-update",
  "record-provenance",
  "verify-citations",
  "verify-references",
];

/** An executable that runs a bundle. `call` is code that calls `prepare`, and has `beside` for a bundle's path. */
async function launching(call: string): Promise<string> {
  const beside = 'const beside = (name) => __filename.replace(/[\\w.-]+$/, name + ".cjs");';
  const { outputFiles } = await build({
    stdin: {
      contents: `import { prepare } from "./launch.ts"; ${beside} ${call}`,
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
    },
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    minify: true,
    // With a line break in a template literal, the launcher would itself hold the start of an embedded bundle.
    supported: { "template-literal": false },
    write: false,
    plugins: [lazyNodeModules],
    logLevel: "error",
  });
  const start = "module.exports.script.runInThisContext()(require, module.exports.filename, module.exports.digest);";
  return `#!/usr/bin/env node\n${outputFiles.map(({ text }) => text).join("")}${start}`;
}

/** Returns a function that turns a bundle into the text of its executable. */
export async function launcher(): Promise<(bundle: string) => string> {
  const launch = await launching("module.exports = prepare(__filename);");
  return (bundle) => {
    const source = `(function (require, __filename, __digest) {${bundle}})`;
    return launch + embed({ source, digest: shortDigest(source) });
  };
}

/** Returns a function that gives the text of an executable in `SHARING`. */
export async function sharingLauncher(): Promise<(name: string) => string> {
  const text = await launching(`process.argv.splice(2, 0, "HELPER");
    module.exports = prepare(beside("${UMBRELLA_BUNDLE}"), "HELPER");`);
  return (name) => text.replaceAll('"HELPER"', JSON.stringify(name));
}

/** The text of the `driftkit` executable, which hands a call to its bundle. `helpers` have one of their own. */
export function dispatcher(helpers: string[]): Promise<string> {
  const isAmong = (names: readonly string[]): string => `${JSON.stringify(names)}.includes(process.argv[2])`;
  return launching(`module.exports = ${isAmong(helpers)} ? prepare(beside(process.argv.splice(2, 1)[0]))
    : ${isAmong(SERVERS.commands)} ? prepare(beside("${SERVERS.bundle}"))
    : prepare(beside("${UMBRELLA_BUNDLE}"), ${isAmong(SHARING)} ? process.argv[2] : "");`);
}
