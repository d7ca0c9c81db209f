import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explainLine } from "../../shared/check/explain.js";
import { Workspace } from "../../shared/check/workspace.js";
import { commentFormatOf } from "../../shared/formats/comments/index.js";
import { check, fixDocs } from "../../shared/index.js";
import { findIn } from "../../shared/references/find.js";
import { historyOf } from "../support/references.js";

const BASE = { "package.json": '{"name": "loft", "main": "index.js"}', "README.md": "See [it](package.json).\n" };
const jsdoc = (...lines: string[]) => `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n`;
const def = (header: string, ...lines: string[]) =>
  `${header}\n    """Does.\n\n${lines.map((line) => `    ${line}\n`).join("")}    """\n`;

/** What a file's own text shows to be wrong, each with the text at its position. */
function wrongIn(file: string, text: string): string[] {
  return findIn(text, file).references.map(({ form, line, column, text: word }) => {
    if (form !== "unlisted")
      expect(text.split(/\r?\n/)[line - 1].slice(column - 1, column - 1 + word.length)).toBe(word);
    return `${form} ${word}`;
  });
}

async function foundAfter(...commits: Record<string, unknown>[]): Promise<string[]> {
  const { findings } = await check({ root: historyOf({ ...BASE, ...commits[0] }, ...commits.slice(1)).root });
  return findings.map(({ file, line, code, subject }) => `${file}:${line} ${code} ${subject}`);
}

test.each([
  "export default async function* send<T extends () => void>(note: Map<string, T>, home = 1) {}",
  "export const send = async <T,>(note: T, home?: string): Promise<void> => {};",
  "Loft.prototype.send = function (note, home) {};",
  "@Get('/a')\npublic static send(@Body() note: string, _home: number): void {}",
  "send: (note: string, home: string) => void;",
  "class Send {\n  constructor(private readonly note: string, home) {}\n}",
])("a @param is held against %s", (code) => {
  const text = jsdoc("@param note - One.", "@param [home] Two.", "@param bird Three.") + code;
  expect(wrongIn("a.ts", text)).toEqual(["listedParameter bird"]);
  expect(wrongIn("a.ts", text.replaceAll("\n", "\r\n"))).toEqual(["listedParameter bird"]);
});

test("a class's whole path in a docstring is followed, and a dotted key is not", async () => {
  const lines = [
    "It can be used to fill a `loft.nests.Nest`, a `loft.nest.Nest` or one of loft.nests.Nests.",
    "See `loft.timeout`.",
  ];
  const files = {
    "pyproject.toml": '[project]\nname = "loft"\n',
    "loft/__init__.py": def("def send():", ...lines),
    "loft/nests.py": "class Nest: ...\n",
  };
  expect(await foundAfter(files)).toEqual([
    "loft/__init__.py:4 name-missing loft.nest.Nest",
    "loft/__init__.py:4 name-missing loft.nests.Nests",
  ]);
});

test.each([
  ["a.py", (text) => def("def send(home_loft):", text, "Args:", "    home_loft: One."), "away_loft"],
  ["a.rs", (text) => `/// Like [\`u8\`]. ${text}\npub fn send(home_loft: u8) {}\n`, "away_loft"],
  ["a.ts", (text) => `${jsdoc(text, "@param homeLoft One.")}export function send(homeLoft) {}\n`, "awayLoft"],
])("prose in %s that names a parameter by a word that no code has", async (file, source, name) => {
  expect(await foundAfter({ [file]: source(`Sends it to \`${name}\`.`) })).toEqual([
    expect.stringMatching(`name-missing ${name}$`),
  ]);
  expect(await foundAfter({ [file]: source(`Sends it to \`${name}\`.`), "b.py": `${name} = 1\n` })).toEqual([]);
  expect(await foundAfter({ [file]: source(`Skips \`${name}\`, \`rain\`.`) })).toEqual([]);
  expect(await foundAfter({ [file]: source(`See :ref:\`${name}\`.`) })).toEqual([]);
  expect(await foundAfter({ [file]: source(`Was formerly \`${name}\`. Reads \`wind_speed\`.`) })).toEqual([]);
});

