import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { brokenAfter } from "../../support/references.js";

const NODE = { "package.json": '{"name": "kiln", "main": "src/index.ts"}' };

test("a name that is assigned beside an attribute hides the submodule of that name", async () => {
  const files = {
    "pyproject.toml": '[project]\nname = "kiln"\n',
    "kiln/__init__.py": "from .setup import oven\n",
    "kiln/setup.py": "import state\nstate.oven = oven = state.make()\n",
    "kiln/oven.py": "class Oven: ...\n",
    "README.md": fence("python", "from kiln import oven, shelf", "oven.heat()"),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:2 import shelf"]);
});

test.each([
  ["./glaze/", ["README.md:2 import inFile"]],
  ["./glaze", ["README.md:2 import inFolder"]],
])("export * from %s", async (from, broken) => {
  const files = {
    ...NODE,
    "src/index.ts": `export * from "${from}";\n`,
    "src/glaze.ts": "export const inFile = 1;\n",
    "src/glaze/index.ts": "export const inFolder = 1;\n",
    "README.md": fence("ts", 'import { inFile, inFolder } from "kiln";'),
  };
  expect(await brokenAfter(files)).toEqual(broken);
});

test("a module with no names holds the place of a built one", async () => {
  const readme = fence("ts", 'import { mixGlaze } from "kiln";');
  expect(await brokenAfter({ ...NODE, "src/index.ts": "export {};\n", "README.md": readme })).toEqual([]);
});

test("a call may be to any part of an intersection", async () => {
  const code = `interface Fired { load(pot: string): void }
interface Glazed { load(pot: string, glaze: string): void }
export function open(): Fired & Glazed {}
`;
  const readme = fence("ts", 'import { open } from "kiln";', 'open().load("a", "b");', 'open().load("a", "b", "c");');
  expect(await brokenAfter({ ...NODE, "src/index.ts": code, "README.md": readme })).toEqual([
    "README.md:4 argument load",
  ]);
});

test.each([
  [['"log"', '"example.test/kiln/log"'], 0],
  [['"example.test/kiln/log"'], 1],
])("a Go example that imports %j", async (imports, count) => {
  const files = {
    "go.mod": "module example.test/kiln\n",
    "log/log.go": "package log\n\nfunc Info() {}\n",
    "README.md": fence("go", "import (", ...imports, ")", "func main() { log.Println() }"),
  };
  expect(await brokenAfter(files)).toHaveLength(count);
});

test.each([
  ["Updates/Releases", 0],
  ["Latest news", 0],
  ["Updates", 1],
])("a name that went, under the heading %s", async (heading, count) => {
  const before = {
    ...NODE,
    "src/index.ts": "export function mixGlaze() {}\n",
    "README.md": `## ${heading}\n\nAdded \`mixGlaze\`.\n`,
  };
  expect(await brokenAfter(before, { "src/index.ts": "export const a = 1;\n" })).toHaveLength(count);
});

test.each([
  [["lid", "rim", "foot", "neck"], 0],
  [["lid", "rim", "foot"], 3],
  [["lid", "rim", "foot", "neck", "fire"], 4],
])("a page that imports or reads %j, of which only fire was ever there", async (names, count) => {
  const files = (...lines) => ({
    ...NODE,
    "src/index.ts": "export const fire = 1;\n",
    "README.md": fence("ts", ...lines),
  });
  expect(await brokenAfter(files(`import { ${names} } from "kiln";`))).toHaveLength(count);
  expect(
    await brokenAfter(files('import * as kiln from "kiln";', ...names.map((name) => `kiln.${name};`))),
  ).toHaveLength(count);
});

test.each([
  ['import { Oven } from "ovens";', "Oven.open().listPots();", 0],
  ["", "open().listPots();", 1],
])("a method of what a call gives: %s %s", async (imports, call, count) => {
  const before = {
    ...NODE,
    "src/index.ts": "export class A {\n  listPots() {}\n}\n",
    "README.md": fence("ts", imports, call),
  };
  expect(await brokenAfter(before, { "src/index.ts": "export class A {}\n" })).toHaveLength(count);
});

test.each([
  ["useGauge", 0],
  ["makeKiln", 1],
])("a key that is passed to %s", async (callee, count) => {
  const code = (keys) => ({ "src/index.ts": `export function makeKiln(options) { return wrap({ ${keys} }); }\n` });
  const readme = fence("js", `${callee}({ peakHeat: 1, soakTime: 2 });`);
  const before = { ...NODE, ...code("peakHeat: 1, soakTime: 2"), "README.md": readme };
  expect(await brokenAfter(before, code("soakTime: 2"))).toHaveLength(count);
});

test("a list of releases and a translation are left out by what they are", async () => {
  const numbered = (title) => [1, 2, 3, 4, 5].map((minor) => `# ${title(minor)}\n\n[a](gone.md)\n`).join("\n");
  const files = {
    "RELEASE.md": numbered((minor) => `Release 1.${minor}.0`),
    "STEPS.md": numbered((minor) => `1.${minor}.1 Fire it`),
    "site/en/a.md": "[a](gone.md)\n",
    "site/ta/a.md": "[a](gone.md)\n",
    "site/go/b.md": "[a](gone.md)\n",
  };
  const broken = new Set((await brokenAfter(files)).map((each) => each.split(":")[0]));
  expect([...broken]).toEqual(["STEPS.md", "site/en/a.md", "site/go/b.md"]);
});

const GO_OVEN = {
  "go.mod": "module example.test/kiln/v3\n",
  "oven.go": "package kiln\n\ntype Oven interface {\n\tHeat()\n\tCool()\n}\n",
  "SETUP.md": fence("go", 'import "example.test/kiln/v3"'),
};

test.each([
  ["example.test/kiln/v2", 1],
  ["other.test/kiln/v3", 0],
])("a Go package with no import, where another page imports %s", async (path, count) => {
  const files = {
    ...GO_OVEN,
    "OTHER.md": fence("go", `import "${path}"`),
    "README.md": fence("go", "func bake(o kiln.Oven) { o.Vent() }"),
  };
  expect(await brokenAfter(files)).toHaveLength(count);
});

test("a Go signature whose receiver names its package is of a method that the type must have", async () => {
  const page = fence("go", "func (o kiln.Oven) Heat()", "func (o kiln.Oven) Cool()");
  const after = { "oven.go": GO_OVEN["oven.go"].replace("\tCool()\n", "") };
  expect(await brokenAfter({ ...GO_OVEN, "README.md": page }, after)).toEqual(["README.md:3 name Cool"]);
});
