import fc from "fast-check";
import { expect, test } from "vitest";
import { findBlocks, interiorOf, MANUAL_MARKER } from "../../shared/markdown/markers.js";
import { outlineOf } from "../../shared/markdown/outline.js";

const name = fc.constantFrom("a", "b", "two words", "é");
const space = fc.constantFrom("", " ", "\t ");
const prose = fc.string({ unit: fc.constantFrom("x", " ", "\n", "\r\n", "# ", "😀", "]", "-->") });
const marker = (name, closes, gap = " ") => `<!--${gap}[${closes ? "/" : ""}MANUAL:${name}]${gap}-->`;
const parse = (text) => findBlocks(text, MANUAL_MARKER, outlineOf(text));

test("blocks that were written are read back exactly", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(name, prose, prose, space)), (parts) => {
      const text = parts
        .map(([name, inside, before, gap]) => before + marker(name, false, gap) + inside + marker(name, true, gap))
        .join("");
      const { blocks, problems } = parse(text);
      expect(blocks.map((block) => [block.name, interiorOf(text, block)])).toEqual(
        parts.map((each) => each.slice(0, 2)),
      );
      expect(problems).toEqual([]);
    }),
  );
});

const markers = fc.array(fc.tuple(name, fc.boolean()).map(([name, closes]) => marker(name, closes)));

test("every marker is half of a block or a problem", () => {
  fc.assert(
    fc.property(markers, (lines) => {
      const { blocks, problems } = parse(lines.join("\n"));
      const paired = blocks.flatMap(({ opening, closing }) => [opening, closing]);
      const seen = [...paired, ...problems.filter(({ kind }) => kind !== "nested")].map(({ line }) => line);
      expect(seen.sort((a, b) => a - b)).toEqual(lines.map((_, index) => index + 1));
    }),
  );
});

test("markers in a closed fence are examples", () => {
  fc.assert(
    fc.property(markers, fc.constantFrom("```", "~~~~"), fc.constantFrom("\n", "\r\n"), (lines, fence, end) => {
      expect(parse([fence, ...lines, fence].join(end))).toEqual({ blocks: [], problems: [] });
    }),
  );
});
