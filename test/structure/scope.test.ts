import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

test.each([
  ["extract-exports . --exclude '*.py'", "no source file is in scope"],
  ["structural-fingerprint build . --exclude '**'", "no file is in scope"],
  ["detect-scripts-assets detect . --scope-include 'lib/*,*.py'", "--scope-include lib/* matches no file"],
  ["generated-block audit", "no generated block was found"],
  ["env-fingerprint check-requirements", "no requirement is declared"],
  ["synced-copy compare", "no copy is tracked"],
])("%s says that it had nothing to look at", (command, warning) => {
  expect(sandbox({ "shop.py": "def add_item(): ...\n" }).json(command).warnings).toEqual([warning]);
});

test.each([
  ["extract-exports . --include 'lib/**' --include '*.py'", 2],
  ["detect-changes . --from . --include 'lib/**' --include '*.py'", 2],
  ["structural-fingerprint build . --include 'lib/**'", 2],
  ["record-provenance init . --provenance-map map.json --include 'lib/**'", 2],
  ["detect-scripts-assets detect . --scope-include 'lib/**'", 1],
])("%s is refused, and writes nothing", (command, status) => {
  const box = sandbox({ "shop.py": "def add_item(): ...\n" });
  const result = box.sh(command);
  expect(result).toMatchObject({ status, stdout: "" });
  expect(JSON.parse(result.stderr).error).toMatch(/include lib\/\*\* matches no file$/);
  expect(box.setup("ls -A").trim()).toBe("shop.py");
});

test("an include that matches only files that were deleted reports them", () => {
  const box = sandbox();
  box.commit({ "shop.py": "def add_item(): ...\n", "lib/cart.py": "def total(): ...\n" });
  box.setup("rm -r lib");
  expect(box.json("detect-changes . --from HEAD --include 'lib/**'").category_a.deleted).toEqual(["lib/cart.py"]);
});
