import { expect, test } from "vitest";
import { check } from "../../shared/index.js";
import { fence } from "../support/fence.js";
import { brokenAfter, historyOf } from "../support/references.js";

/** Each test has a text that means something else than the project's, and a much like one that is wrong. */

const PYPROJECT = { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.10"\n' };
const PACKAGE = { "package.json": { name: "kiln", version: "2.0.0", main: "index.js" } };

async function filesWithFindings(...commits) {
  const { findings } = await check({ root: historyOf(...commits).root });
  return findings.map(({ file, line }) => `${file}:${line}`);
}

test.each([
  "docs/3.5-announcement.md",
  "docs/guides/ja/start.md",
  "translation/zh-CN/manual/src/start.md",
  "docs/_v1/start.md",
  "docs/@v1/start.md",
  "docs/KILN_VISION.md",
  "bench/targets/book/part/README.md",
  "examples/perf/md/essay.md",
  "third_party_docs/protocol.md",
  ".tool/plan/history/step.md",
])("%s is no page of today's manual", async (path) => {
  const page = "[a](gone.md)\n";
  expect(await filesWithFindings({ ...PACKAGE, [path]: page, "docs/guides/start.md": page })).toEqual([
    "docs/guides/start.md:1",
  ]);
});

test.each(["# Introducing kiln 5\n", "---\npretty_name: Firings\n---\n"])(
  "a page that starts with %j is not read",
  async (start) => {
    const files = { "docs/a.md": `${start}\n[a](gone.md)\n`, "docs/b.md": "# Introducing kiln\n\n[a](gone.md)\n" };
    expect(await filesWithFindings(files)).toEqual(["docs/b.md:3"]);
  },
);

test("one build of a runtime, or one that does not work, is not the least version", async () => {
  const page =
    "Supports free-threaded Python 3.13+.\n\nGas cannot be installed on Python 3.14+.\n\nSupports Python 3.12+.\n";
  expect(await brokenAfter({ ...PYPROJECT, "README.md": page })).toEqual(["README.md:5 value 3.12"]);
});

test("a sample of a plugin's manifest may take an old version as its peer", async () => {
  const sample = (key) => fence("json", `{ "${key}": { "kiln": "^1.0.0" } }`);
  const files = { ...PACKAGE, "a.md": sample("peerDependencies"), "b.md": sample("dependencies") };
  expect(await brokenAfter(files)).toEqual(["b.md:2 value ^1.0.0"]);
});

test("a JSDoc parameter may have a bare type before its name", async () => {
  const code =
    "/**\n * @param Clay clay The clay\n * @param Glaze paint The glaze\n */\nexport function fire(clay, glaze) {}\n";
  expect(await filesWithFindings({ ...PACKAGE, "index.js": code, "README.md": "[a](index.js)\n" })).toEqual([
    "index.js:3",
  ]);
});

test("the comments of templates and of tests' helpers are not read", async () => {
  const js = "/** @param heat The heat */\nexport function fire(clay) {}\n";
  const go = "package a\n\n// FireKiln fires.\nfunc FireOven() {}\n";
  const files = { "templates/a.js": js, "src/a.js": js, "tests/a.go": go, "README.md": "[a](src/a.js)\n" };
  expect(await filesWithFindings(files)).toEqual(["src/a.js:1"]);
});

test("a pattern for branches, a used note of a release and a tool's input are no lost paths", async () => {
  const pages = {
    "CONTRIBUTING.md": "## Branch names\n\n- `docs/*`\n\n## Pages\n\n- `docs/*`\n\nSee `changes/12.bugfix.rst`.\n",
    "README.md": fence("sh", "npx kiln --path ./firing.json", "node ./firing.json"),
  };
  const lost = ["docs/a.txt", "changes/12.bugfix.rst", "firing.json"];
  const files = (content) => Object.fromEntries(lost.map((path) => [path, content]));
  expect(await brokenAfter({ ...pages, ...files("a") }, files(null))).toEqual([
    "CONTRIBUTING.md:7 path docs/*",
    "README.md:3 path ./firing.json",
  ]);
});

test("a source file's name of several words is enough without its folder", async () => {
  const before = {
    "kiln/heat_curve.py": "a = 1\n",
    "kiln/heat.py": "b = 2\n",
    "docs/a.md": "See `heat_curve.py` and `heat.py`.\n",
  };
  expect(await brokenAfter(before, { kiln: null })).toEqual(["docs/a.md:1 path heat_curve.py"]);
});

test("stand-ins in capitals, and for an environment", async () => {
  const files = {
    ...PYPROJECT,
    "kiln/__init__.py": "def fire(): ...\n",
    "tox.ini": "[tox]\nenvlist = py\n",
    "CONTRIBUTING.md":
      fence("python", "from kiln import MODULE", "from kiln import OVEN") +
      fence("sh", "tox -e envname", "tox -e glaze"),
  };
  expect(await brokenAfter(files)).toEqual(["CONTRIBUTING.md:3 import OVEN", "CONTRIBUTING.md:7 script glaze"]);
});

test("what follows a magic need not parse", async () => {
  const files = {
    "a.md": fence("python", "%timeit fire(1, \\", "  2)"),
    "b.md": fence("python", "heat = 1", "fire(1, 2))"),
  };
  expect(await filesWithFindings(files)).toEqual(["b.md:3"]);
});

test("a flag whose name moved into a constant is still declared", async () => {
  const main = (head, ...names) =>
    `package main\nimport "github.com/urfave/cli/v2"\n${head}\nfunc main() {\n\tapp := &cli.App{Name: "kiln", Flags: []cli.Flag{${names.map((name) => `&cli.BoolFlag{Name: ${name}}`).join(", ")}}}\n\tapp.Run(os.Args)\n}\n`;
  const before = {
    "go.mod": "module example.org/kiln\n",
    "main.go": main("", '"slowCool"', '"fastHeat"'),
    "README.md": "Give kiln `--slowCool`.\n\nOr `--fastHeat`.\n",
  };
  const after = { "main.go": main('const coolFlag = "slowCool"', "coolFlag") };
  expect(await brokenAfter(before, after)).toEqual(["README.md:3 flag --fastHeat"]);
});

test("the keys of another package's struct are that package's", async () => {
  const example = (name) => fence("go", 'import "example.org/gas"', "", `b := ${name}.Burner{FlameSize: 1, Valve: 2}`);
  const type = (fields) => ({ "burner.go": `package kiln\n\ntype Burner struct {\n${fields}\tValve int\n}\n` });
  const before = {
    "go.mod": "module example.org/kiln\n",
    ...type("\tFlameSize int\n"),
    "a.md": example("gas"),
    "b.md": example("kiln"),
  };
  expect(await brokenAfter(before, type(""))).toEqual([expect.stringMatching(/^b\.md:4 \w+ FlameSize/)]);
});

test("a string that the code now puts together", async () => {
  const page = "- `max_heat_low` option\n- `min_heat_low` option\n- `door_open` option\n";
  const code = (...keys) => ({
    "index.js": `export const read = (get, unit) => [${keys.map((key) => `get(${key})`)}];\n`,
  });
  const before = { ...PACKAGE, ...code('"max_heat_low"', '"min_heat_low"', '"door_open"'), "README.md": page };
  expect(await brokenAfter(before, code('"max_heat_" + unit', '"door_open"'))).toEqual([
    "README.md:2 name min_heat_low",
  ]);
});

test.each([
  ["kiln-plugins", []],
  ["gas", ["README.md:1 name fire_glaze"]],
])("a module that went as the dependency %s came", async (dependency, broken) => {
  const before = { ...PYPROJECT, "kiln/glaze.py": "def fire_glaze(): ...\n", "README.md": "Call `fire_glaze()`.\n" };
  const manifest = `${PYPROJECT["pyproject.toml"]}dependencies = ["${dependency}"]\n`;
  expect(await brokenAfter(before, { "kiln/glaze.py": null, "pyproject.toml": manifest })).toEqual(broken);
});

test("an anchor may join the titles of a section and its parent", async () => {
  const page = "## Options\n\n### heat\n\n[a](#Options-heat)\n\n[b](#Options-cold)\n";
  expect(await brokenAfter({ "docs/a.md": page })).toEqual(["docs/a.md:7 link #Options-cold"]);
});

test("a variable that comes back after many examples may be another", async () => {
  const types = "export class Pot { fire(): void {} }\n";
  const page = (pause) =>
    fence("ts", 'import { Pot } from "kiln";', "const res = new Pot();") +
    fence("ts", "let a = 1;").repeat(pause) +
    fence("ts", "res.status(400);");
  const files = {
    "package.json": { name: "kiln", main: "index.ts" },
    "index.ts": types,
    "a.md": page(11),
    "b.md": page(2),
  };
  expect(await brokenAfter(files)).toEqual(["b.md:12 name status"]);
});

test("a function may be a tool of the project's own agent, where the page does not say MCP", async () => {
  const server = "from fastmcp import FastMCP\n\n@mcp.tool\ndef fire_kiln(): ...\n\n@mcp.tool\ndef cool_kiln(): ...\n";
  const list = (title) => `## ${title}\n\n- \`fire_kiln\`: heats\n- \`cool_kiln\`: cools\n- \`vent_kiln\`: airs\n`;
  const files = {
    "kiln/server.py": server,
    "kiln/agent.py": "def vent_kiln(): ...\n",
    "a.md": list("Tools"),
    "b.md": list("MCP tools"),
  };
  expect(await brokenAfter(files)).toEqual(["b.md:5 name vent_kiln"]);
});

test("a signature in a directive may describe a parameter in place of naming it", async () => {
  const page = ".. module:: kiln\n\n.. function:: fire([options])\n\n.. function:: fire(glaze=None)\n";
  const files = { ...PYPROJECT, "kiln/__init__.py": "def fire(heat=1, hours=2): ...\n", "docs/api.rst": page };
  expect(await brokenAfter(files)).toEqual(["docs/api.rst:5 argument glaze"]);
});

test("an agent's own tool outlives the project's list of them", async () => {
  const code = (...names) => `export const tools = ${JSON.stringify(["LoadKiln", ...names])};\n`;
  const page = "The tools:\n\n- `WebFetch`, `LoadKiln`: gets\n- `FireKiln`, `LoadKiln`: heats\n";
  const before = { ...PACKAGE, "index.js": code("WebFetch", "FireKiln"), "README.md": page };
  expect(await filesWithFindings(before, { "index.js": code() })).toEqual(["README.md:4"]);
});

test("a file that puts dashes before a value may make a flag of any of its words", async () => {
  const script = (flags) => flags.map((flag) => `parser.add_option("${flag}")\n`).join("");
  const before = {
    "kiln/options.py": 'def option(name): return "--" + name\noption("verbose")\n',
    "run.py": script(["--verbose", "--fast"]),
    "README.md": "Start run.py.\n\nPass `--verbose`.\n\nPass `--fast`.\n",
  };
  expect(await filesWithFindings(before, { "run.py": script(["--quiet"]) })).toEqual(["README.md:5"]);
});

test("a home page without the project's name is its organisation's, where the README has one with it", async () => {
  const urls = '[project.urls]\nSource = "https://github.com/pots/kiln"\nDocumentation = "https://pots.org/"\n';
  const links = ["kiln.readthedocs.io", "pots.org/en/latest/rules.html", "kiln.readthedocs.io/en/latest/gone.html"];
  const files = {
    "pyproject.toml": PYPROJECT["pyproject.toml"] + urls,
    ".readthedocs.yaml": "version: 2\n",
    "docs/conf.py": 'project = "kiln"\n',
    "docs/index.rst": "Kiln\n====\n",
    "README.md": links.map((link) => `- <https://${link}>\n`).join(""),
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:3"]);
});

test("a scoped package is no folder, though one had its name", async () => {
  const page = fence("sh", "npm install @kiln/tools", "ls @kiln/tools");
  const before = { ...PACKAGE, "@kiln/tools/index.js": "export {};\n", "README.md": page };
  expect(await filesWithFindings(before, { "@kiln/tools/index.js": null })).toEqual(["README.md:3"]);
});

test("a docstring may coin a name that only starts like a parameter, and may space a default its own way", async () => {
  const code = [
    'def fire(n_pots, glaze_name, wait="2 * n_pots"):',
    '    """Fires up to ``n_shelves`` pots.',
    "",
    "    They get ``glaze_names`` first.",
    "",
    "    Parameters",
    "    ----------",
    "    wait: str, default='2*n_pots'",
    "        How long.",
    '    """\n',
  ];
  expect(await filesWithFindings({ ...PYPROJECT, "kiln/__init__.py": code.join("\n") })).toEqual([
    "kiln/__init__.py:4",
  ]);
});

test("a flag may be that of a second program of the same name, in another language", async () => {
  const files = {
    "rust/Cargo.toml": '[package]\nname = "kiln"\n',
    "rust/src/main.rs":
      "use clap::Parser;\n#[derive(Parser)]\nstruct Cli {\n    #[arg(long)]\n    heat: u8,\n}\nfn main() { Cli::parse(); }\n",
    "js/package.json": { name: "kiln", bin: "bin/kiln.js" },
    "js/bin/kiln.js": "require(process.env.ENGINE);\n",
    "js/src/cli.js": 'exports.add = (cli) => cli.option("--glaze");\n',
    "README.md": fence("sh", "kiln --glaze", "kiln --vent"),
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:3"]);
});

test("a version deep in a paragraph is part of its story", async () => {
  const story = `${"Two copies of one package are a common cause of odd faults. ".repeat(4)}We saw that with Vite 4.`;
  const files = {
    "package.json": { name: "kiln", dependencies: { vite: "^6.0.0" } },
    "AGENTS.md": `## Dependencies\n\n${story}\n\n${story.replace("We saw that with", "The build uses")}\n`,
  };
  expect(await filesWithFindings(files)).toEqual(["AGENTS.md:5"]);
});

test.each([
  ["The build uses Vite 4.", ["AGENTS.md:3"]],
  ["The workaround became an option in Vite 4.", []],
  ["Two copies are installed where the consumer has Vite 4.", []],
])("a version may be that of a past release, or another's: %s", async (line, expected) => {
  const files = {
    "package.json": { name: "kiln", dependencies: { vite: "^6.0.0" } },
    "AGENTS.md": `## Dependencies\n\n${line}\n\nThe build uses Vite 6.\n`,
  };
  expect(await filesWithFindings(files)).toEqual(expected);
});

test("with nothing to check, the hint names a page that cannot be read before one that is left out", async () => {
  const { root } = historyOf({ ...PACKAGE, "CHANGELOG.md": "# Changes\n", "README.adoc": "= Kiln\n" });
  await expect(check({ root })).rejects.toMatchObject({ hint: expect.stringContaining("README.adoc") });
});

const CLICK_PROGRAM = {
  "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln:cli"\n',
  "kiln.py": [
    "import click, functools",
    "def logged(func):",
    "    @functools.wraps(func)",
    '    @click.option("--log")',
    "    def wrapper(**options): func()",
    "    return wrapper",
    "@click.group()",
    "def cli(): pass",
    "@cli.command()",
    "@logged",
    "def fire(): pass",
    "",
  ].join("\n"),
};

test("a flag may be declared on a decorator's wrapper", async () => {
  const readme = fence("sh", "kiln fire --log a", "kiln fire --lag a");
  expect(await filesWithFindings({ ...CLICK_PROGRAM, "README.md": readme })).toEqual(["README.md:3"]);
});

test("a command that is to be added does not exist yet", async () => {
  const page = 'A request may be "Add a `kiln ping` command".\n\nRun the `kiln ping` command.\n';
  expect(await filesWithFindings({ ...CLICK_PROGRAM, "AGENTS.md": page })).toEqual(["AGENTS.md:3"]);
});

test("a path in brackets may be said to be gone", async () => {
  const page = "It grew out of a fork (`src/fork.js`, now\nremoved).\n\nSee the fork (`src/fork.js`, now faster).\n";
  const before = { ...PACKAGE, "src/a.js": "", "src/fork.js": "export const a = 1;\n", "README.md": page };
  expect(await filesWithFindings(before, { "src/fork.js": null })).toEqual(["README.md:4"]);
});

test("the doc comments of sample inputs are not the project's", async () => {
  const code = "/** @param target The value. */\nexport function find(value) {}\n";
  expect(await filesWithFindings({ ...PACKAGE, "index.js": code, "sample_files/a.js": code })).toEqual(["index.js:1"]);
});

test("a Go comment may start its first word with a capital", async () => {
  const code = "package a\n\n// FireOven fires it.\nfunc fireOven() {}\n\n// FireKiln cools it.\nfunc coolKiln() {}\n";
  expect(await filesWithFindings({ "go.mod": "module a\n", "a.go": code })).toEqual(["a.go:6"]);
});

test("a subcommand may stand for any, and a help text may cut a flag short", async () => {
  const help = fence("text", "Usage: kiln fire [OPTIONS]", "  --log-lev…  Log.", "  --log-lev   Log.");
  const readme = fence("sh", "kiln foobar", "kiln cool", "kiln fire --myArgument");
  const found = await filesWithFindings({ ...CLICK_PROGRAM, "README.md": readme, "docs/a.md": help });
  expect(found).toEqual(["README.md:3", "docs/a.md:4"]);
});

test("the arguments of a Rust macro are not those of its function", async () => {
  const item = (attribute) =>
    `/// # Arguments\n///\n/// * \`title\` - A name.\n${attribute}\npub fn kiln(input: u8) {}\n`;
  const files = { "src/lib.rs": item("#[proc_macro_attribute]"), "src/a.rs": item("#[inline]") };
  expect(await filesWithFindings({ "Cargo.toml": '[package]\nname = "kiln"\n', ...files })).toEqual(["src/a.rs:3"]);
});

test("a comment may link to a method of another crate's type", async () => {
  const code =
    "use tokio::io::ReadExt;\n/// Unlike [`ReadExt::read_all`].\n/// See [`Kiln::read_all`].\npub struct Kiln;\n";
  const before = {
    "Cargo.toml": '[package]\nname = "kiln"\n',
    "src/lib.rs": code,
    "src/a.rs": "pub fn read_all() {}\n",
  };
  expect(await filesWithFindings(before, { "src/a.rs": null })).toEqual(["src/lib.rs:3"]);
});

test("a folder that is named for the program is where it looks in any project", async () => {
  const page = "Commands come from `.kiln/commands/`.\n\nThey come from `.oven/commands/`.\n";
  const before = { ...PACKAGE, "AGENTS.md": page, ".kiln/commands/a.txt": "a", ".oven/commands/a.txt": "b" };
  expect(await filesWithFindings(before, { ".kiln": null, ".oven": null })).toEqual(["AGENTS.md:3"]);
});

test.each([
  [{ "website/siteConfig.js": "module.exports = {};\n" }, []],
  [
    { "website/docusaurus.config.js": 'export default { presets: [["classic", { docs: { path: "../docs" } }]] };\n' },
    [],
  ],
  [{}, ["docs/api/index.md:1"]],
])("Docusaurus reads a link from the top of pages that lie beside it: %j", async (site, expected) => {
  const pages = { "docs/api/index.md": "See [firing](guide/firing.md).\n", "docs/guide/firing.md": "# Firing\n" };
  expect(await filesWithFindings({ ...site, ...pages })).toEqual(expected);
});

test("a toctree may name a page with another ending than it has", async () => {
  const index = ".. toctree::\n\n   firing.rst\n   cooling.rst\n";
  const files = { "docs/conf.py": 'project = "kiln"\n', "docs/index.rst": index, "docs/firing.md": "# Firing\n" };
  expect(await filesWithFindings(files)).toEqual(["docs/index.rst:4"]);
});

test("a tuple in a docstring names its own parts", async () => {
  const code = (text) =>
    `def fire(items, min_width):\n    """Takes ${text} for each item.\n\n    :param items: Some.\n    """\n`;
  const files = { "a.py": code("(*given_width*, *item*)"), "b.py": code("*given_width*"), "README.md": "[a](a.py)" };
  expect(await filesWithFindings({ ...PYPROJECT, ...files })).toEqual(["b.py:2"]);
});

test("the title of a generated entry may name what is deprecated", async () => {
  const code = 'from warnings import deprecated\n\n@deprecated("Use Kiln.")\nclass OldKiln: ...\n';
  const title = "kiln.OldKiln\n============\n\n";
  const pages = { "docs/a.rst": `${title}.. autoclass:: kiln.OldKiln\n`, "docs/b.rst": `${title}Text.\n` };
  expect(await filesWithFindings({ ...PYPROJECT, "kiln/__init__.py": code, ...pages })).toEqual(["docs/b.rst:1"]);
});

test("a global parser is open once it is handed to modules that pass each other on in a circle", async () => {
  const files = {
    "package.json": { name: "kiln", bin: { kiln: "cli.js" } },
    "cli.js": 'const { program } = require("commander");\nrequire("./a")(program);\nprogram.parse();\n',
    "a.js": 'module.exports = require("./b");\n',
    "b.js": 'module.exports = require("./a");\n',
    "README.md": `${fence("sh", "kiln fire --hot")}[a](gone.md)\n`,
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:4"]);
});

test.each([
  ['import { Reply as Base } from "gas";\nexport const Reply = Base as Maker;\n', []],
  ["", ["README.md:3"]],
])("a value may have other members than the type of its name: %j", async (value, expected) => {
  const files = {
    "package.json": { name: "kiln", main: "index.ts" },
    "index.ts": `${value}export type Reply = { json(): string };\n`,
    "README.md": fence("ts", 'import { Reply } from "kiln";', "Reply.json({ hot: true });"),
  };
  expect(await filesWithFindings(files)).toEqual(expected);
});

test("a site may turn the brackets at a heading's end into badges", async () => {
  const page = "## returning [-MY -CR]\n\n[a](#returning)\n\n[b](#returned)\n";
  expect(await filesWithFindings({ "docs/a.md": page })).toEqual(["docs/a.md:5"]);
});

test("a page may import the Go package that it tells its reader to write", async () => {
  const imports = fence("go", 'import "example.com/kiln/glaze"', 'import "example.com/kiln/slip"');
  const files = {
    "go.mod": "module example.com/kiln\n",
    "a.go": "package kiln\n",
    "README.md": imports + fence("go", "package glaze"),
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:3"]);
});

test.each([
  ["**options", []],
  ["size=0", ["README.md:1"]],
])("a parameter may give way to %s", async (parameter, expected) => {
  const code = (last) => ({ "kiln/__init__.py": `def fire(heat, ${last}): ...\n` });
  const page = { "README.md": "Pass `help_text` to `fire()`.\n" };
  expect(await filesWithFindings({ ...PYPROJECT, ...page, ...code("help_text=None") }, code(parameter))).toEqual(
    expected,
  );
});

test.each([
  ['fire({"row_id": 1})', []],
  ['log("row_id")', ["README.md:1"]],
])("an option that the code only passes on lives in a test that has it as a key: %s", async (use, expected) => {
  const page = { "README.md": "* `row_id`: a key\n* `row_count`: a size\n", "tests/test_fire.py": `${use}\n` };
  const code = (keys) => ({ "kiln/__init__.py": `def fire(options):\n    return check(options, (${keys}))\n` });
  const before = { ...PYPROJECT, ...page, ...code('"row_id", "row_count"') };
  expect(await filesWithFindings(before, code('"row_count",'))).toEqual(expected);
});

test("the fields under a method's directive are not its class's", async () => {
  const docstring =
    '    """A bot.\n\n    .. staticmethod:: press(delay)\n\n        :param delay: A wait.\n\n    :param speed: A rate.\n    """\n';
  const files = { "bot.py": `class Bot:\n${docstring}    def __init__(self, name): ...\n`, "README.md": "[a](bot.py)" };
  expect(await filesWithFindings(files)).toEqual(["bot.py:8"]);
});

test.each([
  ["gas", []],
  ["./packet", ["README.md:1"]],
])("the keys in braces may give way to a type from %s", async (module, expected) => {
  const code = (head, type) => ({ "index.ts": `${head}export interface Options {\n  limits?: ${type};\n}\n` });
  const files = {
    "package.json": { name: "kiln", main: "index.ts", dependencies: { gas: "1" } },
    "README.md": "- `maxFlameHeight`: a size\n- `limits`: all of them\n",
    ...code(`import { Valve } from "${module}";\n`, "{\n    maxFlameHeight?: number;\n  }"),
  };
  const after = code(`import { Valve, Limits } from "${module}";\n`, "Limits");
  expect(await filesWithFindings(files, after)).toEqual(expected);
});

test.each([
  ["GasOptions & Options", []],
  ["Options", ["README.md:3"]],
])("an option may go to another package's part of %s", async (type, expected) => {
  const code = (keys, type) => ({
    "index.ts": `import type { GasOptions } from "gas";\nexport interface Options { ${keys} }\nexport function fire(options: ${type}) {}\n`,
  });
  const files = {
    "package.json": { name: "kiln", main: "index.ts" },
    "README.md": fence("ts", 'import { fire } from "kiln";', "fire({ heat: 1 });"),
  };
  const before = { ...files, ...code("heat?: number; size?: number", "Options") };
  expect(await filesWithFindings(before, code("size?: number", type))).toEqual(expected);
});

test("a version that supports some feature is not the least one", async () => {
  const page = "It uses `node:path`, which is supported by Node 16+.\n\nIt requires Node 16+.\n";
  const manifest = (node) => ({ "package.json": { name: "kiln", engines: { node } } });
  expect(await filesWithFindings({ ...manifest(">=16"), "README.md": page }, manifest(">=22"))).toEqual([
    "README.md:3",
  ]);
});

test("a program's own help pages name each other without their ending", async () => {
  const page = "[a](./filters)\n\n[b](./budgets)\n";
  const files = { "src/help/start.md": page, "src/help/filters.md": "a\n", "NOTES.md": "[a](src/help/filters)\n" };
  expect(await filesWithFindings(files)).toEqual(["NOTES.md:1", "src/help/start.md:3"]);
});

test.each([
  ["alias: { '/news': 'https://kiln.dev/a.md' }", []],
  ["name: 'Kiln'", ["docs/_sidebar.md:2"]],
])("Docsify may fetch a page from elsewhere, with %s", async (setting, expected) => {
  const pages = { "docs/_sidebar.md": "* [a](a.md)\n* [News](news.md)\n", "docs/a.md": "a\n" };
  const index = `<script>window.$docsify = { ${setting} }</script>\n`;
  expect(await filesWithFindings({ ...pages, "docs/index.html": index })).toEqual(expected);
});

test("an agent's file may name TypeScript as it is imported", async () => {
  const page = "It passes on `types/oven/door.js`.\n\nIt passes on `types/oven/vent.js`.\n";
  expect(await filesWithFindings({ "AGENTS.md": page, "types/oven/door.d.ts": "export {};\n" })).toEqual([
    "AGENTS.md:3",
  ]);
});

test("a script may export what the declarations beside it leave out", async () => {
  const files = {
    "package.json": { name: "kiln", main: "index.js", types: "index.d.ts" },
    "index.d.ts": "export function fire(): void;\n",
    "index.js": 'exports.fire = () => {};\nlazily("fireLater", () => require("./later"));\n',
    "README.md": fence("js", 'const kiln = require("kiln");', "kiln.fireLater();", "kiln.fireSooner();"),
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:4"]);
});

test.each([
  ["Sheet", []],
  ["Other", ["README.md:3"]],
])("Python code may give its attributes to the class %s by name", async (owner, expected) => {
  const code = (more) => ({ "kiln/__init__.py": `class Sheet:\n    def rows(self): ...\n${more}` });
  const page = { ...PYPROJECT, "README.md": fence("py", "from kiln import Sheet", "Sheet.csv") };
  const after = {
    ...code(""),
    "kiln/formats.py": `from kiln import Sheet\ndef add(key):\n    setattr(${owner}, key, 1)\n`,
  };
  expect(await filesWithFindings({ ...page, ...code("    def csv(self): ...\n") }, after)).toEqual(expected);
});

test.each([
  [".options({ allowUnknown: true })", []],
  ["", ["README.md:1"]],
])("a schema may leave a key to another's check with %j", async (ending, expected) => {
  const code = (keys, end) => ({ "index.js": `exports.policy = Joi.object({\n  shared: 1,\n${keys}})${end};\n` });
  const page = { ...PACKAGE, "README.md": "- `staleIn`: a time\n- `shared`: a mode\n" };
  expect(await filesWithFindings({ ...page, ...code("  staleIn: 1,\n", "") }, code("", ending))).toEqual(expected);
});