test("a link with a whole path is reported once, and one without it by its name", async () => {
  const files = {
    "pyproject.toml": '[project]\nname = "loft"\n',
    "loft/__init__.py": def("def send():", "See :func:`loft.nests.line_nest`.", "See :func:`line_nest`."),
    "loft/nests.py": "def line_nest(): ...\n",
  };
  expect(await foundAfter(files, { "loft/nests.py": "def build(): ...\n" })).toEqual([
    "loft/__init__.py:4 name-missing loft.nests.line_nest",
    "loft/__init__.py:5 name-missing line_nest",
  ]);
  const { root } = historyOf(files, { "loft/nests.py": "def build(): ...\n" });
  const { references } = await explainLine(new Workspace(root, {}), "loft/__init__.py", 4);
  expect(references.map(({ rule, verdict }) => rule ?? verdict)).toEqual(["broken", "end-of-broken-link"]);
});

test("a module that is merely named `_gen` is read", async () => {
  const text = def("def send(note):", "Args:", "    note: One.", "    bird: Two.");
  expect(await foundAfter({ "next_gen.py": text, "api.gen.py": text })).toEqual(["next_gen.py:6 argument-wrong bird"]);
});

test.each([
  [jsdoc("@callback Done", "@param bird One."), "function send(note) {}"],
  [jsdoc("@param bird One."), "register(note);"],
  [jsdoc("@param bird One."), "const send = wrap((note) => {});"],
  [jsdoc("@param bird One."), "function send(note: string): void;\nfunction send(note: string, bird: string): void;"],
  ["const text = `/** @param bird */`;\n", "function send(note) {}"],
  [`// driftkit says nothing\n${jsdoc("@param o.grams One.")}`, "function send({ kilos }: Options) {}"],
])("%s says nothing wrong of %s", (comment, code) => {
  expect(wrongIn("a.ts", comment + code)).toEqual([]);
});

test("JSDoc's keys, properties, types and defaults", () => {
  const tags = [
    "@param {string} size One.",
    "@param [o.grams=2] Two.",
    "@param o.gone Three.",
    "@returns {boolean} It.",
  ];
  expect(wrongIn("a.ts", `${jsdoc(...tags)}function feed(size: number, { grams = 3 }): string {}`)).toEqual([
    "listedType string",
    "listedDefault 2",
    "listedParameter o.gone",
    "listedType boolean",
  ]);
  const members = jsdoc("@property size One.", "@property message Two.", "@property gone Three.");
  expect(wrongIn("a.ts", `${members}class Fault extends Error {\n${jsdoc("@default 4")}  size = 5;\n}`)).toEqual([
    "listedMember gone",
    "listedDefault 4",
  ]);
});

test.each([
  [
    "Args:",
    "    heat (str): One.",
    "        more: Not a name.",
    "    slow: Two. Defaults to False.",
    "    gone:\u00a0Three.",
  ],
  [
    "Parameters",
    "----------",
    "heat : str",
    "    One.",
    "slow : bool, default False",
    "    Two.",
    "gone",
    "    Three.",
  ],
  [":param heat: One.", ":type heat: str", ":param bool slow: Two (default: False).", ":param gone: Three."],
])("a docstring with %s", (...lines) => {
  const wrong = ["listedType str", "listedDefault False", "listedParameter gone"];
  expect(wrongIn("a.py", def("def fire(\n    heat: int,\n    slow: bool = True,\n) -> None:", ...lines))).toEqual(
    wrong,
  );
  const made = "    def __init__(self, heat: int, slow=True): ...\n";
  expect(wrongIn("a.py", def("class Kiln:", ...lines) + made)).toEqual(wrong);
});

test("a class's attributes are its own and those of its bases in the file", () => {
  const base = "class Base:\n    door = 1\n";
  const kiln = def(
    "@dataclass\nclass Kiln(Base):",
    "Attributes:",
    "    door: One.",
    "    heat: Two.",
    "    gone: Three.",
  );
  expect(wrongIn("a.py", `${base}${kiln}    heat: int\n`)).toEqual(["listedMember gone"]);
});

