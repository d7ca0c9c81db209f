import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { formatMarkdown } from "../../shared/check/output/markdown.js";
import { formatText } from "../../shared/check/output/text.js";
import { check, initDocs } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const lines = async ({ root }, from) =>
  (await check({ root, from })).findings.map((each) => `${each.file}:${each.line} ${each.severity} ${each.code}`);
const LINKS = { "README.md": "[a](a.txt)\n", "docs/use.md": "[b](b.txt)\n" };
const [FIRST, SECOND] = ["README.md:1 error link-broken", "docs/use.md:1 error link-broken"];

test.each([
  [{ rules: { "link-broken": "warning" } }, [FIRST, SECOND].map((line) => line.replace("error", "warning"))],
  [{ rules: { "link-broken": "off" } }, []],
  [{ ignore: [{ docs: "docs/**" }] }, [FIRST]],
  [{ ignore: [{ subject: ["a.*"], code: "link-broken" }] }, [SECOND]],
  [{ ignore: [{ docs: "README.md", code: "path-missing" }] }, [FIRST, SECOND]],
])("a file with only %j", async (settings, expected) => {
  expect(await lines(sandbox({ ...LINKS, "driftkit.json": { version: 2, ...settings } }))).toEqual(expected);
});

test.each([
  [{ rules: { "link-borken": "off" } }, 'unknown code "link-borken" in rules; did you mean "link-broken"?'],
  [{ ignore: [{ code: ["name-mising"] }] }, 'did you mean "name-missing"?'],
  [{ rule: {} }, 'unknown key "rule"; did you mean "rules"?'],
  [{ sources: [{ root: ".", doc: [] }] }, 'unknown key "doc" in sources[0]; did you mean "docs"?'],
  [{ ignore: [{}] }, "ignore[0] is empty"],
])("%j is refused", async (settings, cause) => {
  const { root } = sandbox({ ...LINKS, "driftkit.json": { version: 2, ...settings } });
  await expect(check({ root })).rejects.toThrow(cause);
});

test("a comment silences any finding in its document", async () => {
  const README = "[a](README.md)\n\n<!-- driftkit-ignore-file -->\n\n<!-- [MANUAL:a] -->\n";
  expect(await lines(sandbox({ "README.md": README }))).toEqual([]);
});

test("after init a new document is checked, a deleted one is no error, and the settings stay", async () => {
  const box = sandbox({ "m.py": "def add_up(): ...\n", "README.md": "`add_up()`\n", "old.md": "`add_up()`\n" });
  await initDocs({ root: box.put({ "driftkit.json": { version: 2, rules: { "link-broken": "warning" } } }).root });
  rmSync(`${box.root}/old.md`);
  box.put({ "docs/new.md": "[b](b.txt)\n", "CHANGELOG.md": "[c](c.txt)\n" });
  expect(await lines(box)).toEqual(["docs/new.md:1 warning link-broken"]);
});

test("version 1 opens as today's form, in which a leading ! was part of a name", async () => {
  const box = sandbox({ ...LINKS, "!a.md": "[c](c.txt)\n" });
  box.put({ "driftkit.json": { version: 1, sources: [{ root: ".", docs: ["README.md", "!a.md"] }] } });
  expect(await lines(box)).toEqual(["!a.md:1 error link-broken", FIRST]);
});

test("the glob that init wrote takes every kind of document, and no code", async () => {
  const box = sandbox({ ".cursorrules": "[a](a.txt)\n", "a.ts": "// [b](b.txt)\n" });
  box.put({ "driftkit.json": { version: 2, sources: [{ root: ".", docs: ["**/*.{md,mdx}"] }] } });
  expect(await lines(box)).toEqual([".cursorrules:1 error link-broken"]);
});

