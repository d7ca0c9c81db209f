import { expect, test } from "vitest";
import { check } from "../../shared/index.js";
import { historyOf } from "../support/references.js";
import { sandbox } from "../support/sandbox.js";

const CODE = {
  "package.json": { name: "k", main: "i.ts" },
  "i.ts": "export function fireKiln() {}\nexport function coolKiln() {}\n",
};
const PAGE = "Call `fireKiln()`, then `coolKiln()`.\n";

async function findingsIn({ root }) {
  return (await check({ root })).findings.map(({ file, code }) => `${file} ${code}`);
}

test.each([
  ["driftkit.json", { version: 2, ignore: [{ docs: "tour.md", subject: "fireKiln" }] }],
  [".driftkit/notes.json", { name: "fireKiln" }],
  ["forge/k/provenance-map.json", { entries: [{ export_name: "fireKiln" }] }],
  ["skills/k/metadata.json", { exports: ["fireKiln"] }],
])("a name in %s keeps nothing alive", async (file, content) => {
  const box = historyOf({ ...CODE, "README.md": PAGE }, { "i.ts": "export function coolKiln() {}\n", [file]: content });
  expect(await findingsIn(box)).toContain("README.md name-missing");
});

test.each([
  "`path-missing`",
  "path_missing",
  "[path-missing]",
  '"path-missing"',
  "pathMissing",
  "path missing",
  "code=PATH-MISSING",
])("an ignore comment for %s silences that code and no other", async (code) => {
  const README = `<!-- driftkit-ignore-file ${code} -->\n\n[a](nope.md) \`src/pots/wheel.ts\`\n`;
  const box = historyOf({ "README.md": README, "src/pots/wheel.ts": "" }, { src: null });
  expect(await findingsIn(box)).toEqual(["README.md link-broken"]);
});

test.each([[[]], [["!drafts"]], [["*.md", "!*.md"]]])(
  "the list of documents %j does not pass in silence",
  async (docs) => {
    const box = historyOf({ ...CODE, "README.md": PAGE });
    box.setup("driftkit init");
    box.put({ "driftkit.json": { version: 2, sources: [{ root: ".", docs, map: ".driftkit/provenance-map.json" }] } });
    expect(await findingsIn(box)).toEqual(["driftkit.json unverifiable"]);
  },
);

test("outside git, a note says that there is no history", async () => {
  const { root } = sandbox().put({ ...CODE, "README.md": "Call `fireKiln()` and `goneName()`.\n" });
  expect((await check({ root })).notes).toEqual([expect.stringContaining("no git repository")]);
});
