import { describe } from "vitest";
import { bothWays } from "../../support/references.js";
import { example, loom, mill, quay, reef, table } from "../../support/usage.js";

describe("members", () =>
  table([
    [
      "through a constructor, a base, a result and `with`",
      [
        {
          ...reef(
            "class Base:",
            "    def tally(self): ...",
            "class Log(Base):",
            "    def mark(self): self.depth = 1",
            "class Boat:",
            "    def __enter__(self) -> Log: ...",
            "async def hire() -> Boat: ...",
          ),
          ...example(
            "python",
            "import reef",
            "with reef.Boat() as log:",
            "    log.tally(); log.depth; log.erase()",
            "boat = await reef.hire()",
            "boat.sink()",
          ),
        },
      ],
      ["4 Boat has no `erase`", "6 Boat has no `sink`"],
    ],
    [
      "types that may have more",
      [
        {
          ...reef(
            "import abc, net",
            "class A(net.Base):",
            "    x = 1",
            "class B:",
            "    def __getattr__(self, n): ...",
            "class C(abc.ABC):",
            "    @abc.abstractmethod",
            "    def go(self): ...",
            "class D:",
            "    x = 1",
            "def tag(d): d.label = 1",
          ),
          ...example("python", "from reef import A, B, C, D", "A().more; B().more; C().more; D().label"),
        },
      ],
      [],
    ],
    [
      "a method that went from a type with an outside base",
      [
        {
          ...reef("import net", "class Boat(net.Base):", "    def drop_anchor(self): ..."),
          ...example("python", "from reef import Boat", "Boat().drop_anchor()"),
        },
        reef("import net", "class Boat(net.Base):", "    def drop_anchors(self): ..."),
      ],
      ["3 Boat no longer has `drop_anchor` (removed in SHA); did you mean `drop_anchors`?"],
    ],
    [
      "a callback's parameter",
      [
        {
          ...loom("export interface Row { index: number }\nexport function each(visit: (row: Row) => void) {}"),
          ...example("ts", 'import { each } from "loom";', "each((row) => [row.index, row.colour]);"),
        },
      ],
      ["3 Row has no `colour`"],
    ],
    [
      "a name that the page never binds proves nothing",
      [{ ...loom("export class Shuttle { fly() {} }"), ...example("ts", "new Shuttle(1).land();") }],
      [],
    ],
    [
      "an example that repeats no import may be for a sibling entry point",
      [
        {
          ...loom("export class Vat { fill(a: number) {} }"),
          "dye.ts": "export class Vat { fill(a: number, b: number) {} stir() {} }",
          "README.md": [
            example("ts", 'import { Vat } from "loom";', "new Vat().fill(1, 2);"),
            example("ts", "new Vat().stir();", "new Vat().fill(1, 2);", "new Vat().drain();"),
          ]
            .map((each) => each["README.md"])
            .join(""),
        },
      ],
      ["3 fill() takes at most 1 argument, and is given 2", "8 Vat has no `drain`"],
    ],
    [
      "what a proxy of a declared type serves",
      [
        {
          ...loom(
            "type Vat = { fill(): void };\nexport function openVat(): Vat { return new Proxy(base as Vat, remote); }",
          ),
          ...example("ts", 'import { openVat } from "loom";', "const vat = openVat();", "vat.stirWell();"),
        },
      ],
      [],
    ],
    [
      "what a proxy serves",
      [
        {
          ...loom("export class Vat {\n  fill() {}\n  stirWell() {}\n}"),
          ...example("ts", 'import { Vat } from "loom";', "new Vat().stirWell();", "new Vat().drain();"),
        },
        loom("export class Vat {\n  constructor() { return new Proxy(this, remote); }\n  fill() {}\n}"),
      ],
      [],
    ],
    [
      "a submodule does not stand in for a function of its name",
      [
        {
          ...reef("from .dive import dive"),
          "reef/dive.py": "def dive(): ...\ndef rise(): ...\n",
          ...example("python", "import reef", "reef.dive()", "reef.dive.rise()", "from reef import dive", "dive()"),
        },
        reef("from .dive import rise"),
      ],
      [
        "3 `dive` in reef is a module, which cannot be called (changed in SHA)",
        "5 `dive` moved from reef to reef.dive in SHA",
      ],
    ],
    [
      "an embedded type of another package gives fields and keys, but not to a struct literal",
      [
        {
          ...quay('type Berth struct {\n\tMaxDepth int `yaml:"max_depth"`\n\tShipName string `yaml:"ship_name"`\n}'),
          ...example("go", 'import "example.org/quay"', "b := quay.Berth{MaxDepth: 1}", "print(b.MaxDepth)"),
          "SETUP.md": "```yaml\nship_name: a\nmax_depth: 1\n```\n",
        },
        quay('import "other.org/sea"\ntype Berth struct {\n\tsea.Spot\n\tShipName string `yaml:"ship_name"`\n}'),
      ],
      ["3 Berth no longer has `MaxDepth` (removed in SHA)"],
    ],
    [
      "a key that a base from another package may have",
      [
        {
          ...loom("export interface Setup {\n  warp: 1;\n  weftCount: 1;\n}\nexport function weave(setup: Setup) {}"),
          ...example("ts", 'import { weave } from "loom";', "weave({ warp: 1, weftCount: 1 });"),
        },
        loom(
          'import type { Yarn } from "wool";\nexport interface Setup extends Yarn {\n  warp: 1;\n}\nexport function weave(setup: Setup) {}',
        ),
      ],
      [],
    ],
    [
      "through a generic's type arguments, but not through a lookup",
      [
        {
          ...reef("class Net[T]:", "    def cast(self): ...", "class Shoal:", "    def swim(self): ..."),
          ...example("python", "from reef import Net, Shoal", "Net[int]().haul", 'Shoal["cod"]().haul'),
        },
      ],
      ["3 Net has no `haul`"],
    ],
    [
      "a Rust variant, but no method that a trait may give",
      [
        {
          ...mill("pub enum Grain { Rye }"),
          ...example("rust", "use mill::Grain;", "let a = Grain::Oats;", "let b = Grain::parse();"),
        },
      ],
      ["3 Grain has no `Oats`"],
    ],
  ]));

const KIT = {
  "pyproject.toml": '[project]\nname = "kit"\n',
  "README.md": "```py\nimport kit\nkit.session\nkit.cache\n```\n",
};
bothWays(
  "written-in-code",
  { quiet: "README.md:3", broken: "README.md:4" },
  { ...KIT, "kit/__init__.py": "session = 1\ncache = 2\ndef run(): ...\n" },
  { "kit/__init__.py": "def run(): ...\n", "kit/tools.py": "import kit\ndef start():\n    kit.session = {}\n" },
);
bothWays(
  "written-in-code",
  { quiet: "README.md:3", broken: "README.md:4" },
  {
    ...KIT,
    "README.md": "```py\nimport kit\nkit.run(heat=1)\nkit.run(cold=1)\n```\n",
    "kit/__init__.py": "def run(size=0): ...\n",
    "tests/test_run.py": "import kit\nkit.run(heat=1)\nkit.run(other(cold=1))\noven.run(cold=1)\n",
    "kit/oven.py": "class Oven:\n    def run(self, cold=1): ...\n",
    "examples/old.py": "import kit\nkit.run(cold=1)\n",
  },
);
