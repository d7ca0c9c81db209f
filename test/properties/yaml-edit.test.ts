import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { plainText } from "../../shared/files/text.js";
import { appendYamlItem } from "../../shared/files/yaml-edit.js";
import { parseFrontMatter, withField } from "../../shared/markdown/front-matter.js";

const input = (content: string) => ({ name: "test", ...plainText(content) });
const lineEnd = fc.constantFrom("\n", "\r\n");
const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.constantFrom("no", "1.10", "a: b", "a\n---\nb"));

test("setting a field keeps every byte around its value", () => {
  const old = fc.constantFrom(
    "",
    " ~",
    " a",
    " a\n  b",
    ' "a\n  b"',
    " >-\n  a\n\n  b",
    " |+\n  a",
    "\n  a",
    " [a]",
    "\n- a",
    "\n  a: b",
  );
  const tail = fc.constantFrom("\n", "\n\n# note\nz: 1.10\n");
  fc.assert(
    fc.property(old, tail, text, lineEnd, (written, rest, value, end) => {
      const [before, after] = ["---\nn: 010\nkey:", `${rest}---\nkey: body`].map((part) => part.replaceAll("\n", end));
      const result = withField(parseFrontMatter(input(before + written.replaceAll("\n", end) + after)), "key", value);
      expect([result.slice(0, before.length), result.slice(-after.length)]).toEqual([before, after]);
      expect(parseFrontMatter(input(result)).fields.key).toBe(value);
    }),
  );
});

test("a field is added to empty front matter", () => {
  expect(withField(parseFrontMatter(input("---\r\n# c\r\n---\r\n")), "a", "b")).toBe("---\r\n# c\r\na: b\r\n---\r\n");
});

const item = fc.oneof(text, fc.record({ path: text, reason: text }, { noNullPrototype: true }));
const following = fc.constantFrom("", "\n", "\n\n# note\nz: 1.10\n");
const listIn = (yaml: string) => [parse(yaml).scope?.list ?? []].flat();

function checkAppend(scopes: string[], check: (before: string, after: string) => void): void {
  const property = fc.property(fc.constantFrom(...scopes), following, item, lineEnd, (scope, rest, added, end) => {
    const before = `name: x\n${scope}${rest}`.replaceAll("\n", end);
    const after = appendYamlItem(input(before), ["scope", "list"], added);
    expect(listIn(after)).toEqual([...listIn(before), added]);
    check(before, after);
  });
  fc.assert(property, { numRuns: 500 });
}

test("appending in block style only inserts lines", () => {
  const lists = [
    "",
    " # c",
    "\n  - a # c",
    "\n      -   a\n      # c",
    "\n    - a: |+\n        b\n",
    "\n    - a:",
    "\n    - a\n      b",
    " [\n    a, # c\n  ]",
  ];
  const scopes = [
    "# none",
    "scope:",
    "scope:\n    notes: >\n      a",
    "scope:\n  a: # c",
    ...lists.map((list) => `scope:\n  list:${list}`),
  ];
  checkAppend(scopes, (before, after) => {
    const wanted = before.split(/\r?\n/);
    for (const line of after.split(/\r?\n/)) if (line === wanted[0]) wanted.shift();
    expect(wanted).toEqual([]);
  });
});

test("appending to a flow, null or lone value keeps the comments", () => {
  const values = ["[]", "[a]", "[a, ]", "[\n    a # c\n  ]", "null", "~", "a, b"];
  const scopes = [
    "scope: {}",
    "scope: ~",
    "scope: {a: 1}",
    "scope: {list: }",
    "scope: {list: []}",
    ...values.map((value) => `scope:\n  list: ${value}`),
  ];
  checkAppend(
    scopes.map((scope) => `${scope} # kept`),
    (_, after) => expect(after).toMatch(/ # kept(?:\r?\n|$)/),
  );
});
