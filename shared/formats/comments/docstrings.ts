import type { Entry } from "../../documents/listings.js";
import type { Word } from "../../documents/model.js";
import { defaultIn } from "./dialect.js";
import { type BlockReader, endOfRun, indentOf, isBlank, type Line, linesOf } from "./examples.js";
import { type DocComment, wordAt } from "./source.js";

/** The lists of a docstring, in the styles of Google, NumPy and Sphinx. Sections are named as in sphinx.ext.napoleon. */

export interface Lists {
  parameter: Entry[];
  member: Entry[];
  result?: Word | undefined;
}

const SECTION =
  /^\s*(Args|Arguments|Parameters|Params|Keyword Arg(?:ument)?s|Other Parameters|Attributes|Returns)(:?)\s*$/;
const NAMES = String.raw`(?:\\?\*){0,2}[\p{L}_][\p{L}\d_]*`;
const GOOGLE = new RegExp(
  String.raw`^(\s*(?:[-*] )?\x60{0,2})(${NAMES}(?:, ${NAMES})*)\x60{0,2}(?:( ?\()(.{1,300}?)\))? ?:(?= |$)`,
  "u",
);
const NUMPY = new RegExp(String.raw`^(\s*)(${NAMES}(?:, ${NAMES})*)(?:( ?: ?)(.*))?$`, "u");
const GOOGLE_RESULT = /^(\s*)([\w.]+(?:\[.*\])?):(?: |$)/;
const NUMPY_RESULT = /^(\s*(?:\w+ : )?)([\w.]+(?:\[.*\])?)$/;
const FIELD =
  /^(\s*:(param|parameter|arg|argument|key|keyword|ivar|cvar|var|type|vartype) +)(?:([^:\n]{1,200}) )?((?:\\?\*){0,2}\w+):/;

/** The fields under such a directive are those of what it describes. */
const OTHER_OBJECT = /^\s*\.\. (?:py:)?(?:(?:static|class)?method|function|class)::/;

function textOf(comment: DocComment, from: number, lines: readonly Line[], end: number): string {
  return comment.text.slice(from, lines[end]?.offset).trimEnd();
}

/** The index after the lines that continue an item. */
function endOfItem(lines: readonly Line[], index: number, indent: number): number {
  return endOfRun(lines, index + 1, (line) => isBlank(line) || indentOf(line) > indent);
}

function entriesOf(comment: DocComment, lines: readonly Line[], pattern: RegExp, section: [number, number]): Entry[] {
  const entries: Entry[] = [];
  const first = lines[section[0]];
  for (let index = section[0]; first && index < section[1]; ) {
    const [line = first, end] = [lines[index], Math.min(section[1], endOfItem(lines, index, indentOf(first)))];
    index = end;
    const [head, before = "", names = "", opener = "", type] = pattern.exec(line.text) ?? [];
    if (head === undefined) continue;
    const start = line.offset + before.length;
    const after = start + names.length;
    const shared = {
      type: type ? wordAt(comment, comment.text.indexOf(type, after + opener.length), type) : undefined,
      value:
        defaultIn(comment, after, textOf(comment, after, lines, end)) ??
        defaultIn(comment, after, line.text.slice(after - line.offset)),
    };
    for (const { 0: name, index: at } of names.matchAll(/(?<![*\p{L}\d_])[\p{L}\d_]+/gu))
      entries.push({ ...wordAt(comment, start + at, name), ...(!names.includes(",") && shared) });
  }
  return entries;
}

function isUnderline(line: Line | undefined): boolean {
  return /^\s*-{3,}\s*$/.test(line?.text ?? "");
}

