import fc from "fast-check";
import { expect, test } from "vitest";
import { check, fixDocs } from "../../shared/index.js";
import { historyOf } from "../support/references.js";

const PIECES = [
  "Call `isEmpty()` on a list.",
  "## `isEmpty()`",
  "See [it](#isempty).",
  "See [there](GUIDE.md#isempty).",
  "Read [notes/a.md](notes/a.md), or `notes/a.md`.",
  "| File |\n|---|\n| [A](notes/a.md#top-of-it) |",
  '<a href="notes/a.md">A</a>',
  '--8<-- "notes/a.md"',
  "```sh\ncat notes/a.md\n```",
  '```ts\nimport { isEmpty } from "k";\nconst none = isEmpty([]);\n```',
  '```ts\nimport { isEmpty as none } from "k";\nnone([], 1);\n```',
  '```ts\nimport * as k from "k";\nk.isEmpty([]);\n```',
  "```ts\nlists.filter(isEmpty);\n```",
  "<!-- [MANUAL:mine] -->\n\nI like `isEmpty()`, [here](#isempty).\n\n<!-- [/MANUAL:mine] -->",
];
const page = fc.shuffledSubarray(PIECES, { minLength: 3 }).map((pieces) => `${pieces.join("\n\n")}\n`);
const place = fc.constantFrom("guide/a.md", "a.md", "notes/a (1).md", "-a.md", 'x|y/"a".md', "é/a#b.md");
const code = (name) => `export function ${name}(items: string[]): boolean {\n  return items.every(Boolean);\n}\n`;
const NOTE = "# Top of it\n\nText.\n";

async function errorsIn(root) {
  return (await check({ root })).findings.map(({ file, line, code, subject }) => `${file}:${line} ${code} ${subject}`);
}

test("fix leaves no error that was not there, and a second run finds nothing to do", async () => {
  let edits = 0;
  await fc.assert(
    fc.asyncProperty(page, page, place, async (readme, guide, to) => {
      const { root } = historyOf(
        {
          "package.json": { name: "k", main: "i.ts" },
          "i.ts": code("isEmpty"),
          "notes/a.md": NOTE,
          "README.md": readme,
          "GUIDE.md": guide,
        },
        { "i.ts": code("hasNoItems"), "notes/a.md": null, [to]: NOTE },
      );
      const before = await errorsIn(root);
      edits += (await fixDocs({ root })).edits.length;
      expect((await errorsIn(root)).filter((each) => !before.includes(each))).toEqual([]);
      expect((await fixDocs({ root })).edits).toEqual([]);
    }),
    { numRuns: Number(process.env.FC_RUNS ?? 12) },
  );
  expect(edits).toBeGreaterThan(0);
});
