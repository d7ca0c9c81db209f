import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { acceptProvenance, initProvenance } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const CODE = "export function addUp() {}\nexport function dimLamp() {}\n";
const manifest = (version) => ({ "s/package.json": { name: "k", version, main: "i.ts" } });

async function skill(text, more = {}, folder = "k", doc = true) {
  const box = sandbox({ ...manifest("1.0.0"), "s/i.ts": CODE, ...more });
  box.commit();
  box.put({ [`${folder}/SKILL.md`]: text, [`${folder}/metadata.json`]: { version: "1.0.0", exports: ["addUp"] } });
  const places = { sourceRoot: box.path("s"), provenanceMap: box.path("map.json") };
  await initProvenance({ ...places, doc: doc ? [box.path(folder)] : [] });
  return {
    box,
    read: (path) => JSON.parse(box.read(path)),
    accept: (flags) => acceptProvenance({ ...places, skillPackage: box.path(folder), ...flags }),
  };
}

test("only a file that the skill names is copied, and each copy and removal is reported", async () => {
  const files = { "s/bin/told.sh": "1\n", "s/bin/cited.sh": "2\n", "s/bin/other.sh": "3\n" };
  const { box, accept } = await skill("Run `scripts/told.sh`. [SRC:bin/cited.sh:L1]\n", files, "k", false);
  expect((await accept({ documented: true })).copied).toEqual(["scripts/told.sh"]);
  box.setup("rm s/bin/told.sh");
  expect((await accept({ all: true })).deleted).toEqual(["scripts/told.sh"]);
  expect(existsSync(box.path("k/scripts/other.sh"))).toBe(false);
});

test("a symbol that a broken line names stays pending, and the version with it, until the line is mended", async () => {
  const { box, accept, read } = await skill('```ts\nimport { addUp, dimLamp } from "k";\n```\n');
  box.commit({ ...manifest("2.0.0"), "s/i.ts": "export function addUp() {}\n" });
  expect(await accept({ documented: true })).toMatchObject({ pending: ["dimLamp"], broken: { count: 1 } });
  expect(read("k/metadata.json").version).toBe("1.0.0");
  box.put({ "k/SKILL.md": "`addUp()`\n" });
  expect(await accept({ documented: true })).toMatchObject({ pending: [], removed: ["dimLamp"] });
  expect(read("k/metadata.json").version).toBe("2.0.0");
});

test("a version's folder takes a repair, but no later version", async () => {
  const { box, accept, read } = await skill("`addUp()`\n", {}, "k/1.0.0/k");
  box.commit(manifest("2.0.0"));
  const before = box.read("map.json");
  await expect(accept({ documented: true })).rejects.toThrow("holds version 1.0.0, and the source is at 2.0.0");
  expect(box.read("map.json")).toBe(before);
  expect((await accept({ name: ["dimLamp"] })).added).toEqual(["dimLamp"]);
  await accept({ linesOnly: true });
  expect(read("k/1.0.0/k/metadata.json")).toMatchObject({ version: "1.0.0", exports: ["addUp", "dimLamp"] });
});

test("the coverage counts the public exports that the skill leaves out, each once", async () => {
  const { box, accept, read } = await skill("`addUp()`\n");
  box.commit({ "s/i.ts": `${CODE}export class Fresh {}\nexport const newer = 1;\n` });
  await accept({ documented: true });
  expect(read("k/metadata.json").stats).toMatchObject({ exports_public_api: 4, public_api_coverage: 0.25 });
  box.put({ "k/SKILL.md": "`addUp()` and `new Fresh()`\n" });
  await accept({ documented: true });
  expect(read("k/metadata.json").stats).toMatchObject({ exports_public_api: 4, public_api_coverage: 0.5 });
});

test("a promoted document is tracked, but not one that was skipped later, nor code", async () => {
  const { box, accept, read } = await skill("`addUp()`\n", { "s/AGENTS.md": "a\n", "s/CLAUDE.md": "b\n" });
  const decisions = ["AGENTS.md promoted", "CLAUDE.md promoted", "CLAUDE.md skipped", "i.ts promoted"];
  const amendments = decisions.map((each) => each.split(" ")).map(([path, action]) => ({ path, action }));
  box.put({ "brief.yaml": JSON.stringify({ scope: { amendments } }) });
  expect((await accept({ documented: true, brief: box.path("brief.yaml") })).files).toEqual(["AGENTS.md"]);
  expect(read("map.json").file_entries).toMatchObject([{ file_name: "docs/authoritative/AGENTS.md" }]);
});

test("an entry whose file never had its symbol follows the skill's citation", async () => {
  const { box, accept, read } = await skill("`addUp()` [AST:i.ts:L1]\n");
  const entries = [{ export_name: "addUp", source_file: "never.ts", source_line: 7 }];
  box.put({ "map.json": { source_commit: read("map.json").source_commit, entries } });
  await accept({ documented: true });
  expect(read("map.json").entries).toMatchObject([{ source_file: "i.ts", source_line: 1 }]);
});
