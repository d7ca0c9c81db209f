import { expect, test } from "vitest";
import { verifyCitations } from "../../../shared/index.js";
import { sandbox } from "../../support/sandbox.js";

/** Everything has slid down, so `load` stands on the line that the map has for `save`. */
const SOURCE = "import os\n\ndef load(): ...\n\ndef save(): ...\nclass Store:\n    def get(self): ...\n";
const MAP = JSON.stringify({
  entries: Object.entries({ load: 1, save: 3, "Store.get": 5 }).map(([export_name, source_line]) => ({
    export_name,
    source_file: "a.py",
    source_line,
  })),
});
const cite = (text) => text.replace(/@(\d+)/g, "[SRC:a.py:L$1]");

function project(text) {
  const box = sandbox({ "a.py": SOURCE, "map.json": MAP, "D.md": cite(text) });
  const options = { sourceRoot: box.root, provenanceMap: box.path("map.json"), doc: [box.path("D.md")] };
  return { box, run: (fix) => verifyCitations({ ...options, fix }) };
}

test.each([
  ["corrected by a person", "`load()` @3", "`load()` @3"],
  ["several on a line", "`load()` @1, `save()` @3", "`load()` @3, `save()` @5"],
  ["before their names", "@1 `load()`, @3 `save()`", "@3 `load()`, @5 `save()`"],
  ["in a table", "| `save()` | see `Store` | `@2` |", "| `save()` | see `Store` | `@5` |"],
  ["under a name", "`save()`\n@3", "`save()`\n@5"],
  ["under a heading", "## load\n\nReads.\n\nSee @3", "## load\n\nReads.\n\nSee @3"],
  ["of a member", "`store.get()` @5", "`store.get()` @7"],
  ["beside a word that is a name by chance", "We save time @2", "We save time @2"],
  ["with no name", "One @1\nTwo @3\nThree @5", "One @3\nTwo @5\nThree @7"],
  ["with no name and two readings", "One @3", "One @3"],
  ["in a comment of code", "```py\nsave()  # @3\n```", "```py\nsave()  # @5\n```"],
  ["shown as an example", "```md\n# `save()` @3\n```\n```\n@1\n```", "```md\n# `save()` @3\n```\n```\n@1\n```"],
])("citations %s end right, also when a fix stopped before the map's write", async (_, before, after) => {
  const { box, run } = project(before);
  await run(true);
  expect(box.read("D.md")).toBe(cite(after));
  box.put({ "map.json": MAP });
  await run(true);
  expect(box.read("D.md")).toBe(cite(after));
});

test("a citation of no symbol is never verified", async () => {
  const { citations } = await project("See @2\nSee @40\nSee [SRC:a.py]\nSee @3").run(false);
  const verdicts = citations.filter(({ doc }) => doc).map(({ verification }) => verification);
  expect(verdicts).toEqual(["unknown", "missing", "unknown", "unknown"]);
});

test.each([
  ["a guide's example is no error", "", "unknown"],
  ["a lost file is missing in a document that cites the source", "`load()` @3", "missing"],
])("%s", async (_, more, verification) => {
  const { citations } = await project(`| \`[SRC:file:Lnn]\` | \`[SRC:lib/x.ts:L4]\` |\n${more}`).run(false);
  expect(citations.find(({ doc }) => doc)?.verification).toBe(verification);
});

const BODY = "def dial():\n    tries = 3\n    wait = 1\n    return ring()\n\ndef ring(): ...\n";

test.each([
  ["of the heading's symbol", 0, "# dial\n## Notes\n`ring()` follows it @1", 1, "verified"],
  ["of a body", 0, "`dial()` tries three times @2", 2, "verified"],
  ["of a call in the heading's symbol", 0, "# dial\n`ring()` is called last @4", 4, "verified"],
  ["of a range around the header", 0, "`ring()` [SRC:a.py:L4-L6]", 4, "verified"],
  ["of a body that has left that line", 9, "`dial()` tries three times @2", 11, "moved"],
  ["of a body that shifted and still has that line", 1, "`dial()` waits @3", 3, "unknown"],
  ["of a header, under another symbol's heading", 9, "# dial\n`ring()` @6", 15, "moved"],
])("a citation %s", async (_, shift, text, line, verification) => {
  const entries = Object.entries({ dial: 1, ring: 6 }).map(([export_name, source_line]) => ({
    export_name,
    source_file: "a.py",
    source_line,
  }));
  const { box, run } = project(text);
  box.put({ "a.py": "\n".repeat(shift) + BODY, "map.json": { entries } });
  expect((await run(true)).citations.at(-1)?.verification).toBe(verification);
  box.put({ "map.json": { entries } });
  await run(true);
  expect(box.read("D.md")).toBe(cite(text).replace(/:L\d+/, `:L${line}`));
});
