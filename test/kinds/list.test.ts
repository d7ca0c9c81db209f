import { expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { bothWays, historyOf } from "../support/references.js";

const WORDS = ["red", "blue", "green", "grey"];
const ALL = [...WORDS, "gold"];
const items = (names, title = "Glazes") => `## ${title}\n\n${names.map((name) => `- \`${name}\`: a glaze\n`).join("")}`;
const table = (names) =>
  `## Options\n\n| Name | Use |\n|---|---|\n${names.map((name) => `| \`${name}\` | a |\n`).join("")}`;
const headings = (names) => `# Glazes\n\n${names.map((name) => `## \`${name}\`\n\nText.\n\n`).join("")}`;
const each = (write) => ALL.map(write).join("\n");
const choices = (names) => ({ "src/glaze.ts": `export enum Glaze { ${names.join(", ")} }\n` });
const SERVER = {
  "server.py": `from mcp.server import FastMCP\n${each((name) => `@mcp.tool()\ndef mix_${name}(): ...`)}\n`,
};

async function reasons(files) {
  const { references } = await verifyReferences({ root: historyOf(files).root });
  return references.map(({ reason }) => reason);
}

test.each([
  ["the members of `Glaze` in src/glaze.ts", choices(ALL), headings, (name) => name],
  [
    "the keys of `KilnOptions` in kiln.ts",
    { "kiln.ts": `interface KilnOptions {\n${each((name) => `${name}: 1`)}\n/** @deprecated */\ntin: 1\n_raw: 1\n}` },
    table,
    (name) => name,
  ],
  [
    "the like-named exports of index.ts",
    {
      "package.json": { name: "kiln", main: "index.ts" },
      "index.ts": `${each((name) => `export function is_${name}() {}`)}\nfunction is_tin() {}\nexport function fire() {}`,
    },
    table,
    (name) => `is_${name}`,
  ],
  [
    "the `KILN_*` variables that the code reads",
    { "kiln.js": `${each((name) => `use(process.env.KILN_${name.toUpperCase()});`)}use(process.env.HOME_DIR);` },
    table,
    (name) => `KILN_${name.toUpperCase()}`,
  ],
  [
    "the features in Cargo.toml",
    { "Cargo.toml": `[features]\nall = ["red"]\nbase = []\n${each((name) => `${name} = ["base", "dep:a"]`)}` },
    items,
    (name) => name,
  ],
  [
    "the files in glazes",
    Object.fromEntries([...ALL, "index"].map((name) => [`glazes/${name}.js`, ""])),
    items,
    (name) => `${name}.js`,
  ],
  [
    "the keys in schema.json",
    {
      "schema.json": {
        properties: { ...Object.fromEntries(ALL.map((name) => [name, {}])), tin: { deprecated: true } },
      },
    },
    table,
    (name) => name,
  ],
  ["the MCP tools", SERVER, items, (name) => `mix_${name}`],
])("a list of %s", async (label, files, write, spell) => {
  const pages = {
    "README.md": write(WORDS.map(spell)),
    "docs/all.md": items(ALL.map(spell)),
    "docs/two.md": items(WORDS.slice(2).map(spell)),
  };
  expect(await reasons({ ...files, ...pages })).toEqual([
    `this list has most of ${label}, but lacks \`${spell("gold")}\``,
  ]);
});

test("a list that lacked a member already is the finding of a change that adds another", async () => {
  const listed = [...WORDS, "pink", "teal"];
  const { root } = historyOf(
    { ...choices([...listed, "gold"]), "README.md": items(listed) },
    choices([...listed, "gold", "tin"]),
    { "a.txt": "" },
  );
  expect((await verifyReferences({ root, from: "HEAD~2" })).references).toHaveLength(1);
  expect((await verifyReferences({ root, from: "HEAD~" })).references).toEqual([]);
});

test("a list of flags is held against the command that its heading names", async () => {
  const flags = (names) => names.map((name) => `.option("--${name}")`).join("");
  const cli = `import { program } from "commander";
program.command("dip")${flags(ALL)}.addOption(new Option("--tin").hideHelp());
program.command("pour")${flags(WORDS)};
program.parse();\n`;
  const listed = WORDS.map((name) => `--${name}`);
  expect(
    await reasons({
      "package.json": { name: "kiln", bin: { kiln: "cli.mjs" } },
      "cli.mjs": cli.replace("{ program }", "{ Option, program }"),
      "README.md": `${items(listed, "pour")}\n${items(listed, "dip")}`,
    }),
  ).toEqual(["this list has most of the flags of `kiln dip`, but lacks `--gold`"]);
});

const places = { quiet: "docs/a.md:3", broken: "README.md:3" };
const lacking = { ...choices(ALL), "README.md": items(WORDS) };
bothWays("partial-list", places, { ...lacking, "docs/a.md": items(WORDS, "Common glazes") });
bothWays("documented-elsewhere", places, { ...lacking, "docs/a.md": `${items(WORDS)}\nThere is \`gold\` too.\n` });
bothWays("documented-elsewhere", places, {
  ...lacking,
  ...choices([...WORDS, "old_gold"]),
  "docs/a.md": `${items(WORDS)}\nThere is \`old-gold\` too.\n`,
});

test("a list need not have an enum's catch-all", async () => {
  expect(await reasons({ ...lacking, ...choices([...WORDS, "Other"]) })).toEqual([]);
});

bothWays("count-of-a-part", places, {
  ...SERVER,
  "README.md": "# Kiln\n\nIt has 4 tools.\n",
  "docs/a.md": "# Kiln\n\nIt has more than 4 tools.\n",
});

test("a union that its file keeps to itself is the set only of a list that points to it", async () => {
  const union = `type FiringStep = ${ALL.map((name) => `"${name}"`).join(" | ")};\n`;
  const counts = (code, title) => reasons({ "src/fire.ts": code, "README.md": items(WORDS, title) });
  expect(await counts(union, "Glazes")).toEqual([]);
  expect(await counts(union, "Steps")).toHaveLength(1);
  expect(await counts(`export ${union}`, "Glazes")).toHaveLength(1);
});
