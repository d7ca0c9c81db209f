import { expect, test } from "vitest";
import { check } from "../../../shared/index.js";
import { fence } from "../../support/fence.js";
import { filesWithFindings, PACKAGE, PYPROJECT } from "../../support/meanings.js";
import { historyOf } from "../../support/references.js";

test.each([
  "docs/3.5-announcement.md",
  "docs/guides/ja/start.md",
  "translation/zh-CN/manual/src/start.md",
  "docs/_v1/start.md",
  "docs/@v1/start.md",
  "docs/KILN_VISION.md",
  "bench/targets/book/part/README.md",
  "examples/perf/md/essay.md",
  "third_party_docs/protocol.md",
  ".tool/plan/history/step.md",
])("%s is no page of today's manual", async (path) => {
  const page = "[a](gone.md)\n";
  expect(await filesWithFindings({ ...PACKAGE, [path]: page, "docs/guides/start.md": page })).toEqual([
    "docs/guides/start.md:1",
  ]);
});

test.each(["# Introducing kiln 5\n", "---\npretty_name: Firings\n---\n"])(
  "a page that starts with %j is not read",
  async (start) => {
    const files = { "docs/a.md": `${start}\n[a](gone.md)\n`, "docs/b.md": "# Introducing kiln\n\n[a](gone.md)\n" };
    expect(await filesWithFindings(files)).toEqual(["docs/b.md:3"]);
  },
);

test("what follows a magic need not parse", async () => {
  const files = {
    "a.md": fence("python", "%timeit fire(1, \\", "  2)"),
    "b.md": fence("python", "heat = 1", "fire(1, 2))"),
  };
  expect(await filesWithFindings(files)).toEqual(["b.md:3"]);
});

test("with nothing to check, the hint names a page that cannot be read before one that is left out", async () => {
  const { root } = historyOf({ ...PACKAGE, "CHANGELOG.md": "# Changes\n", "README.adoc": "= Kiln\n" });
  await expect(check({ root })).rejects.toMatchObject({ hint: expect.stringContaining("README.adoc") });
});

test("the title of a generated entry may name what is deprecated", async () => {
  const code = 'from warnings import deprecated\n\n@deprecated("Use Kiln.")\nclass OldKiln: ...\n';
  const title = "kiln.OldKiln\n============\n\n";
  const pages = { "docs/a.rst": `${title}.. autoclass:: kiln.OldKiln\n`, "docs/b.rst": `${title}Text.\n` };
  expect(await filesWithFindings({ ...PYPROJECT, "kiln/__init__.py": code, ...pages })).toEqual(["docs/b.rst:1"]);
});