test("a list that lacks one of many is incomplete, unless the comment mentions it or it is private", () => {
  const lines = ["a", "b", "c", "d"].map((name) => `:param ${name}: It.`);
  expect(wrongIn("a.py", def("def fire(a, b, c, d, heat, _own):", ...lines))).toEqual(["unlisted heat"]);
  expect(wrongIn("a.py", def("def fire(a, b, c, d, heat):", "Mind the heat.", ...lines))).toEqual([]);
  const warning = '    warn("The `heat` argument is deprecated.")\n';
  expect(wrongIn("a.py", def("def fire(a, b, c, d, heat):", ...lines) + warning)).toEqual([]);
  expect(wrongIn("a.py", def("def fire(a, b, c, d, heat, door):", ...lines))).toEqual([]);
  expect(wrongIn("a.py", def("def fire(a, b, c, d, ctx):", ...lines))).toEqual([]);
});

test("Go's and Rust's lists of bullets", () => {
  const go =
    "// Send sends.\n//\n// Parameters:\n//   - note: One.\n//   - gone: Two.\nfunc (l *Loft) Send(note, home string) {}\n";
  const rust =
    "/// # Arguments\n///\n/// * `note` - One.\n/// * `gone` - Two.\n#[inline]\npub fn send<T: Into<u8>>(&self, mut note: T) {}\n";
  expect([...wrongIn("a.go", go), ...wrongIn("a.rs", rust)]).toEqual(["listedParameter gone", "listedParameter gone"]);
});

const BIRD = jsdoc("@param bird One.");
test.each([
  ["listed-for-rest", "a.py", 4, def("def cool(**options):", ":param door: It."), ["**", ""]],
  ["listed-for-pattern", "a.js", 2, `${BIRD}function send({ note }) {}`, ["{ note }", "note"]],
  ["listed-for-decorator", "a.py", 5, def("@retry\ndef cool():", ":param tries: It."), ["retry", "staticmethod"]],
  ["listed-for-base", "a.js", 2, `${jsdoc("@property size One.")}class Pen extends Hut {}`, ["Hut", "Error"]],
  ["listed-for-run-time", "a.js", 2, `${BIRD}function send() { go(arguments); }`, ["arguments", ""]],
  ["listed-as-part", "a.js", 2, `${BIRD}function send(o) { go(o.bird); }`, [".bird", ""]],
  ["listed-without-name", "a.js", 2, `${jsdoc("@param The bird.")}function send(o) {}`, ["The", "dove"]],
  ["stated-loosely", "a.py", 4, def("def cool(wait=None):", ":param wait: Defaults to 3."), ["None", "4"]],
  ["comment-prose", "a.js", 2, `${jsdoc("Takes `bird` away.")}function send(o) {}`, ["Takes `bird`", "@param bird"]],
])("the rule %s", async (id, file, line, text, [from, to]) => {
  const { root } = historyOf({ ...BASE, [file]: text, [`near/${file}`]: text.replace(from, to) });
  const verdicts = async (path: string) =>
    (await explainLine(new Workspace(root, {}), path, line)).references.map(({ rule, verdict }) => rule ?? verdict);
  expect(await verdicts(file)).toContain(id);
  expect(await verdicts(file)).not.toContain("broken");
  expect(await verdicts(`near/${file}`)).toContain("broken");
});

test('a link is broken once its declaration went, and "link-to-dependency" passes what was only used', async () => {
  const index = `${jsdoc("See {@link sendBird} and {@link AbortSignal}.")}export function feed() {}\n`;
  const before = { "index.js": index, "send.js": "export function sendBird() { return new AbortSignal(); }\n" };
  expect(await foundAfter(before)).toEqual([]);
  expect(await foundAfter(before, { "send.js": "export {};\n" })).toEqual(["index.js:2 name-missing sendBird"]);
});

