// Sources: Sphinx's manual ("Configuration", "Extensions"), and its sphinx/domains/std/ and sphinx/directives/other.py.

/** The labels and pages that every build has. */
export const BUILT_IN = new Set(["genindex", "modindex", "py-modindex", "search"]);

/** The endings of a page's source: Sphinx's own, those of MyST and nbsphinx, and the usual other `source_suffix`. */
export const PAGE_ENDINGS = [".rst", ".md", ".ipynb", ".txt", ".rest", ".myst", ".nblink", ".Rmd", ".py"];

/** The extensions that are known to add no page and no label. `autosectionlabel` is followed apart. */
export const PLAIN_EXTENSION =
  /^(?:sphinx\.ext\.(?!autosummary|apidoc)\w+|myst_parser|sphinx_(?:copybutton|design|inline_tabs|tabs\.tabs|autodoc_typehints|issues|togglebutton)|notfound\.extension|sphinxext\.opengraph|sphinxcontrib\.(?:mermaid|spelling)|\w+_themes?|furo)$/;

/** In `conf.py`: the extensions that write pages, and the code that writes or fetches files. */
export const MAKES_FILES =
  /autosummary|apidoc|autoapi|autodoc2|gallery|exhale|collections|\b(?:shutil|subprocess|os\.system|symlink\w*|write(?:_text|_bytes)?|urlretrieve|builder-inited)\b/;
