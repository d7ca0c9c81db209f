import type { Entry, Listing, Slot } from "../../documents/listings.js";
import { listingOf } from "./dialect.js";
import { endOfRun, indentOf, isBlank, linesOf } from "./examples.js";
import { type DocComment, type SourceFile, wordAt, wordsIn } from "./source.js";

/** Go and Rust have no tag for a parameter. Their writers put a list of bullets under a title. */

export const TITLE = /^(?:#+ (?:Arguments|Parameters|Args):?|(?:Arguments|Parameters|Args):)[ \t]*$/m;

function entriesIn(comment: DocComment): Entry[] {
  const lines = linesOf(comment);
  const start = endOfRun(lines, lines.findIndex(({ text }) => TITLE.test(text)) + 1, isBlank);
  const first = lines[start];
  if (first === undefined) return [];
  const end = endOfRun(
    lines,
    start,
    (line) => isBlank(line) || /^\s*[-*] /.test(line.text) || indentOf(line) > indentOf(first),
  );
  return lines.slice(start, end).flatMap((line) => {
    const [, before = "", name] = /^(\s*[-*] +`?)([a-z_]\w*)`?(?::| [-–—]) /.exec(line.text) ?? [];
    return name && indentOf(line) === indentOf(first) ? wordAt(comment, line.offset + before.length, name) : [];
  });
}

/** `parameter` finds a name at the start of each part of the bracket at `opener`. */
export function slotsAt(file: SourceFile, opener: number, parameter: RegExp): Slot[] {
  return ((file.bare[opener] === "(" && file.itemsIn(opener)) || []).flatMap((item) => {
    const name = parameter.exec(file.codeOf(item))?.[1];
    return name && name !== "self" ? { name } : [];
  });
}

export function parameterList(
  file: SourceFile,
  comment: DocComment,
  name: string,
  opener: number,
  parameter: RegExp,
): Listing[] {
  const items = TITLE.test(comment.text) && file.bare[opener] === "(" ? file.itemsIn(opener) : undefined;
  if (items === undefined) return [];
  const written = items.map((item) => file.codeOf(item));
  const slots = slotsAt(file, opener, parameter);
  const opens = file.find("{;", { start: opener, end: file.bare.length });
  const body = file.code.slice(opens, Math.min(file.closerOf(opens) ?? opens, opens + 8000));
  const [inHeader, inBody] = [wordsIn(written.join(" ")), wordsIn(body.match(/[."]\w+/g)?.join(" ") ?? "")];
  const otherwise = (word: string) => {
    if (written.some((each) => each.includes("..."))) return "rest";
    if (slots.some(({ name }) => name === "_")) return "destructured";
    return inHeader.has(word) || inBody.has(word) ? "part" : undefined;
  };
  return listingOf(comment, name, "parameter", entriesIn(comment), { slots, otherwise });
}
