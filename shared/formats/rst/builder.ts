import { sortBy } from "../../core/collections.js";
import { LONGEST_TITLE } from "../../documents/bounds.js";
import {
  type Container,
  type Example,
  type Heading,
  type Ignored,
  indexAt,
  type Link,
  type Position,
  type TextBlock,
} from "../../documents/model.js";
import { type Comment, ignoredBy } from "../markdown/comments.js";
import { readInline } from "./inline.js";
import { codeOf, indexFrom, isBlank, type Line } from "./lines.js";
import { SphinxMarkup } from "./sphinx.js";

export function inFileOrder<T extends Position>(items: Iterable<T>): T[] {
  return sortBy(
    items,
    ({ line }) => line,
    ({ column }) => column,
  );
}

/** The cells of a row that have several lines each are read one after the other, and not in the file's order. */
export function blocksInFileOrder(blocks: Iterable<TextBlock>): TextBlock[] {
  return sortBy(
    blocks,
    ({ line }) => line,
    ({ starts }) => starts[0]?.column ?? 1,
  );
}

/** Builds the lists of a document from the blocks that a reader finds. */
export class Builder {
  readonly sphinx = new SphinxMarkup();
  readonly metadata = new Map<string, string>();
  readonly headings: Heading[] = [];
  readonly blocks: TextBlock[] = [];
  readonly examples: Example[] = [];
  readonly links: Link[] = [];
  readonly containers: Container[] = [];
  readonly comments: Comment[] = [];
  /** The lines of each block, list and directive, outer before inner. */
  readonly extents: { line: number; lastLine: number }[] = [];
  isPartial = false;
  /** The headings above what is being read. */
  titles: string[] = [];

  private readonly path: Heading[] = [];
  /** A heading's level is the order in which its adornment was first seen. */
  private readonly adornments: string[] = [];

  addBlock(role: TextBlock["role"], lines: readonly Line[], lead?: TextBlock): TextBlock {
    return this.add(role, lines, lead).block;
  }

  addHeading(title: Line, adornment: string): void {
    if (!this.adornments.includes(adornment)) this.adornments.push(adornment);
    const level = this.adornments.indexOf(adornment) + 1;
    const { block, text } = this.add("heading", [title], undefined);
    const heading = { level, text: text.trim().slice(0, LONGEST_TITLE), line: title.line };
    while ((this.path.at(-1)?.level ?? 0) >= level) this.path.pop();
    this.path.push(heading);
    this.headings.push(heading);
    this.titles = this.path.map((each) => each.text);
    block.headings = this.titles;
  }

  /** `opening` is its directive, where it has one. */
  addExample(body: readonly Line[], language: string, opening?: Pick<Example, "line" | "info" | "titles">): void {
    const lines = body.slice(indexFrom(body, 0, (line) => !isBlank(line)));
    const [first, last] = [lines[0], lines.at(-1)];
    if (first === undefined || last === undefined) return;
    this.examples.push({
      line: first.line,
      info: language,
      titles: [],
      ...opening,
      ...codeOf(lines),
      lastLine: last.line,
      language,
      headings: this.titles,
      lead: this.blocks.at(-1),
    });
  }

  /** What the `driftkit-ignore` comments cover, in a file of so many lines. */
  ignored(lineCount: number): Ignored[] {
    const extents = sortBy(this.extents, ({ line }) => line);
    const endOfBlockAfter = (line: number): number =>
      extents[indexAt(extents, (each) => each.line > line) + 1]?.lastLine ?? line;
    return ignoredBy(this.comments, lineCount, endOfBlockAfter);
  }

  private add(role: TextBlock["role"], lines: readonly Line[], lead: TextBlock | undefined) {
    const placed = {
      text: lines.map((each) => each.text).join("\n"),
      starts: lines.map(({ line, column }) => ({ line, column })),
    };
    const { spans, links, ids, prose, text } = readInline(placed, this.sphinx);
    const [line, lastLine] = [lines[0]?.line ?? 1, lines.at(-1)?.line ?? 1];
    const block: TextBlock = { role, line, lastLine, ...placed, prose, spans, headings: this.titles, lead };
    for (const link of links) this.links.push(link);
    for (const id of ids) this.sphinx.ids.push(id);
    this.blocks.push(block);
    return { block, text };
  }
}
