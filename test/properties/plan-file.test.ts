import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlan, writePlan } from "../../shared/freshness/plan-file.js";
import { sandbox } from "../support/sandbox.js";
import "../support/seed.js";

const AWKWARD = [
  "007",
  "1e3",
  "true",
  "no",
  "null",
  "~",
  "---",
  "\n",
  "\r\n",
  ": ",
  " #",
  "- ",
  "[a]",
  "*",
  "'",
  '"',
  "|",
];
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...AWKWARD, "a"), maxLength: 3 }),
);
const fields = fc.record(
  { title: text, systems: fc.array(text), paths: fc.array(text), score: fc.oneof(fc.integer(), text), summary: text },
  { requiredKeys: [], noNullPrototype: true },
);
const plan = fc.record({ fields, body: text }, { noNullPrototype: true });

test("a plan reads as it was written, in a new file and over another plan", () => {
  const box = sandbox();
  fc.assert(
    fc.property(plan, plan, (first, second) => {
      const md = box.put({ "plan.md": "" }).path("plan.md");
      for (const each of [first, second]) {
        writePlan({ md, plan: each });
        expect(readPlan({ md })).toEqual(each);
      }
    }),
  );
});

test("a rewrite keeps the fingerprint, unknown keys, comments and line ends", () => {
  const page = (lines: string) => `\ufeff---\n# why\nfingerprint: f\nowner: 'me'\n${lines}`.replaceAll("\n", "\r\n");
  const box = sandbox({ "p.md": page("title: Old # short\npaths:\n  - a\n# last\nsummary: |\n  x\n---\nold\n") });
  writePlan({ md: box.path("p.md"), plan: { fields: { title: "New" }, body: "new\n" } });
  expect(box.read("p.md")).toBe(page("title: New # short\n# last\n---\nnew\n"));
});
