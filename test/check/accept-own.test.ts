import { cpSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { acceptDocs, check, detectChanges, initDocs } from "../../shared/index.js";
import { PROJECT } from "../support/executables.js";
import { sandbox } from "../support/sandbox.js";

const lines = async ({ root }) =>
  (await check({ root })).findings.map((each) => `${each.line} ${each.code} ${each.subject}`);
const NAMES = ["knitA", "knitB", "knitC", "knitD"];
const GAP = "\n\n\n\n";
const SOUND = (name) =>
  `export function ${name}(options: ${name}Options) { return 1 }${"\n"}interface ${name}Options { size?: number }`;
const EDITS = {
  parameter: (name) => SOUND(name).replace(")", ", more?: number)"),
  type: (name) => SOUND(name).replace("size?", "tight?: boolean; size?"),
  removal: () => "",
  addition: (name) => `${SOUND(name)}\nexport function ${name}Too() {}`,
  body: (name) => `// Why.\n${SOUND(name).replace("return 1", "return size * 2")}`,
};

/** Each name has its own stretch of both files, so that only the record could conflict. */
function filesFor(edits) {
  const joined = (textOf) => NAMES.map((name) => `${textOf(name)}${GAP}// ${name}${GAP}`).join("");
  const prose = (name) => ({ removal: "", addition: `\`${name}()\` \`${name}Too()\`` })[edits[name]] ?? `\`${name}()\``;
  return {
    "index.ts": joined((name) => (EDITS[edits[name]] ?? SOUND)(name)),
    "README.md": `[a](index.ts)\n\n${joined(prose)}`,
  };
}

async function recorded(files = filesFor({})) {
  const box = sandbox({ "package.json": { name: "knit", main: "index.ts" }, ...files });
  await initDocs({ root: box.root });
  return box;
}

test("two branches that accept different symbols merge, and leave nothing to accept", {
  timeout: 120_000,
}, async () => {
  const box = await recorded();
  box.commit();
  const start = box.git("rev-parse", "HEAD").trim();
  const edit = fc.tuple(fc.constantFrom("left", "right"), fc.constantFrom(...Object.keys(EDITS)));
  const edits = fc.array(edit, { minLength: NAMES.length, maxLength: NAMES.length });
  const merges = async (plan, isChangedFirst) => {
    const own = (side) =>
      NAMES.flatMap((name, index) => (side === undefined || plan[index][0] === side ? [[name, plan[index][1]]] : []));
    box.git("checkout", "-qB", "base", start);
    if (isChangedFirst) box.commit(filesFor(Object.fromEntries(own())));
    for (const side of ["left", "right"]) {
      box.git("checkout", "-qB", side, "base");
      const symbol = own(side).map(([name, kind]) => (kind === "addition" ? `${name}Too` : name));
      if (!isChangedFirst) box.put(filesFor(Object.fromEntries(own(side))));
      if (symbol.length > 0) await acceptDocs({ root: box.root, ...(isChangedFirst ? { symbol } : { all: true }) });
      box.commit({ [side]: side });
    }
    box.git("merge", "-q", "--no-edit", "left");
    expect(await lines(box)).toEqual([]);
    expect((await acceptDocs({ root: box.root, all: true })).files_written).toBe(0);
  };
  await fc.assert(fc.asyncProperty(edits, fc.boolean(), merges), {
    seed: Number(process.env.FC_SEED ?? 1),
    numRuns: Number(process.env.FC_RUNS ?? 12),
    endOnFailure: true,
  });
});

test("a record holds no commit, line or date, and an edit to a body leaves it alone", async () => {
  const box = await recorded();
  box.commit();
  const before = box.sh("cat .driftkit/*.json .driftkit/*/*").stdout;
  expect(before).toContain("knitAOptions");
  expect(before).not.toMatch(/commit|line"|"files"|\d{4}-\d\d/);
  box.commit(filesFor({ knitA: "body", knitC: "body" }));
  expect((await acceptDocs({ root: box.root, all: true })).files_written).toBe(0);
  box.put(filesFor({ knitA: "body", knitB: "parameter" }));
  expect(await acceptDocs({ root: box.root, all: true })).toMatchObject({ updated: ["knitB"], files_written: 1 });
});

test("without git, a line stays wrong through accept until it is mended", async () => {
  const box = await recorded({
    "index.ts": "export function castOn() {}\nexport function bindOff() {}\n",
    "README.md": "`castOn()`\n\n`bindOff()`\n",
  });
  box.put({ "index.ts": "export function castOn() {}\n" });
  expect(await acceptDocs({ root: box.root, all: true })).toMatchObject({
    pending: ["bindOff"],
    notes: ["README.md:3 is still wrong about bindOff; mend it first"],
  });
  expect(await lines(box)).toEqual(["3 name-missing bindOff"]);
  box.put({ "README.md": "`castOn()`\n" });
  expect(await acceptDocs({ root: box.root, all: true })).toMatchObject({ removed: ["bindOff"], pending: [] });
});

test("detect-changes reads an own record", async () => {
  const { root } = (await recorded()).put(filesFor({ knitB: "type" }));
  const report = await detectChanges({ sourceRoot: root, provenanceMap: `${root}/.driftkit/provenance-map.json` });
  expect(report.category_b.modified_exports.map(({ name }) => name)).toEqual(["knitB"]);
});

test("the release's record takes the new form, and loses no symbol", async () => {
  const box = sandbox();
  cpSync(`${PROJECT}/test/fixtures/releases/0.1.0/project`, box.root, { recursive: true });
  box.setup(`sed -i '/function measure/s/)/, by?: number)/' src/index.ts`);
  expect((await acceptDocs({ root: box.root, symbol: ["measure"] })).updated).toEqual(["measure"]);
  expect(JSON.parse(box.read(".driftkit/provenance-map.json")).driftkit.version).toBe(3);
  const { findings, summary } = await check({ root: box.root });
  expect([findings.filter(({ code }) => code.startsWith("export-")), summary.checked_by_kind.symbol]).toEqual([[], 5]);
});

test.each([
  "driftkit.json",
  ".driftkit/provenance-map.json",
  ".driftkit/claims.json",
  ".driftkit/provenance-map/a.00000000.json",
])("conflict markers in %s are named", async (file) => {
  const { root } = (await recorded()).put({ [file]: '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> other\n}\n' });
  await expect(check({ root })).rejects.toMatchObject({
    message: expect.stringContaining(`${file}: line 2: it holds the conflict markers`),
    hint: expect.stringContaining("git checkout --ours"),
  });
});
