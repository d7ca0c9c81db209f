import { describe, expect, it } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { fence } from "../support/fence.js";
import { brokenAfter, historyOf } from "../support/references.js";

const NODE = { "package.json": '{"name": "kiln", "main": "src/index.ts"}', "src/index.ts": "export const fire = 1;\n" };
const PYTHON = { "pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": "" };

describe("what only looks like the project's", () => {
  it.each([
    ["kiln-glaze", []],
    ["./glaze", ["README.md:1 name mixGlaze"]],
  ])("a name that went, where another page imports it from %s", async (module, broken) => {
    const before = {
      ...NODE,
      "src/glaze.ts": "export function mixGlaze() {}\n",
      "README.md": "Call `mixGlaze` first.\n",
    };
    const after = { "src/glaze.ts": "export {};\n", "docs/a.md": fence("ts", `import { mixGlaze } from "${module}";`) };
    expect(await brokenAfter(before, after)).toEqual(broken);
  });

  it.each([
    ["Use `GlazeMixer` from the `glazes` package.", []],
    ["Use `GlazeMixer` from the `kiln` package.", ["README.md:1 name GlazeMixer"]],
    ["- `wheel.ignite(gas)`", []],
    ["- `burner.ignite(gas)`", ["README.md:1 name ignite"]],
  ])("%s", async (readme, broken) => {
    const code = "class GlazeMixer: ...\nclass GasBurner:\n    def ignite(self, gas): ...\n";
    const before = { ...PYTHON, "kiln/parts.py": code, "README.md": `${readme}\n` };
    expect(await brokenAfter(before, { "kiln/parts.py": "class GasBurner: ...\n" })).toEqual(broken);
  });

  it.each([
    ["my_plugin", []],
    ["mystery", ["README.md:2 import mystery"]],
  ])("an import of %s, which never existed", async (name, broken) => {
    const readme = fence("python", `from kiln import ${name}`);
    expect(await brokenAfter({ ...PYTHON, "README.md": readme }, { "a.txt": "" })).toEqual(broken);
  });

  it("a member of what require gives, where the default export's type is inferred", async () => {
    const code = "function make() { return { extend() {} }; }\nconst kiln = make();\nexport default kiln;\n";
    const readme = fence("js", 'const kiln = require("kiln");', "kiln.extend();");
    expect(await brokenAfter({ ...NODE, "src/index.ts": code, "README.md": readme }, { "a.txt": "" })).toEqual([]);
  });

  it("the root's least version, in a package that states none", async () => {
    const root = (version) => ({ "package.json": `{"engines": {"node": ">=${version}"}}` });
    const pages = {
      "demo/package.json": "{}",
      "demo/README.md": "Requires Node >= 18.",
      "docs/a.md": "Requires Node >= 18.",
    };
    expect(await brokenAfter({ ...root(18), ...pages }, root(22))).toEqual(["docs/a.md:1 value 18"]);
  });

  it("a flag of a script that is named as a test", async () => {
    const code = 'import argparse\nargparse.ArgumentParser().add_argument("--keep-logs")\n';
    const readme = fence("sh", "python smoke_test.py --keep-logs");
    const before = { "smoke_test.py": code, "other.py": code, "README.md": readme };
    expect(await brokenAfter(before, { "other.py": "" })).toEqual([]);
  });

  it("a subpath that the code serves by its name", async () => {
    const files = {
      "package.json": '{"name": "kiln", "exports": {".": "./src/index.ts"}}',
      "src/index.ts": 'export const virtualId = "kiln/preheat";\n',
      "README.md": fence("js", 'import "kiln/preheat";', 'import "kiln/cool";'),
    };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["README.md:3 import kiln/cool"]);
  });

  it("a link in a part, which is right in the page that is made of it", async () => {
    const line = "The kiln has to cool for a whole night before anyone may open it: see [why](#why-wait).\n";
    const files = { "parts/a.md": line, "parts/b.md": `Yes. ${line}`, "docs/faq.md": `# Why wait\n\n${line}` };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["parts/b.md:1 link #why-wait"]);
  });

  it("a link from a skill's top folder, and a route in a page that has a title", async () => {
    const files = {
      "skills/fire/SKILL.md": "# Fire\n",
      "skills/fire/steps/one.md": "[a](steps/one.md), [b](steps/two.md)\n",
      "learn/a.md": "---\ntitle: A\n---\n[b](../b/)\n",
      "learn/b.md": "[a](../a/)\n",
    };
    const broken = await brokenAfter(files, { "a.txt": "" });
    expect(broken).toEqual(["learn/b.md:1 link ../a/", "skills/fire/steps/one.md:1 link steps/two.md"]);
  });

  it("a name behind a star, which a later star's module imports back from the package", async () => {
    const files = {
      ...PYTHON,
      "kiln/__init__.py": "from .oven import *\nfrom .cli import *\n",
      "kiln/oven.py": "def fire(heat): ...\n",
      "kiln/cli.py": "from kiln import fire\n",
      "README.md": fence("python", "from kiln import fire", "fire(smoke=1)"),
    };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["README.md:3 argument smoke"]);
  });

  it("an anchor that a directive in double brackets may add", async () => {
    const files = { "docs/api.md": "[[autodoc]] Oven\n", "docs/a.md": "[a](api.md#kiln.Oven), [b](#kiln.Oven)\n" };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["docs/a.md:1 link #kiln.Oven"]);
  });

  it("a negation in JSX, which starts as an include does", async () => {
    const readme = fence("jsx", "{!oven.isHot && (", ")}") + fence("python", "{!gone/example.py!}");
    expect(await brokenAfter({ "README.md": readme }, { "a.txt": "" })).toEqual(["README.md:6 link gone/example.py"]);
  });

  it("a keyword for what is only known to be a Callable", async () => {
    const code = "from typing import Callable\ndef wrap(f) -> Callable[[int], int]: ...\n";
    const readme = fence("python", "from kiln import wrap", "run = wrap(f, cold=1)", "run(heat=1)");
    const files = { ...PYTHON, "kiln/__init__.py": code, "README.md": readme };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["README.md:3 argument cold"]);
  });

  it("a label on another page of a Jupyter Book", async () => {
    const files = {
      "docs/_config.yml": "",
      "docs/a.md": "(glazes)=\n# A\n",
      "docs/b.md": "[a](#glazes), [b](#clays)\n",
    };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["docs/b.md:1 link #clays"]);
  });

  it("a heading that the site's plugin writes", async () => {
    const files = {
      "docs/.vitepress/config.ts": "export const footer = `\\n## Firing Times\\n`;\n",
      "docs/a.md": "[a](#firing-times), [b](#cooling-times)\n",
    };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["docs/a.md:1 link #cooling-times"]);
  });

  it.each(["We DON'T do this:", "Not like this", "Pseudocode"])("an example under the comment %j", async (label) => {
    const readme = fence("python", "import kiln", "kiln.melt()", `# ${label}`, "kiln.explode()");
    expect(await brokenAfter({ ...PYTHON, "README.md": readme }, { "a.txt": "" })).toEqual(["README.md:3 name melt"]);
  });

  it("a name of a package that has left the repository", async () => {
    const before = {
      "packages/kiln-vue/package.json": '{"name": "kiln-vue", "main": "index.ts"}',
      "packages/kiln-vue/index.ts": "export function withKiln() {}\n",
      "README.md": `${fence("ts", 'import { withKiln } from "kiln-vue";')}\nWrap the page in \`withKiln\`.\n`,
    };
    const renamed = {
      "packages/kiln-vue/package.json": '{"name": "@kiln/vue"}',
      "packages/kiln-vue/index.ts": "export {};\n",
    };
    expect(await brokenAfter(before, renamed)).toEqual([]);
  });

  it("a folder that became a submodule", async () => {
    const box = historyOf({ "glazes/a.py": "", "AGENTS.md": "Recipes are in `glazes/`.\n" }, { "glazes/a.py": null });
    const broken = async () => (await verifyReferences({ root: box.root })).summary.broken;
    expect(await broken()).toBe(1);
    box.setup("mkdir -p glazes; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),glazes");
    expect(await broken()).toBe(0);
  });

  it("a name on a page about another tool, unless our file is named for that tool", async () => {
    const pages = {
      "docs/integrations/wheel.md": "Set `spin_speed`.\n",
      "docs/integrations/lathe.md": "Set `spin_speed`.\n",
    };
    const before = { ...PYTHON, ...pages, "kiln/wheel.py": "def turn(spin_speed): ...\n" };
    const broken = await brokenAfter(before, { "kiln/wheel.py": "def turn(): ...\n" });
    expect(broken).toEqual(["docs/integrations/wheel.md:1 name spin_speed"]);
  });

  it("a field of a private type", async () => {
    const code = "class _Args:\n    check_same_thread: bool\n";
    const before = { ...PYTHON, "kiln/db.py": code, "README.md": "Pass `check_same_thread`.\n" };
    expect(await brokenAfter(before, { "kiln/db.py": "" })).toEqual([]);
  });

  it("an anchor on a page that is made from an OpenAPI operation", async () => {
    const files = {
      "docs/a.mdx": "---\nopenapi: post /fire\n---\n[a](#body-heat)\n",
      "docs/b.mdx": "[a](#body-heat)\n",
    };
    expect(await brokenAfter(files, { "a.txt": "" })).toEqual(["docs/b.mdx:1 link #body-heat"]);
  });

  it("a member that the same class has in another of the project's languages", async () => {
    const python = "class Oven:\n    def warm_up(self): ...\n";
    const scripts = { "src/index.ts": "export class Oven { warm_up() {} }\n", "src/b.ts": "", "src/c.ts": "" };
    const before = { ...NODE, ...scripts, "py/oven.py": python, "README.md": "Call `Oven.warm_up`.\n" };
    const renamed = { "src/index.ts": "export class Oven {}\n" };
    expect(await brokenAfter(before, renamed)).toEqual([]);
    expect(await brokenAfter(before, { ...renamed, "py/oven.py": "" })).toEqual(["README.md:1 name warm_up"]);
  });

  it("an anchor on a site's home page", async () => {
    const site = { "README.md": "# Kiln\n", "www/docusaurus.config.js": "", "www/docs/a.md": "[Try](/?x=1#try)\n" };
    expect(await brokenAfter(site, { "a.txt": "" })).toEqual([]);
  });
});
