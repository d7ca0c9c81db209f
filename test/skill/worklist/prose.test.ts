import { expect, test } from "vitest";
import { proseLines } from "../../../shared/skill/worklist/prose.js";

const TEXT = `We build a dimLamp call.
Call build(1), or
lamps.build, or see
| build | builds |
but not items.build, nor https://example.com/dimLamp [AST:dimLamp.ts:L1]
A Shade is dark, as Lamp.size says.
The size is free.
`;

test.each([
  ["dimLamp", [1]],
  ["build", [2, 3, 4]],
  ["Shade", [6]],
  ["Lamp.size", [6]],
])("finds %s in plain text", (name, lines) => {
  expect(proseLines(TEXT, ["lamps"])(name)).toEqual(lines);
});
