import { describe } from "vitest";
import { example, loom, mill, quay, reef, table } from "../../support/usage.js";

describe("arguments", () =>
  table([
    [
      "option keys through bases, unions, operators and nested literals",
      [
        {
          ...loom(
            "interface Base { width?: number; edge?: { fringe: boolean } }\ninterface Fine extends Base { count: number }\nexport function weave(how: string | Partial<Fine> | { plain: true }) {}",
          ),
          ...example(
            "ts",
            'import { weave } from "loom";',
            "weave({ width: 1, count: 2, plain: true, edge: { fringe: true } });",
            "weave({ widths: 1, edge: { hem: 1 } });",
            'weave("a", 2);',
          ),
        },
      ],
      [
        "4 weave() takes no `widths`; did you mean `width`?",
        "4 weave() takes no `edge.hem`",
        "5 weave() takes at most 1 argument, and is given 2",
      ],
    ],
    [
      "open options",
      [
        {
          ...loom(
            "export function a(o: { x: 1; [k: string]: unknown }) {}\nexport function b(o: any) {}\nexport function c<T extends { x: 1 }>(o: T, ...more: 1[]) {}\nexport function d(o: { x: 1 }): void;\nexport function d(o: { y: 1 }, n: 1): void;\nexport function d(o: any) {}",
          ),
          ...example(
            "ts",
            'import { a, b, c, d } from "loom";',
            "a({ y: 1 }); b({ y: 1 }); c({ y: 1 }, 1, 1); d({ y: 1 }, 1);",
          ),
        },
      ],
      [],
    ],
    [
      "keywords, fields and aliases",
      [
        {
          ...reef(
            "from dataclasses import dataclass",
            "from pydantic import BaseModel, Field",
            "@dataclass",
            "class Buoy:",
            "    colour: str",
            "class Chart(BaseModel):",
            "    scale: int = Field(alias='zoom')",
            "class Loose(BaseModel):",
            "    model_config = {'extra': 'allow'}",
            "    a: int",
            "@retry",
            "def dive(depth): ...",
            "def swim(**how): ...",
          ),
          ...example(
            "python",
            "from reef import Buoy, Chart, Loose, dive, swim",
            "Buoy(colour='red', bell=1)",
            "Chart(zoom=2, grid=1)",
            "Loose(b=1); dive(1, tries=2); swim(fast=1)",
          ),
        },
      ],
      ["3 Buoy() takes no `bell`", "4 Chart() takes no `grid`"],
    ],
    [
      "a keyword that was renamed, and one that is passed on",
      [
        {
          ...reef("def dive(max_depth=1): ...", "def swim(pace=1): ..."),
          ...example("python", "import reef", "reef.dive(max_depth=2)", "reef.swim(pace=2)"),
        },
        reef("def dive(max_depths=1): ...", "def swim(**how): ..."),
      ],
      ["3 dive() no longer takes `max_depth` (removed in SHA); did you mean `max_depths`?"],
    ],
    [
      "too few arguments count only where the call held",
      [
        {
          ...reef("def dive(depth): ...", "def swim(pace, stroke): ..."),
          "README.md": "Try `dive(3)`.\n\nSee `dive()` and `swim(1)`.\n",
        },
        reef("def dive(depth, air): ...", "def swim(pace, stroke): ..."),
      ],
      ["1 dive() needs 2 arguments, and is given 1: add `air` (changed since SHA)"],
    ],
    [
      "a Go struct's fields, and a method's arguments",
      [
        {
          ...quay(
            "type Berth struct { Length int }\nfunc New(b Berth) (*Berth, error) { return nil, nil }\nfunc (b *Berth) Free() {}",
          ),
          ...example(
            "go",
            'import "example.org/quay"',
            "func main() {",
            "b, err := quay.New(quay.Berth{Length: 1, Draft: 2})",
            "b.Free(true)",
            "}",
          ),
        },
      ],
      ["4 Berth has no field `Draft`", "5 Free() takes no arguments, and is given 1"],
    ],
    [
      "a typed object, props, and an untyped pattern",
      [
        {
          ...loom(
            "export interface Plan { rows: number }\nexport function Swatch({ shade, size = 1 }) {}\nexport function Bolt({ shade, ...rest }) {}",
          ),
          ...example(
            "tsx",
            'import { type Plan, Swatch, Bolt } from "loom";',
            "const plan: Plan = { rows: 1, picks: 2 };",
            '<Swatch shade="a" gloss="b" />;',
            '<Bolt gloss="b" />;',
          ),
        },
      ],
      ["3 Plan has no field `picks`", "4 Swatch() takes no `gloss`"],
    ],
    [
      "a keyword that an override takes",
      [
        {
          ...reef(
            "class Boat:",
            "    def go(self): ...",
            "class Yawl(Boat):",
            "    def go(self, sails=2): ...",
            "def hire() -> Boat: ...",
          ),
          ...example("python", "import reef", "reef.hire().go(sails=1, oars=2)"),
        },
      ],
      ["3 go() takes no `oars`"],
    ],
    [
      "a restated signature",
      [
        {
          ...reef("def dive(depth, *, air=1): ..."),
          "README.md":
            "## `dive`\n\n```python\nfrom reef import dive\n```\n\n## `reef.dive`\n\n```python\ndef dive(depth, *, gas=1): ...\n```\n",
        },
      ],
      ["10 dive() takes no `gas`"],
    ],
    [
      "a Rust struct's fields",
      [
        {
          ...mill("pub struct Sack { pub weight: u8 }"),
          ...example("rust", "use mill::Sack;", "let s = Sack { weight: 1, seal: true };"),
        },
      ],
      ["3 Sack has no field `seal`"],
    ],
  ]));
