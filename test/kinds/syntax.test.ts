import { expect, test } from "vitest";
import { findIn } from "../../shared/references/find.js";
import { fence } from "../support/fence.js";
import { bothWays, brokenAfter } from "../support/references.js";

const slipsIn = (language, code) =>
  findIn(fence(language, code), "README.md")
    .references.filter(({ form, excuse }) => form === "syntax" && !excuse)
    .map(({ line, fault }) => `${line - 1}: ${fault}`);

const [STRING, COMMA] = ["a string is not closed", "a comma is missing at the end of the line"];

test.each([
  ["json", '{\n  "a": 1\n  "b": 2\n}', `2: ${COMMA}`],
  ["json", '{\n  "a": "x,\n  "b": 2\n}', `2: ${STRING}`],
  ["json", '{\n  "a": {\n    "b": 2\n}', "3: a `}` is missing"],
  ["jsonc", '{\n  // yours\n  "a": [1,\n    2]],\n}', "4: a `]` closes nothing"],
  ["toml", 'steps = [["lint]]', `1: ${STRING}`],
  ["toml", 'a = 1\nb = [{ "c": 2 }]', "2: a key is followed by `:`, and needs `=`"],
  ["json", '{\n  "a": 1,\n  "b" = 2\n}', "3: a key is followed by `=`, and needs `:`"],
  ["toml", "[tool.loom\nwidth = 1", "1: a `]` is missing"],
  ["yaml", 'a: "x\nb: 1', `1: ${STRING}`],
  ["yaml", "a: [x, y\nb: 1", "1: a `]` is missing"],
  ["yaml", "a:\n    b: 1\n  c: 2", "3: the line is indented like none above it"],
  ["js", "cosnt loom = weave();", "1: `cosnt` is no keyword; did you mean `const`?"],
  ["js", "const a = 1;\nconnst b = new Loom()", "2: `connst` is no keyword; did you mean `const`?"],
  ["js", "import { a } from 'loom;\na();", `1: ${STRING}`],
  ["ts", "use(() => {\n  run();\n});\n);", "4: a `)` closes nothing"],
  ["ts", "use({\n  a: 1,\n};", "3: a `)` is missing"],
  ["python", 'a = {\n    "b": 1\n    "c": 2\n    "d": 3\n}', `2: ${COMMA}`],
  ["python", "print(weave(1)\nprint(2)", "1: a `)` is missing"],
  ["python", "def weave(a)\n    return a", "1: a colon is missing at the end of the line"],
  ["python", "a = weave()\nassert is_taut(a):\nprint(a)", "2: the statement ends in a colon"],
  ["python", 'route("/looms)', `1: ${STRING}`],
  ["python", "weave(cut(1)))\nweave(cut(2)))", "1: a `)` closes nothing"],
  ["toml", '[loom]\nshade "red"', "2: a key is not followed by `=`"],
  ["jsx", "const a = (\n  <Loom>\n    <Cloth />\n  </Loom>;\n);", "4: a `;` stands inside brackets"],
  ["toml", 'loom = { version = "1" features = ["a"] }', "1: a comma is missing before a key"],
  ["pycon", '>>> weave("a)\n1', `1: ${STRING}`],
  ["go", "func main() {\n\trun()\n}\n}", "4: a `}` closes nothing"],
  ["go", "use(func(a A)) {\n\trun()\n})", "1: a `)` closes nothing"],
  ["go", "use(func(a A) {\n\t// Do nothing...\n\trun()\n}", "4: a `)` is missing"],
  ["go", "use(A{\n\tB: 1,\n}, func() {\n\trun()\n}", "5: a `)` is missing"],
  ["rust", "let a = Loom {\n    b: 1\n    c: 2,\n};", `2: ${COMMA}`],
  ["pkl", 'steps {\n  ["lint] {\n  }\n}', `2: ${STRING}`],
])("a slip in %s: %j", (language, code, slip) => expect(slipsIn(language, code)).toEqual([slip]));

test.each([
  ["json", '{\n  // yours\n  "a": [1, ...],\n}'],
  ["toml", "a: 1\nb: 2"],
  ["python", "def weave(a) -> Cloth"],
  ["python", 'def weave(a)\n    """Weaves."""'],
  ["python", "class Loom(width)\n    Weaves a cloth of that width, or fails."],
  ["json", '"a": { "b": 1 }'],
  ["json", '{ "a": 1 }\n{ "a": 2 }'],
  ["json", '{ "a": <your key> }'],
  ["json", "[".repeat(3000)],
  ["yaml", "a: {{ name }}\na: it's\nb: |\n    x: 1\n  y: 'z"],
  ["toml", "a = 1\na = 2 # it's"],
  ["ts", "weave({\n  a: string\n  b: number\n})"],
  ["tsx", "const a = <p>Don't :)</p>;"],
  ["js", "const a = b.split(/['(]/);"],
  ["js", "  a: 1,\n});"],
  ["python", 'a = [\n    "b"\n    "c"\n]'],
  ["go", "func Weave(a int) error {"],
  ["rust", "fn a<'b>(c: &'b str) -> char { '\"' }"],
  ["java", 'String a = """\n  say " (\n  """;'],
])("no slip in %s: %j", (language, code) => expect(slipsIn(language, code)).toEqual([]));

test("a name that holds does not hide a slip on its line", async () => {
  const files = {
    "index.ts": "export interface Options { warpCount: number }\n",
    "README.md": fence("yaml", 'warpCount: "many'),
  };
  expect(await brokenAfter(files)).toEqual(['README.md:2 example warpCount: "many']);
});

const SLIP = fence("json", '{\n  "a": 1\n  "b": 2\n}');
for (const [id, line, text] of [
  ["abridged-example", 3, fence("json", '{\n  "a": 1\n  // ...\n  "b": 2\n}')],
  [
    "abridged-example",
    4,
    fence("ts", "const fire = (\n  heat: number\n) => {\n⋮----\ninterface Kiln {\n  heat: number;\n}"),
  ],
  ["example-alternatives", 3, fence("json", '{\n  "a": 1\n  "a": 2\n}')],
  ["example-fragment", 3, fence("go", "func main() {\n\trun()")],
  ["shown-as-wrong", 5, `The parser calls this malformed.\n\n${SLIP}`],
])
  bothWays(id, { quiet: `guide.md:${line}`, broken: "README.md:3" }, { "README.md": SLIP, "guide.md": text });
