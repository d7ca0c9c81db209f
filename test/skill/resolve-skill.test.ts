import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const call = (skill: string) => `resolve-skill ${skill} --skills-folder skills --forge-data-folder forge`;
const skillAt = (folder: string, metadata: object = {}) => ({
  [`${folder}/SKILL.md`]: "# Cart\n",
  [`${folder}/metadata.json`]: { name: "cart", version: "0.9", ...metadata },
});

test("the manifest counts once its version exists, and a path wins over it", () => {
  const manifest = { exports: { cart: { active_version: "3.0" } } };
  const box = sandbox({ ...skillAt("skills/cart"), "skills/.export-manifest.json": manifest, "cart/index.ts": "" });
  expect(box.json(call("cart"))).toMatchObject({ resolved_by: "flat", baseline_version: "0.9" });
  box.put({ ...skillAt("skills/cart/3.0/cart"), ...skillAt("copy", { skill_type: "stack" }) });
  expect(box.json(call("cart"))).toMatchObject({ resolved_by: "manifest", baseline_version: "3.0" });
  expect(box.json(call("copy/"))).toMatchObject({ resolved_by: "path", skill_name: "cart", status: "stack-skill" });
});

test("a timed report wins over the recorded one, and that over the plain name", () => {
  const box = sandbox({ ...skillAt("skills/cart"), "forge/cart/0.9/test-report-cart.md": "", "outside.md": "" });
  const report = () => box.json(call("cart")).test_report;
  const record = (path: string) => ({ "forge/cart/skf-test-skill-result-latest.json": { outputs: [{ path }] } });
  box.put(record("../../outside.md"));
  expect(report()).toBe(box.path("forge/cart/0.9/test-report-cart.md"));
  box.put({ ...record("forge\\cart\\last.md"), "forge/cart/last.md": "" });
  expect(report()).toBe(box.path("forge/cart/last.md"));
  box.put({ "forge/cart/test-report-cart-20300101T000000Z-a.md": "" });
  expect(report()).toBe(box.path("forge/cart/test-report-cart-20300101T000000Z-a.md"));
});

test("a skill that is only a SKILL.md is found, by its name or its path", () => {
  const box = sandbox({ "skills/cart/SKILL.md": "# Cart\n" });
  for (const skill of ["cart", "skills/cart/SKILL.md"])
    expect(box.json(call(skill))).toMatchObject({
      status: "no-provenance-map",
      skill_name: "cart",
      baseline_version: null,
    });
});
