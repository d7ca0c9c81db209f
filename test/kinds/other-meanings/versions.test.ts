import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { filesWithFindings, PACKAGE, PYPROJECT } from "../../support/meanings.js";
import { brokenAfter } from "../../support/references.js";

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

test("a version that supports some feature is not the least one", async () => {
  const page = "It uses `node:path`, which is supported by Node 16+.\n\nIt requires Node 16+.\n";
  const manifest = (node) => ({ "package.json": { name: "kiln", engines: { node } } });
  expect(await filesWithFindings({ ...manifest(">=16"), "README.md": page }, manifest(">=22"))).toEqual([
    "README.md:3",
  ]);
});
