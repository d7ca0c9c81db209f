import { expect, test } from "vitest";
import { check, verifyReferences } from "../../shared/index.js";
import { fence } from "../support/fence.js";
import { historyOf } from "../support/references.js";

const warnings = async ({ root }, options = {}) =>
  (await check({ root, ...options })).findings
    .filter(({ code }) => code === "name-deprecated")
    .map(({ file, line, message }) => `${file}:${line} ${message}`);

const PACKAGE = { "package.json": { name: "loom", main: "index.ts" } };
const SPIN = "/** @deprecated Use {@link weave}. */\nexport function spinYarn() {}\nexport function weave() {}\n";

test("TypeScript: once for a passage, and not with a live overload, namesake or alias", async () => {
  const box = historyOf({
    ...PACKAGE,
    "index.ts": `${SPIN}export { spinYarn as twist };
/** @deprecated */
export function dye(shade: number): void;
export function dye(shade: string): void;
export function dye(shade: unknown) {}
export class Frame {
  /**
   * Turns it.
   *
   * @deprecated Call \`turn\`.
   * @returns nothing
   */
  turnOver() {}
  turn(/** @deprecated */ fast?: boolean) {}
}
export class Wheel {
  turnOver() {}
}\n`,
    "README.md": `${fence(
      "ts",
      'import { spinYarn, weave, dye, twist, Frame, Wheel } from "loom";\nspinYarn();\nnew Frame().turnOver();\nnew Frame().turn();\nnew Wheel().turnOver();',
    )}\nCall \`turnOver()\`.\n\nOr \`spinYarn()\`.\n`,
  });
  expect(await warnings(box)).toEqual([
    "README.md:2 `spinYarn` is deprecated: Use `weave`.",
    "README.md:4 `turnOver` is deprecated: Call `turn`.",
    "README.md:11 `spinYarn` is deprecated: Use `weave`.",
  ]);
});

test("Python: decorators, directives and warnings that have no condition", async () => {
  const names = ["a", "b", "c", "d", "e", "f", "G", "H", "i"];
  const box = historyOf({
    "pyproject.toml": '[project]\nname = "loom"\n',
    "loom/old.py": 'import warnings\nwarnings.warn("loom.old has moved", DeprecationWarning)\nx = 1\n',
    "loom/__init__.py": `import warnings
@deprecated("Use z.")
def a(): pass
def b():
    """Spins."""
    warnings.warn(
        "b() will go", DeprecationWarning, stacklevel=2
    )
def c():
    """Spins.

    .. deprecated:: 2.0
        Use z.
    """
def d(fast):
    if fast:
        warnings.warn("too fast", DeprecationWarning)
def e(fast):
    """Spins.

    :param fast: Whether to hurry.

        .. deprecated:: 2.0
    """
@deprecated_alias("fast")
def f(): pass
class G:
    def __init__(self):
        warnings.warn("G will go", DeprecationWarning)
class H:
    """Spins.

    .. deprecated:: 2.0
        *yarn* in favor of *yarns*.
    """
    def __init__(self, yarn, yarns): pass
def i(yarn, yarns):
    """Spins.

    .. deprecated:: 2.0
        One is too few, so use *yarns* instead.
    """
`,
    "README.md": fence(
      "python",
      [...names.map((name) => `from loom import ${name}`), "from loom.old import x"].join("\n"),
    ),
  });
  expect(await warnings(box)).toEqual([
    "README.md:2 `a` is deprecated: Use z.",
    "README.md:3 `b` is deprecated: b() will go",
    "README.md:4 `c` is deprecated: Use z.",
    "README.md:8 `G` is deprecated: G will go",
    "README.md:11 `loom.old` is deprecated: loom.old has moved",
  ]);
});

test("Go and Rust, with a method in another file than its type", async () => {
  const box = historyOf({
    "go.mod": "module example.com/loom\n",
    "loom.go":
      "package loom\n\ntype Frame struct{}\n\n// Deprecated: Use Weave.\nfunc Spin() Frame { return Frame{} }\nfunc Weave() {}\n",
    "turn.go": "package loom\n\n// Turn turns.\n//\n// Deprecated: It does\n// nothing.\nfunc (f Frame) Turn() {}\n",
    "go.md": fence("go", 'import "example.com/loom"\n\nf := loom.Spin()\nf.Turn()\nloom.Weave()'),
    "Cargo.toml": '[package]\nname = "reed"\nversion = "1.0.0"\n',
    "src/lib.rs":
      '#[deprecated(\n    since = "1.0.0",\n    note = "use `b`"\n)]\n/// Spins.\npub fn a() {}\n#[allow(deprecated)]\npub fn b() {}\n',
    "rust.md": fence("rust", "use reed::a;\nuse reed::b;"),
  });
  expect(await warnings(box)).toEqual([
    "go.md:4 `Spin` is deprecated: Use Weave.",
    "go.md:5 `Turn` is deprecated: It does nothing.",
    "rust.md:2 `a` is deprecated: use `b`",
  ]);
});

