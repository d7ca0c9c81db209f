import { extensionOf, nameOf } from "../../files/paths.js";
import { isMarkdown } from "../../markdown/outline.js";
import { parseDocument } from "./parse.js";

export const markdown = {
  name: "markdown",
  matches: (path: string) => isMarkdown(path) || nameOf(path) === "llms.txt",
  parse: (text: string) => parseDocument(text, false),
};

export const mdx = {
  name: "mdx",
  matches: (path: string) => extensionOf(path) === "mdx",
  parse: (text: string) => parseDocument(text, true),
};
