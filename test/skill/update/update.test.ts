import { expect, test } from "vitest";
import { BEGIN, BLOCK, DRAFT, FINISH, FLATTEN, lampSkill, MEND, PACKAGE, RELEASE, REPAIR, REPORT } from "./fixture.js";

const LOCK = "update-lock status --forge-data-folder forge --skill-name lamp";

test("a wrong line stops a draft, but in a [MANUAL] block it is a warning", () => {
  const box = lampSkill();
  box.setup(
    `sed -i 's/^Mind the bulb./[AST:gone.ts:L1]/' ${PACKAGE}/SKILL.md; ${RELEASE}; ${BEGIN}; cp -a ${PACKAGE} old`,
  );
  expect(box.json(FINISH)).toMatchObject({ status: "needs-edit", remaining: [{ file: "SKILL.md", line: 8 }] });
  const { status, warnings } = box.json(`${MEND}; ${FINISH}`);
  expect([status, warnings[0]]).toEqual(["success", expect.stringMatching(/^SKILL.md:12 is wrong/)]);
  expect(box.setup(`diff -r old ${PACKAGE}; cut -d: -f3 skills/lamp/active/lamp/references/more.md`)).toBe(
    "L2]\nMore.\n",
  );
});

test("after a patch version, the same source is no change, whatever version was last exported", () => {
  const box = lampSkill().put({ "skills/.export-manifest.json": { exports: { lamp: { active_version: "1.0.0" } } } });
  box.setup(`sed -i 's/light()/light(level = 1)/' src/index.ts; git -C src commit -qam two; ${BEGIN}; ${FINISH}`);
  expect(box.json(BEGIN)).toMatchObject({ status: "no-changes", version: "1.0.1", worklist: { no_changes: true } });
});

test("a flat skill moves into version folders", () => {
  const box = lampSkill();
  box.setup(`${FLATTEN}; cp -a skills/lamp old; ${RELEASE}; ${BEGIN}; ${MEND}; ${FINISH}`);
  expect(box.setup(`diff -r old ${PACKAGE}; ls -A skills/lamp`)).toBe("1.0.0\n2.0.0\nactive\n");
  expect(box.read("skills/lamp/active/lamp/SKILL.md")).toContain(BLOCK);
});

test("a skill elsewhere is updated in place, with the map beside it and its links to the outside", () => {
  const box = lampSkill();
  box.setup(`mkdir src/docs; mv ${PACKAGE} src/docs/lamp; mv forge/lamp/1.0.0/provenance-map.json src/docs/lamp
    echo '[The code](../../index.ts)' >> src/docs/lamp/SKILL.md; ${RELEASE}`);
  const { draft, update_mode } = box.json("begin-update src/docs/lamp --source src");
  const result = box.json(`sed -i 's/{ dim }/{ light }/' '${draft}/SKILL.md'; finish-update '${draft}'`);
  expect([update_mode, result.status, result.skill_package]).toEqual(["normal", "success", box.path("src/docs/lamp")]);
  expect(box.read("src/docs/lamp/provenance-map.json")).not.toContain('"export_name": "dim"');
});

test("a repair needs its gap closed, records the export and keeps the version", () => {
  const box = lampSkill();
  box.setup(`${REPORT}; ${BEGIN} --from-test-report`);
  expect(box.json(FINISH)).toMatchObject({ status: "needs-edit", remaining: [{ kind: "gap", subject: "GAP-1" }] });
  expect(box.json(`${REPAIR}; ${FINISH}`)).toMatchObject({ status: "success", version: "1.0.0" });
  expect(JSON.parse(box.read(`${PACKAGE}/metadata.json`)).exports).toContain("flash");
  expect(box.setup("ls -A skills/lamp; readlink skills/lamp/active")).toBe("1.0.0\nactive\n1.0.0\n");
});

test.each([
  ["halted-for-concurrent-run", `echo Mine > ${PACKAGE}/new.md`],
  ["halted-for-concurrent-run", "echo >> forge/lamp/1.0.0/provenance-map.json"],
  ["halted-for-concurrent-run", "mkdir skills/lamp/2.0.0"],
  ["halted-for-workspace-drift", "git -C src commit -q --allow-empty -m three"],
  ["halted-for-manual-mismatch", `sed -i '$d' ${DRAFT}/SKILL.md`],
])("%s after `%s` writes nothing, and the draft can be abandoned", (status, meanwhile) => {
  const box = lampSkill();
  const state = () => box.setup("readlink skills/lamp/active; find skills forge/lamp/* -type f | sort | xargs cat");
  box.setup(`${RELEASE}; ${BEGIN}; ${MEND}; ${meanwhile}`);
  const before = state();
  expect([box.json(FINISH).status, state()]).toEqual([status, before]);
  expect([box.json(`${FINISH} --abandon`).status, box.json(LOCK).status]).toEqual(["abandoned", "free"]);
  expect(box.setup("ls -A forge/lamp")).toBe("1.0.0\nskill-brief.yaml\n");
});

