import { describe, expect, it } from "vitest";
import { fence } from "../support/fence.js";
import { bothWays, brokenAfter } from "../support/references.js";

const NODE = { "package.json": '{"name": "kiln", "main": "src/index.ts"}' };
const SCHEMA = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: { heat: {}, hours: {}, cone: {} },
};
const PYTHON = { "pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": "" };
const cargo = (...lines) => ({
  "Cargo.toml": ['[package]\nname = "kiln"\nversion = "1.0.0"', ...lines, ""].join("\n"),
});

describe("a name that is there after all", () => {
  it.each([
    ["module.exports = { ...module.exports, ...tools };", []],
    ["", ["README.md:2 import stoke"]],
  ])("an import from an ES module that ends in `%s`", async (last, broken) => {
    const code = `const tools = { stoke() {} };\nexport const fire = 1;\n${last}\n`;
    const readme = fence("js", 'import { fire, stoke } from "kiln";');
    expect(await brokenAfter({ ...NODE, "src/index.ts": code, "README.md": readme })).toEqual(broken);
  });

  it.each([
    ['@Steps.register_step("glaze")', []],
    ["@Steps.final", ["README.md:5 name glaze"]],
  ])("a module's member, on a page with %s", async (decorator, broken) => {
    const readme = fence("python", "from kiln import op", decorator, "class Glaze: ...", "op.glaze()");
    const files = { ...PYTHON, "kiln/op.py": "def fire(): ...\n", "README.md": readme };
    expect(await brokenAfter(files)).toEqual(broken);
  });

  it("a member of the class that is named like a module, whose import is in an earlier example", async () => {
    const readme = [
      fence("python", "from kiln import config"),
      fence("python", "config.section()", "config.chapter()"),
    ];
    const files = { ...PYTHON, "kiln/config.py": "class Config:\n    def section(self): ...\n" };
    expect(await brokenAfter({ ...files, "README.md": readme.join("\n") })).toEqual(["README.md:7 name chapter"]);
  });

  it("a keyword that a class of the same name takes, where the import is in an earlier example", async () => {
    const files = {
      ...PYTHON,
      "kiln/__init__.py": "class Kiln:\n    def __init__(self, name): ...\n",
      "kiln/cloud.py": "class Kiln:\n    def __init__(self, region): ...\n",
      "README.md": fence("python", "from kiln import Kiln") + fence("python", "Kiln(region=1)", "Kiln(county=1)"),
    };
    expect(await brokenAfter(files)).toEqual(["README.md:6 argument county"]);
  });

  it("not a keyword that only a method named like the function takes", async () => {
    const code = "def fire(name): ...\nclass Kiln:\n    def fire(self, region): ...\n";
    const readme = fence("python", "import kiln") + fence("python", "kiln.fire(region=1)");
    const files = { ...PYTHON, "kiln/__init__.py": code, "README.md": readme };
    expect(await brokenAfter(files)).toEqual(["README.md:5 argument region"]);
  });

  it.each([
    ["## Cool down [cooling]", "#cooling", []],
    ["## Cool down", "#cooling", ["README.md:3 link #cooling"]],
    ["Wait a night. ^cooling", "#^cooling", []],
  ])("an anchor, below %j", async (line, anchor, broken) => {
    expect(await brokenAfter({ "README.md": `${line}\n\nSee [it](${anchor}).\n` })).toEqual(broken);
  });

  it("an anchor that MyST may find in another inventory", async () => {
    const page = "# A\n\n[Oven](#oven.Door) and [lid](#lid).\n";
    const files = { "docs/conf.py": 'extensions = ["myst_parser"]\n', "docs/index.md": page };
    expect(await brokenAfter(files)).toEqual(["docs/index.md:3 link #lid"]);
  });

  it.each([
    ["web/src/content", []],
    ["web/attic", ["README.md:1 link https://kiln.dev/docs/firing"]],
  ])("a route of a Next.js site, whose pages moved to %s", async (folder, broken) => {
    const pages = (top, text) => Object.fromEntries(["firing", "cooling"].map((name) => [`${top}/${name}.mdx`, text]));
    const before = {
      "package.json": { name: "kiln", homepage: "https://kiln.dev" },
      "web/next.config.js": "export default {};\n",
      "README.md": "See https://kiln.dev/docs/firing.\n",
      ...pages("web/src/pages/docs", "# Page\n"),
    };
    const after = { "web/src/pages/docs/firing.mdx": null, [`${folder}/firing.mdx`]: "# Page\n" };
    expect(await brokenAfter(before, after)).toEqual(broken);
  });

  it.each([
    ["  - &shared", []],
    ["  - shared", ["README.md:6 name define"]],
  ])("a key at the top of a sample, above %j", async (item, broken) => {
    const readme = `\n${fence("yaml", "heat: 1", "hours: 2", "cone: 3", "define:", item)}`;
    expect(await brokenAfter({ "kiln.schema.json": SCHEMA, "README.md": readme })).toEqual(broken);
  });

  it.each([
    ["**options", []],
    ["size=1", ["README.md:3 argument depth"]],
  ])("a keyword, where an override takes %s", async (parameter, broken) => {
    const code = `class Pool:\n    def start(self): ...\nclass Deep(Pool):\n    def start(self, ${parameter}): ...\ndef find() -> Pool: ...\n`;
    const readme = fence("python", "from kiln import find", "find().start(depth=2)");
    expect(await brokenAfter({ ...PYTHON, "kiln/__init__.py": code, "README.md": readme })).toEqual(broken);
  });

  it.each([
    ["modules/heat.kln", []],
    ["modules/heat.txt", ["README.md:1 name from_cone"]],
  ])("a function that went to %s", async (file, broken) => {
    const before = { ...cargo(), "src/lib.rs": "pub fn from_cone() {}\n", "README.md": "Call `from_cone`.\n" };
    expect(await brokenAfter(before, { "src/lib.rs": "\n", [file]: "fn from_cone(x) = x\n" })).toEqual(broken);
  });

  it.each([
    ["chart/values.yaml", []],
    ["chart/other.yaml", ["chart/README.md:6 name token"]],
  ])("a key that a lenient schema lacks, and %s sets", async (file, broken) => {
    const readme = `\n${fence("yaml", "heat: 1", "hours: 2", "cone: 3", "token: a")}`;
    const files = { "chart/values.schema.json": SCHEMA, [file]: 'token: ""\n', "chart/README.md": readme };
    expect(await brokenAfter(files)).toEqual(broken);
  });
});

