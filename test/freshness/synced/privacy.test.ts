import { expect, test } from "vitest";
import { compareSyncedCopies } from "../../../shared/freshness/synced/compare.js";
import { SYNCED_LEDGER } from "../../../shared/freshness/synced/ledger.js";
import { resolveSyncedCopy } from "../../../shared/freshness/synced/resolve.js";
import { trackSyncedCopy } from "../../../shared/freshness/synced/track.js";
import { sandbox } from "../../support/sandbox.js";

test.each([
  ["the project's rule", "git init -q; echo '*.conf' > .gitignore", "tpl", "a.conf"],
  ["a rule in .git", "git init -q; echo '*.conf' > .git/info/exclude", "tpl", ":a.conf"],
  ["a rule, with no repository yet", "echo 'local/' > .gitignore", "tpl", "local/a.conf"],
  ["a rule that comes with the copy", "git init -q; echo '*.conf' > ../tpl/.gitignore", "../tpl", "a.conf"],
  ["a rule for the copy of an outside source", "git init -q; echo /copy/a.conf > .gitignore", "../tpl", "a.conf"],
  ["its name", "git init -q", "../tpl", ".env"],
])("a file that is private by %s is compared, and neither stored nor shown", (_, script, source, name) => {
  const box = sandbox({ [`${source}/${name}`]: "apple\n", [`${source}/open.txt`]: "public\n" });
  box.setup(script);
  trackSyncedCopy({ root: box.root, local: "copy", source });
  expect(box.read(SYNCED_LEDGER)).toContain("public");
  expect(box.read(SYNCED_LEDGER)).not.toContain("apple");
  const result = compareSyncedCopies(box.put({ [`${source}/${name}`]: "pear\n", [`copy/${name}`]: "plum\n" }));
  expect(result.items).toMatchObject([{ status: "both-changed", ours_diff: expect.stringContaining("Private files") }]);
  expect(JSON.stringify(result)).not.toMatch(/apple|pear|plum/);
  expect(resolveSyncedCopy({ root: box.root, local: "copy", take: "merge" }).conflicts).toEqual([`copy/${name}`]);
});

test("a source that its own repository ignores is not stored", () => {
  const box = sandbox({ "../up/a.conf": "apple\n", "../up/.gitignore": "a.conf\n", "a.conf": "blank\n" });
  box.setup("git init -q ../up");
  trackSyncedCopy({ root: box.root, local: "a.conf", source: "../up/a.conf" });
  expect(box.read(SYNCED_LEDGER)).not.toContain("apple");
});

test("an ignored copy of a committed form still merges, and its backup is hidden from git", () => {
  const box = sandbox();
  box.commit({ ".gitignore": "/a.conf\n", form: "1\n2\n3\n4\n" });
  const copy = { root: box.put({ "a.conf": "apple\n2\n3\n4\n" }).root, local: "a.conf" };
  trackSyncedCopy({ ...copy, source: "form" });
  box.put({ form: "1\n2\n3\nfour\n" });
  resolveSyncedCopy({ ...copy, take: "merge" });
  expect(box.read("a.conf")).toBe("apple\n2\n3\nfour\n");
  expect(box.read(resolveSyncedCopy({ ...copy, take: "theirs" }).backup ?? "")).toContain("apple");
  expect(box.sh("git add -A; git grep -l --cached apple")).toMatchObject({ status: 1, stdout: "" });
});

test("text that a ledger holds already is named, not shown, and taken out by the next write", () => {
  const box = sandbox({ "tpl/a.conf": "apple\n", "b.txt": "b\n" });
  box.setup("git init -q");
  trackSyncedCopy({ root: box.root, local: "copy", source: "tpl" });
  box.setup("echo '*.conf' > .gitignore; rm copy/a.conf");
  const result = compareSyncedCopies(box);
  expect(result.warnings).toEqual([expect.stringContaining("holds the text of copy/a.conf")]);
  expect(JSON.stringify(result)).not.toContain("apple");
  trackSyncedCopy({ root: box.root, local: "c.txt", source: "b.txt" });
  expect(box.read(SYNCED_LEDGER)).not.toContain("apple");
  expect(compareSyncedCopies({ root: box.root, local: ["copy"] })).toEqual({ ...result, warnings: undefined });
});
