import { extensionOf } from "../files/paths.js";
import type { Language } from "./language.js";
import { BUILT_IN_LANGUAGES } from "./languages/index.js";
import type { Grammar } from "./syntax/parser.js";

/** Extensions of source code that has no extractor. Such a file is listed as unparsed, never passed over. */
const SOURCE_EXTENSIONS = new Set(
  "vue svelte astro coffee pyx lua pl pm r jl ex exs erl hs ml mli fs fsi clj elm zig nim m mm groovy vb sol sql proto".split(
    " ",
  ),
);

/** The languages that the extractor knows. A later one wins an extension. */
export class LanguageRegistry {
  private readonly byExtension = new Map<string, Language>();

  constructor(languages: readonly Language[] = BUILT_IN_LANGUAGES) {
    for (const language of languages) this.register(language);
  }

  register(language: Language): this {
    for (const extension of language.extensions)
      this.byExtension.set(extension.replace(/^\./, "").toLowerCase(), language);
    return this;
  }

  forPath(path: string): Language | undefined {
    return this.byExtension.get(extensionOf(path));
  }

  isSource(path: string): boolean {
    const extension = extensionOf(path);
    return this.byExtension.has(extension) || SOURCE_EXTENSIONS.has(extension);
  }

  languages(): Language[] {
    return [...new Set(this.byExtension.values())];
  }

  grammars(): Grammar[] {
    return this.languages().map(({ grammar }) => grammar);
  }
}
