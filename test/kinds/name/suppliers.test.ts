import { describe, expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { brokenAfter } from "../../support/references.js";

const names = async (...commits) => (await brokenAfter(...commits)).map((each) => each.split(" ").at(-1));

describe("a key whose field went", () => {
  const struct = (name: string, field: string) =>
    `type ${name} struct {\n\tShelves int \`yaml:"shelves"\`\n\t${field}\n}\n`;
  const go = (...types: string[]) => ({
    "kiln.go": `package kiln\nimport ("sync"; "example.com/gas")\n${types.join("")}`,
  });
  const HEAT = 'Top int `yaml:"max_heat"`';
  const README = { "README.md": fence("yaml", "shelves: 2\nmax_heat: 9") };

  test.each([
    ['gas.Config `yaml:",inline"`', []],
    ["*gas.Limits", []],
    ["sync.Mutex", ["max_heat"]],
    ["Limits", ["max_heat"]],
    ["Burner gas.Limits", ["max_heat"]],
  ])("for %s", async (field, broken) => {
    const after = go(struct("Config", field), "type Limits struct{}\n");
    expect(await names({ ...README, ...go(struct("Config", HEAT)) }, after)).toEqual(broken);
  });

  test("with its type, which the type above now embeds from a dependency", async () => {
    const before = go(struct("Config", "Limits"), struct("Limits", HEAT));
    expect(await names({ ...README, ...before }, go(struct("Config", "gas.Limits")))).toEqual([]);
  });

  test.each([
    [
      "a.ts",
      "export interface Kiln { max_heat: 1; shelves: 2 }",
      'import { Burner } from "gas"; export interface Kiln extends Burner { shelves: 2 }',
      [],
    ],
    ["a.ts", "export type Kiln = { max_heat: 1 };", "export type Kiln = gas.Burner;", []],
    ["a.ts", "export type Kiln = { max_heat: 1 };", "export type Kiln = { burner: Burner };", ["max_heat"]],
    ["a.py", "class Kiln:\n    max_heat: int\n", "import gas\nclass Kiln(gas.Burner):\n    shelves: int\n", []],
    ["a.rs", "pub struct Kiln { pub max_heat: u8 }", "pub struct Kiln { #[serde(flatten)] pub base: gas::Burner }", []],
    [
      "a.rs",
      "pub struct Kiln { pub max_heat: u8 }",
      "#[derive(Debug)]\npub struct Kiln { pub base: gas::Burner }",
      ["max_heat"],
    ],
  ])("in %s: %j to %j", async (path, before, after, broken) => {
    expect(await names({ "README.md": "Set `max_heat`.", [path]: before }, { [path]: after })).toEqual(broken);
  });
});

test("a name is another product's only where the text gives it one", async () => {
  const lines = [
    "Jest's `fakeTimers`.",
    "It's `fireOnce`.",
    "`OpenBurner` is at https://docs.openburner.dev.",
    "`ClayMixer`.",
  ];
  const code = ["fakeTimers", "fireOnce", "OpenBurner", "ClayMixer"].map((name) => `export function ${name}() {}\n`);
  const first = { "docs/use.md": lines.join("\n\n"), "a.ts": code.join("") };
  expect(await names(first, { "a.ts": "" })).toEqual(["fireOnce", "ClayMixer"]);
});

test.each([
  ["Add the `kiln-gas` dependency from Acme.", []],
  ["`kiln-gas` is hot.", ["GasBurner"]],
])("a name whose package left, where the page gains %j", async (line, broken) => {
  const first = {
    "README.md": "Use `GasBurner`.",
    "kiln-gas/pom.xml": "<project/>",
    "kiln-gas/A.java": "public class GasBurner {}",
  };
  expect(await names(first, { "kiln-gas": null, "README.md": `Use \`GasBurner\`.\n\n${line}` })).toEqual(broken);
});

test("a translation keeps a key alive, but no function", async () => {
  const first = {
    "README.md": "Call `resetTimer()`.\n\n- `doorOpen`: beside `doorShut`\n",
    "a.ts": 'export function resetTimer() {}\nexport const say = () => ["doorOpen", "doorShut"];\n',
  };
  const after = { "a.ts": "", "locales/fr.json": '{"resetTimer": "", "doorOpen": "", "doorShut": ""}' };
  expect(await names(first, after)).toEqual(["resetTimer"]);
});

test.each([
  ["spec", ["ReadPattern"]],
  ["testdata", []],
])("a Go file in %s/", async (folder, broken) => {
  const first = { "README.md": "Call `ReadPattern`.", [`${folder}/a.go`]: "package a\nfunc ReadPattern() {}\n" };
  expect(await names(first, { [`${folder}/a.go`]: "package a\n" })).toEqual(broken);
});

test.each([
  [19, []],
  [2, ["fireOnce"]],
])("a package that lost %i of 20 source files around a dependency", async (count, broken) => {
  const paths = Array.from({ length: 20 }, (_, index) => `src/part${index}.ts`);
  const before = {
    ...Object.fromEntries(paths.map((path) => [path, "export const part = 1;\n"])),
    "src/part0.ts": "export function fireOnce() {}\n",
    "package.json": '{"name": "kiln", "dependencies": {"gas": "1"}}',
    "README.md": "Call `fireOnce()`.\n",
  };
  expect(await names(before, Object.fromEntries(paths.slice(0, count).map((path) => [path, null])))).toEqual(broken);
});

test.each([
  ["gas.from_url()", []],
  ["auth.from_url()", ["from_url"]],
])("%s, where a class with that method went", async (call, broken) => {
  const before = { "kiln.py": "class PlainAuth:\n    def from_url(self): ...\n", "README.md": fence("python", call) };
  expect(await names(before, { "kiln.py": "x = 1\n" })).toEqual(broken);
});

test.each([
  ["Set `log_file` first.", []],
  ["Set `log_file` of the banner's `Help` first.", ["log_file"]],
])("a short field of a type that went: %s", async (README, broken) => {
  const before = { "kiln.py": "class Help:\n    log_file: str\n    width: int\n", "README.md": README };
  expect(await names(before, { "kiln.py": "x = 1\n" })).toEqual(broken);
});

test.each([
  ['export const KNOWN = ["makeKiln"];', []],
  ["export function makeKiln(options) {}", ["maxHeat"]],
])("a key that is passed to what is now %s", async (code, broken) => {
  const README = fence("js", "makeKiln({ maxHeat: 1, shelves: 2 });");
  const before = {
    "a.js": "export function makeKiln(o) { return { maxHeat: 1, shelves: 2 }; }\n",
    "README.md": README,
  };
  expect(await names(before, { "a.js": `${code}\n` })).toEqual(broken);
});

test.each([
  ["kep/kep-004.md", "Call `fireOnce()`.", []],
  ["docs/step-004.md", "Call `fireOnce()`.", ["fireOnce"]],
  ["docs/firing.md", "# Firing\n\nThese APIs were deprecated in 2 and have been removed.\n\nCall `fireOnce()`.", []],
  ["docs/firing.md", "# Firing\n\nThese APIs were added in 2.\n\nCall `fireOnce()`.", ["fireOnce"]],
  ["docs/firing.md", "`fireOnce()` remains deliberately unimplemented.", []],
])("a name that went, in %s: %j", async (path, text, broken) => {
  const before = { "a.ts": "export function fireOnce() {}\n", "README.md": "See [it](a.ts).\n", [path]: `${text}\n` };
  expect(await names(before, { "a.ts": "export const cold = 1;\n" })).toEqual(broken);
});

test.each([
  ["use glaze::parse;\n", []],
  ["use std::fmt;\n", ["max_heat"]],
])("a string whose file went, where the file above gained %j", async (line, broken) => {
  const first = {
    "README.md": "Set `max_heat`.",
    "Cargo.toml": '[package]\nname = "kiln"\n[dependencies]\nglaze = "1"\n',
    "src/lib.rs": "pub fn fire() {}\n",
    "src/read/keys.rs": 'pub struct Keys { pub max_heat: u8 }\nconst KEY: &str = "max_heat";\n',
  };
  expect(await names(first, { "src/read": null, "src/lib.rs": `${line}pub fn fire() {}\n` })).toEqual(broken);
});

test.each([
  ["var __defProp = Object.defineProperty;\n", []],
  ["", ["fireOnce"]],
])("a name that went from a script that starts with %j", async (start, broken) => {
  const first = { "README.md": "Call `fireOnce()`.", "kiln.js": `${start}export function fireOnce() {}\n` };
  expect(await names(first, { "kiln.js": start })).toEqual(broken);
});

test.each([
  ["#[cfg(test)]\n", []],
  ["", ["max_heat"]],
])("a string that went from a Rust module under %j", async (attribute, broken) => {
  const code = (keys: string) => ({
    "src/lib.rs": `${attribute}mod data {\n    pub fn keys() { read([${keys}]); }\n}\n`,
  });
  const first = { "README.md": fence("yaml", "shelves: 2\nmax_heat: 9"), ...code('"shelves", "max_heat"') };
  expect(await names(first, code('"shelves"'))).toEqual(broken);
});
