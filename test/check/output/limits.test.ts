import { describe, expect, test } from "vitest";
import { formatGithub } from "../../../shared/check/output/github.js";
import { formatMarkdown } from "../../../shared/check/output/markdown.js";
import { formatSarif } from "../../../shared/check/output/sarif.js";

function resultWith(warnings, errors, notes = 0) {
  const findings = Array.from({ length: warnings + errors }, (_, index) => ({
    ...{ code: "link-broken", severity: index < warnings ? "warning" : "error", file: "a.md", line: index + 1 },
    ...{ column: null, subject: "b.md", message: "b.md does not exist", before: null, after: null, fix: "Mend it." },
  }));
  const summary = { errors, warnings, checked: 1, unchecked: 0, checked_by_kind: { reference: 1 } };
  const documents = { read: 1, source_files: 0, skipped: [] };
  return {
    ok: false,
    findings,
    summary,
    documents,
    notes: Array.from({ length: notes }, (_, index) => `note ${index}`),
  };
}

test.each([
  [[10, 10, 10], undefined],
  [[12, 11, 0], "1 error, 2 warnings"],
  [[0, 11, 10], "1 error, 1 note"],
  [[0, 0, 11], "2 notes"],
])("annotations of %j warnings, errors and notes leave to the log: %s", (counts, left) => {
  const text = formatGithub(resultWith(...counts));
  expect(/Only in this step's log: (.*)\./.exec(/^::notice::.*/m.exec(text)[0])?.[1]).toBe(left);
  expect(text.match(/^::/gm)).toHaveLength(counts[0] + counts[1] + counts[2] + (left ? 1 : 0));
});

test("a step summary is filled up to 1 MiB, errors first", () => {
  const text = formatMarkdown(resultWith(20_000, 3), "step summary");
  expect(Buffer.byteLength(text)).toBeGreaterThan(1_000_000);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1024 * 1024);
  expect(text.match(/\*\*error/g)).toHaveLength(3);
  expect(text).toContain(`to fit a step summary: ${20_000 - text.match(/\*\*warning/g).length} warnings.`);
});

describe("SARIF", () => {
  const runOf = (result) => JSON.parse(formatSarif(result, "1.0.0")).runs[0];

  test("describes each rule within code scanning's 1,024 characters", () => {
    const text = { text: expect.stringMatching(/^.{1,1024}$/) };
    for (const rule of runOf(resultWith(0, 0)).tool.driver.rules)
      expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
  });

  test("gives each finding a fingerprint of its own, which a moved line keeps", () => {
    const result = resultWith(0, 2);
    const moved = { ...result, findings: result.findings.map((each) => ({ ...each, line: each.line + 5 })) };
    const [before, after] = [result, moved].map((each) => runOf(each).results.map((one) => one.partialFingerprints));
    expect(after).toEqual(before);
    expect(before[0]).not.toEqual(before[1]);
  });

  test("says what its columns count", () => {
    expect(runOf(resultWith(1, 0)).columnKind).toBe("utf16CodeUnits");
  });

  test("keeps 5,000 results, errors first, and says what it left out", () => {
    const { results, invocations } = runOf(resultWith(5_001, 1));
    expect([results.length, results.at(-1).level]).toEqual([5_000, "error"]);
    expect(invocations[0].toolExecutionNotifications).toEqual([
      { level: "note", message: { text: "Left out, to fit code scanning: 2 warnings." } },
    ]);
  });
});
