/**
 * Most of a Python file is function bodies, and indentation alone says where they end. Each is turned into one string
 * of the same length before the parser sees it, which makes parsing several times faster.
 */

const FUNCTION = /(?:async[ \t]+)?def[ \t]/y;
const DEFINITION = /\n[ \t]*(?:async def|def|class) /y;
const SPECIAL = /["'#\\\n()[\]{}]/g;
const STRING_END = {
  '"': /[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/y,
  "'": /[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/y,
  '"""': /[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"""/y,
  "'''": /[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*'''/y,
};

function matchesAt(pattern: RegExp, source: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(source);
}

/** The offset after the string that opens at an index, or -1. */
function endOfString(source: string, index: number, quote: '"' | "'"): number {
  const opening = source[index + 1] === quote && source[index + 2] === quote ? (quote === '"' ? '"""' : "'''") : quote;
  const pattern = STRING_END[opening];
  return matchesAt(pattern, source, index + opening.length) ? pattern.lastIndex : -1;
}

/** The offset of the newline that ends the logical line, or -1 where its strings or brackets are broken. */
function endOfLogicalLine(source: string, start: number): number {
  let depth = 0;
  for (let from = start; from !== -1 && depth >= 0; ) {
    if (!matchesAt(SPECIAL, source, from)) return depth === 0 ? source.length : -1;
    from = SPECIAL.lastIndex;
    const character = source[from - 1];
    if (character === "\n") {
      if (depth === 0) return from - 1;
      if (matchesAt(DEFINITION, source, from - 1)) return -1;
    } else if (character === '"' || character === "'") from = endOfString(source, from - 1, character);
    else if (character === "#") from = source.indexOf("\n", from) + 1 ? source.indexOf("\n", from) : source.length;
    else if (character === "\\") from++;
    else depth += character === "(" || character === "[" || character === "{" ? 1 : -1;
  }
  return -1;
}

/** A broken file is returned as it is, so that the parser finds its errors. */
export function withoutBodies(source: string): string {
  let [result, copied] = ["", 0];
  let open: { indent: number; start: number; end: number } | undefined;
  const close = (): void => {
    if (open && open.end - open.start > 2) {
      result += `${source.slice(copied, open.start)}"${"_".repeat(open.end - open.start - 2)}"`;
      copied = open.end;
    }
    open = undefined;
  };
  for (let line = 0, end = 0; line < source.length; line = end + 1) {
    let start = line;
    while (source[start] === " " || source[start] === "\t") start++;
    end = endOfLogicalLine(source, start);
    if (end === -1) return source;
    if (start === end || source[start] === "#" || source[start] === "\f") continue;
    if (open && start - line > open.indent) {
      open.start ||= start;
      open.end = end;
      continue;
    }
    close();
    if (matchesAt(FUNCTION, source, start)) open = { indent: start - line, start: 0, end: 0 };
  }
  close();
  return result + source.slice(copied);
}
