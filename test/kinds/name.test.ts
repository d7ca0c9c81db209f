import { describe, expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { defaultDocuments, isRead } from "../../shared/references/documents.js";
import { judgeDocuments } from "../../shared/references/reuse/reuse.js";
import { Extractor } from "../../shared/structure/project.js";
import { Source } from "../../shared/trees/source.js";
import { fence } from "../support/fence.js";
import { brokenAfter, historyOf } from "../support/references.js";

type Files = Record<string, unknown>;

const python = (code: string): Files => ({ "kiln/__init__.py": code });
const typescript = (code: string): Files => ({ "src/index.ts": code });
const BODY = "(load):\n    heat = warm(load.size, load.glaze)\n    return soak(heat, load.hours)\n";

async function namesAfter(...commits: Files[]) {
  const { references } = await verifyReferences({ root: historyOf(...commits).root, all: true });
  return references.filter(({ kind }) => kind === "name");
}

async function brokenIn(readme: string, before: Files, after: Files): Promise<string[]> {
  const names = await namesAfter({ "README.md": readme, ...before }, after);
  return names.filter(({ verdict }) => verdict === "broken").map(({ text }) => text);
}

describe("a name that went is broken", () => {
  test.each<[string, string, Files, Files, string]>([
    ["a function", "Call `fire_once()`.", python("def fire_once(): ...\n"), python(""), "fire_once"],
    ["a heading", "## kiln.fireOnce", typescript("export function fireOnce() {}\n"), typescript(""), "fireOnce"],
    [
      "a word that is called an argument",
      "The `cones` argument.",
      python("def fire(cones): ...\n"),
      python("def fire(): ...\n"),
      "cones",
    ],
    [
      "a word that survives in a comment and a docstring",
      "Use `fire_once`.",
      python("def fire_once(): ...\n"),
      python('def fire():\n    """Was fire_once."""\n    # fire_once\n'),
      "fire_once",
    ],
    [
      "a name that a page is still called by",
      "Use `fire_once`.",
      { ...python("def fire_once(): ...\n"), "docs/fire_once.md": "It fires.\n" },
      python(""),
      "fire_once",
    ],
    [
      "a word that survives as a local",
      "Set `max_heat`.",
      python("def fire(max_heat): ...\n"),
      python("def fire(limits):\n    max_heat = limits[0]\n    return max_heat\n"),
      "max_heat",
    ],
    [
      "a word that survives in a message",
      "Use `fireOnce`.",
      typescript("export function fireOnce() {}\n"),
      typescript('throw new Error("use fire, not fireOnce here");\n'),
      "fireOnce",
    ],
    [
      "a method in a Java example",
      fence("java", "kiln.fireOnce();"),
      { "src/Kiln.java": "public class Kiln {\n  public void fireOnce() {}\n}\n" },
      { "src/Kiln.java": "public class Kiln {}\n" },
      "fireOnce",
    ],
    [
      "a key in a YAML example",
      fence("yaml", "shelves: 2\nmax_heat: 9"),
      {
        "kiln.go":
          'package kiln\ntype Config struct {\n\tShelves int `yaml:"shelves"`\n\tTop int `yaml:"max_heat,omitempty"`\n}\n',
      },
      { "kiln.go": 'package kiln\ntype Config struct {\n\tShelves int `yaml:"shelves"`\n}\n' },
      "max_heat",
    ],
    [
      "a string that changed its case",
      "- `shelf_id`: for `list_pots`",
      python('tool("list_pots", "shelf_id")\n'),
      python('tool("list_pots", "shelfId")\n'),
      "shelf_id",
    ],
  ])("%s", async (_, readme, before, after, name) => {
    expect(await brokenIn(readme, before, after)).toEqual([name]);
  });
});

describe("it stays quiet", () => {
  const [had, lost] = [python("def fire_once(): ...\n"), python("")];
  test.each<[string, string, Files, Files]>([
    ["on a test's name", "Use `fire_once`.", { "tests/a.py": "def fire_once(): ...\n" }, { "tests/a.py": "" }],
    ...["vendor_src", "vendored-libs", "3rdparty"].map((folder): [string, string, Files, Files] => [
      `on a name of the copies in ${folder}`,
      "Use `fire_once`.",
      { [`kiln/${folder}/gas.py`]: "def fire_once(): ...\n" },
      { [`kiln/${folder}/gas.py`]: "" },
    ]),
    [
      "on a name that moved to the copies",
      "Use `fire_once`.",
      had,
      { ...lost, "kiln/vendor_src/gas.py": "def fire_once(): ...\n" },
    ],
    ["on a local", "Use `max_heat`.", python("def fire():\n    max_heat = 1\n"), lost],
    ["on a dependency's name", "Use `fire_once`.", python("from gas import fire_once\n"), lost],
    ["on a name that moved to the tests", "Use `fire_once`.", had, { ...lost, "tests/a.py": "def fire_once(): ...\n" }],
    ["on the example's own", fence("python", "def fire_once(): ...\nfire_once()"), had, lost],
    ["on comments and strings", fence("python", '# fire_once()\nprint("fire_once()")'), had, lost],
    [
      "on another package's member",
      fence("python", "import gas\nburner = gas.Burner()\nburner.fire_once()"),
      had,
      lost,
    ],
    [
      "on another package's keyword",
      fence("python", "s = gas.Burner()\ns.light(max_heat=1)"),
      python("def light(max_heat): ...\n"),
      python("def light(): ...\n"),
    ],
    [
      "on the docs site's components",
      "See `HeroBanner`.",
      { "website/a.ts": "export class HeroBanner {}\n" },
      { "website/a.ts": "" },
    ],
  ])("%s", async (_, readme, before, after) => {
    expect(await brokenIn(readme, before, after)).toEqual([]);
  });
});

describe("the message", () => {
  async function reasonsAfter(...commits: Files[]) {
    return (await namesAfter(...commits)).map(({ reason }) => reason?.replace(/in [\da-f]{7}/, "in COMMIT"));
  }

  test("names the owner, and suggests the parameter that came", async () => {
    const kiln = (parameter: string): Files => python(`class Kiln:\n    def __init__(self, ${parameter}=None): ...\n`);
    expect(await reasonsAfter({ "README.md": "The `cones` option.", ...kiln("cones") }, kiln("cone"))).toEqual([
      "`Kiln` no longer takes `cones` (removed in COMMIT); did you mean `cone`?",
    ]);
  });

  test("follows a rename to today's name", async () => {
    const [first, ...later] = ["fire_once", "fire_load", "bake_load"].map((name) => python(`def ${name}${BODY}`));
    expect(await reasonsAfter({ "README.md": "Use `fire_once`.", ...first }, ...later)).toEqual([
      "kiln/__init__.py no longer declares `fire_once` (renamed in COMMIT); use `bake_load`",
    ]);
  });
});

describe("the verdict", () => {
  async function verdictsAfter(...commits: Files[]) {
    const source = new Source(historyOf(...commits).root);
    const documents = (await defaultDocuments(source.disk)).filter(isRead);
    return (await judgeDocuments(documents, { source, extractor: new Extractor() })).verdicts;
  }

  test("has a symbol only where one file declares it", async () => {
    const files = { "a.py": "def fire_once(): ...\ndef cool_down(): ...\n", "b.py": "def cool_down(): ...\n" };
    expect(await verdictsAfter({ "README.md": "`fire_once` and `cool_down`", ...files })).toMatchObject([
      { verdict: "holds", symbol: { file: "a.py", path: ["fire_once"] } },
      { verdict: "holds", symbol: undefined },
    ]);
  });

  test.each([
    ["replacement", "guess", BODY],
    ["guess", "replacement", "(load):\n    raise Cracked\n"],
  ])("has a %s and no %s, by whether the code stayed as it was", async (has, lacks, body) => {
    const first = { "README.md": "Use `fire_once`.", ...python(`def fire_once${BODY}`) };
    const [verdict] = await verdictsAfter(first, python(`def fire_load${body}`));
    expect(verdict).toMatchObject({
      before: "def fire_once(load)",
      after: "def fire_load(load)",
      [has]: { line: 1, column: 6, text: "fire_once", by: "fire_load" },
    });
    expect(verdict).not.toHaveProperty(lacks);
  });
});

test("a group of dependencies may include another group", async () => {
  const manifest = '[project]\nname = "kiln"\n[dependency-groups]\ndev = [{ include-group = "test" }, "arrow>=1"]\n';
  const README = "Call `fire_once()`.\n\nUnlike arrow's `fire_once`.\n";
  const broken = await brokenAfter(
    { "pyproject.toml": manifest, "kiln/__init__.py": "def fire_once(): ...\n", "README.md": README },
    { "kiln/__init__.py": "HEAT = 1\n" },
  );
  expect(broken).toEqual(["README.md:1 name fire_once"]);
});
