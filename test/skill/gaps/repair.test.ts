import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectGaps } from "../../../shared/skill/gaps/inspect.js";
import { inspectedGap } from "../../../shared/skill/gaps/model.js";
import { gapsInDraft } from "../../../shared/skill/gaps/progress.js";
import { findTestReport } from "../../../shared/skill/test-report.js";
import { beginUpdate } from "../../../shared/skill/update/begin.js";
import { sandbox } from "../../support/sandbox.js";

const SKILL = "# Lamps\n\nCall `addUp(first)` to sum.\n\n`dump()` prints.\n";
const gap = (title, fields = {}) =>
  `### GAP-1: ${title}\n${Object.entries({ Severity: "Critical", ...fields })
    .map(([key, value]) => `**${key}:** ${value}\n`)
    .join("")}`;

async function repair(report, files = {}) {
  const box = sandbox({
    "s/package.json": { name: "lamps", main: "index.ts" },
    "s/index.ts": 'export * from "./lib/lamp";\nexport * from "./debug";\n',
    "s/lib/lamp.ts": "export function addUp(first: number, second: number) {}\nexport function dimLamp(level = 1) {}\n",
    "s/lib/inner.ts": "export function wireUp() {}\n",
    "s/debug.ts": "export function dump() {}\n",
    "outside.ts": "export function farAway() {}\n",
    "k/SKILL.md": SKILL,
    "map.json": { entries: [{ export_name: "addUp", source_file: "lib/lamp.ts", source_line: 9 }] },
    "brief.yaml": "name: k\n",
    "forge/k/1/test-report-k-20200101-000000.md": gap("Missing export `older`"),
    "forge/k/1/test-report-k-20200102-000000.md": report,
    ...files,
  });
  const skill = { map: box.path("map.json"), brief: box.path("brief.yaml") };
  const newest = findTestReport(box.path("forge"), [box.path("forge/k/1")], "k");
  const { halt, gaps, unclassified } = await inspectGaps(newest, box.path("s"), skill);
  const inspection = {
    status: halt?.status ?? "ready",
    gaps: gaps.map((each) => inspectedGap.parse(each)),
    unclassified,
  };
  cpSync(box.path("k"), box.path("draft"), { recursive: true });
  const after = (text) => {
    box.put({ "draft/SKILL.md": text });
    return gapsInDraft(inspection, { old: box.path("k"), next: box.path("draft"), oldMap: skill.map });
  };
  return { inspection, after };
}

test("with no report there is a warning", async () => {
  const box = sandbox({ "k/SKILL.md": SKILL, "s/index.ts": "export function addUp(first) {}\n" });
  const places = { skill: box.path("k"), source: box.path("s"), forgeDataFolder: box.path("forge") };
  const { update_mode, warnings } = await beginUpdate({ ...places, fromTestReport: true, dryRun: true });
  expect(update_mode).toBe("degraded");
  expect(warnings).toEqual([expect.stringContaining("no test report")]);
});

test.each([
  [{ Source: "lib/lamp.ts:2" }, "verified", "source-citation"],
  [{ Source: "lib/lamp.ts:40" }, "moved", "source-citation"],
  [{ Source: "index.ts:1" }, "moved", "source-citation"],
  [{ Remediation: "Look in `lib/` for it." }, "re-extracted", "remediation-paths"],
  [{ Source: "not in references/*.md" }, "re-extracted", "public-api"],
])("an export is found from %j", async (fields, verification, resolution_source) => {
  const { inspection } = await repair(gap("Missing documentation for `dimLamp`", fields));
  expect(inspection).toMatchObject({
    status: "ready",
    gaps: [
      { verification, resolution_source, importable: true, entry: { source_file: "lib/lamp.ts", source_line: 2 } },
    ],
  });
});

test.each([
  ["dimLamp", { Remediation: "See debug.ts" }, "halted-for-remediation-path"],
  ["farAway", { Remediation: "See ../outside.ts", Source: "../outside.ts:1" }, "halted-for-remediation-path"],
  ["nothing", { Severity: "Medium" }, "ready"],
])("%s is not found from %j", async (name, fields, status) => {
  const { inspection } = await repair(gap(`Missing export \`${name}\``, fields));
  expect(inspection).toMatchObject({ status, gaps: [{ entry: null }] });
});