test("a link into a dependency holds, though the project once declared the name", async () => {
  const before = {
    "pyproject.toml": '[project]\nname = "pen"\ndependencies = ["coop"]\n',
    "pen/a.py": def("def feed():", "See :attr:`coop.Coop.send_bird`.", "See :attr:`pen.Pen.send_dove`."),
    "pen/b.py": "class Pen:\n    def send_bird(self): ...\n    def send_dove(self): ...\n",
  };
  const found = await foundAfter(before, { "pen/b.py": "class Pen: ...\n" });
  expect(found).toEqual([expect.stringContaining("name-missing send_dove")]);
});

test("a name that can only be the project's needs no history", async () => {
  const files = {
    "a.go": "package a\n\n// SendDove sends a [HomeLoft], a [LostLoft] and an [io.ReadSeeker].\nfunc SendBird() {}\n",
    "b.go": "package a\n\ntype HomeLoft int\n",
    "c.rs":
      "/// A [`LostPen`], [`AsRef`], [`std::io::BufRead`] or [`FarPen`].\n///\n/// [`FarPen`]: https://example.com\nfn c() {}\n",
    "d.py": def("def fire(log: HeatLog):", "Args:", "    log (LostLog): It."),
  };
  expect(await foundAfter(files)).toEqual([
    "a.go:3 name-missing SendDove",
    "a.go:3 name-missing LostLoft",
    "c.rs:1 name-missing LostPen",
    "d.py:5 name-missing LostLog",
  ]);
});

test("a crate's name also stands for the crate that a manifest renames to it", async () => {
  const files = {
    "pen/Cargo.toml": '[package]\nname = "pen"\nversion = "1.0.0"\n',
    "pen/src/lib.rs": "pub struct Pen;\n",
    "loft/Cargo.toml": '[package]\nname = "loft"\nversion = "1.0.0"\n',
    "loft/src/lib.rs": "/// ```\n/// use pen::Loft;\n/// use pen::Lost;\n/// ```\npub struct Loft;\n",
  };
  const user = { "examples/a/Cargo.toml": '[dependencies]\npen = { package = "loft", path = "../../loft" }\n' };
  expect(await foundAfter(files)).toHaveLength(2);
  expect(await foundAfter({ ...files, ...user })).toEqual([expect.stringContaining("lib.rs:3 import-broken")]);
});

test("a path through a renamed crate needs no import", async () => {
  const files = {
    "pen/Cargo.toml": '[package]\nname = "pen"\nversion = "1.0.0"\n',
    "pen/src/lib.rs": "pub struct Pen;\n",
    "loft/Cargo.toml": '[package]\nname = "loft"\nversion = "1.0.0"\n',
    "loft/src/lib.rs": "pub fn feed() {}\n",
    "README.md": "```rust\nuse pen::Pen;\npen::feed();\npen::lost();\n```\n",
    "examples/a/Cargo.toml": '[dependencies]\npen = { package = "loft", path = "../../loft" }\n',
  };
  expect(await foundAfter(files)).toEqual([expect.stringContaining("README.md:4 name-missing")]);
});

test("examples are judged, with rustdoc's hidden lines", async () => {
  const files = {
    "index.js": `${jsdoc("@example", 'import { lost } from "loft";', "@example", "feed(() => {", "  go();", "});", ");")}export function feed(a) {}\n`,
    "Cargo.toml": '[package]\nname = "pen"\nversion = "1.0.0"\n',
    "src/lib.rs": "/// ```no_run\n/// # use pen::lost;\n/// use pen::open;\n/// ```\npub fn open() {}\n",
    "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"\n',
    "kiln/__init__.py": def("def fire(heat):", ">>> from kiln import fire", ">>> fire(lost=1)"),
  };
  expect((await foundAfter(files)).map((each) => each.split(" ", 2).join(" "))).toEqual([
    "index.js:3 import-broken",
    "index.js:8 example-invalid",
    "kiln/__init__.py:5 argument-wrong",
    "src/lib.rs:2 import-broken",
  ]);
});

const STALE = `${BIRD}export function send(note) {}\n`;

