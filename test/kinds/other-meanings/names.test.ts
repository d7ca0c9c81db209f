import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { filesWithFindings, PACKAGE, PYPROJECT } from "../../support/meanings.js";
import { brokenAfter } from "../../support/references.js";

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

test("a signature in a directive may describe a parameter in place of naming it", async () => {
  const page = ".. module:: kiln\n\n.. function:: fire([options])\n\n.. function:: fire(glaze=None)\n";
  const files = { ...PYPROJECT, "kiln/__init__.py": "def fire(heat=1, hours=2): ...\n", "docs/api.rst": page };
  expect(await brokenAfter(files)).toEqual(["docs/api.rst:5 argument glaze"]);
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

test("a variable in a list may end in a name of the reader's", async () => {
  const names = ["HEAT", "TIME", "DOOR", "FAN"];
  const reads = [...names.map((name) => `process.env.KILN_${name}`), 'process.env["KILN_TOKEN_" + id]'];
  const list = ["COLOUR", "TOKEN_STUDIO", ...names].map((name) => `- \`KILN_${name}\`: a setting\n`).join("");
  const files = { ...PACKAGE, "index.js": `export const all = (id) => [${reads}];\n`, "README.md": list };
  expect(await filesWithFindings(files)).toEqual(["README.md:1"]);
});

test("a member of a type that is not the project's is not the one that went", async () => {
  const code = (more) => ({ "a.go": `package kiln\n\ntype OvenConfig struct {\n\tSize int\n${more}}\n` });
  const page = {
    "go.mod": "module kiln\n",
    "AGENTS.md": "Set `GasConfig.MaxFlameHeight`.\n\nSet `OvenConfig.MaxFlameHeight`.\n",
  };
  expect(await filesWithFindings({ ...page, ...code("\tMaxFlameHeight int\n") }, code(""))).toEqual(["AGENTS.md:3"]);
});

test.each([
  ["src", ["src/Box.vue:null"]],
  ["docs", []],
])(
  "a component that cannot be read may hold an import's name, unless it is the site's: %s",
  async (folder, expected) => {
    const files = {
      ...PACKAGE,
      "index.js": 'export * from "gas";\n',
      [`${folder}/Box.vue`]: "<script>const title = Kiln;</script>\n",
      "README.md": fence("js", 'import { Kiln } from "kiln";'),
    };
    expect(await filesWithFindings(files)).toEqual(expected);
  },
);
