import { expect, test } from "vitest";
import { filesWithFindings, PACKAGE, PYPROJECT } from "../../support/meanings.js";

test("a JSDoc parameter may have a bare type before its name", async () => {
  const code =
    "/**\n * @param Clay clay The clay\n * @param Glaze paint The glaze\n */\nexport function fire(clay, glaze) {}\n";
  expect(await filesWithFindings({ ...PACKAGE, "index.js": code, "README.md": "[a](index.js)\n" })).toEqual([
    "index.js:3",
  ]);
});

test("the comments of templates and of tests' helpers are not read", async () => {
  const js = "/** @param heat The heat */\nexport function fire(clay) {}\n";
  const go = "package a\n\n// FireKiln fires.\nfunc FireOven() {}\n";
  const files = { "templates/a.js": js, "src/a.js": js, "tests/a.go": go, "README.md": "[a](src/a.js)\n" };
  expect(await filesWithFindings(files)).toEqual(["src/a.js:1"]);
});

test("a docstring may coin a name that only starts like a parameter, and may space a default its own way", async () => {
  const code = [
    'def fire(n_pots, glaze_name, wait="2 * n_pots"):',
    '    """Fires up to ``n_shelves`` pots.',
    "",
    "    They get ``glaze_names`` first.",
    "",
    "    Parameters",
    "    ----------",
    "    wait: str, default='2*n_pots'",
    "        How long.",
    '    """\n',
  ];
  expect(await filesWithFindings({ ...PYPROJECT, "kiln/__init__.py": code.join("\n") })).toEqual([
    "kiln/__init__.py:4",
  ]);
});

test("the doc comments of sample inputs are not the project's", async () => {
  const code = "/** @param target The value. */\nexport function find(value) {}\n";
  expect(await filesWithFindings({ ...PACKAGE, "index.js": code, "sample_files/a.js": code })).toEqual(["index.js:1"]);
});

test("a Go comment may start its first word with a capital", async () => {
  const code = "package a\n\n// FireOven fires it.\nfunc fireOven() {}\n\n// FireKiln cools it.\nfunc coolKiln() {}\n";
  expect(await filesWithFindings({ "go.mod": "module a\n", "a.go": code })).toEqual(["a.go:6"]);
});

test("the arguments of a Rust macro are not those of its function", async () => {
  const item = (attribute) =>
    `/// # Arguments\n///\n/// * \`title\` - A name.\n${attribute}\npub fn kiln(input: u8) {}\n`;
  const files = { "src/lib.rs": item("#[proc_macro_attribute]"), "src/a.rs": item("#[inline]") };
  expect(await filesWithFindings({ "Cargo.toml": '[package]\nname = "kiln"\n', ...files })).toEqual(["src/a.rs:3"]);
});

test("a comment may link to a method of another crate's type", async () => {
  const code =
    "use tokio::io::ReadExt;\n/// Unlike [`ReadExt::read_all`].\n/// See [`Kiln::read_all`].\npub struct Kiln;\n";
  const before = {
    "Cargo.toml": '[package]\nname = "kiln"\n',
    "src/lib.rs": code,
    "src/a.rs": "pub fn read_all() {}\n",
  };
  expect(await filesWithFindings(before, { "src/a.rs": null })).toEqual(["src/lib.rs:3"]);
});

test("a tuple in a docstring names its own parts", async () => {
  const code = (text) =>
    `def fire(items, min_width):\n    """Takes ${text} for each item.\n\n    :param items: Some.\n    """\n`;
  const files = { "a.py": code("(*given_width*, *item*)"), "b.py": code("*given_width*"), "README.md": "[a](a.py)" };
  expect(await filesWithFindings({ ...PYPROJECT, ...files })).toEqual(["b.py:2"]);
});

test("the fields under a method's directive are not its class's", async () => {
  const docstring =
    '    """A bot.\n\n    .. staticmethod:: press(delay)\n\n        :param delay: A wait.\n\n    :param speed: A rate.\n    """\n';
  const files = { "bot.py": `class Bot:\n${docstring}    def __init__(self, name): ...\n`, "README.md": "[a](bot.py)" };
  expect(await filesWithFindings(files)).toEqual(["bot.py:8"]);
});