test('source files are counted apart, and "not-own-source" leaves out tests, generated and vendored code', async () => {
  const others = { "a.test.js": STALE, "vendor/a.js": STALE, "b.js": `// Code generated by x. DO NOT EDIT.\n${STALE}` };
  const box = historyOf({ ...BASE, ...others, "index.js": STALE, "plain.js": "export {};\n" });
  const { findings, documents } = await check({ root: box.root });
  expect(findings.map(({ file, message }) => `${file} ${message}`)).toEqual([
    "index.js send has no parameter `bird`; did you mean `note`?",
  ]);
  expect(documents).toEqual({ read: 1, source_files: 1, skipped: [] });
  expect((await check({ root: box.root, path: [box.path("index.js")] })).findings).toEqual(findings);
  expect((await check({ root: box.root, path: [box.path("b.js")] })).notes).toEqual([
    expect.stringContaining("b.js was not read"),
  ]);
  expect((await explainLine(new Workspace(box.root, {}), "a.test.js", 2)).skipped?.rule).toBe("not-own-source");
  box.put({ "driftkit.json": '{"version": 2, "docs": ["!index.js"]}' });
  expect((await check({ root: box.root })).findings).toEqual([]);
});

test("an ignore comment covers its line, the next item, the next doc comment or the file", async () => {
  const code = "function send() {}\n";
  const files = {
    "a.js":
      jsdoc("@param x One. <!-- driftkit-ignore -->", "driftkit-ignore", "@param b Two.", "@param c Three.") + code,
    "b.js": `// driftkit-ignore argument-wrong\n${STALE}${BIRD}function feed() {}\n`,
    "c.py": `${def("def fire():", ":param x: It.")}# driftkit-ignore-file\n`,
  };
  expect(await foundAfter(files)).toEqual(["a.js:5 argument-wrong c", "b.js:7 argument-wrong bird"]);
});

test("with --from, only the change that made a comment wrong fails", async () => {
  const box = historyOf({ ...BASE, "old.js": STALE, "index.js": STALE.replace("note", "bird") }, { "index.js": STALE });
  const { findings, summary } = await check({ root: box.root, from: "HEAD~1" });
  expect([findings.map(({ file }) => file), summary.already_broken]).toEqual([["index.js"], 1]);
});

test("fix respells a parameter in the comment, and changes no other byte", async () => {
  const text = def("def fire(top_heat):", ":param topHeat: It.").replaceAll("\n", "\r\n");
  const box = historyOf({ ...BASE, "a.py": text });
  await fixDocs({ root: box.root });
  expect(readFileSync(box.path("a.py"), "utf8")).toBe(text.replace("topHeat", "top_heat"));
});

test.each([
  ["interface Plan { grams?: number }", ["listedParameter plan.gramms"]],
  ["type Plan =\n  | { grams: number }\n  | { cups: number };", ["listedParameter plan.gramms"]],
  ["interface Plan extends Base { grams?: number }", []],
  ["type Plan = { grams: number } & Base;", []],
  ["interface Plan { grams: number; [key: string]: number }", []],
  ['import type { Plan } from "seed";', []],
])("a key of a parameter is held against %s", (type, wrong) => {
  const text = `${type}\n${jsdoc("@param plan - One.", "@param plan.gramms - Two.")}function feed(plan: Plan) {}`;
  expect(wrongIn("a.ts", text)).toEqual(wrong);
});

test.each([
  ["timeouts", ["listedParameter timeouts"]],
  ["retries", []],
])("further arguments explain no misspelling: %s", (name, wrong) => {
  expect(wrongIn("a.py", def("def send(timeout, **more):", "Args:", `    ${name}: How long.`))).toEqual(wrong);
});

test.each([
  ["list[str]", "list[int]", true],
  ["list[str]", "tuple[str]", false],
  ["str", "Path", false],
  ["int", "Path", true],
  ["bool", "None", true],
])("a result stated as %s and declared as %s", (stated, declared, isWrong) => {
  const text = def(`def send() -> ${declared}:`, "Returns", "-------", stated, "    It.");
  expect(wrongIn("a.py", text)).toEqual(isWrong ? [`listedType ${stated}`] : []);
});

