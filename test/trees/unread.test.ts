import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const FIRE = "export function fireKiln(heat: number) {\n  return process.env.KILN_HOME_PATH;\n}\n";
const KILN = {
  "package.json": '{"name": "kiln", "main": "index.ts"}',
  "index.ts": 'export * from "./lib/fire";\nexport * from "./more";\n',
  "lib/fire.ts": `${FIRE}export function stokeKiln() {}\n`,
  "more.ts": "export function coolKiln() {}\n",
  "README.md": 'Call `fireKiln()`.\n\nSet `KILN_HOME_PATH`.\n\n```ts\nimport { fireKiln } from "kiln";\n```\n',
};
const grow = (file, lines = 5e5) => `seq -f '// %g' ${lines} >> ${file}`;
const pointer = (file) =>
  `printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 9\\n' $(sha256sum ${file} | cut -c1-64) > p; mv p ${file}`;
const CHECKED_OUT =
  "git rm -rq --cached lib; (cd lib; git init -q; git add .; git commit -qm one); git add lib 2> /dev/null";
const SUBMODULE = `${CHECKED_OUT}; rm -rf lib; mkdir lib`;
const MOVE = "head -n 3 lib/fire.ts >> more.ts; sed -i 1,3d lib/fire.ts";

function kiln(change, files = {}) {
  const box = sandbox();
  box.commit({ ...KILN, ...files });
  box.setup(change);
  return box;
}

function findings(box) {
  const report = box.json("driftkit check --format json --fail-on never");
  return report.findings.map(({ code, file }) => `${code} ${file}`);
}

describe.each([
  ["grew past the limit", grow("lib/fire.ts"), "lib/fire.ts"],
  ["is an LFS pointer", `echo >> lib/fire.ts; ${pointer("lib/fire.ts")}`, "lib/fire.ts"],
  ["stopped parsing", "sed -i '1s/^/<<<<<<< ((( `/' lib/fire.ts", "lib/fire.ts"],
  ["became a submodule", SUBMODULE, "lib"],
  ["became a submodule that is checked out", CHECKED_OUT, "lib"],
  ["moved to a file that is too large", `${MOVE}; ${grow("more.ts")}`, "more.ts"],
])("code that %s", (_, change, file) => {
  test("is unverifiable, and not deleted", () => {
    const report = kiln(change).json("detect-changes . --from HEAD");
    expect([report.category_a.deleted, report.category_b.deleted_exports]).toEqual([[], []]);
    expect(report.unverifiable.map(({ name }) => name)).toContain("fireKiln");
  });

  test("breaks no reference, and is named, before and after the commit", () => {
    const box = kiln(change);
    expect(findings(box)).toEqual([`unverifiable ${file}`]);
    box.setup("git commit -qam two");
    expect(findings(box)).toEqual([`unverifiable ${file}`]);
    expect(box.json("verify-references .").notes).toEqual([expect.stringContaining(`${file} could not be read`)]);
  });
});

test("a name in a file that is too large to search is not called removed", () => {
  expect(findings(kiln(grow("lib/fire.ts", 2e5)))).toEqual(["unverifiable lib/fire.ts"]);
});

test("a large file that was left alone hides no removal", () => {
  const box = kiln("sed -i 1,3d lib/fire.ts", { "table.ts": "// x\n".repeat(1e6) });
  expect(findings(box)).toEqual(["name-missing README.md", "env-missing README.md", "import-broken README.md"]);
  expect(box.json("detect-changes . --from HEAD").category_b.deleted_exports).toMatchObject([{ name: "fireKiln" }]);
});

describe("a map's files", () => {
  const record =
    "record-provenance init . --provenance-map ../map.json; structural-fingerprint build . --store ../s.json";
  const mapped = (change) => kiln(`${record}; ${change}`, { "lib/scripts/run.sh": "#!/bin/sh\necho hot\n" });
  const hashes = (box) => box.json("hash-content compare . --provenance-map ../map.json");

  test("are not gone where their submodule is not checked out", () => {
    const box = mapped(SUBMODULE);
    expect(hashes(box)).toMatchObject({ stats: { deleted: 0, unchanged: 0 }, unreadable: ["lib/scripts/run.sh"] });
    expect(box.json("structural-fingerprint analyze . --store ../s.json").deletedFiles).toEqual([]);
    const cited = box.sh("verify-citations . --provenance-map ../map.json").stdout;
    expect(cited).toContain('"missing": 0');
    expect(cited).toContain("submodule lib");
    const report = box.json("detect-changes . --provenance-map ../map.json");
    expect(report).toMatchObject({ category_b: { deleted_exports: [] }, category_d: { scripts_deleted: [] } });
    expect(report.unverifiable).toMatchObject([{ name: "fireKiln" }, { name: "stokeKiln" }]);
  });

  test.each([
    ["outside a sparse checkout", "git sparse-checkout set --no-cone '/*' '!/lib/'"],
    ["behind an LFS pointer to their content", pointer("lib/scripts/run.sh")],
  ])("are unchanged %s", (_, change) => {
    const box = mapped(change);
    expect(hashes(box).stats).toEqual({ total: 1, unchanged: 1, modified: 0, deleted: 0 });
    expect(box.json("detect-changes . --provenance-map ../map.json").category_d.scripts_modified).toEqual([]);
  });
});

