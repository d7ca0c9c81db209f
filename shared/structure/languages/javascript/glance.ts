/** What the text alone shows of a module's exports. Each test errs on the side of parsing the file. */

const REEXPORT = /\bexport\s*(?:type\s*)?[*{=]|\bexport\s+default\s+[\w$]+\s*(?:;|$|\/|as\b|satisfies\b)|\bexports\b/m;
const NAMED =
  /export (?:(?:default|declare|async|abstract|function\*?|class|interface|type|(?:const )?enum|namespace) )+[\w$]+[ (<]/y;
const STATEMENT_START = /\n(?:export|import|function|class|interface|const|let|var)\b|$/g;

export function mayReexport(source: string): boolean {
  return REEXPORT.test(source);
}

/**
 * Each `export` with what stands before it on its line, its name, and whether a comment or template is open there.
 * A variable statement can hold several names, so it is taken whole.
 */
export function namesSketch(source: string): string {
  let sketch = "";
  let ticks = 0;
  let nextTick = source.indexOf("`");
  for (let at = source.indexOf("export"); at !== -1; at = source.indexOf("export", at + 1)) {
    for (; nextTick !== -1 && nextTick < at; nextTick = source.indexOf("`", nextTick + 1)) ticks++;
    const above = source.slice(Math.max(0, at - 20_000), at);
    const isInComment = above.lastIndexOf("/*") > above.lastIndexOf("*/");
    const pattern = [NAMED, STATEMENT_START].find((each) => {
      each.lastIndex = at;
      return each.test(source);
    });
    sketch += `${isInComment} ${ticks % 2} ${source.slice(at - above.length + above.lastIndexOf("\n") + 1, pattern?.lastIndex)}\n`;
  }
  return sketch;
}