test.each([
  ["type T struct {\n\t// MaxBirds is the limit.\n\tMaxPigeons int\n}\n", ["commentName MaxBirds"]],
  ["type T struct {\n\t// OpenSky limits this.\n\tMaxPigeons int\n}\n", []],
  ["// OpenSky routes that are slow.\nvar slowRoutes = 1\n", []],
])("the first word of a Go comment: %s", (code, wrong) => {
  expect(wrongIn("a.go", `package a\n\n${code}`)).toEqual(wrong);
});

test.each([
  ["", ["a.rs:3 name-missing send_all"]],
  ["impl Iterator for Loft {}", []],
])("a rustdoc link to a method of the file's own type, beside %j", async (more, found) => {
  const text = `pub struct Loft;\nimpl Loft {\n    /// See [\`Self::send_all\`].\n    pub fn send() {}\n}\n${more}\n`;
  expect(await foundAfter({ "a.rs": text })).toEqual(found);
});

test.each([
  [">>> dive(deep=1)", "argument-wrong deep"],
  ["See :func:`reef.deep.dive` or :func:`reef.dive`.", "name-missing reef.deep.dive"],
])("a docstring needs no import for %s", async (line, found) => {
  const files = { "reef/__init__.py": def("def dive(depth):", line) };
  expect(await foundAfter(files)).toEqual([`reef/__init__.py:4 ${found}`]);
});

test.each([
  ["class Loft(aviary.Coop):", []],
  ["class Loft:", ["a.py:5 name-missing send_all"]],
])("a link to a method that left %s", async (head, found) => {
  const loft = (line: string, method: string) =>
    `import aviary\n${def(line, "See :meth:`send_all`.")}    def ${method}(self): ...\n`;
  expect(await foundAfter({ "a.py": loft("class Loft:", "send_all") }, { "a.py": loft(head, "rest") })).toEqual(found);
});

test.each([
  ["return this;", []],
  ["return birds;", ["listedParameter bird"]],
])("a function without parameters whose body is %s", (body, wrong) => {
  expect(wrongIn("a.js", `${jsdoc("@param bird - One.")}function send() { ${body} }`)).toEqual(wrong);
});

test("a docstring's escaped quotes are quotes", () => {
  const code = def("def fold(way='flat'):", "Args:", "    way: How: `\\'flat\\'` (default) or not.");
  expect(wrongIn("a.py", code)).toEqual([]);
});

test("the docstring of a class that is only called is held against that call", () => {
  const hook = (rest) =>
    `class Hook(Protocol):\n    """Runs.\n\n    Args:\n        note: One.\n        bird: Two.\n    """\n\n    def __call__(self, note${rest}): ...\n`;
  expect(wrongIn("a.py", hook(""))).toEqual(["listedParameter bird"]);
  expect(wrongIn("a.py", hook(", **more"))).toEqual([]);
});

test("the comments of a bundle, or of a folder with another's licence, are not the project's to mend", async () => {
  const code = `${jsdoc("@param bird One.")}function send(note) {}\n`;
  const files = {
    "lib/copy/LICENSE": "MIT\n",
    "lib/copy/deep/a.js": code,
    "lib/bundle.js": `/**\n * dove - 2.3.9\n * Copyright (C) Someone\n */\n${code}`,
    "lib/own.js": `/**\n * Copyright (C) Us\n */\n${code}`,
    "pen/LICENSE": "MIT\n",
    "pen/package.json": "{}",
    "pen/a.js": code,
  };
  expect(await foundAfter(files)).toEqual(["lib/own.js:5 argument-wrong bird", "pen/a.js:2 argument-wrong bird"]);
  const { references } = await explainLine(new Workspace(historyOf(files).root, {}), "lib/bundle.js", 6);
  expect(references.map(({ rule }) => rule)).toEqual(["copied-code"]);
});

test.each([
  ["var suffixes int", []],
  ["var packSize int", ["commentName WebPack"]],
  ["func post() {}", ["commentName WebPack"]],
])("a product's name may start the comment on %s", (code, wrong) => {
  expect(wrongIn("a.go", `package a\n\n// WebPack makes these.\n${code}\n`)).toEqual(wrong);
});

