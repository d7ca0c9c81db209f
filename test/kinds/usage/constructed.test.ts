import { expect, test } from "vitest";
import { fence } from "../../support/fence.js";
import { brokenAfter } from "../../support/references.js";

test("a Python attribute or variable has the class that it is always made of", async () => {
  const kiln = `class Door:
    def open(self, width): ...
class Vent:
    def open(self, angle): ...
class Kiln:
    shelf = Door()
    def __init__(self):
        self.door = None
        self.either = Door()
        self.part = Door().hinge()
    def build(self):
        self.door = Door(
        )
        self.either = Vent()
front = Door()
`;
  const owners = ["Kiln().door", "front", "Kiln().shelf", "Kiln().either", "Kiln().part"];
  const page = fence("python", "from kiln import Kiln, front", ...owners.map((owner) => `${owner}.open(angle=1)`));
  expect(
    await brokenAfter({ "pyproject.toml": '[project]\nname = "kiln"\n', "kiln.py": kiln, "README.md": page }),
  ).toEqual(["README.md:3 argument angle", "README.md:4 argument angle"]);
});

test("so has a TypeScript field or constant, in a package whose workspace has its name", async () => {
  const index = `export class Door {\n  open(): void {}\n}
export class Kiln {\n  readonly door = new Door();\n}
export const front = new Door();
export const patched = new Door();
Object.assign(patched, { lock() {} });
`;
  const calls = ["new Kiln().door.shut();", "front.shut();", "patched.lock();"];
  const files = {
    "package.json": { name: "kiln", private: true, workspaces: ["library"] },
    "library/package.json": { name: "kiln", main: "index.ts" },
    "library/index.ts": index,
    "README.md": fence("ts", 'import { Kiln, front, patched } from "kiln";', ...calls),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 name shut", "README.md:4 name shut"]);
});
