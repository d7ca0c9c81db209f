import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Page } from "../../../shared/check/fix/edits.js";
import { check, fixDocs } from "../../../shared/index.js";
import { historyOf } from "../../support/references.js";
import { sandbox } from "../../support/sandbox.js";

function moved(README) {
  const box = sandbox();
  box.commit({ "lib/old/warp.txt": "warp\n", "lib/weft.txt": "weft\n", "README.md": README });
  box.git("mv", "lib/old", "lib/new");
  box.commit();
  return box;
}

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["a BOM and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("only the path changes, in %s", async (_, encode) => {
  const text = (folder) => `# Café  \n\nNaïve: \`lib/${folder}/warp.txt\` and [it](lib/${folder}/warp.txt).`;
  const { root } = moved(encode(text("old")));
  expect(await fixDocs({ root })).toMatchObject({ files_written: 1, errors_left: 0, notes: [] });
  expect(readFileSync(join(root, "README.md"))).toEqual(encode(text("new")));
  expect((await check({ root })).findings).toEqual([]);
});

test("a dry run lists the edits and writes nothing", async () => {
  const box = moved("See `lib/old/warp.txt`.\n");
  expect(await fixDocs({ root: box.root, dryRun: true })).toEqual({
    edits: [{ file: "README.md", line: 1, column: 6, before: "lib/old/warp.txt", after: "lib/new/warp.txt" }],
    files_written: 0,
    errors_left: 0,
    notes: [],
  });
  expect(box.read("README.md")).toBe("See `lib/old/warp.txt`.\n");
});

test("a person's block and an ignored line stay as they are", async () => {
  const line = "See `lib/old/warp.txt`.\n\n";
  const README = `<!-- [MANUAL:a] -->\n\n${line}<!-- [/MANUAL:a] -->\n\n<!-- driftkit-ignore -->\n\n${line}`;
  const box = moved(README);
  expect(await fixDocs({ root: box.root })).toEqual({
    edits: [],
    files_written: 0,
    errors_left: 1,
    notes: ["README.md:3 was not fixed: it is in a [MANUAL] or generated block"],
  });
  expect(box.read("README.md")).toBe(README);
});

test.each([
  ["other text", "a new", "old is not written so there"],
  ["broken markers", "a old\n<!-- [MANUAL:a] -->\n", "the document has broken markers"],
])("a replacement is refused over %s", (_, content, reason) => {
  expect(new Page(content).whyNot({ line: 1, column: 3, text: "old", by: "x" })).toBe(reason);
});

const code = (name) => `export function ${name}(items: string[]): boolean {\n  return items.every(Boolean);\n}\n`;
const fenced = (...lines) => `\`\`\`ts\n${lines.join("\n")}\n\`\`\`\n`;

async function renamed(documents, manifest = {}) {
  const box = historyOf(
    { "package.json": { name: "k", main: "i.ts", ...manifest }, "i.ts": code("isEmpty"), ...documents },
    { "i.ts": code("hasNoItems") },
  );
  const { notes } = await fixDocs({ root: box.root });
  return { notes, ...Object.fromEntries(Object.keys(documents).map((file) => [file, box.read(file)])) };
}

test("a rename takes the import and each use along, and no comment, string, key or member", async () => {
  const page = (name) =>
    fenced(
      `import { ${name} } from "k";`,
      `lists.filter(${name}); // isEmpty`,
      `log("isEmpty", { isEmpty: ${name}([]) }, own.isEmpty);`,
    );
  expect(await renamed({ "README.md": page("isEmpty") })).toEqual({ notes: [], "README.md": page("hasNoItems") });
});

test("a member of the imported package is renamed", async () => {
  const page = (name) => fenced('import * as k from "k";', `k.${name}([]);`);
  expect(await renamed({ "README.md": page("isEmpty") })).toEqual({ notes: [], "README.md": page("hasNoItems") });
});

test.each([
  ["a shorthand key", fenced('import { isEmpty } from "k";', "use({ isEmpty });"), /line 3 has isEmpty too/],
  [
    "a person's block",
    `${fenced('import { isEmpty } from "k";')}\n<!-- [MANUAL:a] -->\n\n${fenced("isEmpty([]);")}\n<!-- [/MANUAL:a] -->\n`,
    /in a \[MANUAL\]/,
  ],
  [
    "a call that would then be wrong",
    fenced('import { isEmpty } from "k";', "isEmpty([], 1);"),
    /README.md:3 would be wrong/,
  ],
])("a rename is not made in part, beside %s", async (_, page, reason) => {
  expect(await renamed({ "README.md": page })).toEqual({ notes: [expect.stringMatching(reason)], "README.md": page });
});

test.each([
  "Unlike lodash's `isEmpty`.",
  "Unlike `isEmpty` from lodash.",
  "Unlike Ramda's `isEmpty`.",
  "Unlike `_.isEmpty()`.",
])("another package keeps its name: %s", async (sentence) => {
  const result = await renamed(
    { "README.md": `Call \`isEmpty()\`.\n\n${sentence}\n` },
    { devDependencies: { lodash: "4" } },
  );
  expect(result["README.md"]).toBe(`Call \`hasNoItems()\`.\n\n${sentence}\n`);
});

