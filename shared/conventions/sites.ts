// Sources: the manual of each generator; for VitePress, `resolveUserConfig` and `build` in 1.6, with the files of its llms plugins.

export interface Generator {
  /** The path of its configuration. What stands before the match is the site's folder. */
  config: RegExp;
  /** What in the configuration shows that it adds pages. */
  addsPages?: RegExp;
  /** The same for routes. Without it, any route may be right. */
  addsRoutes?: RegExp;
  /** Whether it also looks for a file from its top. With `assets`, it does so for any file but a page. */
  looksFromTop?: "files" | "assets";
  /** Whether a path to a page that starts with `./` or `../` is read from the page's folder alone. */
  keepsDottedPaths?: boolean;
  /** Whether an include is read from the page's folder alone. */
  includesFromPage?: boolean;
  /** The files that its build writes at the site's top. */
  builds?: RegExp;
  /** Whether it turns the name of any page's file into its route. */
  findsPagesByName?: boolean;
  /** Whether a link may name a label on any page, or a symbol, as in MyST. */
  hasLabels?: boolean;
  /** Whether its pages lie in `src`. */
  hasPagesInSrc?: boolean;
}

export const GENERATORS: Record<string, Generator> = {
  vitepress: {
    config: /\.vitepress\/config(?:\/index)?\.\w+$/,
    addsPages: /rewrites/,
    addsRoutes: /srcDir|ignoreDeadLinks/,
    builds: /^(?:sitemap\.xml|hashmap\.json|vp-icons\.css|llms(?:-full)?\.txt)$/,
    findsPagesByName: true,
  },
  mintlify: {
    config: /(?:docs|mint)\.json$/,
    addsRoutes: /openapi|asyncapi|"\$ref"|^(?![\s\S]*"navigation")/,
    // mintlify.com/docs/ai/skillmd names `skill.md` and `.well-known`.
    builds: /^(?:llms(?:-full)?\.txt|sitemap\.xml|robots\.txt|skill\.md|mcp|\.well-known\/.+)$/,
    findsPagesByName: true,
    looksFromTop: "assets",
  },
  mkdocs: {
    config: /(?:mkdocs\.ya?ml|zensical\.toml)$/,
    addsPages: /gen-files|autonav|autoapi|monorepo|multirepo|i18n|hooks:|INHERIT|gallery/,
  },
  mdbook: { config: /book\.toml$/, findsPagesByName: true, hasPagesInSrc: true, includesFromPage: true },
  sphinx: {
    config: /conf\.py$/,
    addsPages: /autoapi|apidoc|autodoc2|gallery/,
    // The extension sphinx-llms-txt writes the last two.
    builds: /^(?:objects\.inv|llms(?:-full)?\.txt)$/,
    looksFromTop: "files",
    findsPagesByName: true,
    hasLabels: true,
  },
  docusaurus: {
    config: /docusaurus\.config\.\w+$/,
    addsPages: /typedoc|openapi|remote-content/,
    keepsDottedPaths: true,
    looksFromTop: "files",
  },
  other: {
    config:
      /(?:(?:astro|next|nuxt|source|theme|rspress|vocs|docmd|\.?eleventy)\.config\.\w+|\.vuepress\/config\.\w+|\.config\/docs\.yaml|\.eleventy\.c?js|hugo\.(?:toml|ya?ml)|_config\.yml|_quarto\.yml|docfx\.json|\.gitbook\.yaml|_(?:sidebar|navbar|coverpage)\.md)$/,
    addsPages: /\$docsify[\s\S]*\balias:/,
    looksFromTop: "files",
    hasLabels: true,
  },
};

/** Folders whose files a site serves from its top, as they are. */
export const STATIC_FOLDERS = ["public", "static"];
/** The same, for a path that starts with `/`: Hugo's assets, the overrides of an mkdocs theme, and ASP.NET's files. */
export const ROOT_FOLDERS = [...STATIC_FOLDERS, "assets", "overrides", "wwwroot"];
/** Where a site's top may be, from a folder above its page. */
export const TOP_FOLDERS = [
  "",
  ...STATIC_FOLDERS,
  "docs",
  "pages",
  "app",
  "src/pages",
  "content",
  "src/content",
  ".vuepress/public",
];
