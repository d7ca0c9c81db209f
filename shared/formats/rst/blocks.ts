import { LONGEST_TITLE } from "../../documents/bounds.js";
import type { TextBlock } from "../../documents/model.js";
import type { Builder } from "./builder.js";
import { type Directive, directiveOf, FIELD, textOf } from "./directive.js";
import { endOfIndented, hanging, indexFrom, isBlank, type Line, restOf } from "./lines.js";
import { BULLET, type Table, tableAt, tableOf } from "./tables.js";

// Source: docutils' "reStructuredText Markup Specification" and "reStructuredText Directives", and Sphinx's manual.
const NUMBER = /^(?:(?:\d{1,9}|#|[a-zA-Z]|[ivx]{2,5})[.)]|\((?:\d{1,9}|#|[a-zA-Z]|[ivx]{2,5})\))(?=\s|$)/;
const DIRECTIVE = /^\.\.\s+(?:\|[^|]{1,200}\|\s+)?(\w[\w.+:-]{0,80}?) ?::(?=\s|$)/;
const TARGET = /^(?:\.\.\s+_(?:`([^`]+)`|((?:[^:\\]|\\.){1,300})):|__)(?=\s|$)/;
const FOOTNOTE = /^\.\.\s+\[[^\s\]]+\](?=\s|$)/;

/** Directives whose body is code in the language that they name. */
const CODE = /^(?:code|code-block|sourcecode|code-cell|code-tab)$/;
const CODE_IN = new Map([
  ["doctest", "pycon"],
  ["testcode", "python"],
  ["jupyter-execute", "python"],
  ["ipython", "ipython"],
  ["testoutput", "output"],
  ["parsed-literal", "text"],
]);
/** Those whose body is no text for the reader. */
const OPAQUE =
  /^(?:raw|math|graphviz|(?:di)?graph|mermaid|uml|plot|jinja|meta|index|toctree|autosummary|testsetup|testcleanup|productionlist|prompt|exec\w*|argparse|tikz)$/;
/** Those that add no heading and no anchor which cannot be seen here. */
const PLAIN =
  /^(?:note|tip|hint|warning|caution|danger|error|important|attention|seealso|admonition|deprecated|version\w+|image|figure|literalinclude|toctree|highlight|rubric|table|topic|sidebar|container|replace|(?:py:)?currentmodule)$/;
const DEEPEST = 40;

/** Where some lines stand. */
interface Place {
  role: TextBlock["role"];
  lead: TextBlock | undefined;
  depth: number;
}

function isAdornment(line: Line | undefined): line is Line {
  const text = line?.text ?? "";
  return /^[!-/:-@[-`{-~]/.test(text) && text === text.charAt(0).repeat(text.length);
}

/** Finds the blocks of reStructuredText. Each `read…` method takes the index of a first line, and returns that after the last. */
export class BlockReader {
  /** That of literal blocks, which `highlight` sets. */
  private language = "";

  constructor(private readonly builder: Builder) {}

  read(lines: readonly Line[], place: Place = { role: "paragraph", lead: undefined, depth: 0 }): void {
    let list: { extent: { lastLine: number }; lead: TextBlock | undefined } | undefined;
    let { role } = place;
    for (let at = 0, line = lines[0]; line; line = lines[at]) {
      if (isBlank(line)) {
        at++;
        continue;
      }
      const extent = { line: line.line, lastLine: line.line };
      this.builder.extents.push(extent);
      const mark = place.depth < DEEPEST ? this.itemMark(line, lines[at + 1]) : undefined;
      list = mark === undefined ? undefined : (list ?? { extent, lead: this.leadOfGroup(place) });
      at =
        mark === undefined
          ? this.readBlock(lines, at, line, { ...place, role })
          : this.readItem(lines, at, line, mark, { role: "item", lead: list?.lead, depth: place.depth + 1 });
      extent.lastLine = lines[at - 1]?.line ?? line.line;
      if (list) list.extent.lastLine = extent.lastLine;
      if (role === "cell") role = "paragraph";
    }
  }

  private leadOfGroup({ lead, role }: Place): TextBlock | undefined {
    const last = this.builder.blocks.at(-1);
    return lead || role === "item" || last?.role === "paragraph" || last?.role === "heading" ? last : undefined;
  }

  /** A number starts an item only where the next line does not go on with a paragraph. */
  private itemMark({ text, indent }: Line, next: Line | undefined): string | undefined {
    const endsHere = next === undefined || isBlank(next) || next.indent !== indent || NUMBER.test(next.text);
    return (BULLET.exec(text) ??
      FIELD.exec(text) ??
      /^\|(?= |$)/.exec(text) ??
      (endsHere ? NUMBER.exec(text) : null))?.[0];
  }

  private readItem(lines: readonly Line[], at: number, line: Line, mark: string, place: Place): number {
    const end = endOfIndented(lines, at + 1, line.indent);
    const [first, below] = [restOf(line, mark.length), lines.slice(at + 1, end)];
    const isField = mark.startsWith(":");
    const { blocks, headings, metadata } = this.builder;
    if (isField && blocks.length === headings.length) metadata.set(mark.slice(1, -1).toLowerCase(), first.text);
    this.read(isField || mark === "|" || isBlank(first) ? hanging(first, below) : [first, ...below], place);
    return end;
  }

  private readBlock(lines: readonly Line[], at: number, line: Line, place: Place): number {
    if (/^(?:\.\.|__)(?:\s|$)/.test(line.text) && place.depth < DEEPEST)
      return this.readExplicit(lines, at, line, place);
    if (/^>>>(?: |$)/.test(line.text)) {
      const end = indexFrom(lines, at, isBlank);
      this.builder.addExample(lines.slice(at, end), "pycon");
      return end;
    }
    const table = place.depth < DEEPEST ? tableAt(lines, at) : undefined;
    if (table) this.readTable(table, place);
    return table?.end ?? this.readHeading(lines, at, line) ?? this.readParagraph(lines, at, line, place);
  }

  private readHeading(lines: readonly Line[], at: number, line: Line): number | undefined {
    const [next, third] = [lines[at + 1], lines[at + 2]];
    const underlines = ({ text }: Line, title: Line): boolean => text.length >= Math.min(4, title.text.length);
    if (isAdornment(line) && next?.text && third?.text === line.text && underlines(line, next)) {
      this.builder.addHeading(next, line.text.charAt(0).repeat(2));
      return at + 3;
    }
    if (isAdornment(line) && line.text.length >= 4) return at + 1;
    if (!isAdornment(next) || next.indent !== line.indent || !underlines(next, line)) return undefined;
    this.builder.addHeading(line, next.text.charAt(0));
    return at + 2;
  }

  private readParagraph(lines: readonly Line[], at: number, line: Line, place: Place): number {
    const end = indexFrom(lines, at + 1, (each) => isBlank(each) || each.indent !== line.indent);
    const paragraph = lines.slice(at, end);
    const next = lines[end];
    const isTerm = end === at + 1 && next?.text && next.indent > line.indent && place.depth < DEEPEST;
    const block =
      line.text === "::" && end === at + 1 ? undefined : this.builder.addBlock(place.role, paragraph, place.lead);
    const opensLiteral = paragraph.at(-1)?.text.endsWith("::");
    if (!opensLiteral && !isTerm) return end;
    const last = endOfIndented(lines, end, line.indent);
    if (opensLiteral) this.builder.addExample(lines.slice(end, last), this.language);
    else this.read(lines.slice(end, last), { role: "paragraph", lead: block, depth: place.depth + 1 });
    return opensLiteral && last === end ? this.readQuoted(lines, end) : last;
  }

  /** A literal block may stand at the margin, if all its lines start with the same mark. */
  private readQuoted(lines: readonly Line[], from: number): number {
    const start = indexFrom(lines, from, (line) => !isBlank(line));
    const mark = /^[$>%#]/.exec(lines[start]?.text ?? "")?.[0];
    if (mark === undefined) return from;
    const end = indexFrom(lines, start, ({ text }) => !text.startsWith(mark));
    this.builder.addExample(lines.slice(start, end), this.language);
    return end;
  }

  private readTable({ rows, hasHeader }: Table, place: Place): void {
    const { blocks } = this.builder;
    const lead = this.leadOfGroup(place);
    const header = hasHeader ? (rows[0] ?? []).map((cell) => textOf(cell).slice(0, LONGEST_TITLE)) : [];
    for (const row of rows) {
      const cells: TextBlock[] = [];
      for (const [index, lines] of row.entries()) {
        const count = blocks.length;
        this.read(lines, { role: "cell", lead, depth: place.depth + 1 });
        const empty = lines.slice(0, 1).map((line) => ({ ...line, text: "" }));
        const cell = blocks[count] ?? this.builder.addBlock("cell", empty, lead);
        cells.push(Object.assign(cell, { role: "cell", row: { header, cells, index } }));
      }
    }
  }

  /** A directive, a target, a footnote or a comment. */
  private readExplicit(lines: readonly Line[], at: number, line: Line, place: Place): number {
    const isEmptyComment = line.text === ".." && !lines[at + 1]?.text;
    const end = isEmptyComment ? at + 1 : endOfIndented(lines, at + 1, line.indent);
    const [below, lastLine] = [lines.slice(at + 1, end), lines[end - 1]?.line ?? line.line];
    const [directive, target, footnote] = [DIRECTIVE, TARGET, FOOTNOTE].map((mark) => mark.exec(line.text));
    const first = restOf(line, (target ?? directive ?? footnote)?.[0].length ?? 2);
    const inner: Place = { role: "paragraph", lead: undefined, depth: place.depth + 1 };
    if (target) this.readTarget(target[1] ?? target[2], [first, ...below]);
    else if (directive)
      this.readDirective(directiveOf(directive[1]?.toLowerCase() ?? "", first, below), line.line, lastLine, inner);
    else if (footnote) this.read(hanging(first, below), inner);
    else {
      const text = textOf([first, ...below]);
      this.builder.comments.push({ line: line.line, column: line.column, lastLine, text, isAlone: true });
    }
    return end;
  }

  private readTarget(name: string | undefined, lines: readonly Line[]): void {
    const [only, more] = lines.filter((line) => !isBlank(line));
    if (name !== undefined && name !== "_") this.builder.sphinx.ids.push(name.replaceAll("\\", ""));
    if (only === undefined || more !== undefined || /_$|\s/.test(only.text)) return;
    this.builder.links.push({ line: only.line, column: only.column, destination: only.text, role: "link" });
  }

  private readDirective(directive: Directive, line: number, lastLine: number, place: Place): void {
    const { name, head, options, body } = directive;
    const { builder } = this;
    const [argument = "", caption = ""] = [head, options.get("caption")].map((each) =>
      textOf(each).slice(0, LONGEST_TITLE),
    );
    const owner = builder.sphinx.readDirective(directive);
    const named = /^[\w+#-]*/.exec(argument)?.[0].toLowerCase() ?? "";
    const language = CODE.test(name) ? named || this.language : CODE_IN.get(name);
    const table = tableOf(directive);
    if (name === "highlight") this.language = /^(?:none|default)$/.test(named) ? "" : named;
    else if (language !== undefined)
      builder.addExample(body, language, { line, info: language, titles: caption ? [caption] : [] });
    else if (table) this.readTable(table, place);
    else {
      builder.isPartial ||= !PLAIN.test(name);
      if (OPAQUE.test(name)) return;
      builder.containers.push({
        name,
        titles: /^(?:admonition|topic|sidebar|dropdown|(?:group-)?tab)/.test(name) ? [argument] : [],
        line,
        lastLine,
      });
      const outer = builder.sphinx.owner;
      builder.sphinx.owner = owner ?? outer;
      this.read([...textInHead(directive), ...body], place);
      builder.sphinx.owner = outer;
    }
  }
}

/** The words beside a directive's name that the reader sees: a replacement, or what follows a version. */
function textInHead({ name, head }: Directive): Line[] {
  const [first, ...below] = head;
  if (first === undefined || !/^(?:deprecated|version\w+|replace|rubric)$/.test(name)) return [];
  return hanging(/^r/.test(name) ? first : restOf(first, first.text.search(/\s|$/)), below);
}
