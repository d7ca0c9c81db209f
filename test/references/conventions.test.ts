import { describe, expect, it } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { fence } from "../support/fence.js";
import { brokenAfter, historyOf } from "../support/references.js";

const NODE = { "package.json": '{"name": "kiln", "main": "src/index.ts"}', "src/index.ts": "export const fire = 1;\n" };
const PYTHON = { "pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": "" };
const reasonsAfter = async (...commits) =>
  (await verifyReferences({ root: historyOf(...commits).root })).references.map(({ reason }) =>
    reason.replace(/\b[\da-f]{7}\b/, "X"),
  );

describe("links that a site's generator makes right", () => {
  it("a route far down an ignored folder", async () => {
    const files = {
      ".gitignore": "docs/out/made\n",
      "docs/.vitepress/config.ts": "export default {};\n",
      "docs/out/index.md": "[a](/out/made/kiln/types/kinds/Glaze)\n[b](/out/other/kiln/types/kinds/Glaze)\n",
    };
    expect(await brokenAfter(files)).toEqual(["docs/out/index.md:2 link /out/other/kiln/types/kinds/Glaze"]);
  });

  it("a page in a folder of API pages that is not committed", async () => {
    const files = { "docs/a.md": "[a](api-reference/glaze.md)\n[b](howto/glaze.md)\n" };
    expect(await brokenAfter(files)).toEqual(["docs/a.md:2 link howto/glaze.md"]);
  });

  it("a path from the content's top", async () => {
    const files = { "site/content/docs/a.md": "[a](@/docs/b.md)\n[b](@/docs/c.md)\n", "site/content/docs/b.md": "B\n" };
    expect(await brokenAfter(files)).toEqual(["site/content/docs/a.md:2 link @/docs/c.md"]);
  });

  it.each([
    ["Hot glaze\n: It runs.", []],
    ["Hot glaze\n\n: It runs.", []],
    ['## Runs { id="hot-glaze" }', []],
    ["## Hot glaze {: wide}", []],
    ['## `Hot` glaze <Badge text="new" />', []],
    ["<!-- include: parts/glaze.md -->", []],
    ["!!!include(parts/glaze.md)!!!", []],
    ["Hot glaze\nruns.", ["docs/a.md:1 link #hot-glaze"]],
  ])("an anchor for %j", async (text, broken) => {
    expect(await brokenAfter({ "docs/a.md": `[a](#hot-glaze)\n\n${text}\n` })).toEqual(broken);
  });

  it("a static file in a folder that only the generator knows", async () => {
    const files = {
      "docs/a.md": "![a](/img/pot.png)\n![b](/img/jar.png)\n",
      "docs/img/pot.png": "",
      "docs/img/jar.png": "",
    };
    const after = { "docs/img": null, "docs/.theme/public/img/pot.png": "" };
    expect(await brokenAfter(files, after)).toEqual(["docs/a.md:2 link /img/jar.png"]);
  });

  it.each([
    ['+++\nrepository = "https://example.test/a/b"\n+++', 0],
    ["---\nrepository: https://example.test/a/b\n---", 0],
    ['+++\ntitle = "[a](b.md)"\n+++', 1],
  ])("a page with the front matter %j", async (front, count) => {
    expect(await brokenAfter({ "README.md": "# Kiln\n", "docs/a.md": `${front}\n![a](shot.png)\n` })).toHaveLength(
      count,
    );
  });

  it("a static file that is reached from a page's route", async () => {
    const files = {
      "docs/pages/a.md": "![a](../../img/pot.png)\n![b](../../img/jar.png)\n",
      "docs/public/img/pot.png": "",
    };
    expect(await brokenAfter(files)).toEqual(["docs/pages/a.md:2 link ../../img/jar.png"]);
  });

  it("a page of another repository on the same site", async () => {
    const files = { "docs/a.md": "[a](../general/faq.md)\n[b](../guide/a.md)\n" };
    expect(await brokenAfter(files)).toEqual(["docs/a.md:2 link ../guide/a.md"]);
  });

  it("a link in the source of a generated page", async () => {
    const files = { "docs/b.md": "B\n", "tools/a.src.md": "[a](b.md)\n", "tools/c.md": "[c](b.md)\n" };
    expect(await brokenAfter(files)).toEqual(["tools/c.md:1 link b.md"]);
  });

  it("a route that has two readings", async () => {
    const files = {
      "docs/setup/a.md": "[a](/glazes/#matte)\n[b](/glazes/#gloss)\n",
      "docs/setup/glazes.md": "# Setting up\n",
      "docs/glazes/index.md": "# Matte\n",
    };
    expect(await brokenAfter(files)).toEqual(["docs/setup/a.md:2 link /glazes/#gloss"]);
  });

  it("a symbol that is linked for its tooltip", async () => {
    const readme = '<a href="#ideas-ann" title="Ideas">💡</a>\n<a href="#ideas" title="Ideas">Ideas</a>\n';
    expect(await brokenAfter({ "README.md": readme })).toEqual(["README.md:2 link #ideas"]);
  });

  it.each([
    ["cli/help.md", 0],
    ["cli/README.md", 4],
  ])("%s, whose links all suit another folder", async (path, count) => {
    const names = ["clay", "glaze", "heat", "cool"];
    const pages = Object.fromEntries(names.map((name) => [`site/${name}.md`, "Text\n"]));
    const links = names.map((name) => `[a](${name}.md)\n`).join("");
    expect(await brokenAfter({ ...pages, [path]: links })).toHaveLength(count);
  });
});

