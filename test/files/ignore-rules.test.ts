import { expect, test } from "vitest";
import { Folder } from "../../shared/files/folder.js";
import { parseIgnoreRules } from "../../shared/files/ignore-rules.js";
import { walkUnignored } from "../../shared/trees/list-files.js";
import { sandbox } from "../support/sandbox.js";

const FILES = ["a.log", "keep.log", "#x", "!x", "x ", "{a,b}", "[a]", "b", "d/a.log", "d/b/c", "d/e/f/g", "e/d"];

test.each([
  "*.log\n!keep.log",
  "b/\n/a.log",
  "d/**\n!d/a.log",
  "d/**/g\n**/c  ",
  "#x\n\\!x\nx\\ ",
  "\\#x\n{a,b}\n[ab]",
  "*\n!*/\n!?.log",
  "d/*\n!d/e\n/\n!",
])("a walk under %j lists what git lists", (rules) => {
  const box = sandbox({ ...Object.fromEntries(FILES.map((file) => [file, ""])), ".gitignore": rules });
  const listed = box.setup("git init -q; git ls-files -z --others --exclude-standard").split("\0").slice(0, -1);
  expect(walkUnignored(new Folder(box.root)).files.toSorted()).toEqual(listed.toSorted());
});

test("a deeper .gitignore takes a folder back", () => {
  const box = sandbox({ ".gitignore": "out/\n", "d/.gitignore": "!out/\n", "d/out/a": "", "out/a": "" });
  expect(walkUnignored(new Folder(box.root)).files).toEqual([".gitignore", "d/.gitignore", "d/out/a"]);
});

test("a rule that would take hours is refused", () => {
  const rules = parseIgnoreRules(`${"**/a/".repeat(20)}b`);
  expect(() => rules(`${"a/".repeat(80)}c`, false)).toThrow(/^the pattern .* takes too long/);
});
