import { remember } from "../core/collections.js";
import { extensionOf } from "../files/paths.js";
import { isDocument } from "../formats/index.js";
import { isOutOfScope, isVendored } from "../structure/scope.js";

/** What a file is to the project. Only `code` and `config` can show that the project had a name. */
export type FileRole = "code" | "config" | "test" | "example" | "resource" | "translation" | "document" | "other";

const words = (list: string): Set<string> => new Set(list.split(" "));
const CODE = words(
  "ts tsx mts cts js jsx mjs cjs py pyi pyx go rs java c h cc cpp cxx hpp hh cs rb php kt kts swift scala dart vue svelte astro lua pl r jl ex exs erl hs ml zig nim m mm groovy sol sql proto graphql sh bash zsh fish ps1 bat",
);
const CONFIG = words(
  "json jsonc json5 yaml yml toml ini cfg conf env mk just tf properties gradle xml mod template example sample in",
);
/** Templates, style sheets, grammars and rarer languages. They are not read, but a name may live on in them. */
const RESOURCE = words(
  "html htm j2 jinja jinja2 hbs ejs njk liquid tmpl tpl gotmpl gohtml mustache tera erb twig css scss less nix cu clj el vim nu wit udl capnp fbs thrift cue pkl pest lark y pegjs gql prisma hcl",
);
/** Among the sources, a file with any other short extension may be in a language of the project's own. */
const OWN_LANGUAGE =
  /(?:^|\/)(?:src|lib|modules|std(?:lib)?|prelude)\/.*\.(?!(?:txt|[ct]sv|log|snap|out|lock|map|pot?|diff|patch|jsonl|svg|png|jpe?g|gif|ico|web[pm]|avif|mp[34]|wav|ogg|pdf|zip|gz|bin|wasm|[to]tf|eot|woff|pem|crt|key|adoc|ipynb)$)[a-z]{2,5}$/;
const SITE = /(?:^|\/)(?:docs?|documentation|website|www|site|docs?-site)\//;
const CONFIG_NAME = /(?:^|\/)(?:\.env[^/]*|(?:GNU)?[Mm]akefile|\.?[Jj]ustfile|Dockerfile[^/]*|Procfile|bin\/[^./]+)$/;
/** What driftkit and a skill's forge write down lists names, and declares none. */
const OWN_RECORD =
  /(?:^|\/)(?:\.driftkit\/|(?:driftkit\.json|provenance-map\.json|skill-brief\.yaml)$|skills\/.+\/metadata\.json$)/;
const DERIVED = /(?:^|\/)(?:[^/]*[.-]lock\.(?:json|ya?ml)|npm-shrinkwrap\.json|[^/]*\.min\.js)$/;
/** Probably copies of other projects. Like examples, they are no evidence, but a name may live on in them. */
const COPIED =
  /(?:^|\/)(?:_*(?:vendor(?:ed)?|(?:third|3rd)[_-]?party)(?:[_-](?:src|sources?|libs?|deps|code|docs?))?)\//;
/** Messages in one language, as in `locales/fr.json`, `i18n/pt-BR/menu.yml` and `messages_de.properties`. */
const TRANSLATION =
  /(?:^|\/)(?:_?locales?|i18n|l10n|translations?|lang|messages)(?:[/_]|\/.*[/._])[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?:\/(?!package\.json)[^/]+)?\.(?:json[c5]?|ya?ml|toml|ini|properties|xml)$/;
const EXAMPLE =
  /(?:^|\/)(?:examples?|samples?|demos?|starters?|docs_src|playgrounds?|cookbook|snippets)\/|\.examples?\.\w+$/i;
const TEST = /(?:^|\/)(?:fixtures?|e2e|benchmarks?|benches|cassettes)\/|(?:^|[/_])tests\.rs$/;

/** It is asked for each version of each file. */
const roles = new Map<string, FileRole>();

export function roleOf(path: string): FileRole {
  return remember(roles, path, () => roleByName(path));
}

function roleByName(path: string): FileRole {
  if (isVendored(path) || DERIVED.test(path) || OWN_RECORD.test(path)) return "other";
  if (isDocument(path)) return "document";
  const extension = extensionOf(path);
  if (RESOURCE.has(extension) || (!isCode(path) && !CONFIG.has(extension) && !CONFIG_NAME.test(path))) {
    const isResource = RESOURCE.has(extension) || OWN_LANGUAGE.test(path);
    return isResource && !isOnSite(path) && !isOutOfScope(path) ? "resource" : "other";
  }
  if (isOutOfScope(path) || TEST.test(path)) return "test";
  if (TRANSLATION.test(path)) return "translation";
  if (EXAMPLE.test(path) || COPIED.test(path)) return "example";
  return isCode(path) ? "code" : "config";
}

export function isOwnRecord(path: string): boolean {
  return OWN_RECORD.test(path);
}

export function isExample(path: string): boolean {
  return EXAMPLE.test(path);
}

export function isCode(path: string): boolean {
  return CODE.has(extensionOf(path));
}

/** Whether a file lies in a folder for copies of other projects. */
export function isCopy(path: string): boolean {
  return isVendored(path) || COPIED.test(path);
}

/** The helpers of esbuild and webpack, or the banner with a version that a library's release starts with. */
const BUNDLE =
  /^var __(?:defProp|commonJS|toESM) = |\b__webpack_require__\b|^\/\*[*!]\s[\s*]*.*[ v]\d+\.\d+\.\d+\b.*\n(?: \*.*\n){0,4} \*.*\b(?:Copyright|@license)\b/m;

/** Whether a script is a build's output, which mostly holds the code of dependencies. */
export function isBundle(path: string, text: string): boolean {
  return /\.[cm]?js$/.test(path) && BUNDLE.test(text.slice(0, 2000));
}

/** Whether a file belongs to the project's documentation site. */
export function isOnSite(path: string): boolean {
  return SITE.test(path);
}

export function isProduct(path: string): boolean {
  const role = roleOf(path);
  return role === "code" || role === "config";
}
