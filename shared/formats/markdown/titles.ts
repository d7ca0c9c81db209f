import { LONGEST_TITLE } from "../../documents/bounds.js";
import type { Container, Heading, TextBlock } from "../../documents/model.js";
import type { Comment } from "./comments.js";

const TITLED_COMPONENT = /<[A-Z]\w{0,40}\s[^<>]{0,200}?\btitle=(?:"([^"<>]*)"|'([^'<>]*)')/g;
/** An element with more lines was left open, and is no heading. */
const MOST_HEADING_LINES = 10;

/** The titles in a fence's info or a container's label: those in quotes or brackets, and the words after its name. */
export function titlesIn(written: string): string[] {
  const label = written.slice(0, LONGEST_TITLE);
  const quoted = Array.from(label.slice(0, 400).matchAll(/"([^"]*)"|'([^']*)'|\[([^[\]]*)\]/g), (match) =>
    match.slice(1).join(""),
  );
  return label.startsWith("<") ? quoted : [...quoted, label.replace(/^\S+\s*/, "")];
}

/** HTML's headings, the titles of components, and the terms of definition lists, to which Hugo and mdBook give anchors. */
export function otherTitlesIn(
  lines: readonly string[],
  blocks: readonly TextBlock[],
  containers: readonly Container[],
): string[] {
  const spread = containers
    .filter(({ name, line, lastLine }) => /^h[1-6]$/.test(name) && lastLine - line < MOST_HEADING_LINES)
    .map(({ line, lastLine }) => lines.slice(line - 1, lastLine).join(" "));
  const components = blocks.flatMap(({ text }) =>
    Array.from(text.matchAll(TITLED_COMPONENT), (match) => match[1] ?? match[2] ?? ""),
  );
  const elements = blocks.filter(({ text }) => /<h[1-6][\s>]/i.test(text));
  const defines = (line = ""): boolean => /^\s*: +\S/.test(line);
  const terms = lines.filter(
    (line, index) => !defines(line) && defines(lines[index + 1]?.trim() || lines[index + 2]) && line.trim() !== "",
  );
  const headings = [...elements.flatMap(({ text }) => text.split("\n")), ...spread];
  return [...headings.map((html) => html.replace(/<[^<>]*>/g, "")), ...components, ...terms];
}

/** Docusaurus takes a heading's id from a comment on its line. */
export function idsInComments(comments: readonly Comment[], headings: readonly Heading[]): string[] {
  const lines = new Set(headings.map(({ line }) => line));
  return comments.flatMap(({ line, text }) => (lines.has(line) && /^\s*#(\S+)/.exec(text)?.[1]) || []);
}