test("only text that a reader sees, and that is kept, closes a gap", async () => {
  const { after } = await repair(gap("Missing export `dimLamp`"));
  for (const text of [
    SKILL,
    `${SKILL}<!-- \`dimLamp\` -->\n`,
    `---\ndescription: dimLamp\n---\n${SKILL}`,
    `${SKILL}<!-- [MANUAL:a] -->\n\`dimLamp()\`\n<!-- [/MANUAL:a] -->\n`,
    `${SKILL}\`dimLamps()\` in lib/dimLamp.ts\n`,
  ])
    expect(after(text).open, text).toMatchObject([{ subject: "GAP-1" }]);
  expect(after(`${SKILL}\n\`dimLamp(level)\` dims.\n`)).toMatchObject({
    open: [],
    changes: [{ action: "add", entry: { export_name: "dimLamp", source_file: "lib/lamp.ts", source_line: 2 } }],
  });
});

test("a wrong signature stays open until the text has its parameters", async () => {
  const { after } = await repair(gap("Signature mismatch in `addUp`", { Severity: "High" }));
  expect(after(SKILL.replace("sum", "add")).open).toMatchObject([
    { file: "SKILL.md", line: 3, reason: expect.stringContaining("lacks second") },
  ]);
  expect(after(SKILL.replace("first", "first, second")).changes).toMatchObject([
    { action: "update", entry: { source_line: 1 } },
  ]);
});

test("what users cannot import is not to be documented", async () => {
  const { inspection, after } = await repair(gap("Missing export `wireUp`", { Source: "lib/inner.ts:1" }));
  expect(inspection.gaps).toMatchObject([{ change_category: "metadata update", reclassified: "internal-unreachable" }]);
  expect(after(SKILL).changes).toMatchObject([{ action: "remove" }]);
  expect(after(`${SKILL}\`wireUp()\`\n`).open).toMatchObject([{ line: 6 }]);
});

test("a rescope needs both the exclusion and its amendment, and then the export's removal", async () => {
  const report = gap("Missing export `dump`", { Remediation: "Rescope it." });
  const [exclude, amendment] = ["  exclude: [debug.ts]\n", "  amendments: [{path: debug.ts, action: excluded}]\n"];
  for (const half of [exclude, amendment])
    expect((await repair(report, { "brief.yaml": `scope:\n${half}` })).inspection.status).toBe("blocked");
  const { inspection, after } = await repair(report, { "brief.yaml": `scope:\n${exclude}${amendment}` });
  expect(inspection).toMatchObject({ status: "ready", gaps: [{ verification: "rescoped", has_amendment: true }] });
  expect(after(SKILL).open).toMatchObject([{ line: 5 }]);
  expect(after(SKILL.replace("dump", "json.dump")).changes).toMatchObject([{ action: "remove" }]);
});

test.each([
  ["Unbalanced fence", "```ts\nx\n", "```ts\nx\n```\n"],
  ["Table drift", "| a | b |\n|---|---|\n| 1 |\n", "| a | b |\n|---|---|\n| 1 \\| 2 | 3 |\n"],
])("%s is tested for itself", async (title, wrong, right) => {
  const { after } = await repair(gap(title), { "k/SKILL.md": wrong });
  expect(after(`Edited.\n\n${wrong}`).open).toHaveLength(1);
  expect(after(right)).toMatchObject({ open: [], warnings: [] });
});

test("a serious gap that fits no rule needs an edit, and is then a warning", async () => {
  const { after } = await repair(gap("Misleading tone"));
  expect(after(SKILL).open).toHaveLength(1);
  expect(after(`${SKILL}More.\n`)).toMatchObject({
    open: [],
    warnings: [expect.stringContaining("test the skill again")],
  });
});

test("a mended citation is an edit", async () => {
  const text = "`addUp()` [AST:lib/lamp.ts:L9]\n";
  const { after } = await repair(gap("Wrong citation of `addUp`", { Category: "Coherence" }), { "k/SKILL.md": text });
  expect(after(text).open).toHaveLength(1);
  expect(after(text.replace("L9", "L1")).open).toEqual([]);
});
