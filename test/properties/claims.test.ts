import { chmodSync, renameSync, rmSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changedBySieve, sieveOf } from "../../shared/freshness/claims/sieve.js";
import { checkClaims, recordClaim } from "../../shared/index.js";
import { sandbox } from "../support/sandbox.js";

const START = { "src/a": "1", "src/é b": "2", "other/c": "1" };
const path = fc.constantFrom(...Object.keys(START), "src/new", "src/ignored.log");
const step = fc.record({
  kind: fc.constantFrom("edit", "edit", "rename", "delete", "mode", "commit", "undo"),
  path,
  to: path,
  text: fc.constantFrom("1", "2"),
});

function apply(box, model, { kind, path, to, text }) {
  const remove = (each) => delete model[each] && rmSync(box.path(each), { force: true });
  if (kind === "commit") box.commit();
  else if (kind === "delete") remove(path);
  else if (kind === "undo") {
    for (const each of Object.keys(model)) remove(each);
    box.put(Object.assign(model, START));
  } else if (kind === "edit") {
    box.put(Object.assign(model, { [path]: text }));
    utimesSync(box.path(path), 1, 1);
  } else if (kind === "mode" && path in model) chmodSync(box.path(path), 0o755);
  else if (path in model && path !== to) {
    renameSync(box.path(path), box.path(to));
    model[to] = model[path];
    delete model[path];
  }
}

test("a claim is fresh exactly when the content in its scope is what was recorded", () => {
  const box = sandbox({ ...START, ".gitignore": "*.log\n" });
  const model = { ...START };
  box.commit();
  recordClaim({ root: box.root, id: "c", text: "holds", path: ["src/**"] });
  fc.assert(
    fc.property(step, (each) => {
      apply(box, model, each);
      const inScope = [...new Set([...Object.keys(START), ...Object.keys(model)])].filter((file) =>
        /^src\/[^.]*$/.test(file),
      );
      const changed = inScope.filter((file) => model[file] !== START[file]).sort();
      expect(checkClaims({ root: box.root }).claims).toMatchObject([
        { status: changed.length > 0 ? "stale" : "fresh", changed_files: changed },
      ]);
    }),
    // The steps form one history, so a failure is not shrunk.
    { endOnFailure: true },
  );
});

test("the sieve names up to a hundred changes among thousands of files exactly", () => {
  const before = new Map(Array.from({ length: 3000 }, (_, n) => [`f${n}`, "old"]));
  const sieve = sieveOf(before);
  let certain = 0;
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(3200), { minLength: 1, maxLength: 100, size: "max" }), (numbers) => {
      const after = new Map(before);
      for (const n of numbers) n % 5 === 0 && n < 3000 ? after.delete(`f${n}`) : after.set(`f${n}`, "new");
      const { files, isExact } = changedBySieve(sieve, after, [...before.keys()]);
      // Where two changed files share two cells, they are still listed, but not as certain.
      expect(files.sort()).toEqual(numbers.map((n) => `f${n}`).sort());
      certain += Number(isExact);
    }),
    { numRuns: 20 },
  );
  expect(certain).toBeGreaterThan(15);
});
