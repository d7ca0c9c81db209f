import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { whySkipped } from "../../shared/check/reading.js";
import { Workspace } from "../../shared/check/workspace.js";
import { check, fixDocs } from "../../shared/index.js";
import { historyOf } from "../support/references.js";

type Files = Record<string, string>;
const empty = (paths: string): Files =>
  Object.fromEntries(
    paths
      .trim()
      .split(/\s+/)
      .map((path) => [path, "a\n"]),
  );
const ANCHOR = { "README.md": "[a](README.md)" };

/** The rule skips each of `skipped`, and no other document. */
function bothWays(id: string, skipped: Files, others: Files): void {
  test(`the rule ${id}`, async () => {
    const { documents } = await check({ root: historyOf({ ...ANCHOR, ...others, ...skipped }).root });
    const rules = Object.fromEntries(documents.skipped.map(({ file, rule }) => [file, rule]));
    expect(rules).toEqual(Object.fromEntries(Object.keys(skipped).map((file) => [file, id])));
  });
}

bothWays("unsupported-format", empty("a.adoc a.ipynb"), empty("a.rst llms.txt .cursorrules .cursor/rules/a.mdc a.txt"));
bothWays(
  "copied-document",
  empty("vendor/x/README.md .agents/skills/licensed/SKILL.md .agents/skills/locked/SKILL.md test/bats/README.md"),
  {
    ...empty(
      ".agents/skills/licensed/LICENSE.txt test/bats/LICENSE test/api/README.md packages/a/LICENSE packages/a/README.md",
    ),
    ".agents/skills/ours/SKILL.md": "---\nlicense: MIT\n---\n",
    "skills-lock.json": '{"skills": {"locked": {}}}',
  },
);
bothWays(
  "translation",
  empty(
    "README.pt-BR.md readme/ta-IN.md docs/ja/a.md docs/source/ko/a.md site/i18n/cs/a.md i18n/README.el.md book/da/a.md",
  ),
  empty("packages/i18n/README.md docs/i18n/introduction.md locales/README.md book/en/a.md"),
);
bothWays("old-manual", empty("docs/v2/a.md site/versioned_docs/version-1/a.md web/docs/v9/a.md api/docs/v2/a.md"), {
  ...empty("docs/v3/a.md docs/v10/a.md web/docs/a.md"),
  "go.mod": "module example.com/kiln/v3\n",
});
test.each([
  ["2.0.0", ["1.0.0"]],
  ["1.0.0", ["2.0.0"]],
  ["gone", []],
])("a skill whose active link leads to %s has these versions skipped: %j", async (active, skipped) => {
  const pageOf = (version: string) => `skills/kiln/${version}/kiln/SKILL.md`;
  const box = historyOf({ ...ANCHOR, ...empty(`${pageOf("1.0.0")} ${pageOf("2.0.0")}`) });
  box.setup(`ln -s ${active} skills/kiln/active; git add .`);
  for (const staged of [false, true]) {
    const { documents } = await check({ root: box.root, staged });
    expect(documents.skipped.map(({ file, rule }) => [file, rule])).toEqual(
      skipped.map((version) => [pageOf(version), "old-manual"]),
    );
  }
});
bothWays(
  "changelog",
  {
    ...empty("HISTORY.md pkg/CHANGELOG.md .changeset/odd-cats.md docs/breaking-changes/2.md"),
    "docs/releases.md": "# Releases\n\n## v2\n\nFaster.",
  },
  {
    ...empty("RELEASING.md docs/chat/history.md .claude/skills/changelog/SKILL.md"),
    "docs/changelog-generator.md": "# Changelog generator\n\nIt reads commits.",
    "guide/releases.md": "# Releases\n\nTag the commit.",
    "mkdocs.yml": "nav:\n  - releases.md\n",
  },
);
bothWays(
  "upgrade-guide",
  {
    ...empty("UPGRADING.md docs/Migration-Guide-V2.md docs/migrating-from-v2.md"),
    "docs/migration.md": "# Migration\n\nHooks were removed.",
    "docs/three.md": "---\ntitle: Upgrading to 3\n---",
  },
  {
    ...empty("docs/migrations.md docs/cli/upgrade.md"),
    "docs/database-migration.md": "# Migration\n\nEach is a file.",
  },
);
bothWays(
  "blog-post",
  { ...empty("site/_posts/hello.md blog/hello.md"), "docs/a.md": "---\ndate: 2020-01-01\nauthor: a\n---" },
  { ...empty("examples/blog/README.md docs/posts/create.md"), "docs/intro.md": "# Introducing Shop" },
);
bothWays(
  "plan-or-decision",
  {
    ...empty(
      "docs/adr/0001-db.md CACHE_PLAN.md specs/001-login/tasks.md docs/plans/cache.md design/cache.md docs/implemented/cache.md",
    ),
    "docs/a.md": "# Cache\n\n**Status:** Proposed",
    "docs/b.md": "- [x] a\n".repeat(8),
    "docs/t7.md": "---\ntitle: Cache\nstatus: open\npriority: low\n---\n",
    "docs/d.md": "---\ntitle: Cache\n---\n\n# Cache Plan\n\n- Add a store.\n- Extend the reader.\n- Update the help.",
    "docs/cache-plan.md": "# Cache\n\n## Phase 1",
  },
  {
    ...empty("docs/plans.md docs/query-plan.md docs/specs/format.md"),
    "docs/c.md": "- [ ] a\n".repeat(8),
    "docs/e.md": "# The query plan\n\n- Scans come first.\n- Joins follow.\n- Add an index to skip a scan.",
    "docs/patch.md": "# RFC 6902 patches",
    "packages/a/README.md": "# Floor plan\n\nStatus: in progress",
    "mkdocs.yml": "nav:\n  - Format: specs/format.md\n  # - plans/cache.md\n",
  },
);
bothWays(
  "dated-report",
  {
    ...empty("notes/2024-03-01-call.md pkg/POC-STATUS.md PROMPTS_USED.md"),
    "docs/fixes.md": "# Fixes\n\n**Date:** March 1, 2024",
    "docs/cache-analysis.md": "# Cache\n\n## Findings",
  },
  {
    ...empty("docs/static-analysis.md PROMPTS.md packages/reports/README.md"),
    "docs/a.md": "# Notes\n\nLast updated: 2024-03-01\n\n```yaml\ndate: 2024-03-01\n```",
  },
);
bothWays(
  "archived-document",
  { ...empty("docs/archive/a.md README_OLD.md"), "docs/a.md": "# Cache\n\n> This page is outdated." },
  empty("docs/archive.md packages/archive/README.md"),
);
bothWays("legal-text", empty("LICENSE.md CODE_OF_CONDUCT.md"), empty("docs/license-keys.md docs/notice.md"));
bothWays(
  "template-or-data",
  empty(
    "tests/fixtures/app/README.md tests/book/a.md templates/app/README.md src/prompts/system.md .github/pull_request_template.md",
  ),
  {
    ...empty("docs/templates.md docs/prompts.md docs/templates/filters.md docs/data/loading.md tests/api/README.md"),
    "tests/book/sidebars.js": '["a"]',
  },
);
bothWays("left-out", empty("notes/a.md"), {
  ...empty("docs/adr/a.md"),
  "driftkit.json": '{"version": 2, "docs": ["docs/adr/**", "!notes/**"]}',
});
bothWays("not-listed", empty("notes/a.md"), {
  "driftkit.json": '{"version": 2, "sources": [{"root": ".", "docs": ["README.md"]}]}',
});
bothWays("unreadable-document", { "a.md": "a\0\0\0b" }, empty("b.md"));

