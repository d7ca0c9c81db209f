import { expect, test } from "vitest";
import { globMatcher } from "../../shared/files/globs.js";

test.each([
  ["src/*.ts", ["src/a.ts", "src/.a.ts"], ["src/a/b.ts", "a.ts"]],
  ["**/*.{ts,{c,m}js}", ["a.ts", "a/b/c.mjs"], ["a.js"]],
  ["lib/**", ["lib", "lib/a/b"], ["library"]],
  ["{src/**,docs}/*.md", ["src/a/b.md", "docs/b.md"], ["docs/a/b.md"]],
  ["app/(shop)/[id].tsx", ["app/(shop)/[id].tsx", "app/(shop)/i.tsx"], ["app/shop/i.tsx"]],
  ["[...id]/*", ["[...id]/a"], ["x/a"]],
  ["{**/*.md,b}", ["a.md", "a/x\ny/a.md"], ["a"]],
  ["v{1..3}/[!a-c][[:digit:]]?", ["v2/d1é"], ["v4/d1x", "v2/b1x", "v2/ddx"]],
  ["a/\\*{b}", ["a/*{b}"], ["a/x{b}", "a/*b"]],
])("%s", (glob, matching, others) => {
  expect([...matching, ...others].filter(globMatcher([glob]))).toEqual(matching);
});

test("a glob with many wildcards gets its answer", () => {
  const paths = ["a/x-1-2-3-4-5-6.long-enough-to-be-timed.json", "a/x-1.long-enough-to-be-timed.json"];
  expect(paths.filter(globMatcher(["**/*-*-*-*-*-*-*-*-*.json"]))).toEqual(paths.slice(0, 1));
});

test.each([
  ["stars", "*a".repeat(40), "a".repeat(200)],
  ["braces", "{a,aa}".repeat(60), "a".repeat(100)],
])("a glob whose %s would take hours is refused", (_, glob, path) => {
  expect(() => globMatcher([`${glob}z`])(`${path}y`)).toThrow(/^the pattern .* takes too long/);
});
