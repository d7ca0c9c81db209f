import { extensionOf, nameOf } from "../../files/paths.js";
import { isMarkdown } from "../../markdown/outline.js";
import { withGenerators } from "./generators.js";
import { parseDocument } from "./parse.js";

/** Markdown under another name: the index for language models, and the rule files of coding agents. */
const PLAIN_NAMES = /^(?:llms\.txt|\.(?:cursor|windsurf|cline)rules)$/;

export const markdown = {
  name: "markdown",
  matches: (path: string) =>
    isMarkdown(path) || PLAIN_NAMES.test(nameOf(path)) || /(?:^|\/)\.clinerules\/.*\.txt$/.test(path),
  parse: (text: string) => withGenerators(parseDocument(text, false)),
};

export const mdx = {
  name: "mdx",
  matches: (path: string) => extensionOf(path) === "mdx",
  parse: (text: string) => parseDocument(text, true),
};