test("whySkipped answers for any file, with ignored-by-git for one that no run sees", async () => {
  const box = historyOf({ ...ANCHOR, ...empty("CHANGELOG.md a.java"), ".gitignore": "built.md" });
  box.put(empty("built.md"));
  const rules = [];
  for (const path of ["README.md", "CHANGELOG.md", "a.java", "built.md"])
    rules.push((await whySkipped(new Workspace(box.root, {}), {}, path))?.rule);
  expect(rules).toEqual([undefined, "changelog", "unsupported-format", "ignored-by-git"]);
});

test("a symbolic-link is listed, and a glob that takes in nothing is a warning", async () => {
  const { root } = historyOf({ ...ANCHOR, "driftkit.json": '{"version": 2, "docs": ["*.md", "gide/**"]}' });
  symlinkSync("README.md", join(root, "CLAUDE.md"));
  const { documents, findings } = await check({ root });
  expect(documents).toMatchObject({ read: 1, skipped: [{ file: "CLAUDE.md", rule: "symbolic-link" }] });
  expect(findings.map(({ subject }) => subject)).toEqual(["gide/**"]);
});

test("only what is named is reported, and a named file is never skipped", async () => {
  const dead = "[a](gone.md)";
  const { root } = historyOf({ "README.md": dead, "docs/a.md": dead, "docs/adr/b.md": dead, "plain.md": "Be kind." });
  const flagged = async (...path: string[]) => (await check({ root, path })).findings.map(({ file }) => file);
  expect(await flagged("docs")).toEqual(["docs/a.md"]);
  expect(await flagged("docs/adr")).toEqual(["docs/adr/b.md"]);
  expect(await flagged(join(root, "README.md"), "./docs/adr/b.md")).toEqual(["README.md", "docs/adr/b.md"]);
  expect(await flagged("plain.md")).toEqual([]);
  await expect(flagged("nowhere.md")).rejects.toThrow("nowhere.md does not exist");
  await expect(flagged(join(root, ".."))).rejects.toThrow("is not in the project");
});