test("a list need not have `ctx`, and `else` is no member", () => {
  const bullets = [..."abcd"].map((name) => `//   - ${name}: It.\n`).join("");
  const go = (first: string) => `package a\n\n// Parameters:\n${bullets}func F(${first} T, a, b, c, d int) {}\n`;
  expect(wrongIn("a.go", go("ctx"))).toEqual([]);
  expect(wrongIn("a.go", go("pen"))).toEqual(["unlisted pen"]);
  const head = def("class Pen:", "Attributes:", ...[..."abcd"].map((name) => `    ${name}: It.`));
  const fields = [..."abcde"].map((name) => `    ${name}: int\n`).join("");
  expect(wrongIn("a.py", `${head}${fields}    if NEW:\n        pass\n    else:\n        pass\n`)).toEqual([
    "unlisted e",
  ]);
});

test("a URL that an attribute continues after a space is not cut there", () => {
  const links = (name: string) =>
    commentFormatOf("a.rs")?.parse(`//! <img src="https://example.com/${name}.png" alt="It">\n`).links.length;
  expect([links("a logo"), links("logo")]).toEqual([0, 1]);
});

test.each([
  ["_ context.Context", []],
  ["c context.Context", ["listedParameter ctx"]],
])("a Go comment's name for the parameter `%s`", (parameter, wrong) => {
  const comment = "// Send sends.\n//\n// Parameters:\n//   - ctx: Unused.\n//   - note: The note.\n";
  expect(wrongIn("a.go", `package a\n\n${comment}func Send(${parameter}, note string) {}\n`)).toEqual(wrong);
});

test.each([
  ["src/index.ts", []],
  ["src/index.js", ["lib/index.d.ts:2 argument-wrong bird"]],
])("declarations in lib/, beside %s", async (source, found) => {
  const declared = `${jsdoc("@param bird One.")}export declare function send(note: string): void;\n`;
  expect(await foundAfter({ [source]: "export {};\n", "lib/index.d.ts": declared })).toEqual(found);
});

test("the keys of a lone object of options may be read by another overload", () => {
  const overloads = "function send(params: Note): void;\nfunction send(params: Note[]) {\n  post(params[0].url);\n}\n";
  expect(wrongIn("a.ts", jsdoc("@param url Where.", "@param bird Who.") + overloads)).toEqual(["listedParameter bird"]);
});

test("the comments of a script that a site serves as it is are not read", async () => {
  const code = `${jsdoc("@param bird One.")}export function send(note) {}\n`;
  expect(await foundAfter({ "ui/public/a.js": code, "ui/a.js": code })).toEqual(["ui/a.js:2 argument-wrong bird"]);
});

test("the parameters of a lambda in a default are not the function's", () => {
  const header = "def cache(a, b, c, d, key=lambda name, space: name):";
  expect(wrongIn("a.py", def(header, ...["a", "b", "c", "d", "key"].map((name) => `:param ${name}: It.`)))).toEqual([]);
});

test.each([
  [7, "broken"],
  [8, "listed-for-other-code"],
])("with %i functions whose comments list another's parameter, the verdict is %s", async (count, expected) => {
  const bound = (n: number) => `/// ## Parameters\n/// * minHeat: The least.\npub fn fire_${n}() {}\n`;
  const { root } = historyOf({ ...BASE, "a.rs": Array.from({ length: count }, (_, n) => bound(n)).join("\n") });
  const { references } = await explainLine(new Workspace(root, {}), "a.rs", 2);
  expect(references.map(({ rule, verdict }) => rule ?? verdict)).toEqual([expected]);
});

test("a Rust comment may link to what a derive in its file makes", async () => {
  const source = "//! See [`WheelBuilder`].\n//! See [`WheelBrake`].\n\n#[derive(Builder)]\npub struct Wheel {}\n";
  const files = { "Cargo.toml": '[package]\nname = "mill"\n', "src/lib.rs": source };
  expect(await foundAfter(files)).toEqual(["src/lib.rs:2 name-missing WheelBrake"]);
});
