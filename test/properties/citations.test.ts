import fc from "fast-check";
import { expect, test } from "vitest";
import { verifyCitations } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const NAMES = ["one", "two", "three"];
const name = fc.constantFrom(...NAMES);
const line = fc.integer({ min: 1, max: 14 });
const entry = fc.tuple(name, fc.option(line), fc.constantFrom("%", '"%"', '"L%"')).map(([each, number, form]) => {
  return `{"source_line" :${number === null ? "null" : form.replace("%", String(number))}, "export_name": "${each}", "weight": 1.10, "source_file": "a.py"}`;
});
const citation = fc
  .tuple(name, line, fc.constantFrom("", "-L20", "–20"))
  .map(([each, number, range]) => `é \`${each}()\` [AST:a.py:L${number}${range}]`);
const MANUAL = "<!-- [MANUAL:n] -->\n`one` [SRC:a.py:L99]\n<!-- [/MANUAL:n] -->";

test("--fix changes only digits or a null line, and a second run changes nothing", async () => {
  const box = sandbox();
  const options = { sourceRoot: box.root, provenanceMap: box.path("map.json"), doc: [box.path("D.md")], fix: true };
  const both = () => box.read("map.json") + box.read("D.md");
  const masked = (text) => text.replace(/(?<=L|–|:"?)\d+|null/g, "#");
  await fc.assert(
    fc.asyncProperty(
      fc.array(entry),
      fc.array(citation),
      fc.tuple(fc.nat(3), fc.nat(3), fc.nat(3)),
      fc.constantFrom("\n", "\r\n"),
      async (entries, citations, gaps, lineEnd) => {
        box.put({
          "a.py": NAMES.map((each, index) => `${"\n".repeat(gaps[index])}def ${each}(): ...\n`).join(""),
          "map.json": `\ufeff{"entries": [${lineEnd}\t${entries.join(`,${lineEnd}\t`)}]}`,
          "D.md": [...citations, MANUAL].join(lineEnd),
        });
        const before = both();
        await verifyCitations(options);
        const fixed = both();
        expect(masked(fixed)).toBe(masked(before));
        expect(fixed).toContain(MANUAL);
        const { summary } = await verifyCitations(options);
        expect([both(), summary.fixed, summary.moved]).toEqual([fixed, 0, 1]);
      },
    ),
    { numRuns: 100 },
  );
});
