import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { brokenAfter, historyOf } from "../support/references.js";

const sh = (text: string) => `~~~sh\n${text}\n~~~\n`;
const CODE = "export const rate = 1;\n";

/** The paths reported in a document, once a file that was there beside it has been deleted. */
async function afterDeleting(file: string, doc: string, text: string) {
  const broken = await brokenAfter({ [file]: CODE, [doc]: text }, { [file]: null });
  return broken.filter((each) => each.includes(" path ")).map((each) => each.split(" path ")[1]);
}

describe("a deleted file", () => {
  test.each([
    ["from the root", "src/tax/rate.ts", "docs/a.md", "See `src/tax/rate.ts`.", "src/tax/rate.ts"],
    ["from the package", "shop/src/rate.ts", "shop/docs/a.md", "See `src/rate.ts`.", "src/rate.ts"],
    ["from the document", "tax/rate.ts", "docs/a.md", "See `../tax/rate.ts`.", "../tax/rate.ts"],
    ["with a line", "tax/rate.ts", "README.md", "See `tax/rate.ts:4-9`.", "tax/rate.ts"],
    ["by its folder", "tax/rate.ts", "README.md", "Rates are in `tax/`.", "tax/"],
    ["by a glob", "tax/rate.ts", "README.md", "Rates are in `tax/*.ts`.", "tax/*.ts"],
    ["by its name, in a guide", "src/tax/rate.ts", "AGENTS.md", "Edit `rate.ts`.", "rate.ts"],
    ["by its end", "src/tax/rate.ts", "README.md", "See `tax/rate.ts`.", "tax/rate.ts"],
    [
      "with a usual name, in a guide",
      "src/index.ts",
      "CONTRIBUTING.md",
      "You start at `src/index.ts`.",
      "src/index.ts",
    ],
    ["with a test's name", "qa/rate.py", "README.md", sh("pytest qa/rate.py::test_zero"), "qa/rate.py"],
    ["after cd", "docs/tax/rate.js", "docs/a.md", sh("cd ../docs\nnode tax/rate.js"), "tax/rate.js"],
    ["by the cd alone", "tax/rate.js", "README.md", sh("cd tax\nnode rate.js"), "tax"],
    [
      "by a layout's highest entry",
      "tax/rate.ts",
      "README.md",
      "~~~\nshop/\n└── tax/  # Rates\n    └── rate.ts\n~~~",
      "tax/",
    ],
  ])("is reported %s", async (_, file, doc, text, path) => {
    expect(await afterDeleting(file, doc, text)).toEqual([path]);
  });

  test.each([
    ["a usual name in a tutorial", "src/index.ts", "Put your handler in `src/index.ts`.", {}],
    ["a usual name in a command's usage", "src/app.js", sh("shop lint src/app.js"), {}],
    ["a manifest's name", "setup.py", "It reads `setup.py`.", {}],
    ["an editor's settings", ".vscode/mcp.json", "Open `.vscode/mcp.json`.", {}],
    ["ignored", "out/rates.json", "See `out/rates.json`.", {}, { ".gitignore": "out/\n" }],
    ["made by a command", "tax/rates.json", `${sh("shop dump > tax/rates.json")}\nSee \`tax/rates.json\`.`, {}],
    ["written by the code", "tax/rates.json", "See `tax/rates.json`.", { "dump.js": 'save("tax/rates.json");\n' }],
    ["a name that another folder has", "rate.ts", "See `rate.ts`.", { "tax/rate.ts": "1;\n" }],
    ["a folder that became a module", "tax/rate/a.ts", "See `tax/rate`.", { "tax/rate.ts": "1;\n" }],
    ["a method that ends a path", "src/tools/call/a.ts", "Send `tools/call`.", {}],
    ["another repository's", "tax/rate.ts", "See [`tax/rate.ts`](https://example.com/x).", {}],
    ["sample output", "tax/rate.ts", sh("$ shop list\ntax/rate.ts"), {}],
  ])("is not reported where it is %s", async (_, file, text, others, later = {}) => {
    const broken = await brokenAfter({ [file]: CODE, "README.md": text, ...others }, { [file]: null, ...later });
    expect(broken.filter((each) => each.includes(" path "))).toEqual([]);
  });
});

test("a path that the project never had is not broken in a guide for users", async () => {
  expect(await brokenAfter({ "docs/guide.md": "See `tax/rate.ts` and `application/json`.", "tax/a.ts": CODE })).toEqual(
    [],
  );
});

test("a file that became a symbolic link still counts", async () => {
  const box = historyOf({ "README.md": "See `tax/rate.ts`.", "tax/rate.ts": CODE, "tax/new.ts": "1;\n" });
  rmSync(join(box.root, "tax/rate.ts"));
  symlinkSync("new.ts", join(box.root, "tax/rate.ts"));
  box.commit({});
  expect((await verifyReferences({ root: box.root })).references).toEqual([]);
});

describe("the new path", () => {
  const lines = (count: number, last = "") =>
    `${Array.from({ length: count }, (_, n) => `line${n};\n`).join("")}${last}`;
  async function advice(text: string, ...commits: Record<string, unknown>[]) {
    const [first, ...later] = commits;
    const { root } = historyOf({ ...first, "shop/README.md": `See \`${text}\`.` }, ...later);
    const { references } = await verifyReferences({ root });
    return references.map(({ reason, suggestion }) => [
      reason?.includes("it is now") ? "certain" : "likely",
      suggestion,
    ]);
  }

  test("is followed through several moves, and written from the same folder", async () => {
    const commits = [
      { "shop/tax/rate.ts": lines(10) },
      { "shop/tax/rate.ts": null, "shop/vat/rate.ts": lines(10) },
      { "shop/vat/rate.ts": null, "shop/vat/share.ts": lines(10, "more;\n") },
    ];
    expect(await advice("./tax/rate.ts", ...commits)).toEqual([["certain", "./vat/share.ts"]]);
  });

  test("is only likely where much of the file changed", async () => {
    const moved = { "tax/rate.ts": null, "vat/rate.ts": lines(6) };
    expect(await advice("tax/rate.ts", { "tax/rate.ts": lines(10) }, moved)).toEqual([["likely", "vat/rate.ts"]]);
  });

  test("of a folder is certain unless its files joined an older one", async () => {
    const moved = { "tax/rate.ts": null, "vat/rate.ts": CODE };
    expect(await advice("tax/", { "tax/rate.ts": CODE }, moved)).toEqual([["certain", "vat/"]]);
    expect(await advice("tax/", { "tax/rate.ts": CODE, "vat/a.ts": "1;" }, moved)).toEqual([["likely", "vat/"]]);
  });

  test("is found before the move is committed", async () => {
    const box = historyOf({ "README.md": "See `tax/rate.ts`.", "tax/rate.ts": CODE });
    box.git("mv", "tax", "vat");
    expect((await verifyReferences({ root: box.root })).references.map(({ reason }) => reason)).toEqual([
      "`tax/rate.ts` does not exist (moved in the work tree); it is now `vat/rate.ts`",
    ]);
  });
});
