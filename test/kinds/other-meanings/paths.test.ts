import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { filesWithFindings, PACKAGE } from "../../support/meanings.js";
import { brokenAfter } from "../../support/references.js";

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

test("a scoped package is no folder, though one had its name", async () => {
  const page = fence("sh", "npm install @kiln/tools", "ls @kiln/tools");
  const before = { ...PACKAGE, "@kiln/tools/index.js": "export {};\n", "README.md": page };
  expect(await filesWithFindings(before, { "@kiln/tools/index.js": null })).toEqual(["README.md:3"]);
});

test("a path in brackets may be said to be gone", async () => {
  const page = "It grew out of a fork (`src/fork.js`, now\nremoved).\n\nSee the fork (`src/fork.js`, now faster).\n";
  const before = { ...PACKAGE, "src/a.js": "", "src/fork.js": "export const a = 1;\n", "README.md": page };
  expect(await filesWithFindings(before, { "src/fork.js": null })).toEqual(["README.md:4"]);
});

test("a folder that is named for the program is where it looks in any project", async () => {
  const page = "Commands come from `.kiln/commands/`.\n\nThey come from `.oven/commands/`.\n";
  const before = { ...PACKAGE, "AGENTS.md": page, ".kiln/commands/a.txt": "a", ".oven/commands/a.txt": "b" };
  expect(await filesWithFindings(before, { ".kiln": null, ".oven": null })).toEqual(["AGENTS.md:3"]);
});

test("an agent's file may name TypeScript as it is imported", async () => {
  const page = "It passes on `types/oven/door.js`.\n\nIt passes on `types/oven/vent.js`.\n";
  expect(await filesWithFindings({ "AGENTS.md": page, "types/oven/door.d.ts": "export {};\n" })).toEqual([
    "AGENTS.md:3",
  ]);
});

test.each([
  ["RELEASE.md", 1],
  ["docs/local-development.md", 1],
  ["tests/README.md", 1],
  ["docs/testing.md", 0],
])("%s may be a guide for contributors", async (path, count) => {
  expect(
    await brokenAfter({
      "package.json": { name: "kiln", scripts: { fire: "a" } },
      [path]: fence("sh", "npm run polish"),
    }),
  ).toHaveLength(count);
});
