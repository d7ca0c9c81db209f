import { describe } from "vitest";
import { example, loom, mill, reef, table } from "../../support/usage.js";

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
      "a callback's parameter, unless its interface is augmented",
      [
        {
          ...loom(
            "export interface Row { index: number }\nexport interface Frame { width: number }\nexport function each(visit: (row: Row, frame: Frame) => void) {}",
          ),
          "PLUGINS.md": '```ts\ndeclare module "loom" { interface Frame { extra: 1 } }\n```\n',
          ...example(
            "ts",
            'import { each } from "loom";',
            "each((row, frame) => [row.index, row.colour, frame.height]);",
          ),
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
      "a page may call a sibling entry point by the same name",
      [
        {
          ...loom("export function weave() {}"),
          ...example("ts", 'import * as l from "loom";', "l.rinse(); l.felt();"),
        },
      ],
      ["3 loom has no `felt`"],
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