describe("paths that are not this repository's", () => {
  it.each([
    ["Pass a script, for example `tools/glaze_mixer.py`.", []],
    ["Pass `tools/glaze_mixer.py`.", ["docs/a.md:1 path tools/glaze_mixer.py"]],
  ])("%s", async (text, broken) => {
    const before = { "tools/glaze_mixer.py": "", "docs/a.md": `${text}\n` };
    expect(await brokenAfter(before, { "tools/glaze_mixer.py": null })).toEqual(broken);
  });

  it("a file that the site's own source had", async () => {
    const before = {
      "site/src/pages/about/team.astro": "",
      "site/docs/a.md": "It reads `src/pages/about/team.astro`.\n",
    };
    expect(await brokenAfter(before, { "site/src/pages/about/team.astro": null })).toEqual([]);
  });

  it.each([
    [["oven", "shelf"], []],
    [["clay", "glaze"], ["AGENTS.md:3 path firing.toml"]],
  ])("a layout with the folders %j", async (folders, broken) => {
    const layout = fence("", "work/", "├── firing.toml", ...folders.map((name) => `├── ${name}/`));
    const before = { "firing.toml": "", "clay/a.txt": "", "glaze/a.txt": "", "AGENTS.md": layout };
    expect(await brokenAfter(before, { "firing.toml": null })).toEqual(broken);
  });

  it("a layout's top that is named as the repository is", async () => {
    const before = { ...NODE, "kiln/a.txt": "", "AGENTS.md": fence("", "kiln/", "└── src/") };
    expect(await brokenAfter(before, { "kiln/a.txt": null })).toEqual([]);
  });

  it("the arguments of a make target", async () => {
    const files = { Makefile: "run:\n\ttrue\n", "AGENTS.md": "`make run fire TASK`\n\n`make run cool`\n" };
    expect(await brokenAfter(files)).toEqual(["AGENTS.md:3 script cool"]);
  });
});

