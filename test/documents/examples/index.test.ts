import fc from "fast-check";
import { expect, test } from "vitest";
import { boundNames, findChains } from "../../../shared/documents/examples/index.js";
import { parseDocument } from "../../../shared/formats/markdown/parse.js";
import { chainsOf, fenced } from "../../support/chains.js";

test("a reference stands at its word, and a count at its parenthesis", () => {
  const page = "> ```pycon\r\n> >>> go('😀', fast=1)\r\n> ```\r\n\r\n- `go(a=1,\r\n  b=2)`\r\n";
  const places = findChains(parseDocument(page, false)).map(({ text, line, column }) => `${line}:${column} ${text}`);
  expect(places).toEqual(["2:16 fast", "2:9 go", "5:7 a", "6:3 b"]);
});

test("a page's names, with the module of those that are only imported", () => {
  const page =
    fenced("ts", "import { a, b } from 'kit';", "class C { a() {} field = 1 }", "const f = (p) => free(p);") +
    fenced("ts", "const b = 1;");
  expect(Object.fromEntries(boundNames(parseDocument(page, false)))).toStrictEqual({
    ...{ a: "kit", b: undefined, C: undefined, field: undefined, f: undefined, p: undefined },
  });
});

test("a name that is imported below its use is that import", () => {
  expect(chainsOf(fenced("js", "oven.heat") + fenced("js", "import { oven } from 'kit'"))).toEqual([
    "<kit>.oven.heat",
    "import kit",
    "import kit oven",
  ]);
});

test.each(["ts", "python", "go", "rust"])("deep nesting in %s ends quietly", (label) => {
  expect(chainsOf(fenced(label, `${"(".repeat(10_000)}a.b${")".repeat(10_000)}`))).toEqual([]);
});

const PIECES =
  `import |from |use |require(|"kit"|'kit'|a|b.c|D::e|f(|k=|k: |)|(|{|}|[|]|,|;| = | := |...|=>|def |fn |func |class |const
|let |await |new |with | as |for | in |>>> |# |// |+ |-|<|/>|é😀|\t|\n|\n|\n    | `.split("|");

test.each(["ts", "jsx", "vue", "python", "go", "rust", "diff", ""])(
  "any text labelled '%s' gives true places",
  (label) => {
    const code = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(code, code, (first, second) => {
        const known = fenced("ts", 'import { a } from "kit";');
        const document = parseDocument(
          `${known}\n${fenced(label, first)}\`${second}\`\n\n${fenced(label, second)}`,
          false,
        );
        const chains = findChains(document);
        expect(chains).toContainEqual(expect.objectContaining({ line: 2, text: "kit" }));
        for (const each of chains) {
          const isCount = each.form === "argument" && each.keys === undefined;
          const rest = document.lines[each.line - 1]?.slice(each.column - 1);
          const word = isCount ? "(" : each.text;
          if (word !== "default") expect(rest?.slice(0, word.length)).toBe(word);
        }
      }),
    );
  },
);
