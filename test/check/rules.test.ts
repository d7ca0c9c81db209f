import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ALL_CODES } from "../../shared/check/rules/index.js";
import { check, initDocs } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const BODY = "{ const parts = text.split(' '); for (const part of parts) emit(part, text.length); return parts }";
const PACKAGE = { name: "loom", main: "index.ts", scripts: { weave: "x" }, bin: { loom: "cli.mjs" } };
const CODE = `export function splitYarn(text) ${BODY}\nexport function dye(options: { shade?: string }) {}\n`;
const CLI =
  'import { parseArgs } from "node:util";\nparseArgs({ options: { "dry-spin": { type: "boolean" }, quiet: { type: "boolean" } } });\n';
const COMMANDS = 'import { program } from "commander";\nprogram.command("spin");\nprogram.parse();\n';
const IMPORT = '```ts\nimport { splitYarn } from "loom";\n```\n';
const CALL = '```ts\nimport { dye } from "loom";\ndye({ shade: "red" });\n```\n';
const CITED = "`dye()` [SRC:index.ts:L2]\n";
const COPY = "echo one > up.txt; synced-copy track copy.txt --source up.txt";
const SKILL = `mkdir scripts; echo 'echo hi' > scripts/run.sh; record-provenance init . --provenance-map map.json
  echo '{"version": 2, "sources": [{"root": ".", "docs": ["README.md"], "map": "map.json"}]}' > driftkit.json`;
const code = (from, to) => ({ "index.ts": CODE.replace(from, to) });

