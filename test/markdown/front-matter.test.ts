import { expect, test } from "vitest";
import { readInput } from "../../shared/files/input.js";
import { parseLooseFrontMatter } from "../../shared/markdown/front-matter.js";
import { sandbox } from "../support/sandbox.js";

const parse = (text: string) => parseLooseFrontMatter(readInput(sandbox({ "SKILL.md": text }).path("SKILL.md")));

test.each([
  ["Prices carts. Triggers: total, tax", "Prices carts. Triggers: total, tax"],
  ["Triggers: order #12 is late", "Triggers: order #12 is late"],
  ["Triggers:\n  total: net\n  or gross", "Triggers: total: net or gross"],
  ["Prices carts # to do: shorten", "Prices carts"],
  ['"Triggers: total" # quoted', "Triggers: total"],
])("beside another loose value, %j reads as %j", (written, description) => {
  const yaml = `needs: Runtime: node\ndescription: ${written}\nmetadata:\n  version: 2\n`;
  for (const end of ["\n", "\r\n"]) {
    expect(parse(`---\n${yaml}---\n`.replaceAll("\n", end))).toMatchObject({
      yaml: yaml.replaceAll("\n", end),
      fields: { needs: "Runtime: node", description, metadata: { version: 2 } },
    });
  }
});

test("setting one value leaves the other loose ones and the body as they are", () => {
  const document = (description: string) =>
    `---\nneeds: Runtime: node #20\ndescription: ${description}\n# kept\n---\nnote: a: b\n`;
  expect(parse(document("Triggers: tax\n  and more")).withText("description", "Triggers: total")).toBe(
    document('"Triggers: total"'),
  );
});

test.each(["description: Prices carts\n  version: 2", "description: [a: b", "description: a: \uFDD0"])(
  "%j is still refused",
  (yaml) => expect(() => parse(`---\n${yaml}\n---\n`)).toThrow(expect.objectContaining({ code: "invalid-yaml" })),
);
