import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText } from "../../shared/files/text.js";
import { inventoryOf, verifyBlocks } from "../../shared/markdown/manual-blocks.js";
import { restoreBlocks } from "../../shared/markdown/restore.js";

const generated = fc.constantFrom(
  "# T",
  "## A",
  "## B",
  "### A",
  "Setext\n---",
  "text",
  "",
  "- item",
  "| a | b |",
  "```sh\n# x\n```",
  "a ` tick",
);
const block = fc
  .tuple(fc.constantFrom("a", "b", "c"), fc.constantFrom("mine", "## Own\nmine é", "```\ncode\n```", "", "`tick"))
  .map(([name, text]) => `<!-- [MANUAL:${name}] -->\n${text}\n<!-- [/MANUAL:${name}] -->`);
const document = fc
  .tuple(
    fc.array(fc.oneof({ arbitrary: generated, weight: 3 }, block), { maxLength: 12 }),
    fc.constantFrom("\n", "\r\n"),
    fc.boolean(),
  )
  .map(([parts, lineEnd, isEnded]) => (parts.join("\n") + (isEnded ? "\n" : "")).replaceAll("\n", lineEnd));

function generatedLines(text: string): string[] {
  return text
    .replace(/<!-- \[MANUAL.*?\[\/MANUAL:\w\] -->/gs, "")
    .split(/\r?\n/)
    .filter((line) => line !== "");
}

test("after any rewrite, a restore verifies, keeps each generated line, and is final", () => {
  fc.assert(
    fc.property(document, document, (before, after) => {
      const old = { name: "old.md", content: before };
      const { content } = restoreBlocks({ name: "new.md", content: after }, old);
      expect(verifyBlocks(plainText(content), inventoryOf(plainText(before)).blocks)).toMatchObject({ ok: true });
      expect(generatedLines(content)).toEqual(generatedLines(after));
      expect(restoreBlocks({ name: "new.md", content }, old).content).toBe(content);
    }),
    { numRuns: 1000 },
  );
});
