import { expect, test } from "vitest";
import { filesWithFindings, PYPROJECT } from "../../support/meanings.js";
import { brokenAfter } from "../../support/references.js";

test("an anchor may join the titles of a section and its parent", async () => {
  const page = "## Options\n\n### heat\n\n[a](#Options-heat)\n\n[b](#Options-cold)\n";
  expect(await brokenAfter({ "docs/a.md": page })).toEqual(["docs/a.md:7 link #Options-cold"]);
});

test("a home page without the project's name is its organisation's, where the README has one with it", async () => {
  const urls = '[project.urls]\nSource = "https://github.com/pots/kiln"\nDocumentation = "https://pots.org/"\n';
  const links = ["kiln.readthedocs.io", "pots.org/en/latest/rules.html", "kiln.readthedocs.io/en/latest/gone.html"];
  const files = {
    "pyproject.toml": PYPROJECT["pyproject.toml"] + urls,
    ".readthedocs.yaml": "version: 2\n",
    "docs/conf.py": 'project = "kiln"\n',
    "docs/index.rst": "Kiln\n====\n",
    "README.md": links.map((link) => `- <https://${link}>\n`).join(""),
  };
  expect(await filesWithFindings(files)).toEqual(["README.md:3"]);
});

test.each([
  [{ "website/siteConfig.js": "module.exports = {};\n" }, []],
  [
    { "website/docusaurus.config.js": 'export default { presets: [["classic", { docs: { path: "../docs" } }]] };\n' },
    [],
  ],
  [{}, ["docs/api/index.md:1"]],
])("Docusaurus reads a link from the top of pages that lie beside it: %j", async (site, expected) => {
  const pages = { "docs/api/index.md": "See [firing](guide/firing.md).\n", "docs/guide/firing.md": "# Firing\n" };
  expect(await filesWithFindings({ ...site, ...pages })).toEqual(expected);
});

test("a toctree may name a page with another ending than it has", async () => {
  const index = ".. toctree::\n\n   firing.rst\n   cooling.rst\n";
  const files = { "docs/conf.py": 'project = "kiln"\n', "docs/index.rst": index, "docs/firing.md": "# Firing\n" };
  expect(await filesWithFindings(files)).toEqual(["docs/index.rst:4"]);
});

test("a site may turn the brackets at a heading's end into badges", async () => {
  const page = "## returning [-MY -CR]\n\n[a](#returning)\n\n[b](#returned)\n";
  expect(await filesWithFindings({ "docs/a.md": page })).toEqual(["docs/a.md:5"]);
});

test("a program's own help pages name each other without their ending", async () => {
  const page = "[a](./filters)\n\n[b](./budgets)\n";
  const files = { "src/help/start.md": page, "src/help/filters.md": "a\n", "NOTES.md": "[a](src/help/filters)\n" };
  expect(await filesWithFindings(files)).toEqual(["NOTES.md:1", "src/help/start.md:3"]);
});

test.each([
  ["alias: { '/news': 'https://kiln.dev/a.md' }", []],
  ["name: 'Kiln'", ["docs/_sidebar.md:2"]],
])("Docsify may fetch a page from elsewhere, with %s", async (setting, expected) => {
  const pages = { "docs/_sidebar.md": "* [a](a.md)\n* [News](news.md)\n", "docs/a.md": "a\n" };
  const index = `<script>window.$docsify = { ${setting} }</script>\n`;
  expect(await filesWithFindings({ ...pages, "docs/index.html": index })).toEqual(expected);
});
