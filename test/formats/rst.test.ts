import { expect, test } from "vitest";
import { formatOf } from "../../shared/formats/index.js";

const parse = (text, file = "a.rst") => formatOf(file).parse(text);
const placed = (all) => all.map(({ line, column, text }) => `${line}:${column} ${text}`);
const spansOf = (text) => placed(parse(text).blocks.flatMap(({ spans }) => spans));

test("a heading's level is the order of its adornment", () => {
  const { headings } = parse("====\n Top\n====\n\nOne ``a``\n=========\n\nTwo\n---\n\n----\n\nThree\n=====\n");
  expect(headings.map(({ level, text, line }) => `${line} ${level} ${text}`)).toEqual([
    "2 1 Top",
    "5 2 One a",
    "8 3 Two",
    "13 2 Three",
  ]);
});

test("code is a literal, or a role that shows code", () => {
  expect(spansOf("``a`b`` `c` :file:`d/e` :term:`f` `g <h>`_ \\`i` :func:`~j` :func:`k.l`\n\n.. ``m``")).toEqual([
    "1:3 a`b",
    "1:10 c",
    "1:20 d/e",
    "1:57 j",
  ]);
});

test("examples are cut from the file, with their language", () => {
  const { examples } = parse(
    "Run::\n\n  a\n    b\n\n.. highlight:: sh\n\n::\n\n\tc\n\n>>> d\n1\n\n- .. code-block:: Python\n     :caption: e.py\n\n     e\n",
  );
  expect(examples.map(({ language, text, starts, titles }) => [language, text, starts[0], titles])).toEqual([
    ["", "a\n  b", { line: 3, column: 3 }, []],
    ["sh", "c", { line: 10, column: 2 }, []],
    ["pycon", ">>> d\n1", { line: 12, column: 1 }, []],
    ["python", "e", { line: 18, column: 6 }, ["e.py"]],
  ]);
});

test.each([
  "+------+---------+\n| Name | Default |\n+======+=========+\n| a    | b|c     |\n+------+---------+",
  "====  =======\nName  Default\n====  =======\na     b|c\n====  =======",
  ".. list-table::\n   :header-rows: 1\n\n   * - Name\n     - Default\n   * - a\n     - b|c",
  '.. csv-table::\n   :header: "Name", "Default"\n\n   a, "b|c"',
])("a table has cells under a header: %j", (table) => {
  const { row } = parse(table).blocks.at(-1) ?? {};
  expect([row?.header, row?.index, row?.cells.map(({ text }) => text)]).toEqual([["Name", "Default"], 1, ["a", "b|c"]]);
});

test("links and targets", () => {
  const { links, ids } = parse("See `it <a.rst>`_ and https://b.example/c.\n\n.. _one two: d.txt\n.. _label:\n");
  expect(links.map(({ line, column, destination }) => `${line}:${column} ${destination}`)).toEqual([
    "1:10 a.rst",
    "1:23 https://b.example/c",
    "3:14 d.txt",
  ]);
  expect(ids).toEqual(["it", "one two", "label"]);
});

test("an ignore comment covers the next block, and a list is one", () => {
  const { ignored } = parse(".. driftkit-ignore name-missing\n\n- a\n\n- b\n\nc\n");
  expect(ignored).toEqual([{ line: 1, column: 1, lastLine: 5, codes: ["name-missing"], writtenOn: 1 }]);
});

test("a symbol has the scope that the directives before it give, in both spellings", () => {
  const inRst = ".. module:: kit\n\n.. class:: Cart(size, tax=(1, rate)[, note], *rest)\n\n   :meth:`Add <add>`\n";
  for (const { symbols } of [parse(inRst), parse(`\`\`\`{eval-rst}\n${inRst}\`\`\`\n`, "a.md")]) {
    expect(symbols).toMatchObject([
      { text: "kit", use: "defines" },
      { text: "Cart", scope: { module: "kit" }, parameters: [{ text: "size" }, { text: "tax" }, { text: "note" }] },
      { text: "add", column: 16, use: "refers", scope: { module: "kit", owner: "Cart" } },
    ]);
  }
});