test("the links to a renamed heading follow it, and those to a namesake stay", async () => {
  const pages = (name) => ({
    "README.md": `[Go](#${name.toLowerCase()})\n\n## \`${name}()\`\n`,
    "other.md": `[Go](README.md#${name.toLowerCase()}) [here](#is-empty)\n\n## Is empty\n`,
  });
  expect(await renamed(pages("isEmpty"))).toEqual({ notes: [], ...pages("hasNoItems") });
});

test.each([
  ["a link's text", "[docs/a.md](docs/a.md)", "guide/a.md", "[guide/a.md](guide/a.md)"],
  ["marks in a link", "[A](docs/a.md)", 'docs/<a> "b|c".md', "[A](docs/%3Ca%3E%20%22b%7Cc%22.md)"],
  ["an include, which has no escapes", '--8<-- "docs/a.md"', "docs/a b.md", '--8<-- "docs/a.md"'],
  ["a command", "```sh\ndocs/a.md --fast\n```", "a.md", "```sh\n./a.md --fast\n```"],
])("a moved file is written rightly: %s", async (_, before, to, after) => {
  const box = historyOf(
    { "AGENTS.md": before, "docs/a.md": "# A\n", "docs/b.md": "# B\n" },
    { "docs/a.md": null, [to]: "# A\n" },
  );
  await fixDocs({ root: box.root });
  expect(box.read("AGENTS.md")).toBe(after);
});

test.each([
  ["a twin", { "core/tsconfig.json": "{}\n" }, {}, "billing"],
  ["other neighbours", { "billing/pay.ts": "pay();\n" }, { "zebra/run.ts": "run();\n" }, "billing"],
  [
    "its neighbours",
    { "core/tsconfig.json": "{}\n", "billing/pay.ts": "pay();\n" },
    { "zebra/pay.ts": "pay();\n" },
    "zebra",
  ],
])("a file with %s is followed only if it is no boilerplate", async (_, before, after, folder) => {
  const box = historyOf(
    { "AGENTS.md": "See `billing/tsconfig.json`.\n", "billing/tsconfig.json": "{}\n", ...before },
    { billing: null, "zebra/tsconfig.json": "{}\n", ...after },
  );
  await fixDocs({ root: box.root });
  expect(box.read("AGENTS.md")).toBe(`See \`${folder}/tsconfig.json\`.\n`);
});

test("a document outside a sparse checkout is left, and named", async () => {
  const box = historyOf(
    { "old.md": "text\n", "README.md": "[a](old.md)\n", "docs/b.md": "[a](../old.md)\n" },
    { "old.md": null, "new.md": "text\n" },
  );
  box.git("sparse-checkout", "set");
  expect((await fixDocs({ root: box.root })).notes).toEqual([
    "docs/b.md:1 was not fixed: docs/b.md is outside the sparse checkout",
  ]);
  expect(box.read("README.md")).toBe("[a](new.md)\n");
});

test.each([
  ["LF", (text) => text],
  ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("--diff writes nothing, and git applies it from a subfolder, with %s", (_, saved) => {
  const page = (name) => saved(`# Café\n\n[a](${name})`);
  const box = historyOf(
    { "my pkg/a b.md": page("old.md"), "my pkg/old.md": "text\n" },
    { "my pkg/old.md": null, "my pkg/new.md": "text\n" },
  );
  box.setup('cd "my pkg"; driftkit fix --diff > ~/patch; git diff --quiet; git apply ~/patch');
  expect(box.read("my pkg/a b.md")).toBe(page("new.md"));
});

test("--rename mends the broken references to that name, and no other text", async () => {
  const page = (name) =>
    `Call \`${name}()\`. [a](old.md)\n\nThe old \`isEmpty()\` was removed.\n\n${fenced(`import { ${name} } from "k";`, `lists.map(${name});`)}`;
  const box = historyOf(
    {
      "package.json": { name: "k", main: "i.ts" },
      "i.ts": code("isEmpty"),
      "README.md": page("isEmpty"),
      "old.md": "text\n",
    },
    { "i.ts": "export const hasNone = () => 1;\n", "old.md": null, "new.md": "text\n" },
  );
  const { notes } = await fixDocs({ root: box.root, rename: ["isEmpty=hasNone", "other=x"] });
  expect([box.read("README.md"), notes]).toEqual([page("hasNone"), ["no broken reference is to other"]]);
  await expect(fixDocs({ root: box.root, rename: ["isEmpty"] })).rejects.toThrow("must be OLD=NEW");
});

test("the comments of a drawn layout stay aligned", async () => {
  const page = (name) => `\`\`\`\npots/\n├── ${name.padEnd(16)}# Turns\n└── glaze.ts        # Dips\n\`\`\`\n`;
  const box = historyOf(
    { "AGENTS.md": page("wheel.ts"), "pots/wheel.ts": "turn();\n", "pots/glaze.ts": "dip();\n" },
    { "pots/wheel.ts": null, "pots/kick-wheel.ts": "turn();\n" },
  );
  await fixDocs({ root: box.root });
  expect(box.read("AGENTS.md")).toBe(page("kick-wheel.ts"));
});
