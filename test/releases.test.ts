import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { digest } from "./support/changes.js";
import { PROJECT } from "./support/executables.js";
import { sandbox } from "./support/sandbox.js";

const FIXTURES = join(PROJECT, "test/fixtures/releases");

describe.each(readdirSync(FIXTURES).filter((name) => /^\d/.test(name)))("release %s", (version) => {
  const project = () => {
    const box = sandbox();
    cpSync(join(FIXTURES, version, "project"), box.root, { recursive: true });
    box.commit();
    return box;
  };
  const changes = (box, map = "whole") => digest(box.json(`detect-changes . --provenance-map maps/${map}.json`));
  const findings = (box) =>
    box.json("driftkit check --format json").findings.map((each) => `${each.severity} ${each.code} ${each.subject}`);
  const COMMENTED =
    "for f in src/*.ts rust/src/*.rs go/*.go java/*; do echo '// Later' >> $f; done; sed -i '$a # Later' python/gauge/*.py";

  test("its project passes, and every store in it counts", () => {
    const { findings, summary } = project().json("driftkit check --format json");
    expect(findings).toEqual([]);
    expect(summary.checked_by_kind).toMatchObject({
      symbol: 5,
      citation: 1,
      "manual block": 1,
      "generated block": 2,
      claim: 3,
      "synced file": 1,
      "environment snapshot": 1,
      "requirement list": 1,
    });
  });

  test("each store and marker still notices a change", () => {
    const box = project();
    box.setup(`sed -i 's/(value: T, /(value: T, by: number, /' src/index.ts; sed -i 's/metre/yard/' README.md
      echo more >> upstream/style.txt; sed -i 's/"lint /"format /' .claude/settings.json`);
    expect(
      findings(box)
        .filter((each) => each.startsWith("error"))
        .sort(),
    ).toEqual(["error argument-wrong measure", "error block-hand-edited units", "error claim-stale typed"]);
    expect(findings(box).join("\n")).toMatch(/environment-changed[\s\S]*synced-theirs-changed/);
  });

  test("its record reports nothing where only comments changed", () => {
    const box = project();
    expect(changes(box)).toEqual([]);
    box.setup(COMMENTED);
    expect(changes(box)).toEqual([]);
  });

  test("its record reports a change in each language", () => {
    const box = project();
    box.setup(`sed -i 's/offset: number/offset: string/' src/extra.ts; sed -i 's/, \\*\\*rest//' python/gauge/units.py
      sed -i 's/label: &.a str)/label: u8)/' rust/src/probe.rs; sed -i 's/(level int)/()/' go/gauge.go
      sed -i 's/int scale//' java/Needle.java; sed -i '/Dial/d' src/index.ts`);
    expect(changes(box).sort()).toEqual([
      "breaks Gauge: member-changed Set",
      "breaks Needle: member-changed angle",
      "breaks Probe: member-changed new",
      "breaks calibrate: parameter-type-changed offset",
      "breaks convert: parameter-removed rest",
      "unexported Dial",
      "unexported Reading",
    ]);
  });

  test("a record that was accepted in part keeps both states", () => {
    expect(changes(project(), "partial")).toEqual([expect.stringContaining("convert: parameter-type-changed value")]);
  });

  test("accepting into its record loses no entry, and settles it", () => {
    const box = project();
    const names = () => JSON.parse(box.read("maps/whole.json")).entries.map((entry) => entry.export_name);
    const before = names();
    box.setup("sed -i 's/offset: number/offset: string/' src/extra.ts");
    expect(box.json("record-provenance accept . --provenance-map maps/whole.json --all").updated).toEqual([
      "calibrate",
    ]);
    expect(names()).toEqual(before);
    expect(changes(box)).toEqual([]);
  });

  test("its fingerprints tell a comment from a declaration", () => {
    const box = project();
    box.setup(`${COMMENTED}; echo 'export const MORE = 1;' >> src/extra.ts`);
    const { structurallyChangedFiles, cosmeticOnlyFiles } = box.json("structural-fingerprint analyze .");
    expect(structurallyChangedFiles).toEqual(["src/extra.ts"]);
    expect(cosmeticOnlyFiles).toHaveLength(12);
  });

  test("its inventory, plan, lock and cycle state open", () => {
    const box = project();
    expect(box.json("hash-content manual-verify README.md --inventory manual-inventory.json").preserved).toEqual([
      "notes",
    ]);
    expect(box.json("plan-file read plans/units.md").fields).toMatchObject({
      fingerprint: "fsys:gauge:units",
      systems: ["gauge"],
    });
    const token = box.read("forge/gauge/.skf-update.lock").split("\n")[2];
    expect(box.json(`update-lock release --forge-data-folder forge --skill-name gauge --token ${token}`).status).toBe(
      "released",
    );
    expect(box.json("cycle-fingerprint").cycle_count).toBe(2);
  });
});
