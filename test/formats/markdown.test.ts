import fc from "fast-check";
import { expect, test } from "vitest";
import { excusesIn } from "../../shared/context/passages/index.js";
import { resemblanceOf } from "../../shared/context/skipped.js";
import { anchorsOf } from "../../shared/documents/anchors.js";
import { parseDocument } from "../../shared/formats/markdown/parse.js";

const placed = ({ line, column }, text) => `${line}:${column} ${text}`;

function read(text: string, isMdx = false) {
  const { blocks, links, examples } = parseDocument(text, isMdx);
  return [
    ...blocks.flatMap(({ spans }) => spans.map((span) => placed(span, span.text))),
    ...links.map((link) => placed(link, `${link.role} ${link.destination}`)),
    ...examples.map(({ starts, language, text }) => placed(starts[0], `${language}> ${text}`)),
  ];
}

test.each([
  ["spans, padded and escaped", "\\`a `b` `` `c` `` <code>d</code>", ["1:6 b", "1:12 `c`", "1:25 d"]],
  ["lists and quotes", "> 1. `a`\n>    `b`\n\n-\t`c`", ["1:7 a", "2:7 b", "4:4 c"]],
  ["cells that are alike", "| `a` | `a` |\n|-|-|\n| `b\\|c` | `d` |", ["1:4 a", "1:10 a", "3:4 b|c", "3:13 d"]],
  ["a link whose text is its target", "[a.md](a.md 't') [b](<b c.md>)", ["1:8 link a.md", "1:23 link b c.md"]],
  ["an image in a link", "[![a](a.png)](b(1).md)", ["1:7 image a.png", "1:15 link b(1).md"]],
  ["definitions that are used", "[a] [^n]\n\n[a]:\n  a.md\n[b]: b.md\n\n[^n]: note", ["4:3 link a.md"]],
  ["URLs", "<https://a.test/x> https://b.test/y.", ["1:2 link https://a.test/x", "1:20 link https://b.test/y"]],
  [
    "attributes",
    '<p>\n  <img\n    src="a.png">\n</p>\n\nx <a href="b.md">b</a>',
    ["3:10 image a.png", "6:12 link b.md"],
  ],
  [
    "includes",
    '--8<-- "a.md:part"\n\n<<< @/b.ts#r\n\n<!--@include: ./c.md-->\n\n@d/e.md',
    ["1:9 include a.md", "3:5 include @/b.ts", "5:15 include ./c.md", "7:2 import d/e.md"],
  ],
  ["comments", "<!-- `a`\n\n```\nb\n```\n--> `c` `<!--` `d` <!-- `e` -->", ["6:6 c", "6:10 <!--", "6:17 d"]],
  ["a comment that never ends", "<!-- a\n\n`b`", ["3:2 b"]],
  ["front matter", "---\na: `b`\n---\n`c`", ["4:2 c"]],
  [
    "admonitions and tabs",
    '!!! note\n    `a`\n\n    === "B"\n\n        ```py\n        b\n        ```',
    ["2:6 a", "7:9 py> b"],
  ],
  [
    "containers",
    "::: tip\n`a`\n:::\n\n````{note}\n`b`\n```{code-block} sh\nc\n```\n````",
    ["2:2 a", "6:2 b", "8:1 sh> c"],
  ],
  ["details", "<details>\n<summary>`a`</summary>\n```sh\nb\n```\n</details>", ["2:11 a", "4:1 sh> b"]],
  ["a fence in a quote", "> ```js\n> a\n\n`b`", ["4:2 b", "2:3 js> a"]],
  ["a fence in a fence", "````md\n```js\n[a](b)\n```\n````", ["2:1 md> ```js\n[a](b)\n```"]],
  ["indented code", 'a\n\n    <img src="b.png">', ['3:5 > <img src="b.png">']],
  ["CRLF", "a\r\n\r\n`b`\r\n", ["3:2 b"]],
])("%s", (_, text, expected) => {
  expect(read(text)).toEqual(expected);
});

test("MDX has elements around Markdown, and neither indented code nor statements", () => {
  const text = [
    'import { A } from "./a"\nexport const b = `b`\n',
    '<Steps>\n    <Step title="a > b" on={() => 1}>\n        - `c`\n\n        ```ts\n        d\n        ```\n    </Step>\n</Steps>\n',
    "{/* `e`\n*/}\n\n      `f`",
  ].join("\n");
  expect(read(text, true)).toEqual(["6:12 c", "17:8 f", "9:9 ts> d"]);
});

test.each([
  ["a <!-- driftkit-ignore -->\nb", { line: 1, lastLine: 1, codes: [] }],
  ["<!-- driftkit-ignore a-b, c-d since e-f -->\n- a\n- b\n\nc", { line: 1, lastLine: 4, codes: ["a-b", "c-d"] }],
  ["{/* driftkit-ignore */}\n\n```\na\n\nb\n```\nc", { line: 1, lastLine: 7, codes: [] }],
  ["a\n\n<!-- driftkit-ignore-file link-broken -->\nb", { line: 1, lastLine: 4, codes: ["link-broken"] }],
  ["`<!-- driftkit-ignore -->`\n```\n<!-- driftkit-ignore-file -->\n```", undefined],
])("what %j ignores", (text, expected) => {
  expect(parseDocument(text, false).ignored).toMatchObject(expected ? [{ column: 1, ...expected }] : []);
});

test("any text is read, and all that is found stands where it is said to", () => {
  const pieces = [
    "\n",
    "\n",
    "\n\n",
    " ",
    "    ",
    "\t",
    "`",
    "`a`",
    "```",
    "~~~",
    "> ",
    "- ",
    "# ",
    "|",
    "|-|\n",
    "\\",
    "b",
  ];
  const marks = [
    "[",
    "]",
    "](",
    ")",
    "![",
    "[b](c)",
    "[b]: d",
    "<",
    ">",
    "<A>",
    "</A>",
    '<a href="e"',
    "<!--",
    "-->",
    "{/*",
    "*/}",
  ];
  const soup = fc.array(fc.constantFrom(...pieces, ...marks, ":::", "!!! n", "<<< f", "not "), {
    maxLength: 50,
    size: "max",
  });
  fc.assert(
    fc.property(soup, fc.boolean(), (parts, isMdx) => {
      const document = parseDocument(parts.join(""), isMdx);
      const excuseAt = excusesIn(document);
      const from = ({ line, column }) => document.lines[line - 1].slice(column - 1);
      for (const link of document.links) expect(from(link)[0]).toBe(link.destination[0]);
      for (const span of document.blocks.flatMap(({ spans }) => spans)) {
        if (/^\w/.test(span.text) && from(span).trim() !== "") expect(from(span)[0]).toBe(span.text[0]);
        excuseAt(span);
      }
      for (const start of document.examples.flatMap(({ starts }) => starts)) excuseAt(start);
      anchorsOf(document);
      resemblanceOf(document);
    }),
  );
});
