import { expect, test } from "vitest";
import { findIn } from "../../shared/references/find.js";

const SPACES = [..."\u00a0\u1680\u2000\u2003\u2007\u2009\u200a\u202f\u205f\u3000"];

test.each(["Run `npm run nope`.", "~~~\n$ kiln --slow src/a.ts\n~~~", "~~~sh\nexport KILN_HEAT=1\n~~~"])(
  "any space in code is a space: %j",
  (text) => {
    const { references } = findIn(text, "a.md");
    expect(references).not.toEqual([]);
    for (const space of SPACES) expect(findIn(text.replaceAll(" ", space), "a.md").references).toEqual(references);
  },
);

test("a line that is too long is named, and the rest of its example is read", () => {
  const { references, overlong } = findIn(`~~~sh\necho ${"a".repeat(5000)}\nnpm run build\n~~~`, "a.md");
  expect(overlong).toEqual([{ line: 2, column: 1 }]);
  expect(references).toMatchObject([{ kind: "script", text: "build", line: 3 }]);
});
