import { expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { defaultDocuments, isRead } from "../../shared/references/documents.js";
import { judgeDocuments } from "../../shared/references/reuse/reuse.js";
import { Extractor } from "../../shared/structure/project.js";
import { Source } from "../../shared/trees/source.js";
import { historyOf } from "../support/references.js";

const links = (...targets: string[]) => targets.map((target) => `[a](${target})\n`).join("\n");

async function brokenIn({ root }: { root: string }): Promise<string[]> {
  return (await verifyReferences({ root })).references.map(({ text }) => text);
}

const HEADINGS = '# Café & `tea()`\n## Use\n## Use\n## 2. Go {#own}\n<a name="hand"></a>\n<h2>Raw</h2>\n';

test.each([
  [
    "files and folders",
    [
      {
        "a b.md": "",
        "src/a.c": "",
        "README.md": links("a%20b.md", "src/", "/src/a.c#L3", "src/a.c?raw=1", "lib/", "A%20B.md", "/no.md"),
      },
    ],
    ["lib/", "A%20B.md", "/no.md"],
  ],
  [
    "what cannot be told",
    [
      {
        ".gitignore": "api/",
        "README.md": links(
          "api/a.md",
          "dist/a.js",
          "../../issues",
          "url",
          "path/to/a.md",
          "{{a}}.md",
          "mailto:a@b.test",
        ),
      },
    ],
    [],
  ],
  [
    "anchors",
    [
      {
        "a.md": HEADINGS,
        "README.md": links(
          ...["caf%C3%A9--tea", "cafe-tea", "use-1", "use_1", "own", "hand", "raw", "L2", "use-4", "no"].map(
            (id) => `a.md#${id}`,
          ),
          "#top",
          "#use",
        ),
      },
    ],
    ["a.md#use-4", "a.md#no", "#use"],
  ],
  [
    "a page that a generator fills",
    [{ "api.md": "::: kit.Client\n", "README.md": links("api.md#kit.Client.get") }],
    [],
  ],
  [
    "includes and imports",
    [
      {
        "src/a.py": "",
        "docs/a.md": '--8<-- "src/a.py"\n\n--8<-- "src/b.py"\n\n@no.md',
        "CLAUDE.md": "@docs/a.md @docs/b.md @types/node",
      },
    ],
    ["docs/b.md", "src/b.py"],
  ],
  [
    "an agent's links from the root",
    [{ "src/a.c": "", ".claude/a.md": `${links("src/a.c", "src/b.c")}\nExample: [c](c.md)` }],
    ["src/b.c"],
  ],
  ["a crate's API pages", [{ "Cargo.toml": "", "src/a.md": links("../b/c.md", "#elsewhere") }], []],
  [
    "VitePress",
    [
      {
        "www/.vitepress/config.ts": "",
        "www/public/a.png": "",
        "www/b/index.md": "# B",
        "www/a.md": links("/b/", "./b#b", "/a.html", "/a.png", "/c", "/b/#c"),
      },
    ],
    ["/c", "/b/#c"],
  ],
  [
    "Mintlify",
    [
      {
        "www/docs.json": '{"navigation": [], "redirects": [{"source": "/moved"}]}',
        "www/b/c.mdx": links("/b/c", "/moved", "/b/lost"),
      },
    ],
    ["/b/lost"],
  ],
  [
    "mkdocs",
    [{ "mkdocs.yml": "", "docs/b.md": "# B", "docs/a.md": links("../b/#b", "b.md", "c.md", "../c/") }],
    ["c.md"],
  ],
  ["pages that mkdocs generates", [{ "mkdocs.yml": "plugins: [gen-files]", "docs/a.md": links("api/a.md") }], []],
  [
    "MyST's labels",
    [{ "docs/conf.py": "", "docs/b.md": "(there)=\n# B", "docs/a.md": links("#there", "there", "#nowhere") }],
    ["#nowhere"],
  ],
  [
    "routes that need history",
    [
      {
        "www/docusaurus.config.js": "",
        "www/docs/01-first.md": "",
        "www/docs/lost.md": "a",
        "www/docs/kept.md": "b",
        "www/docs/a.md": links("/docs/first", "/docs/lost", "/docs/kept", "/pricing"),
      },
      { "www/docs/lost.md": null, "www/docs/kept.md": null, "www/docs/new.md": "---\nslug: kept\n---\n" },
    ],
    ["/docs/lost"],
  ],
])("%s", async (_, commits, expected) => {
  expect(await brokenIn(historyOf(...commits))).toEqual(expected);
});

test("a URL counts only on this repository's default branch", async () => {
  const urls = [
    "us/kit/blob/main/a.md",
    "us/kit/blob/main/b.md",
    "us/kit/blob/v1/b.md",
    "them/base/blob/main/b.md",
  ].map((path) => `https://github.com/${path}`);
  const box = historyOf({ "a.md": links(...urls), "package.json": '{"repository": "github:them/base"}' });
  expect(await brokenIn(box)).toEqual([urls[3]]);
  box.git("remote", "add", "origin", "git@github.com:us/kit.git");
  expect(await brokenIn(box)).toEqual([urls[1]]);
});

test("nothing is known behind a symbolic link or in a submodule", async () => {
  const box = historyOf({ "real/a.md": "", "README.md": links("alias/a.md", "sub/a.md", "other/a.md") });
  box.sh("ln -s real alias; mkdir sub; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub");
  expect(await brokenIn(box)).toEqual(["other/a.md"]);
});

test("a moved or recased target gives a certain edit, and a namesake only a suggestion", async () => {
  const files = {
    "notes/a.md": links("./b.md#b", "../Logo.png", "c.txt"),
    "notes/b.md": "# B\n",
    "logo.png": "",
    "src/c.txt": "",
  };
  const source = new Source(historyOf(files, { "notes/b.md": null, "how to/b.md": "# B\n" }).root);
  const { verdicts } = await judgeDocuments((await defaultDocuments(source.disk)).filter(isRead), {
    source,
    extractor: new Extractor(),
  });
  expect(verdicts).toMatchObject([
    { replacement: { line: 1, column: 5, text: "./b.md", by: "../how%20to/b.md" } },
    { replacement: { line: 3, column: 5, text: "../Logo.png", by: "../logo.png" } },
    { suggestion: "../src/c.txt", replacement: undefined },
  ]);
});