describe("names that live on", () => {
  it.each([
    ["kiln/views/card.html", []],
    ["docs/card.html", ["README.md:1 name glaze_title"]],
  ])("in %s", async (template, broken) => {
    const before = { ...PYTHON, "kiln/card.py": "def glaze_title(): ...\n", "README.md": "Set `glaze_title`.\n" };
    expect(await brokenAfter(before, { "kiln/card.py": "", [template]: "<b>{{ glaze_title }}</b>\n" })).toEqual(broken);
  });

  it("as a field of the type that an alias names", async () => {
    const before = {
      "go.mod": "module example.test/kiln\n",
      "kiln.go": "package kiln\n\ntype Info struct {\n\tPeakHeat int\n}\n",
      "README.md": "Read `PeakHeat`.\n",
    };
    const alias = 'package kiln\n\nimport "other.test/heat"\n\ntype Info = heat.Info\n';
    expect(await brokenAfter(before, { "kiln.go": alias })).toEqual([]);
    expect(await brokenAfter(before, { "kiln.go": "package kiln\n\ntype Info struct{}\n" })).toHaveLength(1);
  });

  it.each([
    ["(heat: number)", []],
    ["()", ["README.md:1 name peakHeat"]],
  ])("as a positional parameter, in fire%s", async (parameters, broken) => {
    const code = (list) => ({ "src/index.ts": `export function fire${list} {}\n` });
    const before = { ...NODE, ...code("(peakHeat: number)"), "README.md": "The `peakHeat` parameter is in kelvin.\n" };
    expect(await brokenAfter(before, code(parameters))).toEqual(broken);
  });

  it.each([
    [{ coolant: "1" }, []],
    [{}, ["README.md:1 name peakHeat"]],
  ])("in a package that the file begins to import, with the new dependencies %j", async (dependencies, broken) => {
    const before = {
      ...NODE,
      "src/a.ts": "export interface Options { peakHeat: number }\n",
      "README.md": "Set `peakHeat`.\n",
    };
    const after = {
      "package.json": JSON.stringify({ name: "kiln", main: "src/index.ts", dependencies }),
      "src/a.ts": 'export type { Options } from "coolant";\n',
    };
    expect(await brokenAfter(before, after)).toEqual(broken);
  });

  it("as the page's own name for a default import", async () => {
    const code = (name) => ({ "src/index.ts": `class ${name} {}\nexport default ${name};\n` });
    const readme = fence("ts", 'import HeatPlugin from "kiln";', "use([HeatPlugin]);");
    expect(await brokenAfter({ ...NODE, ...code("HeatPlugin"), "README.md": readme }, code("KilnPlugin"))).toEqual([]);
  });

  it("as flags in a table of the project's own", async () => {
    const names = ["heat", "cool", "vent", "soak", "ramp"];
    const before = {
      "package.json": '{"name": "kiln", "bin": "src/cli.js"}',
      "src/cli.js": names.map((name) => `program.option("--${name}");\n`).join(""),
      "README.md": fence("sh", "kiln --heat --ramp"),
    };
    const after = { "src/cli.js": 'parse(["heat", "cool", "vent", "soak"]);\n' };
    expect(await brokenAfter(before, after)).toEqual(["README.md:2 flag --ramp"]);
  });

  it.each([
    ["install-kiln.py", 0],
    ["kiln/cli.py", 1],
  ])("as a flag of %s, which has gone", async (path, count) => {
    const code = 'import argparse\nargparse.ArgumentParser().add_argument("--preview")\n';
    const manifest = '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln.cli:main"\n';
    const before = { ...PYTHON, "pyproject.toml": manifest, [path]: code, "README.md": "Give kiln `--preview`.\n" };
    expect(await brokenAfter(before, { [path]: null })).toHaveLength(count);
  });

  it.each([
    ["The `spout` option of a pitcher.", 0],
    ["The `spout` option of a Teapot.", 1],
  ])("as one word: %s", async (readme, count) => {
    const before = { ...NODE, "src/a.ts": "export interface Teapot { lid: string; spout: string }\n" };
    expect(await brokenAfter({ ...before, "README.md": readme }, { "src/a.ts": null })).toHaveLength(count);
  });

  it.each([
    ["oven.fire_all", 0],
    ["oven.Command", 1],
  ])("as the base %s of a class", async (base, count) => {
    const before = {
      ...PYTHON,
      "kiln/a.py": `import oven\nclass fire_all(${base}): ...\n`,
      "README.md": "Run `fire_all`.\n",
    };
    expect(await brokenAfter(before, { "kiln/a.py": null })).toHaveLength(count);
  });

  it("as a parameter of an override", async () => {
    const base = "class Pot:\n    def seal(self): ...\n";
    const readme = fence("python", "from kiln import Pot", "def finish(pot: Pot):", "    pot.seal(1)");
    const files = (code) => ({ ...PYTHON, "kiln/__init__.py": code, "README.md": readme });
    expect(await brokenAfter(files(`${base}class Jar(Pot):\n    def seal(self, lid=None): ...\n`))).toEqual([]);
    expect(await brokenAfter(files(base))).toHaveLength(1);
  });

  it.each([
    ["kiln.config.ts", ["README.md:6 argument plugins"]],
    ["other.config.ts", []],
  ])("as another tool's function, in %s", async (file, broken) => {
    const code = "export function define(options: { heat?: number }) {}\n";
    const readme =
      fence("ts [kiln.config.ts]", 'import { define } from "kiln";', "define({ heat: 1 });") +
      fence(`ts [${file}]`, "define({ plugins: [] });");
    expect(await brokenAfter({ ...NODE, "src/index.ts": code, "README.md": readme })).toEqual(broken);
  });

  it.each([
    ["These examples are kept for historical reference.", 0],
    ["What follows is only relevant for older versions.", 0],
    ["These examples are for reference.", 1],
  ])("on a page that says: %s", async (notice, count) => {
    const page = `# Mixing\n\n${notice}\n\n${fence("ts", 'import { mixGlaze } from "kiln";')}`;
    expect(await brokenAfter({ ...NODE, "README.md": "# Kiln\n", "docs/a.md": page })).toHaveLength(count);
  });
});

describe("messages", () => {
  it("name the parameter that a call leaves out", async () => {
    const code = (list) => ({ "kiln/__init__.py": `def fire(${list}): ...\n` });
    const before = { ...PYTHON, ...code("pot"), "README.md": fence("python", "from kiln import fire", "fire(pot=1)") };
    expect(await reasonsAfter(before, code("pot, heat"))).toEqual([
      "fire() needs 1 argument, and is given 0: add `heat` (changed since X)",
    ]);
  });

  it("suggest no field that merely has the same type", async () => {
    const code = (...names) => ({
      "kiln/a.py": `class Pot:\n${names.map((name) => `    ${name}: str = ""\n`).join("")}`,
    });
    const before = { ...PYTHON, ...code("lid", "peak_heat"), "README.md": "Set `peak_heat`.\n" };
    expect(await reasonsAfter(before, code("lid", "colour"))).toEqual([
      "`Pot` no longer has `peak_heat` (removed in X)",
    ]);
  });
});