const CLICK = "import click\n@click.group()\ndef cli(): ...\n@cli.command()\ndef fire(): ...\n";

bothWays(
  "other-edition",
  { quiet: "docs/enterprise/audit.md:2", broken: "docs/audit.md:2" },
  {
    "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln:cli"\n',
    "kiln/__init__.py": CLICK,
    "docs/enterprise/audit.md": fence("sh", "kiln audit"),
    "docs/audit.md": fence("sh", "kiln audit"),
  },
);

describe("what a new dependency took over", () => {
  it.each([
    ["Upload(UploadOptions)", []],
    ["Upload", ["README.md:2 flag --owner"]],
  ])("a flag, where its subcommand became %s", async (variant, broken) => {
    const code = (use, upload) =>
      `${use}use clap::{Parser, Subcommand};\n#[derive(Parser)]\nstruct App {\n    #[command(subcommand)]\n    command: Step,\n}\n#[derive(Subcommand)]\nenum Step {\n    Fire {\n        #[arg(long)]\n        heat: u8,\n    },\n    ${upload},\n}\nfn main() {\n    App::parse();\n}\n`;
    const before = {
      ...cargo("[dependencies]", 'clap = "4"'),
      "src/main.rs": code("", "Upload {\n        #[arg(long)]\n        owner: String,\n    }"),
      "README.md": fence("sh", "kiln upload shelf --owner me"),
    };
    const after = {
      ...cargo("[dependencies]", 'clap = "4"', 'courier = "1"'),
      "src/main.rs": code("use courier::UploadOptions;\n", variant),
    };
    expect(await brokenAfter(before, after)).toEqual(broken);
  });

  it.each([
    ["quiet-log", []],
    ["quiet-fan", ["README.md:1 env KILN_LOG"]],
  ])("a variable with the project's name, as %s came", async (dependency, broken) => {
    const before = {
      ...cargo(),
      "src/main.rs": 'fn main() {\n    std::env::var("KILN_LOG");\n}\n',
      "README.md": "Set `KILN_LOG`.\n",
    };
    const code = `use ${dependency.replace("-", "_")};\nfn main() {}\n`;
    const after = { ...cargo("[dependencies]", `${dependency} = "1"`), "src/main.rs": code };
    expect(await brokenAfter(before, after)).toEqual(broken);
  });
});