/** Reads the section whose title is at an index, and gives the index after it. */
function readSection(comment: DocComment, lines: readonly Line[], index: number, lists: Lists): number | undefined {
  const line = lines[index];
  const [, title, colon] = SECTION.exec(line?.text ?? "") ?? [];
  const isNumpy = isUnderline(lines[index + 1]);
  if (!line || title === undefined || !(colon || isNumpy)) return undefined;
  const start = endOfRun(lines, index + (isNumpy ? 2 : 1), isBlank);
  const first = lines[start];
  if (first === undefined) return undefined;
  let end = start;
  const belongs = (each: Line): boolean =>
    isNumpy || indentOf(first) <= indentOf(line)
      ? !isUnderline(lines[end + 1]) &&
        !SECTION.test(each.text) &&
        !(
          isBlank(lines[end - 1]) &&
          !isBlank(each) &&
          indentOf(each) <= indentOf(first) &&
          !(isNumpy && each.text.includes(" : "))
        )
      : isBlank(each) || indentOf(each) >= indentOf(first);
  for (let each = lines[end]; each && (end === start || belongs(each)); each = lines[end]) end++;
  if (title === "Returns") {
    const [, space = "", type] = (isNumpy ? NUMPY_RESULT : GOOGLE_RESULT).exec(first.text) ?? [];
    const isOnly = endOfItem(lines, start, indentOf(first)) >= end;
    if (type && isOnly) lists.result = wordAt(comment, first.offset + space.length, type);
  } else {
    const sort = title === "Attributes" ? "member" : "parameter";
    lists[sort] = lists[sort].concat(entriesOf(comment, lines, isNumpy ? NUMPY : GOOGLE, [start, end]));
  }
  return end;
}

export function listsIn(comment: DocComment, coded: ReadonlySet<number>): Lists {
  const lines = linesOf(comment);
  const lists: Lists = { parameter: [], member: [] };
  const fields = new Map<string, Entry>();
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (line === undefined || coded.has(line.line)) continue;
    if (OTHER_OBJECT.test(line.text)) {
      index = endOfItem(lines, index, indentOf(line)) - 1;
      continue;
    }
    const [, lead, result] = /^(\s*:rtype: +)(\S.*)/.exec(line.text) ?? [];
    if (lead && result) lists.result = wordAt(comment, line.offset + lead.length, result);
    const [head, before = "", field = "", type, name = ""] = FIELD.exec(line.text) ?? [];
    if (head === undefined) {
      index = (readSection(comment, lines, index, lists) ?? index + 1) - 1;
      continue;
    }
    const after = line.offset + head.length;
    const description = textOf(comment, after, lines, endOfItem(lines, index, indentOf(line)));
    const known = fields.get(name);
    if (field.endsWith("type")) {
      const written = line.text.slice(head.length).trimStart();
      if (known) known.type = wordAt(comment, line.offset + line.text.length - written.length, written);
    } else if (!name.includes("*")) {
      const entry = {
        ...wordAt(comment, after - name.length - 1, name),
        type: type ? wordAt(comment, line.offset + before.length, type) : undefined,
        value: defaultIn(comment, after, description),
      };
      fields.set(name, entry);
      lists[field.endsWith("var") ? "member" : "parameter"].push(entry);
    }
  }
  return lists;
}

export const doctest: BlockReader = (lines, index) => {
  if (!/^\s*>>> /.test(lines[index]?.text ?? "")) return undefined;
  const next = endOfRun(lines, index, (line) => !isBlank(line));
  return { code: lines.slice(index, next), language: "pycon", next };
};

/** A `code-block` directive, or the literal block after `::`, which names no language. */
export const literalBlock: BlockReader = (lines, index) => {
  const line = lines[index];
  if (line === undefined || !line.text.includes("::")) return undefined;
  const language = /^\s*\.\. (?:code-block|code|sourcecode):: *(\w*)/.exec(line.text)?.[1];
  if (language === undefined && (!line.text.endsWith("::") || /^\s*\.\. /.test(line.text))) return undefined;
  const start = endOfRun(lines, index + 1, (each) => isBlank(each) || /^\s*:[\w-]+:(?: |$)/.test(each.text));
  const first = lines[start];
  if (first === undefined || index === 0 || indentOf(first) <= indentOf(line)) return undefined;
  const next = endOfRun(lines, start, (each) => isBlank(each) || indentOf(each) >= indentOf(first));
  return { code: lines.slice(start, next), language: language?.toLowerCase() ?? "", next };
};
