import { expect, test } from "vitest";
import { check, verifyReferences } from "../../shared/index.js";
import { bothWays, brokenAfter, historyOf } from "../support/references.js";

const SITE = "https://kiln.dev";
const FIRING = "# Firing\n\nHeat the kiln slowly, and watch the cones.\n\n## Slow start\n";
const links = (...urls: string[]) => urls.map((url) => `[a](${url})\n`).join("");
const mkdocs = (more = "") => ({
  "mkdocs.yml": `site_name: Kiln\nsite_url: ${SITE}/\n${more}`,
  "docs/index.md": "# Kiln\n",
  "docs/guide/firing.md": FIRING,
});
const docusaurus = {
  "web/docusaurus.config.js": `const config = { themeConfig: { a: { url: "https://other.dev" } }, url: "${SITE}", baseUrl: "/",
    presets: [["classic", /** @type {X} */ ({ docs: { sidebarPath: require.resolve("./s.js") } })]] };`,
  "web/docs/01-guide/firing.md": FIRING,
};

test("a site that keeps only its first page has moved away", async () => {
  const before = {
    "package.json": `{"homepage": "${SITE}/"}`,
    "docs/README.md": "# Kiln\n",
    "docs/firing.md": FIRING,
    "docs/cones.md": FIRING,
    "README.md": links(`${SITE}/docs/firing.html`),
  };
  expect(await brokenAfter(before, { "docs/firing.md": null })).toEqual([`README.md:1 link ${SITE}/docs/firing.html`]);
  expect(await brokenAfter(before, { "docs/firing.md": null, "docs/cones.md": null })).toEqual([]);
});

test("the nightly pages are those of this branch", async () => {
  const page = links(`${SITE}/nightly/guide/firing/`, `${SITE}/nightly/guide/cooling/`, `${SITE}/v1/guide/cooling/`);
  expect(await brokenAfter({ ...mkdocs(), "README.md": page })).toEqual([
    `README.md:2 link ${SITE}/nightly/guide/cooling/`,
  ]);
});

test("a page's file must be named in its own letter case, and a tracked `build` folder is no output", async () => {
  const files = {
    "book.toml": "[book]\n",
    "src/SUMMARY.md": links("firing.md", "Firing.md"),
    "src/firing.md": FIRING,
    "pkg/build/kiln.go": "package build\n",
    "README.md": links("pkg/build/oven.go", "build/oven.md"),
  };
  expect(await brokenAfter(files)).toEqual(["README.md:1 link pkg/build/oven.go", "src/SUMMARY.md:2 link Firing.md"]);
});

test.each([
  ["MkDocs", `${SITE}/guide`, mkdocs()],
  ["Docusaurus", `${SITE}/docs/guide`, docusaurus],
  [
    "VitePress",
    `${SITE}/kiln/guide`,
    {
      "package.json": `{"homepage": "${SITE}/kiln/"}`,
      "docs/.vitepress/config.ts": 'export default defineConfig({ base: "/kiln/", srcDir: "src" });',
      "docs/src/guide/firing.md": FIRING,
    },
  ],
  [
    "Starlight",
    `${SITE}/guide`,
    {
      "astro.config.mjs": `export default defineConfig({ site: "${SITE}", integrations: [starlight({ title: "K" })] });`,
      "src/content/docs/other.md": `---\nslug: guide/firing\n---\n${FIRING}`,
    },
  ],
  [
    "Mintlify",
    `${SITE}/guide`,
    { "docs/docs.json": '{"navigation": {}}', "docs/CNAME": "kiln.dev\n", "docs/guide/firing.mdx": FIRING },
  ],
  [
    "mdBook",
    `${SITE}/guide`,
    { "book.toml": '[book]\n[output.html]\ncname = "kiln.dev"\n', "src/SUMMARY.md": "", "src/guide/firing.md": FIRING },
  ],
  [
    "Sphinx on Read the Docs",
    "https://kiln.readthedocs.io/en/stable/guide",
    {
      ".readthedocs.yaml": "version: 2\n",
      "pyproject.toml": '[project]\nname = "kiln"\n',
      "docs/conf.py": "",
      "docs/index.md": "# Kiln\n",
      "docs/guide/firing.md": FIRING,
    },
  ],
  [
    "a site whose address is a dotted key of pyproject.toml",
    "https://kiln.wiki/en/latest/guide",
    {
      ".readthedocs.yaml": "version: 2\n",
      "pyproject.toml": '[project]\nname = "kiln"\nurls.Documentation = "https://kiln.wiki"\n',
      "docs/conf.py": "",
      "docs/index.md": "# Kiln\n",
      "docs/guide/firing.md": FIRING,
    },
  ],
])("a URL is held against the pages and headings of %s", async (_, top, files) => {
  const readme = links(`${top}/firing.html#slow-start`, `${top}/glazing/`, `${top}/firing#fast-start`);
  expect(await brokenAfter({ ...files, "README.md": readme })).toEqual([
    `README.md:2 link ${top}/glazing/`,
    `README.md:3 link ${top}/firing#fast-start`,
  ]);
});

