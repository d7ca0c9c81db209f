import { readSettings, readToml, tableOf } from "../../api/languages/settings.js";
import {
  BLOG,
  PLAIN_PLUGINS,
  type PORTS,
  READ_THE_DOCS_FILES,
  SPHINX_WRITES_PAGES,
} from "../../conventions/hosting.js";
import { GENERATORS } from "../../conventions/sites.js";
import { folderOf, joinPath, nameOf } from "../../files/paths.js";
import { parseYamlOrUndefined } from "../../files/yaml.js";
import { pathsMatching } from "../../structure/file-facts.js";
import { codeOf } from "../code-text.js";
import type { ProjectFacts } from "../facts.js";
import { CALLEE, COMPUTED, objectWith } from "./literal.js";

/** What a generator's configuration says of its site. */
export interface Plan {
  generator: keyof typeof PORTS | "other";
  config: string;
  /** The address, where the configuration gives it. */
  url?: string | undefined;
  /** The path on its host, where that is set apart from the address. */
  base?: string | undefined;
  /** Each folder of pages or of files that are served as they are, and the route at which it starts. */
  mounts: { folder: string; route: string }[];
  /** Whether it has no page but those. */
  isClosed: boolean;
  /** Whether the pages at its plain routes are those of a release, and not the files in `mounts`. */
  isReleased?: boolean;
}

type Reader = (facts: ProjectFacts, config: string, folder: string) => Omit<Plan, "generator" | "config"> | undefined;

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => tableOf(inner).get(key), value);
}

function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value !== COMPUTED ? value : undefined;
}

/** Whether each setting is either left out or written as plain text. */
function arePlain(...values: unknown[]): boolean {
  return values.every((value) => value === undefined || textIn(value) !== undefined);
}

function pluginName(plugin: unknown): string {
  if (Array.isArray(plugin)) return textIn(plugin[0]) ?? "";
  return textIn(plugin) ?? textIn(at(plugin, CALLEE)) ?? [...tableOf(plugin).keys()][0] ?? "";
}

function addNoPage(plugins: unknown, plain: RegExp): boolean {
  if (plugins === undefined || plugins === null) return true;
  if (typeof plugins !== "object" || at(plugins, CALLEE)) return false;
  return (Array.isArray(plugins) ? plugins.map(pluginName) : Object.keys(plugins)).every((name) => plain.test(name));
}

function mountsIn(folder: string, ...inner: string[]): Plan["mounts"] {
  return inner.map((each) => ({ folder: joinPath(folder, each), route: "" }));
}

/** Material's blog may lie at any route, and the module of mkdocs-macros may write pages in `on_post_build`. */
function pluginsAddPages(facts: ProjectFacts, config: string, folder: string): boolean {
  const option = (key: string) => new RegExp(`\\b${key} *[:=] *["']?([^\\s"',}]+)`, "g");
  const values = (key: string) => [...facts.textOf(config).matchAll(option(key))].map(([, value = ""]) => value);
  const [module = "main"] = values("module_name");
  return (
    values("blog_dir").some((route) => !BLOG.test(route)) ||
    [`${module}.py`, `${module}/__init__.py`].some((path) =>
      facts.textOf(joinPath(folder, path)).includes("on_post_build"),
    )
  );
}

const mkdocs: Reader = (facts, config, folder) => {
  const data = config.endsWith(".toml")
    ? readToml(facts.tree, config).project
    : parseYamlOrUndefined(facts.textOf(config));
  const [pages, theme] = [at(data, "docs_dir"), textIn(at(data, "theme", "custom_dir"))];
  const isWhole = data !== undefined && !at(data, "INHERIT") && !at(data, "hooks") && arePlain(pages);
  return {
    url: textIn(at(data, "site_url")),
    mounts: mountsIn(folder, textIn(pages) ?? "docs", ...(theme ? [theme] : [])),
    isClosed:
      isWhole && addNoPage(at(data, "plugins"), PLAIN_PLUGINS.mkdocs) && !pluginsAddPages(facts, config, folder),
  };
};

const mdbook: Reader = ({ tree }, config, folder) => {
  const data = readToml(tree, config);
  const pages = textIn(at(data, "book", "src")) ?? "src";
  if (!tree.has(joinPath(folder, pages, "SUMMARY.md"))) return undefined;
  const [host, base] = ["cname", "site-url"].map((key) => textIn(at(data, "output", "html", key)));
  const isUrl = base?.includes("://");
  return {
    url: isUrl ? base : host && `https://${host}`,
    base: isUrl ? undefined : base,
    mounts: mountsIn(folder, pages),
    // A preprocessor that is given as a command is the project's own, and may add chapters.
    isClosed:
      "book" in data &&
      [...tableOf(data.preprocessor)].every(
        ([name, each]) => !/summary|gen/.test(name) && /^(?:mdbook-[\w-]+)?$/.test(textIn(at(each, "command")) ?? ""),
      ),
  };
};

