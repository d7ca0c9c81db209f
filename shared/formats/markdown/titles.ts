import { LONGEST_TITLE } from "../../documents/bounds.js";
import type { TextBlock } from "../../documents/model.js";

/** The titles in a fence's info or a container's label: those in quotes or brackets, and the words after its name. */
export function titlesIn(written: string): string[] {
  const label = written.slice(0, LONGEST_TITLE);
  const quoted = Array.from(label.slice(0, 400).matchAll(/"([^"]*)"|'([^']*)'|\[([^[\]]*)\]/g), (match) =>
    match.slice(1).join(""),
  );
  return label.startsWith("<") ? quoted : [...quoted, label.replace(/^\S+\s*/, "")];
}

/** HTML's headings, and the terms of definition lists, to which Hugo and mdBook give anchors. */
export function otherTitlesIn(lines: readonly string[], blocks: readonly TextBlock[]): string[] {
  const elements = blocks.filter(({ text }) => /<h[1-6][\s>]/i.test(text));
  const defines = (line = ""): boolean => /^\s*: +\S/.test(line);
  const terms = lines.filter(
    (line, index) => !defines(line) && defines(lines[index + 1]?.trim() || lines[index + 2]) && line.trim() !== "",
  );
  return [...elements.flatMap(({ text }) => text.split("\n").map((line) => line.replace(/<[^<>]*>/g, ""))), ...terms];
}
