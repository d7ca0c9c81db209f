import { splitLines } from "../files/text.js";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** git puts a path with unusual bytes in double quotes, with C's escapes and each byte above 127 in octal. */
function unquote(line: string): string {
  if (!/^".*"$/s.test(line)) return line;
  const bytes = Buffer.from(line.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/gs, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString("utf8");
}

/** The paths of a list that git printed, with or without `-z`. */
export function parsePathList(text: string): string[] {
  return (text.includes("\0") ? text.split("\0") : splitLines(text).map(unquote)).filter((path) => path !== "");
}
