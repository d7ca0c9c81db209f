import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "../../../shared/formats/markdown/parse.js";
import { findPaths } from "../../../shared/kinds/path/find.js";

const pathsIn = (markdown: string) => findPaths(parseDocument(markdown, false)).filter(({ isEnding }) => !isEnding);

test("a path is placed at its own text, after a flag and a quote", () => {
  const found = pathsIn('Run `kit --in="a/b.json" c.ts:4` on `src/<name>.ts` or `path/to/d`.');
  expect(found.map(({ text, column }) => [text, column])).toEqual([
    ["a/b.json", 16],
    ["c.ts", 26],
  ]);
});

test.each([
  ["drawn", ".\n├── tax/   # Rates\n│   └── vat.ts\n└── till.ts"],
  ["drawn in ASCII", ".\n|-- tax/\n|   `-- vat.ts\n`-- till.ts"],
  ["indented", "tax/\n  vat.ts  # Rates\ntill.ts"],
])("a layout that is %s gives each entry its folder", (_, layout) => {
  expect(pathsIn(`~~~\n${layout}\n~~~`).map(({ folder, text }) => [folder, text])).toEqual([
    ["", "tax/"],
    ["tax", "vat.ts"],
    ["", "till.ts"],
  ]);
});

test("each entry of any layout stands where it is said to", () => {
  const piece = fc.constantFrom("├── ", "│   ", "`-- ", "📁", "\n", " ", "a/", "b.ts", "..", "*", "# ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const markdown = `~~~\n${pieces.join("")}\n~~~`;
      for (const { text, line, column } of pathsIn(markdown))
        expect(markdown.split("\n")[line - 1]?.slice(column - 1, column - 1 + text.length)).toBe(text);
    }),
    { seed: 12, numRuns: 500 },
  );
});