test("a former code silences in an ignore item and a comment, and in rules only gives a note", async () => {
  const box = sandbox();
  const named = "`add_up()`\n";
  box.commit({ "m.py": "def add_up(): ...\n", "a.md": named, "b.md": named });
  box.commit({ "c.md": `<!-- driftkit-ignore export-renamed -->\n${named}` });
  const settings = { rules: { "export-removed": "off" }, ignore: [{ docs: "a.md", code: "export-changed" }] };
  box.put({ "m.py": "", "driftkit.json": { version: 2, ...settings } });
  expect(await check({ root: box.root })).toMatchObject({
    findings: [{ file: "b.md", code: "name-missing" }],
    notes: [expect.stringMatching(/"export-removed" in "rules" has no effect.*name-missing/)],
  });
});

test.each([[[]], [["README.md"]]])("init %j narrows nothing", async (doc) => {
  const map = { entries: [{ export_name: "zed", source_file: "z.py" }] };
  const skill = { "SKILL.md": "[c](c.txt)\n", "usage.md": "[d](d.txt)\n", "provenance-map.json": map };
  const box = sandbox({
    ...LINKS,
    ...Object.fromEntries(Object.entries(skill).map(([name, text]) => [`s/${name}`, text])),
  });
  const before = await lines(box);
  expect(before).toHaveLength(4);
  await initDocs({ root: box.root, doc });
  expect(await lines(box)).toEqual(before);
});

test("references that are all unknown are no pass", async () => {
  const { root } = sandbox({ "m.py": "def add_up(): ...\n", "README.md": "Call `other_tool()`.\n" });
  await expect(check({ root })).rejects.toMatchObject({ code: "no-baseline" });
});

test("below the top, documents are judged against the whole repository", async () => {
  const box = sandbox();
  box.commit({ LICENSE: "x", "README.md": "[a](a.txt)\n", "lib/README.md": "[l](../LICENSE)\n\n[g](../gone.txt)\n" });
  expect(await check({ root: `${box.root}/lib` })).toMatchObject({
    findings: [{ file: "README.md", line: 3 }],
    folder: "lib",
  });
});

test("with --from and no record, new exports are one warning, and a change is one at its heading", async () => {
  const box = sandbox();
  const README = "Start with `purl()`.\n\n## `purl`\n";
  box.commit({
    "package.json": { name: "knit", main: "i.ts" },
    "i.ts": "export function purl() {}\n",
    "README.md": README,
  });
  box.put({ "i.ts": "export function purl(a?: 1) {}\nexport const A = 1, B = 2, C = 3, D = 4;\n" });
  expect(await lines(box, "HEAD")).toEqual(["README.md:null warning export-new", "README.md:3 warning export-review"]);
});

test("many findings share their advice, and the Markdown says what it left out", async () => {
  const README = Array.from({ length: 1500 }, (_, index) => `[a](gone-${index}.txt)\n\n`).join("");
  const box = sandbox();
  box.commit({ "README.md": README });
  const result = await check({ root: box.root });
  const [text, page] = [formatText(result, false), formatMarkdown(result)];
  expect([text.match(/^README\.md:\d+ /gm).length, text.match(/Correct the link/g).length]).toEqual([1500, 1]);
  expect(page.length).toBeLessThanOrEqual(65_536);
  expect(page).toContain(`Left out, to fit a comment: ${1500 - page.match(/^- /gm).length} errors.`);
});

test("init leaves nothing to report where packages lie in packages", async () => {
  const box = sandbox({
    "demos/package.json": { name: "demos", main: "index.ts" },
    "demos/index.ts": "export function setUp() {}\nexport function tearDown() {}\n",
    "demos/README.md": "`setUp()`\n",
    "demos/one/package.json": { name: "one" },
    "demos/one/README.md": "`tearDown()`\n",
  });
  const { sources } = await initDocs({ root: box.root });
  expect(sources.map(({ root, symbols }) => [root, symbols])).toEqual([
    [".", 0],
    ["demos", 2],
  ]);
  expect(await lines(box)).toEqual([]);
});
