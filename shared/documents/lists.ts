import { groupBy, remember } from "../core/collections.js";
import type { Document, Position, TextBlock } from "./model.js";

/** A row, an item or a heading that starts with a name. */
export interface Entry extends Position {
  /** The first name, as written. */
  text: string;
  /** All that it may be about: `-o` and `--output`, `kiln` and `fire`, `server.port` and `port`. */
  names: string[];
}

/** A table's column, the items of one list, or a run of headings under one parent. */
export interface NameList {
  entries: [Entry, ...Entry[]];
  /** All its rows, items or headings, also those with no name. */
  blocks: TextBlock[];
  /** The header of its column. */
  header: string;
  /** The text just above it, and the heading that it stands under. */
  lead: string;
  heading: string;
}

const FLAG = /(?<![\w-])--?[a-z\d][\w-]*/gi;

export function namesIn(written: string): string[] {
  const text = written.replaceAll("[no-]", "");
  if (text.startsWith("-")) return text.match(FLAG) ?? [];
  const words = /^[$"'[]{0,2}((?:[\w./@:-]+ ?){1,4})/.exec(text)?.[1]?.trim().split(" ") ?? [];
  return words.flatMap((word) => [...new Set([word.replace(/:$/, ""), word.split(/[./]|::/).at(-1) || word])]);
}

function entryOf(block: TextBlock): Entry[] {
  const { text, spans, starts, role } = block;
  const [first] = spans;
  if (first !== undefined && /^[^\p{L}\d]{0,8}$/u.test(text.slice(0, first.start))) {
    const isJoined = (index: number): boolean =>
      index === 0 ||
      /^[\s,/|*\\]*(?:or|and|<br ?\/?>)?\s*$/.test(text.slice(spans[index - 1]?.end, spans[index]?.start));
    const last = spans.findIndex((_, index) => !isJoined(index));
    const names = spans.slice(0, last < 0 ? undefined : last).flatMap((span) => namesIn(span.text));
    return names.length > 0 ? [{ text: first.text, line: first.line, column: first.column, names }] : [];
  }
  const plain =
    role === "item" ? /^(\*\*)([\w.-]+):?\*\*/ : /^([*[]{0,3})(-[^*]{1,80}|[\w.\\-]+)(?:\**|\]\(.*\)|\(\))$/;
  const [, marks = "", name] = plain.exec(text) ?? [];
  const [start = { line: block.line, column: 1 }] = starts;
  if (name === undefined) return [];
  return [{ text: name, ...start, column: start.column + marks.length, names: namesIn(name.replaceAll("\\", "")) }];
}

/** What the blocks of one list have in common. */
function groupsOf({ blocks, headings }: Document): TextBlock[][] {
  const levels = new Map(headings.map(({ line, level }) => [line, level]));
  const parents: number[] = [];
  let run = 0;
  const keyOf = (block: TextBlock, index: number): string => {
    const { role, row, lead, line, starts } = block;
    const before = blocks[index - 1];
    if (role === "heading") {
      const level = levels.get(line) ?? 1;
      parents.length = level;
      parents[level] = line;
      return `heading ${parents.slice(0, level).join()}`;
    }
    if (row && (before?.row === undefined || line > before.lastLine + 2 || before.lead !== lead)) run++;
    if (row) return row.index < 2 ? `table ${run} ${row.index}` : "";
    return role === "item" ? `item ${lead?.line} ${block.headings.at(-1)} ${starts[0]?.column}` : "";
  };
  const groups = groupBy(
    blocks.map((block, index) => ({ block, key: keyOf(block, index) })),
    ({ key }) => key,
  );
  groups.delete("");
  return [...groups.values()].map((group) => group.map(({ block }) => block));
}

const known = new WeakMap<Document, NameList[]>();

export function listsIn(document: Document): NameList[] {
  return remember(known, document, () =>
    groupsOf(document).flatMap((all): NameList[] => {
      const [top] = all;
      const header = top?.row?.header[top.row.index] ?? "";
      const blocks = header !== "" && top?.text === header ? all.slice(1) : all;
      const [first, ...others] = blocks.flatMap(entryOf);
      if (top === undefined || first === undefined) return [];
      const heading = top.headings.findLast((each) => top.role !== "heading" || !each.includes(first.text)) ?? "";
      return [{ entries: [first, ...others], blocks, header, lead: top.lead?.text ?? "", heading }];
    }),
  );
}
