import { expect, test } from "vitest";
import { fence } from "../support/fence.js";
import { brokenAfter } from "../support/references.js";

/** What the project never had is wrong where the rest of the page shows that it speaks of this project. */

const variables = (...names: string[]) => names.map((name) => `Set \`KILN_${name}\`.\n\n`).join("");

test.each([
  [["HEAT", "TIME", "DOOR"], ["README.md:1 env KILN_COLOUR"]],
  [["HEAT", "TIME"], []],
])("a variable among %j, which the code reads", async (others, expected) => {
  const files = {
    "package.json": { name: "kiln" },
    "index.js": "export const all = [process.env.KILN_HEAT, process.env.KILN_TIME, process.env.KILN_DOOR];\n",
    "README.md": variables("COLOUR", ...others),
  };
  expect(await brokenAfter(files)).toEqual(expected);
});

const SCRIPTS = { "package.json": { name: "kiln", scripts: { fire: "a", glaze: "a", build: "a", test: "a" } } };

test.each([
  [["fire", "glaze"], ["docs/work.md:2 script polish"]],
  [["build", "test"], []],
])("a script among %j, which the manifest has", async (others, expected) => {
  const page = fence("sh", ...["polish", ...others].map((name) => `npm run ${name}`));
  expect(await brokenAfter({ ...SCRIPTS, "docs/work.md": page })).toEqual(expected);
});

test.each([
  ["RELEASE.md", 1],
  ["docs/local-development.md", 1],
  ["tests/README.md", 1],
  ["docs/testing.md", 0],
])("%s may be a guide for contributors", async (path, count) => {
  expect(await brokenAfter({ ...SCRIPTS, [path]: fence("sh", "npm run polish") })).toHaveLength(count);
});

test.each([
  [["Open", "Close", "Fire"], ["README.md:2 name Polish"]],
  [["Open"], []],
])("a Go package that is not imported, but gives %j", async (others, expected) => {
  const files = {
    "go.mod": "module example.com/kiln\n",
    "kiln.go": "package kiln\n\nfunc Open() {}\nfunc Close() {}\nfunc Fire() {}\n",
    "README.md": fence("go", ...["Polish", ...others].map((name) => `kiln.${name}()`)),
  };
  expect(await brokenAfter(files)).toEqual(expected);
});

test("a variable may end in a name of the reader's", async () => {
  const files = {
    "package.json": { name: "kiln" },
    "index.js":
      'export const all = (id) => [process.env.KILN_HEAT, process.env.KILN_TIME, process.env.KILN_DOOR, process.env.KILN_FAN, process.env["KILN_TOKEN_" + id]];\n',
    "README.md": variables("COLOUR", "TOKEN_STUDIO", "HEAT", "TIME", "DOOR", "FAN"),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:1 env KILN_COLOUR"]);
});