const docusaurusWith = (options: string, more = "") => ({
  ...docusaurus,
  "web/docusaurus.config.js": `export default { url: "${SITE}", baseUrl: "/", presets: [["classic", { ${options} }]], ${more} };`,
});

test.each([
  ["a plain site", mkdocs("plugins: [blog, macros]\n"), 1],
  ["a blog at the top", mkdocs("plugins:\n  - blog:\n      blog_dir: .\n"), 0],
  ["a macros module", { ...mkdocs("plugins: [macros]\n"), "main.py": "def on_post_build(env): ...\n" }, 0],
  ["a blog at its usual route", docusaurusWith("blog: {}"), 1],
  ["a blog at another route", docusaurusWith('blog: { routeBasePath: "diary" }'), 0],
  ["a plugin of the project's own", docusaurusWith("", 'plugins: ["./research"]'), 0],
  [
    "pages elsewhere",
    { ...docusaurusWith('pages: { path: "p", routeBasePath: "/diary" }'), "web/p/first.md": "# A\n" },
    0,
  ],
  [
    "Starlight's blog at another route",
    {
      "astro.config.mjs": `export default defineConfig({ site: "${SITE}", integrations: [starlight({ plugins: [starlightBlog({ prefix: "diary" })] })] });`,
      "src/content/docs/index.md": "# A\n",
    },
    0,
  ],
  ["Sphinx", { "docs/conf.py": `html_baseurl = "${SITE}/"\n`, "docs/index.md": "# A\n" }, 1],
  [
    "autosummary",
    {
      "docs/conf.py": `html_baseurl = "${SITE}/"\nextensions = ["sphinx.ext.autosummary"]\n`,
      "docs/index.md": "# A\n",
    },
    0,
  ],
])("a route is broken only where the build cannot serve it: %s", async (_, files, count) => {
  expect(await brokenAfter({ ...files, "README.md": links(`${SITE}/diary/first`) })).toHaveLength(count);
});

test("a route inside a closed site is broken without history", async () => {
  const page = links("/docs/guide/firing", "/docs/guide/glazing", "./guide/firing", "./guide/cooling", "/blog/a");
  expect(await brokenAfter({ ...docusaurus, "web/docs/intro.md": page })).toEqual([
    "web/docs/intro.md:2 link /docs/guide/glazing",
    "web/docs/intro.md:4 link ./guide/cooling",
  ]);
});

test("history shows that a page of an open site moved, and gives the edit", async () => {
  const { root } = historyOf(
    { ...mkdocs("plugins: [gen-files]\n"), "README.md": links(`${SITE}/guide/firing/#slow-start`) },
    { "docs/guide/firing.md": null, "docs/use/heat.md": FIRING },
  );
  const { references } = await verifyReferences({ root });
  expect(references.map(({ suggestion }) => suggestion)).toEqual([`${SITE}/use/heat/#slow-start`]);
});

test("a symbol's page on docs.rs or pkg.go.dev needs the symbol, at the current version", async () => {
  const [crate, module] = ["https://docs.rs/kiln", "https://pkg.go.dev/example.com/kiln"];
  const urls = [
    `${crate}/latest/kiln/struct.Oven.html`,
    `${crate}/latest/kiln/struct.Stove.html`,
    `${crate}/0.1.0/kiln/struct.Stove.html`,
    `${module}#Fire`,
    `${module}#Glaze`,
    `${module}@v0.1.0#Glaze`,
  ];
  const files = {
    "Cargo.toml": '[package]\nname = "kiln"\nversion = "1.0.0"\n',
    "src/lib.rs": "pub struct Oven;\n",
    "go.mod": "module example.com/kiln\n",
    "kiln.go": "package kiln\n\nfunc Fire() {}\n",
    "README.md": links(...urls),
  };
  expect(await brokenAfter(files)).toEqual([`README.md:2 link ${urls[1]}`, `README.md:5 link ${urls[4]}`]);
});

const PLACES = { quiet: "README.md:1", broken: "README.md:2" };

