import { expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { bothWays, historyOf } from "../support/references.js";

const WORDS = ["red", "blue", "green", "grey"];
const ALL = [...WORDS, "gold"];
const items = (names, title = "Glazes") => `## ${title}\n\n${names.map((name) => `- \`${name}\`: a glaze\n`).join("")}`;
const table = (names) =>
  `## Kiln options\n\n| Name | Use |\n|---|---|\n${names.map((name) => `| \`${name}\` | a |\n`).join("")}`;
const headings = (names) => `# Glazes\n\n${names.map((name) => `## \`${name}\`\n\nText.\n\n`).join("")}`;
const each = (write) => ALL.map(write).join("\n");
const choices = (names) => ({
  "src/glaze.ts": `export enum Glaze {\n${names.map((name) => `/** A glaze. */\n${name},\n`).join("")}}\n`,
});
const SERVER = {
  "server.py": `from mcp.server import FastMCP\n${each((name) => `@mcp.tool()\ndef mix_${name}(): ...`)}\n`,
};

async function reasons(files) {
  const { references } = await verifyReferences({ root: historyOf(files).root });
  return references.map(({ reason }) => reason);
}

test("a block of flags under a command's title and \"Options\" is that command's help", async () => {
  const files = {
    "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln:main"\n',
    "kiln.py": `import argparse\ndef main():\n    p = argparse.ArgumentParser()\n${each((name) => `    p.add_argument("--${name}")`)}\n    p.parse_args()\n`,
    "README.md": `## kiln\n\n### Options\n\n\`\`\`\n${WORDS.map((name) => `      --${name}   a glaze\n`).join("")}\`\`\`\n`,
  };
  expect(await reasons(files)).toEqual([expect.stringContaining("`--gold`")]);
});

