import type { Document, Example, Position } from "./model.js";

/**
 * Many patterns take quadratic time in the text that they are given, so that text is kept short here, for all of them.
 * Prose, and so a paragraph of links on one line, has no bound: a pattern that reads a block's text must be linear.
 */

/** A code span, or a line of an example. */
export const LONGEST_CODE = 4096;
/** What a reference names. macOS opens no longer path. */
export const LONGEST_REFERENCE = 1024;
/** How much is read of a heading, a column's header, a fence's info or a container's label, to tell what stands under it. */
export const LONGEST_TITLE = 1024;

/** Text that was pasted from a page or a word processor has no-break spaces and their like. */
function withPlainSpaces(text: string): string {
  return text.replace(/(?! )\p{Zs}/gu, " ");
}

function boundExample(example: Example, overlong: Position[]): void {
  example.info = example.info.slice(0, LONGEST_TITLE);
  example.text = withPlainSpaces(example.text);
  if (example.text.length <= LONGEST_CODE) return;
  const lines = example.text.split("\n");
  for (const [index, start] of example.starts.entries()) {
    if ((lines[index]?.length ?? 0) <= LONGEST_CODE) continue;
    lines[index] = "";
    overlong.push(start);
  }
  example.text = lines.join("\n");
}

/** Makes a document's code fit for the finders. Returns where the code starts that was too long, and is taken out. */
export function boundCode({ blocks, examples }: Document): Position[] {
  const overlong: Position[] = [];
  for (const example of examples) boundExample(example, overlong);
  for (const block of blocks) {
    for (const span of block.spans) {
      if (span.text.length > LONGEST_CODE) overlong.push({ line: span.line, column: span.column });
      else span.text = withPlainSpaces(span.text);
    }
    block.spans = block.spans.filter(({ text }) => text.length <= LONGEST_CODE);
  }
  return overlong;
}