for (const [id, url, files] of [
  ["other-site", "https://other.dev/guide/glazing/", {}],
  ["other-version", `${SITE}/1.2/guide/glazing/`, {}],
  ["translated-page", `${SITE}/fr/guide/glazing/`, {}],
  ["generated-page", `${SITE}/api/kiln/`, {}],
  ["redirected-route", `${SITE}/old/a/`, { "docs/_redirects": "/old/* /guide/firing/\n" }],
  [
    "open-site",
    "https://b.dev/x/",
    { "b/mkdocs.yml": "site_url: https://b.dev\nplugins: [gen-files]\n", "b/docs/a.md": "" },
  ],
  [
    "shared-address",
    "https://b.dev/x/",
    { "b/mkdocs.yml": "site_name: b\n", "b/package.json": '{"homepage":"https://b.dev"}', "b/docs/a.md": "" },
  ],
] as const)
  bothWays(id, PLACES, { ...mkdocs(), ...files, "README.md": links(url, `${SITE}/guide/glazing/`) });

bothWays("local-preview", PLACES, {
  ...mkdocs(),
  "README.md": `Open http://localhost:8000/guide/firing/\n${links("http://localhost:8000/guide/firing/")}`,
});

const pagesIn = (folder: string, content: (name: string) => string | null) =>
  Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [`${folder}/docs/${name}.md`, content(name)]));

bothWays(
  "site-moved-away",
  PLACES,
  {
    ...mkdocs("plugins: [gen-files]\n"),
    "b/mkdocs.yml": "plugins: [gen-files]\n",
    ".github/workflows/pages.yml": "jobs:\n  a:\n    steps:\n      - with:\n          cname: b.dev\n",
    ...pagesIn("b", (name) => `# ${name}\n`),
    "README.md": links("https://b.dev/a/", `${SITE}/guide/firing/`),
  },
  { ...pagesIn("b", () => null), "docs/guide/firing.md": null },
);

const NAMED = {
  "package.json": '{"repository": "acme/kiln"}',
  "docs/.vitepress/config.ts": 'export default { title: "K" };',
};

test.each([
  ["https://getkiln.dev", 1],
  ["https://kiln.acme.dev/manual", 1],
  ["https://acme.github.io/kiln", 1],
  ["https://oven.dev", 0],
  ["https://acme.github.io/oven", 0],
])("the README shows whether the site is at %s", async (top, count) => {
  const readme = links(`${top}/guide/firing`, `${top}/guide/glazing`);
  expect(await brokenAfter({ ...NAMED, "docs/guide/firing.md": FIRING, "README.md": readme })).toHaveLength(count);
});

test.each([
  ["firebase.json", '{"hosting": {"redirects": [{"source": "/guide/old{,/**}", "destination": "/a"}]}}'],
  ["firebase.json", '{"hosting": {"redirects": [{"regex": "/guide/old(/.+)?", "destination": "/a"}]}}'],
  ["vercel.json", '{"redirects": [{"source": "/guide/old/:rest*", "destination": "/a"}]}'],
  ["vercel.json", '{"routes": [{"src": "^/guide/old/(.*)$", "dest": "/a"}]}'],
  ["vercel.ts", 'export const config = { redirects: [routes.redirect("/guide/old/b", "/a")] };'],
])("a redirect in %s covers its routes and no other: %s", async (file, text) => {
  const readme = links(`${SITE}/guide/old/b/`, `${SITE}/guide/new/b/`);
  expect(await brokenAfter({ ...mkdocs(), [file]: text, "README.md": readme })).toEqual([
    `README.md:2 link ${SITE}/guide/new/b/`,
  ]);
});

test("an underscore in a page's name is no dash, and a dot in it is no extension", async () => {
  const pages = { "docs/raku-ware.md": "# Raku\n", "docs/cone.js.md": "# Cones\n" };
  const page = links("raku_ware.md", "raku-ware.md", "/cone.js#cones", "/cone.js#tongs");
  expect(await brokenAfter({ ...NAMED, ...pages, "docs/a.md": page })).toEqual([
    "docs/a.md:1 link raku_ware.md",
    "docs/a.md:4 link /cone.js#tongs",
  ]);
});

test("a page that became a route of the site's framework is still there", async () => {
  const site = { ...NAMED, "docs/.vitepress/config.ts": null, "docs/next.config.js": `url: "${SITE}"` };
  const before = { "docs/pages/wheel.tsx": "a", "docs/pages/glaze.tsx": "b" };
  const after = { "docs/pages": null, "docs/src/app/wheel/page.tsx": "c" };
  const readme = { "README.md": links(`${SITE}/wheel`, `${SITE}/glaze`) };
  expect(await brokenAfter(NAMED, { ...site, ...before, ...readme }, after)).toEqual([
    `README.md:2 link ${SITE}/glaze`,
  ]);
});

test("Hugo's routes follow its folder of content, and a page's aliases", async () => {
  const files = { "www/hugo.toml": `baseURL = "${SITE}"\n`, "README.md": links(`${SITE}/firing/`, `${SITE}/glazing/`) };
  const before = { "www/content/firing.md": FIRING, "www/content/glazing.md": "# Glazing\n" };
  const after = {
    "www/content/firing.md": null,
    "www/content/glazing.md": null,
    "www/content/docs/firing.md": `---\naliases:\n  - /firing/\n---\n${FIRING}`,
    "www/content/docs/glazing.md": "# Glazing\n",
  };
  expect(await brokenAfter({ ...files, ...before }, after)).toEqual([`README.md:2 link ${SITE}/glazing/`]);
});