test("fix edits only what is named", async () => {
  const box = historyOf(
    { "README.md": "[a](a.txt)", "CHANGELOG.md": "[a](a.txt)", "a.txt": "one\ntwo\n" },
    { "a.txt": null, "b.txt": "one\ntwo\n" },
  );
  const { edits } = await fixDocs({ root: box.root, path: [join(box.root, "CHANGELOG.md")] });
  expect(edits.map(({ file, after }) => [file, after])).toEqual([["CHANGELOG.md", "b.txt"]]);
});

test("an example that is too long to be parsed is a warning", async () => {
  const fenced = (language: string) => `\`\`\`${language}\n${"fire();\n".repeat(5000)}\`\`\`\n`;
  const { findings } = await check({
    root: historyOf({ ...ANCHOR, "a.md": fenced("js"), "b.md": fenced("csv") }).root,
  });
  expect(findings.map(({ code, file, line }) => [code, file, line])).toEqual([["unverifiable", "a.md", 1]]);
});

bothWays(
  "plan-or-decision",
  {
    "docs/batches.md": "# Batches\n\n## Goals\n\n## Proposed API\n\n## Risks\n",
    "docs/queues.md": "# Queues\n\nThis note proposes a queue for each kiln.\n",
    "docs/cones.md": "# Cones\n\n## Status\n\nAccepted\n",
    "docs/glaze-refactor-plan.md": "a\n",
  },
  {
    "docs/design.md": "# Design\n\n## Goals\n\n## Motivation\n\n## Alternatives\n",
    "docs/writing.md": "---\ntitle: Writing\n---\n## Goals\n\n## Proposed API\n\n## Risks\n",
    "docs/voting.md": "# Voting\n\n## Proposals\n\n## Status\n\nShows the votes.\n",
    "kiln/glaze/AGENTS.md": "# Glaze\n\nStatus: in progress\n",
  },
);
bothWays(
  "changelog",
  { "docs/latest.mdx": '<Update label="May">\nA\n</Update>\n\n<Update label="April">\nB\n</Update>\n' },
  { "docs/notes.mdx": "<Note>\nA\n</Note>\n\n<Note>\nB\n</Note>\n" },
);
bothWays(
  "dated-report",
  {
    "docs/speed.md": "# Speed\n\n## Executive summary\n\n## Methodology\n\n## Conclusion\n",
    "docs/cones.md": "# Cones\n\nA short report on what the cones showed.\n",
    "docs/2024_03_01/call.md": "a\n",
    "docs/start.md": "# Start\n\nThis is a transcript of the first talk.\n",
  },
  { "docs/timing.md": "# Timing\n\nThis report lists each firing.\n\n## Methodology\n\n## Results\n\n## Conclusion\n" },
);

