import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { codeBlocks } from "../support/docs.js";
import { PROJECT } from "../support/executables.js";
import { sandbox } from "../support/sandbox.js";

const text = readFileSync(`${PROJECT}/docs/skills/driftkit/SKILL.md`, "utf8");

test("the skill's front matter keeps to the Agent Skills specification", () => {
  const { name, description, compatibility, ...rest } = parse(text.split("---")[1]);
  expect([name, Object.keys(rest)]).toEqual(["driftkit", ["license"]]);
  expect(description).toMatch(/^.{1,1024}$/);
  expect(compatibility).toMatch(/^.{1,500}$/);
});

test("the skill's commands update the example", () => {
  const box = sandbox();
  const [begin, finish] = codeBlocks("docs/skills/driftkit/SKILL.md", "sh");
  box.setup(`bash '${PROJECT}/examples/skill-update/demo.sh'`);
  Object.assign(box.env, { NAME: "cart", SKILLS: "skills", FORGE: "forge", SOURCE: "cart/v2" });
  box.env.DRAFT = box.json(begin).draft;
  expect(box.json(finish)).toMatchObject({ status: "success", version: "2.0.0" });
  expect(box.json(begin).status).toBe("no-changes");
});