test.each([
  ["said-deprecated", "# A\n\n## B\n\nCall `spinYarn()`.\n\nAll of that is a legacy interface.\n"],
  ["entry-says-deprecated", "# A\n\n## B\n\nCall `spinYarn()`.\n\n## `spinYarn`\n\nDeprecated.\n"],
])("the rule %s", async (id, text) => {
  const other = "# A\n\n## B\n\nCall `spinYarn()`.\n\n## C\n\nAll of this is a legacy interface.\n";
  const box = historyOf({ ...PACKAGE, "index.ts": SPIN, "guide.md": text, "README.md": other });
  const { references } = await verifyReferences({ root: box.root, all: true });
  expect(references.find(({ file }) => file === "guide.md")).toMatchObject({ verdict: "holds", rule: id });
  expect(await warnings(box)).toEqual(["README.md:5 `spinYarn` is deprecated: Use `weave`."]);
});

test.each([
  ["beside-successor", "Use weaveCloth.", "Call `weaveCloth()`, or else `spinYarn()`.\n"],
  ["use-remains", "Only use it for silk.", "Call `spinYarn()`.\n"],
])("the rule %s", async (id, advice, text) => {
  const code = `/** @deprecated ${advice} */\nexport function spinYarn() {}\n/** @deprecated */\nexport function dyeYarn() {}\n`;
  const box = historyOf({ ...PACKAGE, "index.ts": code, "README.md": `${text}Then \`dyeYarn()\`.\n` });
  const { references } = await verifyReferences({ root: box.root, all: true });
  expect(references.find(({ text }) => text === "spinYarn")).toMatchObject({ verdict: "holds", rule: id });
  expect(await warnings(box)).toEqual(["README.md:2 `dyeYarn` is deprecated"]);
});

test("an option's key, and a struct's field", async () => {
  const box = historyOf({
    ...PACKAGE,
    "index.ts":
      "export interface Options {\n  /** @deprecated Use `hue`. */\n  shade?: string;\n  hue?: string;\n}\nexport function dye(options: Options) {}\n",
    "README.md": fence("ts", 'import { dye } from "loom";\ndye({ shade: "red", hue: "red" });'),
    "go.mod": "module example.com/loom\n",
    "loom.go":
      "package loom\n\ntype Frame struct {\n\t// Deprecated: Use C.\n\tA int\n\tB int // Deprecated: no doc comment\n\tC int\n}\n",
    "go.md": fence("go", 'import "example.com/loom"\n\nf := loom.Frame{A: 1, C: 2}'),
  });
  expect(await warnings(box)).toEqual([
    "README.md:3 `shade` is deprecated: Use `hue`.",
    "go.md:4 `A` is deprecated: Use C.",
  ]);
});

test("the rule generated-entry", async () => {
  const box = historyOf({
    "pyproject.toml": '[project]\nname = "loom"\n',
    "loom/__init__.py": '@deprecated("Use z.")\ndef spin(): pass\n',
    "api.rst": ".. autofunction:: loom.spin\n",
    "guide.rst": "Call :func:`loom.spin`.\n",
  });
  const { references } = await verifyReferences({ root: box.root, all: true });
  expect(references.find(({ file }) => file === "api.rst")).toMatchObject({ rule: "generated-entry" });
  expect(await warnings(box)).toEqual(["guide.rst:1 `spin` is deprecated: Use z."]);
});

test("a pull request is warned only of what it deprecates or writes", async () => {
  const text = "Call `spinYarn()`.\n";
  const box = historyOf(
    { ...PACKAGE, "index.ts": SPIN.replace(/.*\n/, ""), "README.md": text },
    { "index.ts": SPIN },
    { "guide.md": text },
  );
  expect(await warnings(box, { from: "HEAD~2" })).toHaveLength(2);
  expect(await warnings(box, { from: "HEAD~1" })).toEqual([expect.stringMatching(/^guide/)]);
});

test("Python: not for one thing that it does, nor for a module that a package hides", async () => {
  const marked = (name, text) => `def ${name}():\n    """Spins.\n\n    .. deprecated:: 2.0\n        ${text}\n    """\n`;
  const warns = (name) => `import warnings\nwarnings.warn("loom.${name} has moved", DeprecationWarning)\nx = 1\n`;
  const box = historyOf({
    "pyproject.toml": '[project]\nname = "loom"\n',
    "loom/__init__.py": marked("a", "Looking up by name will go.") + marked("b", "Calling this is slow."),
    "loom/frame.py": warns("frame"),
    "loom/frame/__init__.py": "x = 1\n",
    "loom/old.py": warns("old"),
    "README.md": fence("python", "from loom import a\nfrom loom import b\nimport loom.frame\nimport loom.old"),
  });
  expect(await warnings(box)).toEqual([
    "README.md:3 `b` is deprecated: Calling this is slow.",
    "README.md:5 `loom.old` is deprecated: loom.old has moved",
  ]);
});