bothWays(
  "package-of-example",
  { quiet: "README.md:3", broken: "examples/basic/README.md:3" },
  {
    "go.mod": "module example.org/kiln\n",
    "examples/basic/go.mod": "module demo\n",
    "examples/basic/shop/shop.go": "package shop\n\nfunc Open() {}\n",
    "README.md": fence("go", 'import "demo/shop"', "var order shop.Order"),
    "examples/basic/README.md": fence("go", 'import "demo/shop"', "var order shop.Order"),
  },
);

describe("what the text does not claim of the project today", () => {
  it.each([
    ["## Version v0.5.6 and lower\n\nCall `fire_once`.", []],
    ["## Version v0.5.6 and later\n\nCall `fire_once`.", ["README.md:3 name fire_once"]],
    ["- v0.5.6 and older: a layer, by `fire_once`.", []],
    ["- v0.5.6 and older: a small image; add a layer. Call `fire_once`.", []],
    ["## A stuck door (v0.5.6 or lower)\n\nCall `fire_once`.", []],
    ["## A stuck door (v0.5.6 or higher)\n\nCall `fire_once`.", ["README.md:3 name fire_once"]],
    ["## `fire_once`\n\n_(> 3.5)_ && _(< 3.7.1)_\n\nFires.", []],
    ["## `fire_once`\n\n_(> 3.5)_\n\nFires.", ["README.md:1 name fire_once"]],
    ["`fire_once` is now `heat_up`.", []],
    ["This is a copy of `fire_once` from the 0.3 release.", []],
    ["The `fire_once` option is replaced by the `heat_up` one.", []],
    ["The `fire_once` value is replaced by zero.", ["README.md:1 name fire_once"]],
    ["`fire_once` is now quick.", ["README.md:1 name fire_once"]],
  ])("%j", async (readme, broken) => {
    const before = { ...PYTHON, "kiln/a.py": "def fire_once(): ...\n", "README.md": `${readme}\n` };
    expect(await brokenAfter(before, { "kiln/a.py": "\n" })).toEqual(broken);
  });

  it.each([
    ["Install pnpm with corepack (bundled with Node 16+).", []],
    ["The minimum is set by a key (Node >= 16).", []],
    ["Requires Node 16+.", ["README.md:1 value 16"]],
  ])("%s", async (readme, broken) => {
    const manifest = { name: "kiln", engines: { node: ">=22" } };
    expect(await brokenAfter({ "package.json": manifest, "README.md": `${readme}\n` })).toEqual(broken);
  });

  it.each([
    ["unstable-foobar", []],
    ["unstable-glaze", ["README.md:2 script unstable-glaze"]],
  ])("the feature %s", async (feature, broken) => {
    const readme = fence("sh", `cargo install kiln --features=${feature}`);
    expect(await brokenAfter({ ...cargo("[features]", "fast = []"), "README.md": readme })).toEqual(broken);
  });

  it.each([
    ["For example, if the module `kiln.parts.awesome` is new, list it.", []],
    ["The module `kiln.parts.awesome` is new.", ["README.md:1 name awesome"]],
  ])("%s", async (readme, broken) => {
    expect(await brokenAfter({ ...PYTHON, "kiln/parts/__init__.py": "", "README.md": `${readme}\n` })).toEqual(broken);
  });

  it.each([
    ["new_burner", []],
    ["gas_burner", ["README.md:2 import kiln.parts.gas_burner"]],
  ])("an import from the module %s", async (module, broken) => {
    const readme = fence("python", `from kiln.parts.${module} import Burner`);
    expect(await brokenAfter({ ...PYTHON, "kiln/parts/__init__.py": "", "README.md": readme })).toEqual(broken);
  });
});

describe("a dotted word that the text calls a file", () => {
  it.each([
    ["Create a file `kiln.po` there.", []],
    ["Create a `kiln.po` file there.", []],
    ["Call `kiln.po` on the file.", ["README.md:1 name po"]],
  ])("%j", async (readme, broken) => {
    const before = { ...PYTHON, "kiln/__init__.py": "def po(): ...\n", "README.md": `${readme}\n` };
    expect(await brokenAfter(before, { "kiln/__init__.py": "def fire(): ...\n" })).toEqual(broken);
  });
});

