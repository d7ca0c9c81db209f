import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { filesWithFindings, PACKAGE, PYPROJECT } from "../../support/meanings.js";
import { brokenAfter } from "../../support/references.js";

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

test("a subcommand may stand for any, and a help text may cut a flag short", async () => {
  const help = fence("text", "Usage: kiln fire [OPTIONS]", "  --log-lev…  Log.", "  --log-lev   Log.");
  const readme = fence("sh", "kiln foobar", "kiln cool", "kiln fire --myArgument");
  const found = await filesWithFindings({ ...CLICK_PROGRAM, "README.md": readme, "docs/a.md": help });
  expect(found).toEqual(["README.md:3", "docs/a.md:4"]);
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
