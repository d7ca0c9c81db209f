import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { checkOut } from "./checkout.js";
import { compare, readKept } from "./findings.js";
import { fileNameOf, readRepositories } from "./repositories.js";
import { ruleReport } from "./rules.js";

const found = (line, severity = "error") => ({ file: "a.md", line, column: 1, severity, code: "c", message: "m" });
const kept = (line, label, severity = "error") => ({ place: `a.md:${line}:1`, severity, code: "c", label });

test("a finding keeps its label only at the same place and severity, and each kept one matches once", () => {
  const before = [kept(1, "true"), kept(2, "false"), kept(3, "?"), kept(4, "true")];
  expect(compare(before, [found(1), found(1), found(3), found(4, "warning")])).toEqual({
    lost: [kept(2, "false"), kept(4, "true")],
    added: [found(1), found(4, "warning")],
    unlabelled: [found(3)],
    current: [kept(1, "true"), kept(1, "?"), kept(3, "?"), kept(4, "?", "warning")],
  });
});

test("rules are counted by use and by repository", () => {
  expect(ruleReport([["a", "b", "b"], ["b"]], ["c", "b", "a"])).toEqual([
    "  Fired  Repositories  Rule",
    "      3             2  b",
    "      1             1  a",
    "Never fired: c",
  ]);
});

test("a copy that lacks a file is checked out once, with an empty one in its place", () => {
  const box = sandbox();
  box.setup(
    "git init -q copies/o+n && cd copies/o+n && echo a > a && echo big > big && git add . && git commit -qm one",
  );
  const [commit, blob] = box.git("-C", "copies/o+n", "rev-parse", "HEAD", "HEAD:big").trim().split("\n");
  rmSync(box.path(`copies/o+n/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  const folder = checkOut({ name: "o/n", commit }, box.path("work"), box.path("copies"));
  expect(["a", "big"].map((file) => readFileSync(join(folder, file), "utf8"))).toEqual(["a\n", ""]);
  expect(checkOut({ name: "o/n", commit }, box.path("work"), box.path("nowhere"))).toBe(folder);
  expect(() => checkOut({ name: "o/n", commit: "0".repeat(40) }, box.path("work"), box.path("copies"))).toThrow();
  expect(readdirSync(box.path("work"))).toEqual([`o+n@${commit.slice(0, 12)}`]);
});

test("each repository of the corpus has its kept findings, and is listed as read", () => {
  const repositories = readRepositories();
  const files = repositories.map((repository) => `${fileNameOf(repository)}.tsv`);
  expect(readdirSync(new URL("findings", import.meta.url)).sort()).toEqual(files.sort());
  expect(repositories.flatMap(readKept)).not.toEqual([]);
  const read = readFileSync(new URL("already-read.txt", import.meta.url), "utf8").split("\n");
  expect(read).toEqual(expect.arrayContaining(repositories.map(({ name }) => name)));
});
