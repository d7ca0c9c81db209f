import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCategoryDocument } from "../../shared/manifest/categories.js";
import { buildChangeManifest } from "../../shared/manifest/manifest.js";

const path = fc.constantFrom("a.ts", "b.ts", "src/c.ts", "__proto__");
const name = fc.constantFrom("f", "g", "constructor");
const list = (item) => fc.array(item, { maxLength: 3 });
const rows = list(fc.record({ name, file: path, line: fc.integer({ min: 1, max: 3 }) }, { requiredKeys: ["name"] }));
const document = fc.record({
  category_a: fc.record({ modified: list(path), added: list(path), deleted: list(path) }),
  category_b: fc.record({ modified_exports: rows, new_exports: rows, deleted_exports: rows, moved_exports: rows }),
  category_c: fc.record({
    renamed_files: list(fc.record({ old_path: path, new_path: path })),
    renamed_exports: list(fc.record({ old_name: name, new_name: name, file: path })),
  }),
});
const build = (...values) =>
  buildChangeManifest({ documents: values.map((value) => parseCategoryDocument(value, "document")) });

test("no file and no export change is dropped", () => {
  fc.assert(
    fc.property(document, (input) => {
      const { per_file, exports_without_file = [], total_export_changes } = build(input);
      const lists = [...Object.values(input.category_b), input.category_c.renamed_exports];
      const distinct = lists.flatMap((each) => [...new Map(each.map((row) => [JSON.stringify(row), row])).values()]);
      const listed = [...per_file.flatMap((row) => row.exports_affected), ...exports_without_file];
      expect(listed.map((row) => row.name).sort()).toEqual(distinct.map((row) => row.new_name ?? row.name).sort());
      expect(total_export_changes).toBe(distinct.length);
      const named = [...Object.values(input.category_a).flat(), ...distinct.flatMap((row) => row.file ?? [])];
      expect(per_file.flatMap((row) => [row.file_path, row.old_path])).toEqual(expect.arrayContaining(named));
    }),
  );
});

test("merging a document again, or an empty one, changes nothing", () => {
  fc.assert(
    fc.property(document, document, (a, b) => {
      expect(build(a, b, a, {}, b)).toEqual(build(a, b));
    }),
  );
});

test("the counts do not depend on the order of the documents", () => {
  fc.assert(
    fc.property(document, document, (a, b) => {
      expect(build(a, b).counts).toEqual(build(b, a).counts);
    }),
  );
});