const BASES = "class BaseKilnQuery: ...\nclass BaseKilnSite: ...\n";
const QUERY = "class KilnQuery(BaseKilnQuery): ...\n";
bothWays(
  "family-name",
  { quiet: "README.md:1", broken: "README.md:3" },
  {
    ...PYTHON,
    "kiln/a.py": `${BASES}${QUERY}class KilnSite(BaseKilnSite): ...\n`,
    "kiln/gas.py": QUERY,
    "README.md": "Each backend has a `KilnQuery`.\n\nRegister with the `KilnSite`.\n",
  },
  { "kiln/a.py": BASES, "kiln/gas.py": "\n" },
);

bothWays(
  "made-by-macro",
  { quiet: "README.md:1", broken: "README.md:2" },
  {
    "Cargo.toml": '[package]\nname = "mill"\nversion = "1.0.0"\n',
    "src/lib.rs": "#[derive(Builder)]\npub struct Wheel {}\n",
    "README.md": ["Builder", "Brake"]
      .map((name) => `[a](https://docs.rs/mill/latest/mill/struct.Wheel${name}.html)\n`)
      .join(""),
  },
);

it("takes a folder whose content is ignored for a build's output", async () => {
  const before = {
    "web/dist/.gitkeep": "",
    "web/lib/a.js": "",
    "web/a.js": "",
    "README.md": "See `web/dist/`.\n\nSee `web/lib/`.\n",
  };
  const after = { "web/dist/.gitkeep": null, "web/lib/a.js": null, "web/.gitignore": "dist/*\n!dist/.gitkeep\n" };
  expect(await brokenAfter(before, after)).toEqual(["README.md:3 path web/lib/"]);
});

it("keeps a dataclass's field a parameter in a subclass that assigns it", async () => {
  const source = `from dataclasses import dataclass
@dataclass
class Kiln:
    shelves: int = 0
@dataclass
class GasKiln(Kiln):
    def __post_init__(self):
        self.shelves = 2
        self.burners = 2
`;
  const readme = fence("python", "from kiln import GasKiln", "GasKiln(shelves=1)", "GasKiln(burners=1)");
  expect(await brokenAfter({ ...PYTHON, "kiln/__init__.py": source, "README.md": readme })).toEqual([
    "README.md:4 argument burners",
  ]);
});

it("does not take a standard module for the package's module of that name", async () => {
  const modules = (text) => ({ "kiln/typing.py": text, "kiln/glazes.py": text });
  const before = {
    ...PYTHON,
    "kiln/__init__.py": "from . import typing, glazes\n",
    ...modules("class Optional: ...\n"),
    "README.md": "Use `typing.Optional`.\n\nUse `glazes.Optional`.\n",
  };
  expect(await brokenAfter(before, modules("class Other: ...\n"))).toEqual(["README.md:3 name Optional"]);
});

it("does not take a name in another's namespace for one that the project lost", async () => {
  const before = {
    "package.json": '{"name": "kiln", "main": "index.ts"}',
    "index.ts": "export type LoaderArgs = {};\nexport function fire() {}\n",
    "README.md": fence("ts", "function a(args: Route.LoaderArgs) {}", "function b(args: Kiln.LoaderArgs) {}"),
  };
  expect(await brokenAfter(before, { "index.ts": "export function fire() {}\n" })).toEqual([
    "README.md:3 name LoaderArgs",
  ]);
});

it("leaves a name to the package whose function of that name the project wrapped", async () => {
  const before = {
    "package.json": '{"name": "kiln", "main": "index.ts"}',
    "index.ts":
      'import { useHeat as useTheirs } from "oven";\nexport function useHeat() {}\nexport function useGlaze() {}\n',
    "README.md": fence("ts", "useHeat();", "useGlaze();"),
  };
  expect(await brokenAfter(before, { "index.ts": "export function fire() {}\n" })).toEqual([
    "README.md:3 name useGlaze",
  ]);
});

it("does not take a variable that is named for a class for the module of that name", async () => {
  const modules = (text) => ({ "kiln/api.py": `class Api: ...\n${text}`, "kiln/glazes.py": `${text}\n` });
  const before = {
    ...PYTHON,
    "kiln/__init__.py": "from . import api, glazes\nfrom .api import Api\n",
    ...modules("def mix(): ...\n"),
    "README.md": fence("python", "api.mix()", "glazes.mix()"),
  };
  expect(await brokenAfter(before, modules(""))).toEqual(["README.md:3 name mix"]);
});
