import { expect, test } from "vitest";
import { fence } from "../support/fence.js";
import { brokenAfter } from "../support/references.js";

const CARGO = { "Cargo.toml": '[package]\nname = "kiln"\nversion = "1.0.0"\n' };
const PYPROJECT = { "pyproject.toml": '[project]\nname = "kiln"\n' };

test("a dot after a Rust module's name makes a setting, and no member", async () => {
  const library = (item) => ({ "src/lib.rs": `pub mod door {\n    ${item}\n}\n` });
  const page = "Call `door::open()`.\n\nSet `door.open`.\n";
  const before = { ...CARGO, ...library("pub fn open() {}"), "README.md": page };
  expect(await brokenAfter(before, library("pub fn shut() {}"))).toEqual(["README.md:1 name open"]);
});

test("a page that generates bindings may import modules that the crate lacks", async () => {
  const use = "use kiln::plugin::log;";
  const pages = { "a.md": fence("rust", "wit_bindgen::generate!({});", use), "b.md": fence("rust", use) };
  expect(await brokenAfter({ ...CARGO, "src/lib.rs": "pub fn fire() {}\n", ...pages })).toEqual([
    "b.md:2 import plugin",
  ]);
});

test("a package may serve the names of a table that it hands to a helper", async () => {
  const files = {
    ...PYPROJECT,
    "kiln/__init__.py": 'from .old import serve\n\nserve({\n    "Oven": "kiln.ovens",\n})\n',
    "kiln/old.py": "def serve(names): ...\n",
    "README.md": fence("python", "from kiln import Oven", "from kiln import Stove"),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 import Stove"]);
});

test("a dotted name beside its pattern is a sample", async () => {
  const files = {
    ...PYPROJECT,
    "kiln/__init__.py": "",
    "kiln/glazes/__init__.py": "",
    "README.md": "Name it `kiln.glazes.{name}.mix`, as in `kiln.glazes.tin.mix`.\n\nCall `kiln.glazes.tin.mix`.\n",
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 name tin"]);
});

test("a parser that a test derives is not the program's", async () => {
  const derive = (name, field) => `#[derive(Parser)]\npub struct ${name} {\n    #[arg(long)]\n    ${field}: bool,\n}\n`;
  const files = {
    "Cargo.toml": `${CARGO["Cargo.toml"]}[dependencies]\nclap = "4"\n`,
    "src/main.rs": "mod app;\nfn main() { app::run() }\n",
    "src/app.rs": `use clap::Parser;\n${derive("App", "hot")}`,
    "src/app/tests.rs": `${derive("Trial", "cold")}fn it() { Trial::try_parse_from([]); }\n`,
    "README.md": fence("sh", "kiln --hot", "kiln --warm"),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 flag --warm"]);
});

test("a version in a quoted message is no requirement", async () => {
  const files = {
    "Cargo.toml": `${CARGO["Cargo.toml"]}rust-version = "1.90"\n`,
    "src/lib.rs": "",
    "README.md": "Write subjects such as `[meta] update the MSRV to Rust 1.80`.\n\nIt requires Rust `1.80` or later.\n",
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 value 1.80"]);
});

test("a click command whose name is handed on may have its function's", async () => {
  const cli = (decorator) => `import click
def command(name=None):
    return lambda function: click.command(name=name)(function)
@click.group()
def main(): ...
@click.command()
def cool(): ...
${decorator}
def fire(): ...
main.add_command(cool)
main.add_command(fire)
`;
  const before = {
    "pyproject.toml": `${PYPROJECT["pyproject.toml"]}[project.scripts]\nkiln = "kiln:main"\n`,
    "kiln.py": `${cli('@click.command("fire")')}main.add_command(cool, "glaze")\n`,
    "README.md": fence("sh", "kiln fire", "kiln glaze"),
  };
  expect(await brokenAfter(before, { "kiln.py": cli("@command()") })).toEqual(["README.md:3 command glaze"]);
});

test("a variable is still read where its package became a dependency", async () => {
  const manifest = (core) => `${CARGO["Cargo.toml"]}[dependencies]\nkiln_core = ${core}\n`;
  const reads = (name) => `pub fn it() { std::env::var("${name}"); }\n`;
  const before = {
    "Cargo.toml": manifest('{ path = "core" }'),
    "src/lib.rs": reads("KILN_DOOR"),
    "core/Cargo.toml": '[package]\nname = "kiln_core"\nversion = "1.0.0"\n',
    "core/src/lib.rs": reads("KILN_HEAT"),
    "README.md": "Set `KILN_HEAT`.\n\nSet `KILN_DOOR`.\n",
  };
  const after = { "Cargo.toml": manifest('"1"'), "src/lib.rs": "pub fn it() {}\n", core: null };
  expect(await brokenAfter(before, after)).toEqual(["README.md:3 env KILN_DOOR"]);
});

test("a variable's name may be put together by a format", async () => {
  const source = (...names) =>
    `package kiln\nvar prefix = "KILN"\n${names.map((name) => `var _ = os.Getenv(${name})\n`).join("")}`;
  const before = {
    "go.mod": "module example.com/kiln\n",
    "kiln.go": source('"KILN_VENT_ANGLE"', '"KILN_DOOR_WIDTH"'),
    "README.md": "Set `KILN_VENT_ANGLE`.\n\nSet `KILN_DOOR_WIDTH`.\n",
  };
  const after = { "kiln.go": source('fmt.Sprintf("%s_VENT_ANGLE", prefix)') };
  expect(await brokenAfter(before, after)).toEqual(["README.md:3 env KILN_DOOR_WIDTH"]);
});

test("a page that conf.py copies in is there, though its file went", async () => {
  const before = {
    "docs/conf.py": 'import shutil\nshutil.copy("../NEWS.md", "news.md")\n',
    "docs/index.rst": "Kiln\n====\n\nSee :doc:`news`.\n\nSee :doc:`cones`.\n",
    "docs/news.rst": "News\n====\n",
    "docs/cones.rst": "Cones\n=====\n",
  };
  const after = { "docs/news.rst": null, "docs/cones.rst": null };
  expect(await brokenAfter(before, after)).toEqual(["docs/index.rst:6 link cones"]);
});

test("a key is not refused where another type that the sample fits cannot be read", async () => {
  const type = (shelves) => `package kiln\ntype Config struct {\n\tShelves ${shelves} \`yaml:"shelves"\`\n}\n`;
  const files = {
    "go.mod": "module example.com/kiln\n",
    "policy/config.go": `${type("[]Shelf")}type Shelf struct {\n\tName string \`yaml:"name"\`\n}\n`,
    "README.md": `In \`kiln.yaml\`:\n\n${fence("yaml", "shelves:", "  - name: top", "    hidden: true")}`,
  };
  expect(await brokenAfter(files)).toEqual(["README.md:6 name hidden"]);
  expect(await brokenAfter({ ...files, "main/config.go": type("other.Shelves") })).toEqual([]);
});

test("a list has a key where it has one below it", async () => {
  const keys = ["red", "blue", "green", "grey", "gold"];
  const files = (...more) => ({
    "kiln.ts": `export interface KilnOptions {\n${keys.map((key) => `/** A glaze. */\n${key}: 1\n`).join("")}}\n`,
    "README.md": `## Kiln options\n\n${[...keys.slice(0, 4), ...more].map((key) => `- \`${key}\`: a glaze\n`).join("")}`,
  });
  expect(await brokenAfter(files())).toEqual(["README.md:3 list red"]);
  expect(await brokenAfter(files("gold.red"))).toEqual([]);
});

test("a section on an abandoned feature may name what went with it", async () => {
  const page = "## Salt\n\nThis feature was abandoned.\n\nCall `addSalt()`.\n\n## Soda\n\nCall `addSoda()`.\n";
  const before = { "kiln.ts": "export function addSalt() {}\nexport function addSoda() {}\n", "README.md": page };
  expect(await brokenAfter(before, { "kiln.ts": "export const heat = 1;\n" })).toEqual(["README.md:9 name addSoda"]);
});
