import { remember } from "../core/collections.js";

/** Both count from 1, and a column counts UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/**
 * Something that a document says the project has. It is plain JSON, and depends on the document's text alone.
 * Its position is that of the word that would need the edit.
 */
export interface Written<Form extends string, Kind extends string> extends Position {
  /** Chooses the code that judges it. Several forms may be reported as one kind. */
  form: Form;
  kind: Kind;
  text: string;
  /** The rule by which it can never be broken, such as that for a sentence which says that it is gone. */
  excuse?: string | undefined;
}

/** A code span. Its position is that of its text, after the backticks. */
export interface CodeSpan extends Position {
  text: string;
  /** Where it starts and ends in its block's `text`. */
  start: number;
  end: number;
  /** The destination of the link that it is the text of. */
  link?: string | undefined;
}

/** A link, an image, a definition or an include. Its position is that of its destination, which is as written. */
export interface Link extends Position {
  destination: string;
  /** `import` is an agent file's `@path`. */
  role: "link" | "image" | "include" | "import";
}

/** A paragraph, a heading or a table's cell. */
export interface TextBlock {
  role: "paragraph" | "item" | "heading" | "cell";
  line: number;
  lastLine: number;
  /** Its Markdown, without the marks of the lists and quotes around it. */
  text: string;
  /** Where each line of `text` starts in the document. */
  starts: Position[];
  spans: CodeSpan[];
  /** The headings above it, outermost first. */
  headings: string[];
  /** In a list or a table: the item that it is nested in, or else the block just above. */
  lead?: TextBlock | undefined;
  /** For a cell: the table's header, the cells of its row, and its own place among them. */
  row?: { header: string[]; cells: TextBlock[]; index: number } | undefined;
}

/** A fenced or indented block of code. */
export interface Example {
  /** With its fences. */
  line: number;
  lastLine: number;
  /** The first word of the fence's info, in lower case. */
  language: string;
  info: string;
  /** Without the fence, and without the indentation and quote marks around it. */
  text: string;
  /** Where each line of `text` starts in the document. */
  starts: Position[];
  headings: string[];
  /** The block of text just above it. */
  lead: TextBlock | undefined;
}

export interface Heading {
  level: number;
  /** Without its markup. */
  text: string;
  line: number;
}

/** An admonition, a tab, a `:::` container, or an element around Markdown. */
export interface Container {
  /** Its name and title, as written. */
  label: string;
  line: number;
  lastLine: number;
}

/** The lines that a `driftkit-ignore` comment covers. No codes means all. */
export interface Ignored {
  line: number;
  /** On `line`, where it begins. */
  column: number;
  lastLine: number;
  codes: string[];
}

/** What a reader sees of a Markdown or MDX document. Comments are not in it. Every list is in file order. */
export interface Document {
  /** With LF line ends. */
  lines: string[];
  isMdx: boolean;
  frontMatter: string;
  headings: Heading[];
  blocks: TextBlock[];
  examples: Example[];
  links: Link[];
  containers: Container[];
  /** The ids that it gives by hand: `{#id}`, `id="…"`, `name="…"` and `(id)=`. */
  ids: string[];
  /** Whether an include or a generator's directive adds text that cannot be seen here. */
  isPartial: boolean;
  ignored: Ignored[];
}

/** The index of the last of some sorted items that starts at or before a place, or -1. */
export function indexAt<T>(items: readonly T[], startsAfter: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item === undefined || startsAfter(item)) high = middle;
    else low = middle + 1;
  }
  return low - 1;
}

type Placed = Pick<TextBlock, "text" | "starts">;
const lineOffsets = new WeakMap<Placed, number[]>();

function offsetsOf(placed: Placed): number[] {
  if (placed.starts.length === 1) return [0];
  return remember(lineOffsets, placed, () => [0, ...Array.from(placed.text.matchAll(/\n/g), ({ index }) => index + 1)]);
}

/** The place in the document of an offset into a block's or an example's text. */
export function positionIn(placed: Placed, offset: number): Position {
  const offsets = offsetsOf(placed);
  const index = indexAt(offsets, (start) => start > offset);
  const { line, column } = placed.starts[index] ?? { line: 1, column: 1 };
  return { line, column: column + offset - (offsets[index] ?? 0) };
}

/** The reverse of `positionIn`. */
export function offsetIn(placed: Placed, { line, column }: Position): number {
  const index = line - (placed.starts[0]?.line ?? 1);
  return (offsetsOf(placed)[index] ?? 0) + column - (placed.starts[index]?.column ?? 1);
}

export function isIgnored(ignored: readonly Ignored[], { line, column }: Position, code: string): boolean {
  return ignored.some(
    (each) =>
      (line > each.line || (line === each.line && column >= each.column)) &&
      line <= each.lastLine &&
      (each.codes.length === 0 || each.codes.includes(code)),
  );
}
