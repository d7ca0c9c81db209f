import { type Directive, textOf } from "./directive.js";
import { endOfIndented, indexFrom, isBlank, type Line, lineOf, partOf, restOf } from "./lines.js";

/** A cell is its lines. */
export type Row = Line[][];

export interface Table {
  rows: Row[];
  hasHeader: boolean;
}

export const BULLET = /^[-*+•](?=\s|$)/;
const GRID_BORDER = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+ +=[= ]*$/;
const MOST_COLUMNS = 100;

function cut(line: Line, start: number, end?: number): Line {
  return lineOf(partOf(line, start, line.text.slice(start, end)));
}

function addTo(row: Row, cells: readonly Line[]): void {
  for (const [index, cell] of cells.slice(0, MOST_COLUMNS).entries()) {
    row[index] ??= [];
    row[index].push(cell);
  }
}

/** A bar divides cells where it stands under a corner. Wide characters shift it, and then every bar does. */
function gridCells(line: Line, border: string): Line[] {
  const bars = Array.from(line.text.matchAll(/\|/g), ({ index }) => index);
  const walls = line.text.length === border.length ? bars.filter((at) => border[at] === "+") : bars;
  return walls.slice(1).map((end, index) => cut(line, (walls[index] ?? 0) + 1, end));
}

function gridTable(lines: readonly Line[]): Table {
  const rows: Row[] = [[]];
  let border = "";
  for (const line of lines) {
    // A border that starts in the middle passes beside a cell of several rows.
    if (/\+[-=]{2,}\+/.test(line.text)) {
      border = line.text.replaceAll("|", "+");
      rows.push([]);
    } else addTo(rows.at(-1) ?? [], gridCells(line, border));
  }
  return { rows: rows.filter(({ length }) => length > 0), hasHeader: lines.some(({ text }) => text.startsWith("+=")) };
}

function simpleTable([top, ...lines]: readonly Line[]): Table {
  const starts = Array.from(top?.text.matchAll(/=+/g) ?? [], ({ index }) => index).slice(0, MOST_COLUMNS);
  const rows: Row[] = [];
  for (const line of lines.filter(({ text }) => !/^(?:=[= ]*|-[- ]+-)$/.test(text))) {
    const shift = line.indent - (top?.indent ?? 0);
    const bounds = starts.map((start) => (isBlank(line) ? 0 : Math.max(0, start - shift)));
    const cells = bounds.map((start, index) => {
      const cell = cut(line, start, bounds[index + 1]);
      return start === 0 ? { ...cell, indent: Math.max(0, shift - (starts[index] ?? 0)) } : cell;
    });
    if (cells[0]?.text || rows.length === 0) rows.push([]);
    addTo(rows.at(-1) ?? [], cells);
  }
  return { rows, hasHeader: lines.filter(({ text }) => SIMPLE_BORDER.test(text)).length > 1 };
}

/** The grid or simple table that starts at an index. */
export function tableAt(lines: readonly Line[], index: number): (Table & { end: number }) | undefined {
  const top = lines[index];
  if (top && GRID_BORDER.test(top.text)) {
    const end = indexFrom(lines, index, ({ text }) => !/^[+|]/.test(text));
    return { ...gridTable(lines.slice(index, end)), end };
  }
  if (top === undefined || !SIMPLE_BORDER.test(top.text)) return undefined;
  const isBorder = ({ text }: Line): boolean => SIMPLE_BORDER.test(text);
  const second = indexFrom(lines, index + 1, isBorder);
  const last = lines[second + 1]?.text ? indexFrom(lines, second + 1, isBorder) : second;
  // One that is never closed ends with its paragraph. No border follows it, so this search is not made twice in vain.
  const end = last < lines.length ? last + 1 : indexFrom(lines, index, isBlank);
  return { ...simpleTable(lines.slice(index, end)), end };
}

/** The bodies of the items of a list with bullets. */
function itemsIn(lines: readonly Line[]): Line[][] {
  const items: Line[][] = [];
  for (let at = 0, line = lines[0]; line; line = lines[at]) {
    const end = BULLET.test(line.text) ? endOfIndented(lines, at + 1, line.indent) : undefined;
    if (end !== undefined) items.push([restOf(line, 1), ...lines.slice(at + 1, end)]);
    at = end ?? at + 1;
  }
  return items;
}

function csvRow(line: Line): Row {
  return Array.from(line.text.matchAll(/(?:^|,) *(?:"([^"]*)"|([^,]*))/dg), ({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
    return [cut(line, start, end)];
  });
}

/** The table that a `list-table` or a `csv-table` holds. */
export function tableOf({ name, options, body }: Directive): Table | undefined {
  const hasHeader = Number(textOf(options.get("header-rows"))) > 0 || options.has("header");
  if (name === "list-table") return { rows: itemsIn(body).map(itemsIn), hasHeader };
  if (name !== "csv-table") return undefined;
  const lines = [...(options.get("header") ?? []), ...body];
  return { rows: lines.filter((line) => !isBlank(line)).map(csvRow), hasHeader };
}