test("a draft whose lock has run out is kept by the next update", () => {
  const box = lampSkill();
  box.setup(`${RELEASE}; ${BEGIN}; ${MEND}`);
  const { draft, warnings } = box.json(`SOURCE_DATE_EPOCH=1800000000 ${BEGIN}`);
  expect([draft, warnings]).toEqual([box.path("forge/lamp/.skf-draft-2/lamp"), [expect.stringContaining(DRAFT)]]);
  expect(box.read(`${DRAFT}/references/more.md`)).toContain("More.");
});

test("a new file for AI tools is a question, whose answer is recorded; a headless run skips it", () => {
  const box = lampSkill();
  box.setup(`echo Rules > src/AGENTS.md; ${RELEASE}; cp forge/lamp/skill-brief.yaml .`);
  const [{ answers }] = box.json(`${BEGIN} --dry-run`).decisions;
  expect(box.json(`${answers[0].command} > /dev/null; ${BEGIN} --dry-run`).decisions).toEqual([]);
  box.setup(`cp skill-brief.yaml forge/lamp; ${BEGIN} --headless; ${MEND}`);
  expect(box.json(FINISH).envelope).toMatch(/update-confirmation.*promoted-doc-prompt.*clean-merge-gate/);
  expect(box.read("forge/lamp/skill-brief.yaml")).toMatch(/AGENTS.md.*skipped/s);
});

test("a docs-only skill needs no source, and is told which pages to read", () => {
  const metadata = { version: "1.0.0", source_type: "docs-only", doc_urls: ["https://example.com/lamps"] };
  const box = lampSkill().put({ [`${PACKAGE}/metadata.json`]: metadata });
  const { source_root, worklist } = box.json(`rm -rf src; ${BEGIN}`);
  expect([source_root, worklist.totals.citations, worklist.totals.changed_symbols]).toEqual([null, 0, 0]);
  expect(worklist.unverifiable[0].reason).toContain("https://example.com/lamps");
  expect(box.json(FINISH)).toMatchObject({ status: "success", version: "1.0.1" });
});

test("a draft with nothing new makes no version", () => {
  const box = lampSkill();
  box.setup(`sed -i 's/^Mind the bulb./[AST:gone.ts:L1]/' ${PACKAGE}/SKILL.md; ${BEGIN}; ${FINISH}; ${BEGIN}`);
  expect([box.json(FINISH).status, box.json(LOCK).status]).toEqual(["no-changes", "free"]);
  expect(box.setup("ls -A skills/lamp")).toBe("1.0.0\n1.0.1\nactive\n");
});

test("a changed export whose text was not edited is named", () => {
  const box = lampSkill();
  box.setup(
    `sed -i -E 's/(light|douse)\\(/&n: number/' src/index.ts; ${BEGIN}; sed -i 's/light(/&n/' ${DRAFT}/SKILL.md`,
  );
  expect(box.json(FINISH).warnings[0]).toBe("changed in the source, while the text on it is as it was: douse");
});

test("a brief beside SKILL.md is amended in the draft, and an entry follows the citation of its file", () => {
  const box = lampSkill().put({
    "forge/lamp/1.0.0/provenance-map.json": { entries: [{ export_name: "flash", source_file: "never.ts" }] },
  });
  box.setup(`mv forge/lamp/skill-brief.yaml ${PACKAGE}; echo Rules > src/AGENTS.md`);
  const [{ answers }] = box.json(BEGIN).decisions;
  box.setup(
    `${answers[1].command}; printf '\\n## flash\\n\\nBlinks.\\n\\n[SRC:index.ts]\\n' >> ${DRAFT}/SKILL.md; ${FINISH}`,
  );
  expect(box.read("skills/lamp/1.0.1/lamp/skill-brief.yaml")).toContain("AGENTS.md");
  expect(box.read("forge/lamp/1.0.1/provenance-map.json")).not.toContain("never.ts");
});
