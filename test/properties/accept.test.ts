import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { acceptProvenance, detectChanges, initProvenance } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const FILES = ["a", "b", "deep/c"];
const COUNT = 5;

/** A function, or null for none. Each has a body of its own, which follows it through moves and renames. */
const symbol = fc.option(
  fc.record({
    file: fc.constantFrom(...FILES),
    suffix: fc.constantFrom("", "", "", "Next"),
    parameters: fc.constantFrom("a", "a", "a, b"),
    isOffered: fc.constantFrom(true, true, true, false),
    gap: fc.nat(1),
  }),
  { freq: 6 },
);
const symbols = fc.array(symbol, { minLength: COUNT, maxLength: COUNT });
const edits = fc.array(
  fc.option(
    symbol.map((each) => [each]),
    { freq: 2 },
  ),
  { minLength: COUNT, maxLength: COUNT },
);

function write(box, state, { hasIndex }, script: string) {
  rmSync(box.path("src"), { recursive: true, force: true });
  const present = state.flatMap((each, id) => (each ? [{ ...each, id, name: `fn${id}${each.suffix}` }] : []));
  const body = (id) => [..."pqrstuvwxyz"].map((letter) => `${letter}${id}()`).join("; ");
  const text = ({ id, name, parameters, gap, isOffered }) =>
    `${"\n".repeat(gap)}${hasIndex || isOffered ? "export " : ""}function ${name}(${parameters}) { ${body(id)} }\n`;
  const files = FILES.map((file) => [
    `src/${file}.ts`,
    present
      .filter((each) => each.file === file)
      .map(text)
      .join(""),
  ]);
  const index = present
    .filter(({ isOffered }) => isOffered)
    .map(({ name, file }) => `export { ${name} } from "./${file}";\n`);
  box.put({
    ...Object.fromEntries(files.filter(([, content]) => content)),
    [`src/scripts/${script}.sh`]: `echo ${script}\n`,
  });
  if (hasIndex) box.put({ "src/index.ts": `export const anchor = 1;\n${index.join("")}` });
}

/** Each reported change to an export, with the name that accepts it. */
function exportRows({ category_b, category_c, unverifiable }) {
  const lists = Object.entries({ ...category_b, renamed: category_c.renamed_exports, unverifiable });
  return lists.flatMap(([list, rows]) => rows.map((row) => ({ list, ...row, name: row.name ?? row.old_name })));
}

const scenario = fc.record({
  before: symbols,
  edits,
  hasIndex: fc.boolean(),
  script: fc.constantFrom("one", "two"),
  picks: fc.nat(255),
});

async function drifted(box, { before, edits, hasIndex, script }) {
  const options = { sourceRoot: box.path("src"), provenanceMap: box.path("map.json") };
  rmSync(options.provenanceMap, { force: true });
  write(box, before, { hasIndex }, "one");
  await initProvenance(options);
  write(
    box,
    before.map((each, index) => (edits[index] ? edits[index][0] : each)),
    { hasIndex },
    script,
  );
  return options;
}

async function expectNothingLeft(options) {
  await acceptProvenance({ ...options, all: true });
  const { category_a, category_b, category_c, category_d, unverifiable, baseline } = await detectChanges(options);
  expect([category_a, category_b, category_c, category_d, { unverifiable }].flatMap(Object.values).flat()).toEqual([]);
  expect(baseline.kind).toBe("recorded");
  expect((await acceptProvenance({ ...options, all: true })).written).toBe(false);
}

test("after a partial accept exactly the rest is found, and after --all nothing", async () => {
  const box = sandbox();
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const options = await drifted(box, given);
      const rows = exportRows(await detectChanges(options));
      const name = rows.filter((_, index) => given.picks & (1 << index)).map((row) => row.name);
      if (name.length > 0) {
        await acceptProvenance({ ...options, name });
        const isRest = (row) => !name.includes(row.name) && !name.includes(row.new_name);
        expect(exportRows(await detectChanges(options))).toEqual(rows.filter(isRest));
      }
      await expectNothingLeft(options);
    }),
  );
});

test("--lines-only hides nothing but moves", async () => {
  const box = sandbox();
  const substance = (rows) => rows.map(({ list, name, changes }) => ({ list, name, changes }));
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const options = await drifted(box, given);
      const rows = exportRows(await detectChanges(options)).filter(({ list }) => list !== "moved_exports");
      await acceptProvenance({ ...options, linesOnly: true });
      expect(substance(exportRows(await detectChanges(options)))).toEqual(substance(rows));
      await expectNothingLeft(options);
    }),
  );
});