test.each([
  ["the members of `Glaze` in src/glaze.ts", choices(ALL), headings, (name) => name],
  [
    "the keys of `KilnOptions` in kiln.ts",
    {
      "kiln.ts": `export interface KilnOptions {\n${each((name) => `/** A glaze. */\n${name}: 1`)}\n/** @deprecated */\ntin: 1\n_raw: 1\n}`,
    },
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
    "the files in glazes",
    Object.fromEntries([...ALL, "index"].map((name) => [`glazes/${name}.js`, ""])),
    items,
    (name) => `${name}.js`,
  ],
  [
    "the features in Cargo.toml",
    { "Cargo.toml": `[features]\nall = ["red"]\nbase = []\n${each((name) => `${name} = ["base", "dep:a"]`)}` },
    items,
    (name) => name,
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
bothWays("partial-list", places, { ...lacking, "docs/a.md": items(WORDS, "The shared glazes") });
bothWays("partial-list", places, { ...lacking, "docs/a.md": items(WORDS, "Optional glazes") });
bothWays(
  "partial-list",
  { ...places, quiet: "docs/a.md:7" },
  { ...lacking, "docs/a.md": `# Kiln\n\nThis is a cheat sheet.\n\n${items(WORDS)}` },
);
bothWays("documented-elsewhere", places, { ...lacking, "docs/a.md": `${items(WORDS)}\nThere is \`gold\` too.\n` });
bothWays("documented-elsewhere", places, {
  ...lacking,
  ...choices([...WORDS, "old_gold"]),
  "docs/a.md": `${items(WORDS)}\nThere is \`old-gold\` too.\n`,
});

test("a name without backticks counts as named, unless it is a plain word", async () => {
  const found = (name) =>
    reasons({ ...choices([...WORDS, name]), "README.md": `${items(WORDS)}- tin + ${name}: two glazes\n` });
  expect(await found("old_gold")).toEqual([]);
  expect(await found("gold")).toHaveLength(1);
});

test("a list need not have an enum's catch-all", async () => {
  expect(await reasons({ ...lacking, ...choices([...WORDS, "Other"]) })).toEqual([]);
});

bothWays("count-of-a-part", places, {
  ...SERVER,
  "README.md": "# Kiln\n\nIt has 4 tools.\n",
  "docs/a.md": "# Kiln\n\nIt has more than 4 tools.\n",
});

bothWays(
  "count-of-a-part",
  { broken: "README.md:3", quiet: "docs/a.md:3" },
  {
    ...SERVER,
    "README.md": "# Kiln\n\nIt has 4 tools.\n",
    "docs/a.md": "| Add-on | Size |\n|-|-|\n| Raku | 4 tools |\n",
  },
);

test("a type is the set only of a list that names it", async () => {
  const code = `export type FiringStep =\n${each((name) => `/** A step. */\n| "${name}"`)};\n`;
  const under = (title) => reasons({ "src/fire.ts": code, "README.md": items(WORDS, title) });
  expect(await under("Glazes")).toEqual([]);
  expect(await under("Firing steps")).toHaveLength(1);
});

bothWays("internal-member", places, {
  ...lacking,
  "src/slip.ts": "export enum Slip { thin, thick, wet, dry, raw }\n",
  "docs/a.md": items(["thin", "thick", "wet", "dry"], "Slips"),
});

test.each([
  ["a.ts", "export interface Glaze {", "interface Glaze {", "/** Rare. */", (name) => `${name}: 1`, "}"],
  ["a.rs", "pub struct Glaze {", "pub(crate) struct Glaze {", "/// Rare.", (name) => `pub ${name}: u8,`, "}"],
  ["a.go", "type Glaze struct {", "type glaze struct {", "// Rare.", (name) => `X${name} int \`json:"${name}"\``, "}"],
  ["a.py", "class Glaze(BaseModel):", "class _Glaze(BaseModel):", "#: Rare.", (name) => `${name}: int`, ""],
])("in %s, only a documented member of a public type is missed", async (file, open, closed, comment, field, end) => {
  const found = (head, note) => {
    const body = [...WORDS.map(field), note, field("gold")].map((line) => `    ${line}\n`).join("");
    return reasons({ [file]: `${head}\n${body}${end}\n`, "README.md": items(WORDS) });
  };
  expect(await found(open, comment)).toHaveLength(1);
  expect(await found(open, "")).toEqual([]);
  expect(await found(closed, comment)).toEqual([]);
});

test("a member is not missed where the page's pasted help has it", async () => {
  const names = ["fire", "cool", "glaze", "trim", "sell"];
  const files = {
    "package.json": '{"name": "kiln", "bin": "cli.js"}',
    "cli.js": `import { program } from "commander";\n${names.map((name) => `program.command("${name}");\n`).join("")}program.parse();\n`,
  };
  const sections = names
    .slice(0, 4)
    .map((name) => `## ${name}\n\nText.\n\n`)
    .join("");
  const help = `\`\`\`\nUsage: kiln\nCommands:\n${names.map((name) => `  ${name}  Does it\n`).join("")}\`\`\`\n\n`;
  expect(await reasons({ ...files, "README.md": sections })).toHaveLength(1);
  expect(await reasons({ ...files, "README.md": help + sections })).toEqual([]);
});

test("a list with an entry that a type lacks may be of another type", async () => {
  const code = `export type FiringStep =\n${each((name) => `/** A step. */\n| "${name}"`)};\n`;
  expect(await reasons({ "src/fire.ts": code, "README.md": items([...WORDS, "soak"], "Firing steps") })).toEqual([]);
});

test("a list of flags is of the command that is shown above it", async () => {
  const command = (name, flags) =>
    `program.command("${name}")${flags.map((flag) => `.option("--${flag}")`).join("")};\n`;
  const files = {
    "package.json": '{"name": "kiln", "bin": "cli.js"}',
    "cli.js": `import { program } from "commander";\n${command("fire", ["aa", "bb", "cc", "dd"])}${command("cool", ["aa", "bb", "cc"])}program.parse();\n`,
  };
  const under = (name) =>
    reasons({ ...files, "README.md": `\`\`\`sh\nkiln ${name} <pot>\n\`\`\`\n\n- \`--aa\`\n- \`--bb\`\n- \`--cc\`\n` });
  expect(await under("fire")).toHaveLength(1);
  expect(await under("cool")).toEqual([]);
});

bothWays(
  "count-of-a-part",
  { broken: "README.md:1", quiet: "docs/a.md:1" },
  {
    "package.json": { name: "kiln", bin: { kiln: "cli.js" }, dependencies: { commander: "12" } },
    "cli.js": `import { program } from "commander";\n${["fire", "cool", "vent", "load"].map((name) => `program.command("${name}").action(run);\n`).join("")}program.parse();\n`,
    "README.md": "`kiln` has 3 commands.\n",
    "docs/a.md": "The shell has 3 commands.\n",
  },
);

const variables = (prefix: string, more = "") => ({
  "kiln.js": `${each((name) => `use(process.env.${prefix}_${name.toUpperCase()});`)}\n${more}`,
  "README.md": items(WORDS.map((name) => `${prefix}_${name.toUpperCase()}`)),
});
const flags = (flag: string) => ({
  "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln:main"\n',
  "kiln.py": `import argparse\ndef main():\n    p = argparse.ArgumentParser(add_help=False)\n${[...WORDS, flag].map((name) => `    p.add_argument("--${name}")\n`).join("")}    p.parse_args()\n`,
  "README.md": items(WORDS.map((name) => `--${name}`)),
});
const classes = (base: string) => ({
  "package.json": { name: "kiln", main: "index.js" },
  "index.js": `export class goldGlaze {}\n${WORDS.map((name) => `export class ${name}Glaze extends ${base} {}\n`).join("")}`,
  "README.md": items(WORDS.map((name) => `${name}Glaze`)),
});
const scripts = (name: string) => ({
  ...Object.fromEntries([...WORDS, name].map((each) => [`tools/${each}.sh`, "true\n"])),
  "README.md": items(WORDS.map((each) => `${each}.sh`)),
});

const tests = (other) => ({
  ...Object.fromEntries([...WORDS.map((each) => `${each}.test.ts`), other].map((name) => [`test/${name}`, "1;\n"])),
  "README.md": items(WORDS.map((each) => `${each}.test.ts`)),
});
const providers = (type) => ({
  "src/a.ts": `export interface Glazes {\n${each((name) => `/** A key. */\n${name}: ${name === "gold" ? type : "GlazeConfig"};`)}\n}\n`,
  "README.md": items(WORDS),
});

test.each([
  ["a variable that the code sets", variables("KILN", 'process.env.KILN_GOLD = "1";'), variables("KILN")],
  ["a platform's variable", variables("AWS"), variables("KILN")],
  [
    "a variable of another page's list",
    { ...variables("KILN"), "docs/a.md": items(["KILN_GOLD", "OTHER_ONE", "OTHER_TWO"]) },
    { ...variables("KILN"), "docs/a.md": "We once thought of `KILN_GOLD`.\n" },
  ],
  ["`--help`", flags("help"), flags("gold")],
  ["the negation of a listed flag", flags("no-red"), flags("no-gold")],
  ["the base of the listed classes", classes("goldGlaze"), classes("Object")],
  [
    "an enum's catch-all",
    { ...choices([...WORDS, "custom"]), "README.md": headings(WORDS) },
    { ...choices(ALL), "README.md": headings(WORDS) },
  ],
  ["the helpers beside listed tests", tests("gold.ts"), tests("gold.test.ts")],
  ["a key of another type than all listed ones", providers("RetryConfig"), providers("GlazeConfig")],
  ["a script's test", scripts("red_test"), scripts("gold")],
])("a list need not have %s", async (_, quiet, reported) => {
  expect(await reasons(quiet)).toEqual([]);
  expect(await reasons(reported)).toEqual([expect.stringContaining("but lacks")]);
});
