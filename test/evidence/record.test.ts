import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { acceptDocs, check, fixDocs, initDocs } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const BODY = "{ const parts = text.split(' '); for (const part of parts) emit(part, text.length); return parts }";
const TS = {
  "package.json": { name: "kiln", main: "index.ts" },
  "index.ts": 'export { fireKiln, coolKiln, Kiln } from "./kiln";\nexport { mixGlaze } from "./glaze";\n',
  "glaze.ts": "export function mixGlaze() {}\n",
  "kiln.ts": `export function fireKiln(text: string) ${BODY}
export function coolKiln(options: Cooling) {}
export interface Cooling {\n  holdTime?: number;\n  slowly?: boolean;\n}
export class Kiln {\n  openDoor() {}\n  loadPots(first) {}\n}\n`,
};
const PY = {
  "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"\n',
  "kiln/__init__.py": "from .core import fire_once, warm_up\n",
  "kiln/core.py": "def fire_once(pots, max_heat=1): ...\ndef warm_up(): ...\n",
};
const GO = {
  "go.mod": "module example.com/kiln\n",
  "kiln.go": "package kiln\ntype Kiln struct{}\nfunc (k Kiln) OpenDoor() {}\nfunc FireOnce(pots int) {}\n",
};
const RUST = {
  "Cargo.toml": '[package]\nname = "kiln"\nversion = "1.0.0"\n',
  "src/lib.rs": "pub fn fire_once(pots: u8) {}\npub fn warm_up() {}\n",
};
const ts = (code) => `\`\`\`ts\nimport { fireKiln, coolKiln, Kiln } from "kiln";\n${code}\n\`\`\``;
const RENAME = "sed -i s/fireKiln/heatKiln/ *.ts";

/** A project, its README, the change, and the code of the one finding. */
const CASES = {
  "a removed file": [TS, "Call `mixGlaze()`.", "rm glaze.ts; sed -i 2d index.ts", "name-missing"],
  "a rename in prose": [TS, "Call `fireKiln()`.", RENAME, "name-missing"],
  "a renamed import": [TS, ts(""), RENAME, "import-broken"],
  "a member in prose": [TS, "A `Kiln` has `openDoor()`.", "sed -i /openDoor/d kiln.ts", "name-missing"],
  "a member in an example": [TS, ts("new Kiln().openDoor();"), "sed -i /openDoor/d kiln.ts", "name-missing"],
  "a new parameter": [TS, ts("new Kiln().loadPots(1);"), "sed -i 's/(first)/(first, next)/' kiln.ts", "argument-wrong"],
  "an option of another type": [
    TS,
    "`coolKiln()` has the `holdTime` option.",
    "sed -i /holdTime/d kiln.ts",
    "name-missing",
  ],
  "a Python keyword": [PY, "`fire_once()` takes `max_heat`.", "sed -i 's/, max_heat=1//' kiln/*.py", "name-missing"],
  "a Python re-export": [PY, "Call `kiln.warm_up()`.", "sed -i 's/, warm_up//' kiln/__init__.py", "name-missing"],
  "a Go method": [GO, "A `Kiln` has `OpenDoor()`.", "sed -i /OpenDoor/d kiln.go", "name-missing"],
  "a Go call": [GO, "```go\nkiln.FireOnce(1)\n```", "sed -i 's/pots int/pots, heat int/' kiln.go", "argument-wrong"],
  "a Rust function": [RUST, "Call `warm_up()`.", "sed -i /warm_up/d src/lib.rs", "name-missing"],
};

describe.each(Object.entries(CASES))("%s", (_, [files, text, change, code]) => {
  test("is the same finding with history, with a record, and with both", async () => {
    const box = sandbox({ ...files, "README.md": `${text}\n` });
    const findings = async () => (await check({ root: box.root })).findings;
    box.commit();
    await initDocs({ root: box.root });
    box.setup(change);
    const both = await findings();
    expect(both).toMatchObject([{ code }]);
    box.setup("mv driftkit.json .driftkit ..");
    expect(await findings()).toEqual(both);
    box.setup("mv ../driftkit.json ../.driftkit .");
    rmSync(box.path(".git"), { recursive: true });
    const [{ line, fix, message }] = both;
    expect(await findings()).toMatchObject([
      { code, line, fix, message: message.replace("in the work tree", "since it was recorded") },
    ]);
  });
});

async function changed(text, change, files = TS) {
  const box = sandbox({ ...files, "README.md": text });
  await initDocs({ root: box.root });
  box.setup(change);
  return box;
}

const codes = async ({ root }) => (await check({ root })).findings.map(({ code }) => code);

test("a recorded rename is fixed without git, and can then be accepted", async () => {
  const box = await changed(`Call \`fireKiln()\`.\n\n${ts("fireKiln('a');")}\n`, RENAME);
  await fixDocs({ root: box.root });
  expect(box.read("README.md").match(/\w+Kiln\b/g)).toEqual(["heatKiln", "heatKiln", "coolKiln", "heatKiln"]);
  expect((await acceptDocs({ root: box.root, all: true })).renamed).toHaveLength(1);
  expect(await codes(box)).toEqual([]);
});

test("a kind's exceptions hold for a record too", async () => {
  const box = await changed("Call `mixGlaze()`.\n", "mkdir examples; mv glaze.ts examples; sed -i 2d index.ts");
  expect(await codes(box)).toEqual(["export-review"]);
});

test("a record knows that a plain word names a symbol", async () => {
  const files = { "package.json": TS["package.json"], "index.ts": "export function fire(heat) {}\n" };
  const box = await changed("Call `fire(900)`.\n\nThen `torch.fire()`.\n", "echo 'export {}' > index.ts", files);
  expect((await check({ root: box.root })).findings).toMatchObject([{ code: "name-missing", line: 1 }]);
});

test("the record of a package speaks from the package's folder", async () => {
  const files = Object.fromEntries(Object.entries(TS).map(([path, text]) => [`lib/${path}`, text]));
  const box = await changed("Hello.\n", "rm lib/glaze.ts; sed -i 2d lib/index.ts", {
    ...files,
    "lib/README.md": "`mixGlaze()`\n",
  });
  expect((await check({ root: box.root })).findings).toMatchObject([
    { file: "lib/README.md", message: expect.stringContaining("lib/glaze.ts no longer declares") },
  ]);
});
