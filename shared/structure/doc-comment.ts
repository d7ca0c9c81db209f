import type { Declaration } from "./model.js";

const LONGEST_COMMENT = 20_000;
/** Go's declarations start after their keyword, which stands between them and the comment. */
const GAP = /(?:\n(?:type|var|const))?\n?[ \t]*$/;
const LINE_COMMENT = /^\s*(?:\/\/|#(?![[\w]))/;
const MARKUP = /^\s*(?:\/\*+!?|\/\/+!?|#+|\*(?!\/))|\*+\/\s*$|<\/?summary>/g;
const DIRECTIVE = /^(?:@|eslint|biome-|prettier-)/;

/** A bare opener may be part of a glob in the comment, so a doc comment's opener or one that starts a line is preferred. */
function blockCommentStart(text: string): number {
  const doc = text.lastIndexOf("/**");
  return doc === -1 ? text.lastIndexOf("/*") : Math.max(doc, text.lastIndexOf("\n/*"));
}

function closingComment(text: string): string[] {
  if (text.endsWith("*/")) return text.slice(blockCommentStart(text)).split("\n");
  const lines = text.split("\n");
  return lines.slice(lines.findLastIndex((line) => !LINE_COMMENT.test(line)) + 1);
}

/** The first line of the comment that ends just above a declaration. */
export function commentAbove(source: string, { start }: Declaration): string | undefined {
  const above = source.slice(Math.max(0, start - LONGEST_COMMENT), start).replace(GAP, "");
  const texts = closingComment(above).map((line) => line.replace(MARKUP, "").trim());
  return texts.find((text) => text !== "" && !DIRECTIVE.test(text));
}
