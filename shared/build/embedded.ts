/** An executable ends with its bundle, as a comment: Node passes over that several times faster than over a string. */

const MARKER = "\n//bundle ";
/** A vertical tab stands for each line break, which would end the comment. It can be put back in place, with no copy. */
const [STAND_IN, LINE_BREAK] = [0x0b, 0x0a];

export interface Embedded {
  /** A function of `require`, `__filename` and `__digest`. */
  source: string;
  /** V8 checks no more than a source's length, so a cache's name holds this. */
  digest: string;
}

/** The minifier leaves other characters than ASCII only in regular expressions, where an escape means the same. */
export function embed({ source, digest }: Embedded): string {
  const ascii = source.replace(/[^\0-\x7f]|\v/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${MARKER}${digest} ${ascii.replaceAll("\n", "\v")}\n`;
}

/** Changes the bytes that it is given. */
export function embeddedIn(executable: Buffer): Embedded {
  const digestAt = executable.indexOf(MARKER) + MARKER.length;
  const sourceAt = executable.indexOf(" ", digestAt);
  for (let at = executable.indexOf(STAND_IN, sourceAt); at !== -1; at = executable.indexOf(STAND_IN, at))
    executable[at] = LINE_BREAK;
  return { digest: executable.toString("latin1", digestAt, sourceAt), source: executable.toString("latin1", sourceAt) };
}