test("a URL in a doc comment is judged, unless it is in an example", async () => {
  const comment = [
    `See ${SITE}/guide/firing/.`,
    `@see {@link ${SITE}/guide/glazing}.`,
    `Calls ${SITE}/guide/{name}/wheel.`,
    "@example",
    `fetch("${SITE}/guide/wheel")`,
  ];
  const source = `/**\n${comment.map((line) => ` * ${line}\n`).join("")} */\nexport function fire() {}\n`;
  const { findings } = await check({ root: historyOf({ ...mkdocs(), "src/fire.ts": source }).root });
  expect(findings.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual([
    "src/fire.ts:3 the project's site has no page /guide/glazing",
  ]);
});

test.each([
  [{ "mkdocs.yml": null }, 0],
  [{}, 1],
])("a page that went is reported only while the site's configuration is here: %j", async (change, count) => {
  const first = {
    ...mkdocs(),
    "package.json": { homepage: SITE },
    "README.md": links(`${SITE}/guide/firing/`, `${SITE}/clay/`),
    "docs/clay.md": "# Clay\n",
  };
  expect(await brokenAfter(first, { "docs/guide/firing.md": null, ...change })).toHaveLength(count);
});

test("a route under `devel` is of another version", async () => {
  const readme = links(`${SITE}/devel/guide/firing/`, `${SITE}/bevel/guide/firing/`);
  expect(await brokenAfter({ ...mkdocs(), "README.md": readme })).toEqual([
    `README.md:2 link ${SITE}/bevel/guide/firing/`,
  ]);
});

test.each([
  ['const srcDir = "src";\nexport default { title: "K", srcDir };', [2]],
  ["const pages = 'src'\nexport default { title: 'K', srcDir: pages }", [2]],
  ['export default { title: "K", srcDir: pagesFolder() };', []],
  ['export default { title: "K", srcDir() { return "src"; } };', []],
])("VitePress's pages move to the folder that %j names", async (config, lines) => {
  const before = {
    "package.json": `{"homepage": "${SITE}/"}`,
    "docs/.vitepress/config.ts": 'export default { title: "K" };',
    "docs/guide/firing.md": FIRING,
    "README.md": links(`${SITE}/guide/firing`, `${SITE}/guide/cooling`),
  };
  const after = {
    "docs/.vitepress/config.ts": config,
    "docs/guide/firing.md": null,
    "docs/src/guide/firing.md": FIRING,
  };
  expect(await brokenAfter(before, after)).toEqual(lines.map((line) => `README.md:${line} link ${SITE}/guide/cooling`));
});

test.each(['{ "en/:rest*": ":rest*" }', "(id) => id.slice(3)"])(
  "VitePress follows the rewrites %s",
  async (rewrites) => {
    const before = {
      "package.json": `{"homepage": "${SITE}/"}`,
      "docs/.vitepress/config.ts": 'export default { title: "K" };',
      "docs/guide/firing.md": FIRING,
      "docs/guide/cooling.md": "# Cooling\n",
      "README.md": links(`${SITE}/guide/firing`, `${SITE}/guide/cooling`),
    };
    const after = {
      "docs/.vitepress/config.ts": `export default { title: "K", rewrites: ${rewrites} };`,
      "docs/guide": null,
      "docs/en/guide/firing.md": FIRING,
      "docs/en/index.md": "# Kiln\n",
    };
    expect(await brokenAfter(before, after)).toEqual([`README.md:2 link ${SITE}/guide/cooling`]);
  },
);

test("a site's top page may have anchors that its file lacks", async () => {
  const files = { "mkdocs.yml": `site_url: ${SITE}\n`, "docs/index.md": "# Kiln\n", "docs/firing.md": FIRING };
  const readme = links(`${SITE}/#pricing`, `${SITE}/firing/#pricing`);
  expect(await brokenAfter({ ...files, "README.md": readme })).toEqual([`README.md:2 link ${SITE}/firing/#pricing`]);
});

test("a book's top is served without a page of its own", async () => {
  const book = {
    "book.toml": '[book]\n[output.html]\ncname = "kiln.dev"\n',
    "src/SUMMARY.md": "",
    "src/guide/firing.md": FIRING,
  };
  const readme = links(`${SITE}/index.html`, `${SITE}/guide/firing.html`, `${SITE}/guide/cooling.html`);
  expect(await brokenAfter({ ...book, "README.md": readme })).toEqual([`README.md:3 link ${SITE}/guide/cooling.html`]);
});
