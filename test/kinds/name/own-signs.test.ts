import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { brokenAfter } from "../../support/references.js";

/** Each change is reported, though a much like one leaves it in doubt whose the name was. */

const NODE = { "package.json": { name: "kiln", main: "index.js" } };
const PYTHON = { "pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": "" };

async function isReported(files, page, file, before, after) {
  const broken = await brokenAfter({ ...files, "README.md": page, [file]: before }, { [file]: after });
  return broken.length > 0;
}

test.each([
  ["kiln_finished", true],
  ["oven_idle", false],
])("an event is the project's where a like word took its place: %s", async (name, expected) => {
  const code = (event) => `export function fire(bus) {\n  bus.emit("${event}");\n}\n`;
  const page = "Afterwards `kiln_finish` is sent.\n";
  expect(await isReported(NODE, page, "index.js", code("kiln_finish"), code(name))).toBe(expected);
});

test.each([
  ["name", true],
  ["path", false],
])("a string is the project's where it stood after `name`, as against `%s`", async (key, expected) => {
  const code = (entry) => `export const tools = [${entry}];\n`;
  const page = "Afterwards use `list_cones`.\n";
  expect(await isReported(NODE, page, "index.js", code(`{ ${key}: "list_cones" }`), code(""))).toBe(expected);
});

test.each([
  ["KILN_MAX_HEAT", "9", true],
  ["SESSION_MAX_AGE", "9", false],
  ["KILN_MAX_HEAT", 'setting("MAX_HEAT")', false],
])("a setting with the package's prefix is its own: %s, then %s", async (name, value, expected) => {
  const code = (read) => `def limit():\n    return ${read}\n`;
  const before = code(`getattr(settings, "${name}", 9)`);
  expect(await isReported(PYTHON, `The limit is \`${name}\`.\n`, "kiln/conf.py", before, code(value))).toBe(expected);
});

test.each([
  ["class Kiln:\n    def on_fired(self): ...\n", true],
  ["def fire(on_fired): ...\n", false],
])("a page's example may override what the project declared: %j", async (before, expected) => {
  const page = `Define \`on_fired\`.\n\n${fence("python", "class Mine(Base):", "    def on_fired(self): ...")}`;
  expect(await isReported(PYTHON, page, "kiln/core.py", before, "class Kiln: ...\n")).toBe(expected);
});

test.each([
  ["https://kiln.dev/api", true],
  ["https://oven.dev/api", false],
])("a name may link to %s", async (url, expected) => {
  const [page, before] = [`See [\`fireKiln\`](${url}).\n`, "export function fireKiln() {}\n"];
  expect(await isReported(NODE, page, "index.js", before, "export const a = 1;\n")).toBe(expected);
});

test.each([
  ["examples/raku", 1],
  ["packages/raku", 0],
])("the guide to an example is about the library, unlike that of another package: %s", async (folder, count) => {
  const guide = { [`${folder}/package.json`]: { name: "raku" }, [`${folder}/README.md`]: "It calls `fireKiln()`.\n" };
  const before = { ...NODE, ...guide, "index.js": "export function fireKiln() {}\n" };
  expect(await brokenAfter(before, { "index.js": "export const a = 1;\n" })).toHaveLength(count);
});

test("Go goes on with a chain of calls after a dot and a line's end", async () => {
  const code = (method) => `package kiln\n\ntype Form struct{}\n\nfunc (f Form) ${method}() {}\n`;
  const page = fence("go", "build().", "    TitleFunc()");
  const [before, after] = [code("TitleFunc"), "package kiln\n\ntype Form struct{}\n"];
  expect(await isReported({ "go.mod": "module kiln\n" }, page, "form.go", before, after)).toBe(true);
});

test.each([
  ["GAS_API_TOKEN", true],
  ["OVEN_SIZE", false],
])("a credential is the project's to name where %s took its place", async (name, expected) => {
  const code = (variable) => `export const key = process.env.${variable};\n`;
  expect(await isReported(NODE, "Set `GAS_API_KEY`.\n", "index.js", code("GAS_API_KEY"), code(name))).toBe(expected);
});

test.each([
  [{ keywords: ["glaze"] }, true],
  [{ dependencies: { "glaze-kit": "1" } }, false],
])("only a dependency may read a variable that is named like it: %j", async (more, expected) => {
  const files = { "package.json": { ...NODE["package.json"], ...more } };
  const [before, after] = ["export const a = process.env.GLAZE_DEPTH;\n", "export const a = 1;\n"];
  expect(await isReported(files, "Set `GLAZE_DEPTH`.\n", "index.js", before, after)).toBe(expected);
});

test.each([
  ["--keep-door-open", true],
  ["--keep-open", false],
])("a flag of three words needs no program beside it: %s", async (flag, expected) => {
  const code = (more) => `import { program } from "commander";\nprogram.option("--hot")${more}.parse();\n`;
  const before = code(`.option("${flag}")`);
  expect(await isReported(NODE, `Pass \`${flag}\`.\n`, "cli.js", before, code(""))).toBe(expected);
});

test.each([
  ["AGENTS.md", 1],
  ["docs/guide.md", 0],
])("a usual file at the top is this repository's in %s", async (page, count) => {
  const before = { [page]: "The checks are in `tox.ini`.\n", "tox.ini": "[tox]\n", "README.md": "[a](README.md)" };
  expect(await brokenAfter(before, { "tox.ini": null })).toHaveLength(count);
});
