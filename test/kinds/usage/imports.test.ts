import { describe } from "vitest";
import { example, loom, mill, quay, reef, table } from "../../support/usage.js";

describe("imports", () =>
  table([
    [
      "a name and a subpath that the package lacks",
      [
        {
          ...loom("export function weave() {}"),
          ...example(
            "ts",
            'import { weave, knit, rinse } from "loom";',
            'import "loom/spin";',
            'import { knit as k } from "wool";',
          ),
        },
      ],
      ["2 loom has no `knit`", "2 loom has no `rinse`; loom/dye has", "3 `loom/spin` cannot be imported"],
    ],
    [
      "a name that moved to another entry point",
      [
        {
          ...loom("export function soak() {}\nexport function weave() {}"),
          ...example("ts", 'import { soak } from "loom";'),
        },
        { "main.ts": "export function weave() {}", "dye.ts": "export function soak() {}" },
      ],
      ["2 `soak` moved from loom to loom/dye in SHA"],
    ],
    [
      "a module that passes on another package",
      [{ ...loom('export * from "wool";'), ...example("ts", 'import { knit } from "loom";') }],
      [],
    ],
    [
      "an entry file that has lost all its names",
      [
        { ...loom('export { rinse as soak } from "./dye";'), ...example("ts", 'import { soak } from "loom";') },
        { ...loom("export {};"), "vat.ts": "const soak = 1;\n" },
      ],
      ["2 loom no longer has `soak` (removed in SHA)"],
    ],
    [
      "a derive macro goes by the name in its attribute, also inside another",
      [
        {
          ...mill("#[proc_macro_derive(Grind)]\npub fn a() {}\n#[wrap(proc_macro_derive(Sift))]\npub fn b() {}"),
          ...example("rust", "use mill::{Grind, Sift, Bolt};"),
        },
      ],
      ["2 mill has no `Bolt`"],
    ],
    [
      "a private package may have a namesake",
      [{ ...loom("export const a = 1;", { private: true }), ...example("ts", 'import { knit } from "loom";') }],
      [],
    ],
    [
      "Python's submodules and private names can be imported",
      [
        {
          ...reef("import os"),
          "reef/_deep/cave.py": "def _dive(): ...\n",
          ...example(
            "python",
            "from reef._deep.cave import _dive, swim",
            "from reef import _deep, os",
            "import reef.shore",
          ),
        },
      ],
      ["2 reef._deep.cave has no `swim`", "4 `reef.shore` cannot be imported"],
    ],
    [
      "native, generated and lazily served names",
      [
        {
          ...reef("from reef.engine import run", "def __getattr__(name): return load(name)"),
          "reef/fast.pyx": "",
          ...example("python", "import reef.engine, reef.fast, reef._version", "from reef import anything"),
        },
      ],
      [],
    ],
    [
      "what every module has, and a folder of tests with no `__init__.py`",
      [
        {
          ...reef(""),
          "reef/tests/kit/fakes.py": "fake = 1\n",
          ...example("python", "from reef.tests.kit.fakes import fake", "from reef import __file__, __version__"),
        },
      ],
      ["3 reef has no `__version__`"],
    ],
    [
      "others extend a namespace package",
      [
        {
          "pyproject.toml": '[project]\nname = "sea-reef"\n',
          "src/sea/reef/__init__.py": "",
          ...example("python", "import sea.kelp", "import sea.reef.kelp"),
        },
      ],
      ["3 `sea.reef.kelp` cannot be imported"],
    ],
    [
      "a Go package, but not another major version",
      [
        {
          ...quay("func Moor() {}"),
          ...example("go", 'import "example.org/quay/crane"', 'import "example.org/quay/v2/crane"'),
        },
      ],
      ["2 `example.org/quay/crane` cannot be imported"],
    ],
    [
      "a Rust path, unless a macro may make it",
      [
        {
          ...mill("pub mod stone { pub struct Wheel; }\npub mod made { parts!(); }"),
          ...example("rust", "use mill::stone::{Wheel, Sail};", "use mill::made::Cog;"),
        },
      ],
      ["2 mill::stone has no `Sail`"],
    ],
  ]));
