import { expect, test } from "vitest";
import { nextVersion } from "../../../shared/skill/update/version.js";

test.each([
  ["1.9.0", "1.10.0", [], "1.10.0"],
  ["1.0.0", "1.0.0", [], "1.0.1"],
  ["1.0", "1.0.0", [], "1.0.1"],
  ["1.1.0", "0.3.0", [], "1.1.1"],
  ["1.0.0", null, ["1.0.1"], "1.0.2"],
  ["1.0.0", "2.0.0", ["2.0.0"], "2.0.1"],
  ["2.0.0-rc.1", "2.0.0", [], "2.0.0"],
  ["2.0.0-rc.2", "2.0.0-rc.10", [], "2.0.0-rc.10"],
  ["2.0.0", "2.0.0.dev1", [], "2.0.1"],
  ["2.0.0", "2.0.0.post1", [], "2.0.0.post1"],
  ["2.0.0", "2.0.0+build", [], "2.0.1"],
])("a skill at %s with a source at %s and the folders %j goes to %s", (skill, source, taken, expected) => {
  expect(nextVersion(skill, source, (each) => taken.includes(each))).toBe(expected);
});
