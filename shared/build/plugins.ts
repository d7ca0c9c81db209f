import { createRequire } from "node:module";
import type { Plugin } from "esbuild";
import type { Helper } from "../cli/declare.js";
import { helpText } from "../cli/help.js";

/** What the bundler swaps for something that starts sooner. */

/** Each of these takes time to load, and many calls need none of them. */
const SLOW_MODULES = /^node:(?:crypto|child_process|module|timers\/promises)$/;

/** Loads a slow module at the first call of one of its functions. To import anything else from one fails the build. */
export const lazyNodeModules: Plugin = {
  name: "lazy-node-modules",
  setup(bundler) {
    bundler.onResolve({ filter: SLOW_MODULES }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "lazy" } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => {
      const forwarders = Object.entries(createRequire(import.meta.url)(path))
        .filter(([name, value]) => typeof value === "function" && /^[a-z]/.test(name))
        .map(
          ([name]) => `export function ${name}(...args) { return (loaded ??= require("${path}")).${name}(...args); }`,
        );
      return { contents: ["let loaded;", ...forwarders].join("\n") };
    });
  },
};

/** markdown-it needs one function of `entities`, for a rare `&name;`, and that unpacks its table as it loads. */
export const lazyEntities: Plugin = {
  name: "lazy-entities",
  setup(bundler) {
    bundler.onResolve({ filter: /^entities$/ }, ({ resolveDir }) => ({ path: resolveDir, namespace: "entities" }));
    bundler.onLoad({ filter: /./, namespace: "entities" }, ({ path }) => ({
      contents: 'export const decodeHTMLStrict = (text) => require("entities/decode").decodeHTMLStrict(text);',
      resolveDir: path,
    }));
  },
};

/** Puts a helper's finished help in place of the code that lays it out, which is a third of a small bundle. */
export function writtenHelp(helper: Helper): Plugin {
  return {
    name: "written-help",
    setup(bundler) {
      bundler.onLoad({ filter: /[\\/]cli[\\/]help\.ts$/ }, async () => {
        const texts: Record<string, string> = {};
        for (const command of [undefined, ...helper.commands])
          texts[command?.name ?? ""] = await helpText(helper, command);
        return { contents: `export const helpText = (_, command) => (${JSON.stringify(texts)})[command?.name ?? ""];` };
      });
    },
  };
}
