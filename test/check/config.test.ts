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
  [{ rules: { "link-borken": "off" } }, "link-borken"],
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

test("under version 1 a new code is a warning, and a breaking change is one error", async () => {
  const README = "`add_up()`\n\n`add_up()` and [a](a.txt)\n\n`take_away()`\n";
  const box = sandbox({ "m.py": "def add_up(): ...\ndef take_away(): ...\n", "README.md": README });
  await initDocs({ root: box.root });
  box.put({
    "m.py": "def add_up(a): ...\n",
    "driftkit.json": { ...JSON.parse(box.read("driftkit.json")), version: 1 },
  });
  expect(await lines(box)).toEqual([
    "README.md:1 error export-changed",
    "README.md:3 warning link-broken",
    "README.md:5 error export-removed",
  ]);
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