bothWays("old-manual", empty("docs/guide/a.md"), {
  ...empty("docs/v2/guide/a.md docs/shared.md"),
  "docs/docs.json": JSON.stringify({
    navigation: {
      versions: [
        { version: "V1", pages: ["guide/a", "shared"] },
        { version: "V2", default: true, pages: ["v2/guide/a", "shared"] },
      ],
    },
  }),
});
bothWays(
  "template-or-data",
  {
    ...empty("client/docs/PetApi.md src/render/table_sample.md"),
    "go/README.md": "# Client\n\nThis client was generated by the OpenAPI Generator project.\n",
  },
  empty("client/.openapi-generator-ignore server/docs/PetApi.md docs/code-sample.md"),
);
const ticks = (mark: string) => `# Launch checklist\n\n${`- [${mark}] One\n  - A note\n`.repeat(8)}`;
bothWays(
  "plan-or-decision",
  {
    ...empty("docs/initiative-b-parsers.md FEATURE_REQUESTS.md"),
    "docs/a.md": "# Cache\n\nStatus: partially implemented\n",
    "docs/b.md": "# Cache\n\nStatus: **awaiting review**\n",
    "docs/c.md": ticks("x"),
  },
  { ...empty("docs/initiative-tracker.md"), "docs/d.md": "# Cache\n\nStatus: stable\n", "docs/e.md": ticks(" ") },
);
bothWays(
  "dated-report",
  { ...empty("docs/development-history.md"), "docs/parser-inventory.md": "# Parsers\n\nCounted on 2024-03-01.\n" },
  empty("docs/shell-history.md docs/inventory.md"),
);

bothWays("old-manual", empty("kiln/READMEv4.md kiln/README.v5.md website/src/v1/guide/a.md"), {
  ...empty("kiln/README-v7.md kiln/README-v8.md mill/README-v1.md website/src/guide/a.md"),
  "kiln/package.json": '{\n  "version": "7.2.0"\n}\n',
});
bothWays("changelog", empty("API_changes.rst"), empty("docs/api-changes.md"));
bothWays(
  "changelog",
  { ...empty("docs/new_and_noteworthy_v1.2.5.rst"), "docs/_news.rst": "* Version 2.0.1 is out.\n\n* So is 2.0.0.\n" },
  { "docs/news.md": "# News\n\nThe module reads feeds.\n\nIt has a parser.\n" },
);
bothWays(
  "upgrade-guide",
  { "docs/upgrades.md": "# Upgrades\n\n## To 4.x\n" },
  { "docs/a/upgrades.md": "# Upgrades\n\n## WebSocket\n" },
);
bothWays(
  "template-or-data",
  {
    "docs/a.md": "# Index\n\n{{#if parts}}[Parts](parts.md){{/if}}\n",
    "docs/b.md": "# Markdown syntax sample\n",
    "docs/e.md": "# Callout test\n\nThis page demonstrates each callout.\n",
  },
  { "docs/c.md": "# Templates\n\nWrite `{{#if parts}}`.\n", "docs/d.md": "# Markdown output\n" },
);
bothWays(
  "plan-or-decision",
  { "docs/a.md": "# Aliases\n\n**Status:** Design Proposal\n", "docs/b.md": "# 技术方案：并发\n" },
  { "docs/c.md": "# Aliases\n\nStatus: design tokens are stable\n" },
);
bothWays(
  "copied-document",
  empty(".agents/skills/bmad-review/SKILL.md .agents/skills/.system/maker/SKILL.md"),
  empty(".agents/skills/review/SKILL.md src/skills/bmad-review/SKILL.md"),
);
