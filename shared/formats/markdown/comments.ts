import { todaysCodes } from "../../documents/former-codes.js";
import type { Ignored, Position } from "../../documents/model.js";

export interface Comment extends Position {
  /** Between its marks. */
  text: string;
  lastLine: number;
  /** Whether nothing else stands on its last line. */
  isAlone: boolean;
}

const CLOSERS = new Map([
  ["<!--", "-->"],
  ["{/*", "*/}"],
]);
const SPAN_OR_OPENER = /(?<!`)(`{1,3})(?!`).*?(?<!`)\1(?!`)|\\.|<!--|\{\/\*/g;

/** Overwrites HTML and MDX comments with spaces, so that all else keeps its place. */
export class CommentEraser {
  readonly comments: Comment[] = [];
  private readonly exhausted = new Set<string>();

  constructor(private readonly lines: string[]) {}

  /** Erases those that start on a line, to their ends. */
  eraseFrom(index: number): void {
    const line = this.lines[index] ?? "";
    if (!line.includes("<!--") && !line.includes("{/*")) return;
    const first = this.comments.length;
    let [kept, cursor] = ["", 0];
    for (const { 0: opener, index: start } of line.matchAll(SPAN_OR_OPENER)) {
      const closer = CLOSERS.get(opener);
      if (start < cursor || closer === undefined) continue;
      const end = this.read(index, start, opener, closer);
      if (end === undefined) continue;
      kept += line.slice(cursor, start) + " ".repeat(end - start);
      cursor = end;
    }
    this.lines[index] = kept + line.slice(cursor);
    const isAlone = /^[\s>]*$/.test(this.lines[index]);
    for (const comment of this.comments.slice(first)) comment.isAlone = isAlone;
  }

  /** Records a comment and erases its later lines. Returns where it ends on its first, or undefined if it never does. */
  private read(index: number, start: number, opener: string, closer: string): number | undefined {
    if (this.exhausted.has(closer)) return undefined;
    const parts: string[] = [];
    for (let at = index, from = start + opener.length; at < this.lines.length; at++, from = 0) {
      const line = this.lines[at] ?? "";
      const close = line.indexOf(closer, from);
      parts.push(line.slice(from, close === -1 ? undefined : close));
      if (close === -1) continue;
      const end = close + closer.length;
      this.comments.push({
        line: index + 1,
        column: start + 1,
        lastLine: at + 1,
        text: parts.join("\n"),
        isAlone: false,
      });
      if (at === index) return end;
      this.lines.fill("", index + 1, at)[at] = " ".repeat(end) + line.slice(end);
      return this.lines[index]?.length;
    }
    this.exhausted.add(closer);
    return undefined;
  }
}

/** What the `driftkit-ignore` comments cover. `endOfBlockAfter` gives the last line of the block that follows a line. */
export function ignoredBy(
  comments: readonly Comment[],
  lineCount: number,
  endOfBlockAfter: (line: number) => number,
): Ignored[] {
  return comments.flatMap(({ text, line, lastLine, isAlone }): Ignored[] => {
    const [, scope, rest = ""] = /^\s*driftkit-ignore(-file|)(?![\w-])(.*)/s.exec(text) ?? [];
    if (scope === undefined) return [];
    const codes = codesIn(rest).flatMap(todaysCodes);
    if (scope === "-file") return [{ line: 1, column: 1, lastLine: lineCount, codes, writtenOn: line }];
    return [{ line, column: 1, lastLine: isAlone ? endOfBlockAfter(lastLine) : lastLine, codes, writtenOn: line }];
  });
}

/** A code that has lost its hyphen. */
const RUN_TOGETHER = /\b(link|path|script|import|name|argument|flag|env|value) ?(broken|missing|wrong|changed)\b/g;

/** The words with a hyphen that come first, however they are quoted or cased. What follows them is the writer's reason. */
function codesIn(text: string): string[] {
  const plain = text
    .replace(/(?<=\w)[_\u2010-\u2013](?=\w)/g, "-")
    .toLowerCase()
    .replace(RUN_TOGETHER, "$1-$2");
  const words = plain.split(/[\s,:;=.*`'"‘’“”()[\]{}<>|]+/).filter((word) => !/^(?:codes?|rules?)?$/.test(word));
  const end = words.findIndex((word) => !/^[a-z]+(?:-[a-z]+)+$/.test(word));
  return end === -1 ? words : words.slice(0, end);
}
