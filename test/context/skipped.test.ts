import { expect, test } from "vitest";
import { isCheckedByDefault, whySetAside } from "../../shared/context/skipped.js";
import { parseDocument } from "../../shared/formats/markdown/parse.js";
import { verifyReferences } from "../../shared/index.js";
import { brokenAfter, historyOf } from "../support/references.js";

const words = (text: string) => text.trim().split(/\s+/);

test("documents about today are checked", () => {
  const paths = words(`
    README.md RELEASING.md llms.txt .claude/agents/tester.md .cursor/rules/style.mdc .github/prompts/fix.md tests/api/README.md
    docs/compatibility.md docs/plan-mode.md docs/chat/history.md docs/data/loading.md db/migrations/README.md book/src/SUMMARY.md`);
  expect(paths.filter((path) => !isCheckedByDefault(path))).toEqual([]);
});

test("those of other times and other projects are not", () => {
  const paths = words(`
    HISTORY.md pkg/CHANGELOG.md .changeset/odd-cats.md docs/Migration-Guide-V2.md docs/adr/0001-db.md CACHE_PLAN.md pkg/POC-STATUS.md specs/001-login/tasks.md
    notes/2024-03-01-call.md site/_posts/hello.md site/versioned_docs/version-1/a.md docs/v1/a.md docs/archive/a.md README.pt-BR.md docs/ja/a.md
    README_OLD.md docs/breaking-changes/2.md docs/source/ko/a.md v3-notes/a.md docs/staged-for-removal/a.md
    tests/fixtures/app/README.md tests/sample.md templates/app/README.md src/prompts/system.md vendor/x/README.md .github/pull_request_template.md`);
  expect(paths.filter(isCheckedByDefault)).toEqual([]);
});

test.each([
  ["# Cache implementation plan", true],
  ["---\ntitle: Upgrading to 3\n---", true],
  ["# Cache\n\n**Status:** Proposed", true],
  ["---\ndate: 2020-01-01\nauthor: a\n---", true],
  ["# Cache\n\n> This page is outdated.", true],
  ["---\nparent: Chat transcripts\n---\n# Adding a cache", true],
  ["# Export\n\nIt saves a chat transcript.", false],
  ["# Cache\n\nThe content below is deprecated.", true],
  ["- [x] a\n".repeat(8), true],
  ["- [ ] a\n".repeat(8), false],
  ["# Plan mode\n\nThe status: draft or done.", false],
])("whether %j is set aside", (text, expected) => {
  expect(whySetAside(parseDocument(text, false)) !== undefined).toBe(expected);
});

test("a document that is set aside is checked when it is named", async () => {
  const { root } = historyOf({ "README.md": "a", "cache.md": "# RFC: cache\n\n[a](a.md)" });
  expect((await verifyReferences({ root })).summary.broken).toBe(0);
  expect((await verifyReferences({ root, doc: ["cache.md"] })).summary.broken).toBe(1);
});

test("installed skills are left alone", async () => {
  const skills = Object.fromEntries(
    ["ours", "licensed", "locked"].map((name) => [`.agents/skills/${name}/SKILL.md`, "[a](a.md)"]),
  );
  const marks = { ".agents/skills/licensed/LICENSE.txt": "", "skills-lock.json": '{"skills": {"locked": {}}}' };
  expect(await brokenAfter({ ...skills, ...marks })).toEqual([".agents/skills/ours/SKILL.md:1 link a.md"]);
});