/** For each code: a sound project, the change that breaks it, and where the one finding stands. */
const FIXTURES = {
  "link-broken": { text: "[a](a.txt)\n", files: { "a.txt": "a" }, change: { "a.txt": null }, at: "README.md:1" },
  "path-missing": {
    text: "See `lib/warp.txt`.\n",
    files: { "lib/warp.txt": "a", "lib/weft.txt": "b" },
    change: { "lib/warp.txt": null },
    at: "README.md:1",
  },
  "script-missing": {
    text: "```sh\nnpm run weave\n```\n",
    change: { "package.json": { ...PACKAGE, scripts: { spin: "x" } } },
    at: "README.md:2",
  },
  "import-broken": { text: IMPORT, change: code(/.*\n/, ""), at: "README.md:2" },
  "name-missing": { text: "Call `splitYarn()`.\n", change: code(/.*\n/, ""), at: "README.md:1" },
  "argument-wrong": { text: CALL, change: code("shade", "hue"), at: "README.md:3" },
  "command-missing": {
    text: "```sh\nloom spin\n```\n",
    files: { "cli.mjs": COMMANDS },
    change: { "cli.mjs": COMMANDS.replace("spin", "weave") },
    at: "README.md:2",
  },
  "flag-missing": {
    text: "```sh\nloom --dry-spin\n```\n",
    files: { "cli.mjs": CLI },
    change: { "cli.mjs": CLI.replace("dry-spin", "fast") },
    at: "README.md:2",
  },
  "env-missing": {
    text: "Set `LOOM_WIDTH`.\n",
    files: { "cli.mjs": "use(process.env.LOOM_WIDTH);\n" },
    change: { "cli.mjs": "use(1);\n" },
    at: "README.md:1",
  },
  "value-changed": {
    text: "Requires Node.js 18 or later.\n",
    files: { "package.json": { ...PACKAGE, engines: { node: ">=18" } } },
    change: { "package.json": { ...PACKAGE, engines: { node: ">=22" } } },
    at: "README.md:1",
  },
  "example-invalid": { change: { "notes.md": '```toml\nshade = "red\n```\n' }, at: "notes.md:2" },
  "snippet-stale": {
    text: "<!-- embedme a.txt -->\n```\nwarp\n```\n",
    files: { "a.txt": "warp\n" },
    change: { "a.txt": "weft\n" },
    at: "README.md:2",
  },
  "name-deprecated": { text: IMPORT, change: code(/^/, "/** @deprecated */\n"), at: "README.md:2" },
  "list-incomplete": {
    text: "| Yarn |\n|---|\n| `Silk` |\n| `Wool` |\n| `Flax` |\n| `Jute` |\n",
    files: { "yarn.ts": "export enum Yarn { Silk, Wool, Flax, Jute }\n" },
    change: { "yarn.ts": "export enum Yarn { Silk, Wool, Flax, Jute,\n/** Coarse. */\nHemp }\n" },
    at: "README.md:3",
  },
  "export-review": {
    text: `${CALL}\n## \`dye\`\n`,
    init: true,
    change: code("})", "}, times = 1)"),
    at: "README.md:6",
  },
  "export-new": { text: CALL, init: true, change: code(/$/, "export const WIDTH = 1;\n"), at: "README.md:null" },
  "citation-missing": {
    text: CITED,
    init: true,
    change: { "README.md": `${CITED}[SRC:gone.ts:L1]\n` },
    at: "README.md:2",
  },
  "citation-moved": { text: CITED, init: true, change: code(/^/, "\n"), at: "README.md:1" },
  "ignore-unused": { change: { "notes.md": "<!-- driftkit-ignore -->\nFine.\n" }, at: "notes.md:1" },
  "markers-broken": { change: { "notes.md": "<!-- [MANUAL:a] -->\n" }, at: "notes.md:1" },
  "marker-misspelled": { change: { "notes.md": "<!-- [manual:a] -->\n" }, at: "notes.md:1" },
  "block-hand-edited": {
    setup: "echo made | generated-block write t.md --name t",
    run: "sed -i s/made/mine/ t.md",
    at: "t.md:1",
  },
  unverifiable: { change: { "notes.md": "\0\0" }, at: "notes.md:null" },
  "provenance-incomplete": { init: true, change: { "notes.md": "Call `splitYarn()`.\n" }, at: "notes.md:1" },
  "file-changed": {
    setup: SKILL,
    change: { "scripts/run.sh": "echo bye\n" },
    at: expect.stringMatching(/^map\.json:\d+$/),
  },
  "synced-both-changed": { setup: COPY, change: { "up.txt": "two\n", "copy.txt": "mine\n" }, at: "copy.txt:null" },
  "synced-theirs-changed": { setup: COPY, change: { "up.txt": "two\n" }, at: "copy.txt:null" },
  "synced-ours-changed": { setup: COPY, change: { "copy.txt": "mine\n" }, at: "copy.txt:null" },
  "synced-unavailable": { setup: COPY, change: { "up.txt": null }, at: "copy.txt:null" },
  "claim-stale": {
    setup: "claim-ledger record fast --text Fast --path index.ts",
    change: code(/^/, "\n"),
    at: ".driftkit/claims.json:null",
  },
  "claim-failed": {
    run: "claim-ledger run fast --text Fast --path index.ts -- false || true",
    at: ".driftkit/claims.json:null",
  },
  "claim-expired": {
    run: "SOURCE_DATE_EPOCH=0 claim-ledger record price --text Cheap --expires 1971-01-01",
    at: ".driftkit/claims.json:null",
  },
  "requirement-missing": {
    run: "env-fingerprint require skills pdf --purpose reports --source here",
    at: ".driftkit/requirements.json:null",
  },
  "credential-missing": {
    files: { ".claude/skills/pdf/SKILL.md": "# PDF\n" },
    run: "env-fingerprint require skills pdf --purpose reports --source here --credential env:LOOM_TEST_KEY",
    at: ".driftkit/requirements.json:null",
  },
  "environment-changed": {
    setup: "env-fingerprint snapshot",
    change: { ".mcp.json": { mcpServers: { a: { command: "a" } } } },
    at: ".driftkit/environment.json:null",
  },
};

test("every rule has a fixture", () => {
  expect(Object.keys(FIXTURES).sort()).toEqual(ALL_CODES.toSorted());
});

describe.each(Object.entries(FIXTURES))("%s", (name, { text = CALL, files, setup, init, change = {}, run, at }) => {
  test("is found once, and fails only the pull request that brought it", async () => {
    const box = sandbox({ "package.json": PACKAGE, "index.ts": CODE, "README.md": text, ...files });
    // Requirements are also looked for in the home folder, which only a sandbox's own process has to itself.
    const isOutside = name === "requirement-missing";
    const found = async (from) => {
      const { findings } = isOutside
        ? box.json(`driftkit check --format json --allow-outside ${from ? `--from ${from}` : ""}`)
        : await check({ root: box.root, from });
      return findings.map((each) => [each.code, `${each.file}:${each.line}`]);
    };
    if (setup) box.setup(setup);
    if (init) await initDocs({ root: box.root });
    box.commit();
    expect(await found()).toEqual([]);
    for (const [path, content] of Object.entries(change)) {
      if (content === null) rmSync(join(box.root, path));
      else box.put({ [path]: content });
    }
    if (run) box.setup(run);
    box.commit();
    expect(await found()).toEqual([[name, at]]);
    expect(await found("HEAD~")).toEqual([[name, at]]);
    expect(await found("HEAD")).toEqual([]);
  });
});
