import { sandbox } from "../../support/sandbox.js";

export const BEGIN = "begin-update lamp --skills-folder skills --forge-data-folder forge --source src";
export const DRAFT = "forge/lamp/.skf-draft-1/lamp";
export const FINISH = `finish-update ${DRAFT}`;
export const PACKAGE = "skills/lamp/1.0.0/lamp";
export const BLOCK = "<!-- [MANUAL:tip] -->\nMind the bulb.\n<!-- [/MANUAL:tip] -->\n";

/** Removes `dim` from the source, in version 2.0.0. */
export const RELEASE = "sed -i 2d src/index.ts; sed -i s/1.0.0/2.0.0/ src/package.json; git -C src commit -qam two";
export const MEND = `sed -i 's/{ dim }/{ light }/' ${DRAFT}/SKILL.md; echo 'More.' >> ${DRAFT}/references/more.md`;
export const FLATTEN = `mv ${PACKAGE} flat; rm -r skills/lamp; mv flat skills/lamp`;
export const REPORT = `printf '## Gap Report\\n### GAP-1: Missing export \`flash\`\\n**Severity:** Critical\\n**Source:** index.ts:4\\n' > forge/lamp/1.0.0/test-report-lamp.md`;
export const REPAIR = `printf '\\n## flash\\n\\n\`flash()\` blinks the lamp once. [AST:index.ts:L4]\\n' >> ${DRAFT}/references/more.md; echo 'See more.' >> ${DRAFT}/SKILL.md`;

/** A skill at 1.0.0 that documents three of its source's four exports. */
export function lampSkill() {
  const box = sandbox();
  box.put({
    "src/package.json": { name: "lamp", version: "1.0.0", main: "index.ts" },
    "src/index.ts": ["light", "dim", "douse", "flash"].map((name) => `export function ${name}() {}\n`).join(""),
    [`${PACKAGE}/SKILL.md`]: `---\nname: lamp\ndescription: Lights lamps.\n---\n\`light()\`\n\n\`\`\`ts\nimport { dim } from "lamp";\n\`\`\`\n\n${BLOCK}`,
    [`${PACKAGE}/references/more.md`]: "`douse()` [AST:index.ts:L3]\n",
    [`${PACKAGE}/metadata.json`]: { name: "lamp", version: "1.0.0", exports: ["light", "dim", "douse"] },
    "forge/lamp/skill-brief.yaml": "name: lamp\n",
  });
  box.setup(`(cd src; git init -q; git add .; git commit -qm one); ln -s 1.0.0 skills/lamp/active
    record-provenance init src --provenance-map forge/lamp/1.0.0/provenance-map.json --doc ${PACKAGE}`);
  return box;
}