describe("a lazily served name", () => {
  function changed(body, from, to) {
    const box = sandbox();
    box.commit({
      "loom/__init__.py": `__all__ = ['weave']\ndef __getattr__(name):\n${body}\n`,
      "loom/_frame.py": "def weave(warp): ...\ndef spin(): ...\n",
    });
    box.setup(`sed -i 's/${from}/${to}/' loom/_frame.py`);
    const { category_b, unverifiable } = box.json("detect-changes . --from HEAD");
    return [category_b.modified_exports, unverifiable].map((rows) => rows.map(({ name }) => name));
  }

  test("is compared where one module serves all", () => {
    expect(changed("    from . import _frame\n    return getattr(_frame, name)", "warp", "weft")).toEqual([
      ["weave"],
      [],
    ]);
  });

  test("is otherwise unverifiable once a declaration of that name changes", () => {
    expect(changed("    return _load(name)", "warp", "weft")).toEqual([[], ["weave"]]);
    expect(changed("    return _load(name)", "spin", "twist")).toEqual([[], []]);
  });
});

describe("a manifest that does not parse", () => {
  const BROKEN = {
    "package.json": '{"name": "kiln",}',
    "tsconfig.json": '{"compilerOptions": {',
    "pnpm-workspace.yaml": "packages: [a\n",
    "mkdocs.yml": "nav:\n  - a\n b: c\n",
    "crates/a/Cargo.toml": "[package\n",
    "go/go.mod": "module a\nrequire (\n",
    "py/pyproject.toml": "name = \n",
  };

  test("is named", () => {
    const box = sandbox();
    box.commit({ ...BROKEN, "README.md": "See [it](package.json).\n" });
    expect(findings(box).sort()).toEqual(
      Object.keys(BROKEN)
        .map((file) => `unverifiable ${file}`)
        .sort(),
    );
  });

  test("is passed over in fixtures and templates, and sound ones are not named", () => {
    const box = kiln("true", {
      "test/fixtures/bad/package.json": "{",
      "template-vue/package.json": "{",
      "starter/Cargo.toml": "name = {{ name }}\n",
      "tsconfig.json": '\uFEFF// A comment.\n{"compilerOptions": {},}',
      "mkdocs.yml": "emoji: !!python/name:material.emoji\nkey: !ENV [A, b]\n",
      "assets/go.mod": "",
    });
    expect(findings(box)).toEqual([]);
  });

  test("unexports nothing", () => {
    const files = {
      "py/pyproject.toml": '[project]\nname = "a"\n[tool.setuptools]\npy-modules = ["oven"]\n',
      "py/oven.py": "def bake(): ...\n",
    };
    const report = kiln("echo '[x' >> py/pyproject.toml", files).json("detect-changes . --from HEAD");
    expect(report.category_b.deleted_exports).toEqual([]);
    expect(report.unverifiable).toContainEqual({
      name: "*",
      file: "py/pyproject.toml",
      reason: expect.stringContaining("broken TOML"),
    });
  });
});

test("a class that went as a submodule came may have moved into it", () => {
  const box = sandbox();
  box.commit({ "old/Kiln.java": "public class Kiln {}\n", "Shelf.java": "public class Shelf {}\n" });
  box.setup("mv old core; (cd core; git init -q; git add .; git commit -qm one)");
  expect(box.json("detect-changes . --from HEAD")).toMatchObject({
    category_b: { deleted_exports: [] },
    unverifiable: [{ name: "Kiln", reason: "it may have moved into the submodule core" }],
  });
});

test.each([
  ["s/x: f64/x: f32/", "root"],
  ["s/ safe fn/ unsafe fn/", "root"],
  ["s/ safe static/ static/", "LIMIT"],
])("%s in a Rust extern block is a breaking change", (edit, name) => {
  const box = sandbox();
  box.commit({
    "Cargo.toml": '[package]\nname = "kiln"\n',
    "src/lib.rs": 'unsafe extern "C" {\n    pub safe fn root(x: f64) -> f64;\n    pub safe static LIMIT: u8;\n}\n',
  });
  box.setup(`sed -i '${edit}' src/lib.rs`);
  expect(box.json("detect-changes . --from HEAD")).toMatchObject({
    category_b: { modified_exports: [{ name, breaking: true }] },
    unverifiable: [],
  });
});
