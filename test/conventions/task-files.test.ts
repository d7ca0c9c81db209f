import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJustfile, parseMakefile } from "../../shared/conventions/task-files.js";

test.each([
  ["a \\\n b:: c ## d: e\nX ::= y:z\n", ["a", "b"], false],
  ["define T\nhidden:\nendef\nifeq ($(A),b:c)\nshown:\nendif\n", ["shown"], false],
  [".DEFAULT:\n", ["%"], false],
  ["$(eval $(call T,a))\n", [], true],
  ["ALL = $(shell ls)\n$(ALL):\n", ["$(shell", "ls)"], true],
])("reads the Makefile %j", (text, names, isOpen) => {
  expect(parseMakefile(text)).toEqual({ names, includes: [], modules: [], isOpen });
});

test("reads a justfile", () => {
  const text = "set fallback\nimport? 'a.just'\nmod b 'c'\nurl := 'http://x'\n[private]\n@d e='f:g' *h: i\n  j: k\n";
  expect(parseJustfile(text)).toEqual({
    names: ["d"],
    includes: ["a.just"],
    modules: [{ name: "b", path: "c" }],
    isOpen: true,
  });
});

test("any text gives names without spaces", () => {
  const piece = fc.constantFrom(..."a :=\t\n\\#%$()'@".split(""), "include ", "define ", "mod ", "alias ", "$(a)");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      for (const parse of [parseMakefile, parseJustfile])
        expect(parse(`first:\n\n${pieces.join("")}`).names.join(",")).toMatch(/^first\S*$/);
    }),
    { seed: 12, numRuns: 500 },
  );
});
