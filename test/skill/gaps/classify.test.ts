import { expect, test } from "vitest";
import { classify, subjectOf } from "../../../shared/skill/gaps/classify.js";

const DEFAULTS = { severity: "Critical", category: "Coverage", issue: "", remediation: "" };
const MISSING = "Missing export `dim`";

test.each([
  ["Missing `dimLamp` function documentation", {}, "NEW_EXPORT", "dimLamp"],
  ["Missing `lx` const documentation", { severity: "Low" }, "NEW_EXPORT", "lx"],
  ["Missing documentation for `dim_lamp`", { severity: "Medium" }, "NEW_EXPORT", "dim_lamp"],
  ["dimLamp — missing function documentation", { issue: "It is in metadata.json." }, "NEW_EXPORT", "dimLamp"],
  ["Lamp — missing class documentation", { issue: "No page has `Lamp`." }, "NEW_EXPORT", "Lamp"],
  ["`SKILL.md` has no documentation of `Lamp.dim(level)`", {}, "NEW_EXPORT", "Lamp.dim"],
  ["A hole in the API page", { issue: "`dim` appears nowhere." }, "NEW_EXPORT", "dim"],
  ["Signature mismatch in `dim`", { issue: "The export is not documented with its level." }, "MODIFIED_EXPORT", "dim"],
  ["`dim`: missing parameter documentation", { severity: "High" }, "MODIFIED_EXPORT", "dim"],
  ["Partial documentation for `lamps` module", { severity: "Low" }, "MODIFIED_EXPORT", "lamps"],
  ["LampProps split-body mismatch", { issue: "One table is missing a type." }, "STRUCTURAL_FIX", "LampProps"],
  ["SKILL.md counts wrongly", { severity: "Low", category: "Structural" }, "STRUCTURAL_FIX", null],
  ["`table_drift` in a reference", { severity: "Medium" }, "STRUCTURAL_FIX", null],
  ["Stats count differs", { severity: "Low", issue: "Two exports are missing." }, "metadata update", null],
  ["Missing example for `dim`", { severity: "Low" }, "metadata update", "dim"],
  ["`dim` has no entry", { severity: "Medium", issue: "It is not in the provenance map." }, "unmapped", "dim"],
  ["The description has few keywords", { severity: "Low", category: "Structural" }, undefined, null],
  ["Prompts were not tried", { severity: "Info", category: "Structural" }, undefined, null],
  [MISSING, { remediation: "It is internal. Rescope it." }, "DELETED_EXPORT", "dim"],
  [MISSING, { remediation: "Document it, or rescope it." }, "NEW_EXPORT", "dim"],
  [MISSING, { remediation: "If it is internal, mark it out of scope." }, "NEW_EXPORT", "dim"],
  [MISSING, { remediation: "Do not rescope it." }, "NEW_EXPORT", "dim"],
])("%s %j", (title, fields, verdict, name) => {
  const gap = { ...DEFAULTS, title, ...fields };
  expect([classify(gap), subjectOf(gap)]).toEqual([verdict, name]);
});