const sphinx: Reader = (facts, config, folder) => {
  if (
    !["rst", "md"].some((ending) =>
      ["index", "contents"].some((name) => facts.tree.has(joinPath(folder, `${name}.${ending}`))),
    )
  )
    return undefined;
  const { code } = codeOf(facts, config);
  const build = READ_THE_DOCS_FILES.map((path) => facts.textOf(path)).join();
  return {
    url: /^html_baseurl *= *["']([^"'{}]+)["'] *$/m.exec(code)?.[1],
    mounts: mountsIn(folder, ""),
    isClosed: !SPHINX_WRITES_PAGES.test(code + build),
  };
};

const docusaurus: Reader = (facts, config, folder) => {
  const text = codeOf(facts, config);
  const data = objectWith(text, ["baseUrl", "presets", "url"]);
  const presets = at(data, "presets");
  const [preset, ...others]: unknown[] = Array.isArray(presets) ? presets : [];
  const options: unknown = Array.isArray(preset) ? preset[1] : undefined;
  const docs = at(options, "docs");
  const [pages, route, base] = [at(docs, "path"), at(docs, "routeBasePath"), at(data, "baseUrl")];
  const [loose, looseRoute] = ["path", "routeBasePath"].map((key) => at(options, "pages", key));
  const blogRoute = at(options, "blog", "routeBasePath") ?? "blog";
  const further = [at(data, "plugins")]
    .flat()
    .flatMap((each) => (Array.isArray(each) && pluginName(each).endsWith("content-docs") ? [each[1]] : []));
  const isLiteral = [data, options, docs].every(
    (each) => each !== COMPUTED && !at(each, COMPUTED) && !at(each, CALLEE),
  );
  return {
    url: textIn(at(data, "url")),
    base: textIn(base),
    mounts: [
      ...[docs, ...further].map((each) => ({
        folder: joinPath(folder, textIn(at(each, "path")) ?? "docs"),
        route: textIn(at(each, "routeBasePath")) ?? "docs",
      })),
      {
        folder: joinPath(folder, textIn(loose) ?? "src/pages"),
        route: joinPath(textIn(looseRoute)?.replace(/^\//, "") ?? ""),
      },
      ...mountsIn(folder, "static"),
    ],
    isClosed:
      isLiteral &&
      data !== undefined &&
      (presets === undefined || (/classic/.test(pluginName(preset)) && others.length === 0)) &&
      arePlain(pages, route, base, loose, looseRoute) &&
      BLOG.test(textIn(blogRoute) ?? "") &&
      !/createRedirects|staticDirectories/.test(text.code) &&
      ["plugins", "themes"].every((key) => addNoPage(at(data, key), PLAIN_PLUGINS.docusaurus)),
    isReleased: facts.tree.has(joinPath(folder, "versions.json")) && at(docs, "lastVersion") !== "current",
  };
};

/** A file whose name has brackets stands for many routes. */
function hasDynamicRoutes({ tree }: ProjectFacts, folder: string): boolean {
  return pathsMatching(tree, /\[[^/]*\][^/]*\.(?:md|astro)$|\]\/index\.(?:md|astro)$/).some((path) =>
    path.startsWith(folder),
  );
}

/** "Route Rewrites" in VitePress's guide: `"en/:rest*": ":rest*"` serves a folder at another route. A function mostly does that too. */
function rewrittenMounts(top: string, rewrites: unknown): Plan["mounts"] {
  if (rewrites === undefined) return [];
  const prefixOf = (pattern: unknown) => /^((?:[\w.-]+\/)*):\w+(?:[*+]|\(\.\*\))$/.exec(textIn(pattern) ?? "")?.[1];
  const mounts = [...tableOf(rewrites)].flatMap((pair) => {
    const [from, to] = pair.map(prefixOf);
    return from && to !== undefined ? { folder: joinPath(top, from), route: joinPath(to) } : [];
  });
  return mounts.length > 0 ? mounts : mountsIn(top, "en");
}

const vitepress: Reader = (facts, config, folder) => {
  const data = objectWith(codeOf(facts, config), [
    "title",
    "themeConfig",
    "base",
    "srcDir",
    "sitemap",
    "rewrites",
    "extends",
  ]);
  const [pages, base] = [at(data, "srcDir"), at(data, "base")];
  const top = joinPath(folder, textIn(pages) ?? "");
  return {
    url: textIn(at(data, "sitemap", "hostname")),
    base: textIn(base),
    mounts: arePlain(pages)
      ? [...rewrittenMounts(top, at(data, "rewrites")), ...mountsIn(top, "", "public")]
      : [...mountsIn(folder, "src"), ...guessedMounts(folder)],
    isClosed:
      data !== undefined &&
      arePlain(pages, base) &&
      !["rewrites", "extends", COMPUTED].some((key) => key in data) &&
      !hasDynamicRoutes(facts, top),
  };
};

const starlight: Reader = (facts, config, folder) => {
  const data = objectWith(codeOf(facts, config), ["integrations"]);
  const integrations = at(data, "integrations");
  const own: unknown = Array.isArray(integrations) && integrations.find((each) => pluginName(each) === "starlight");
  if (!own) return other(facts, config, folder);
  const collections = ["src/content.config.ts", "src/content/config.ts"].map((path) =>
    facts.textOf(joinPath(folder, path)),
  );
  return {
    url: textIn(at(data, "site")),
    base: textIn(at(data, "base")),
    mounts: mountsIn(folder, "src/content/docs", "src/pages", "public"),
    isClosed:
      ![
        at(data, COMPUTED),
        at(own, COMPUTED),
        at(data, "srcDir"),
        at(data, "redirects", COMPUTED),
        at(data, "redirects", CALLEE),
      ].some(Boolean) &&
      at(data, "redirects") !== COMPUTED &&
      arePlain(at(data, "base")) &&
      [integrations, at(own, "plugins")].every((each) => addNoPage(each, PLAIN_PLUGINS.starlight)) &&
      // starlight-blog serves its pages under its `prefix` (libs/config.ts).
      [at(own, "plugins")].flat().every((each) => BLOG.test(textIn(at(each, "prefix") ?? "blog") ?? "")) &&
      !/generateId|glob\(/.test(collections.join()) &&
      !hasDynamicRoutes(facts, joinPath(folder, "src/pages")),
  };
};

const mintlify: Reader = (facts, config, folder) => {
  const data = readSettings(facts.tree, config);
  if (!("navigation" in data)) return undefined;
  return {
    url: textIn(at(data, "seo", "metatags", "canonical")),
    mounts: mountsIn(folder, ""),
    isClosed: !/"(?:openapi|asyncapi|\$ref)"/.test(facts.textOf(config)),
  };
};

/** Where the generators that are not modelled commonly keep their pages. */
export function guessedMounts(folder: string): Plan["mounts"] {
  const routed = ["pages", "app", "routes"].flatMap((name) => [name, `src/${name}`]);
  const inner = ["docs", "content", "content/docs", "src/content", "src/content/docs", ...routed, "public", "static"];
  return mountsIn(folder, ...inner, ...(folder === "" ? [] : [""])).flatMap((each) => [
    each,
    { ...each, route: "docs" },
  ]);
}

/** Hugo serves `content` and `static` from the top, unless it is told otherwise: "Directory structure" and "URL management". */
function hasHugosFolders(facts: ProjectFacts, config: string): boolean {
  return nameOf(config).startsWith("hugo.") && !/mounts|permalinks|contentDir|staticDir/i.test(facts.textOf(config));
}

const other: Reader = (facts, config, folder) => ({
  url: /^[ \t]{0,4}(?:url|site|base_?url|site-?url) *[:=] *["']?(https?:\/\/[^\s"',]+)/im.exec(
    facts.textOf(config),
  )?.[1],
  base: /^[ \t]{0,4}(?:base|basePath|baseurl) *[:=] *["']?(\/[\w/.-]*)/m.exec(facts.textOf(config))?.[1],
  mounts: hasHugosFolders(facts, config) ? mountsIn(folder, "content", "content/en", "static") : guessedMounts(folder),
  isClosed: false,
});

const READERS = { mkdocs, mdbook, sphinx, docusaurus, vitepress, starlight, mintlify, other };
export const GENERATOR_NAMES = [
  "mkdocs",
  "mdbook",
  "sphinx",
  "docusaurus",
  "vitepress",
  "starlight",
  "mintlify",
  "other",
] as const;

export function configOf(generator: string): RegExp {
  return generator === "starlight" ? /astro\.config\.\w+$/ : (GENERATORS[generator]?.config ?? /$^/);
}

/** Undefined where the file only has the name of a generator's configuration. */
export function planOf(facts: ProjectFacts, config: string): Plan | undefined {
  for (const generator of GENERATOR_NAMES) {
    const start = config.search(configOf(generator));
    if (start === -1) continue;
    const plan = READERS[generator](facts, config, folderOf(config.slice(0, start)));
    const isPlainAstro = generator === "starlight" && !facts.textOf(config).includes("starlight");
    return plan && { ...plan, config, generator: isPlainAstro ? "other" : generator };
  }
  return undefined;
}
