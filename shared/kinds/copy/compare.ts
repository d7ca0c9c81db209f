/** Compares code by what a formatter or a commenter leaves alone. */

const OMISSION = /^\s*(?:\/\/|#|\/\*|<!--)?\s*\[?(?:\.\.\.|…)/;
const COMMENT = /^\s*(?:\/\*|\*(?:[ /]|$)|<!--|#!\/).*|(?<!\S)(?:\/\/|#(?: |$)).*/;

function essenceOf(line: string): string {
  return line
    .replace(COMMENT, "")
    .replace(/[\s;,]/g, "")
    .replaceAll("'", '"');
}

/** The lines of some code, in runs between the lines that stand for an omission. */
export function piecesOf(code: string): string[][] {
  const pieces: string[][] = [[]];
  for (const line of code.split("\n")) {
    const essence = essenceOf(line);
    if (OMISSION.test(line) && !/\.\.\.[\w([{]/.test(essence)) pieces.push([]);
    else if (essence !== "") pieces.at(-1)?.push(essence);
  }
  return pieces.filter(({ length }) => length > 0);
}

/** Whether a text has all of some parts, in their order. */
function hasInOrder(text: string, parts: readonly string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at !== -1;
  });
}

/** `scattered` has each line of the block, with others between them. `akin` has a quarter of them. */
export type Likeness = "copy" | "excerpt" | "scattered" | "akin" | "other";

export function likenessOf(pieces: readonly string[][], file: string): Likeness {
  const [ofFile, lines] = [piecesOf(file).flat(), pieces.flat()];
  const text = ofFile.join("");
  if (text === lines.join("")) return "copy";
  if (
    hasInOrder(
      text,
      pieces.map((piece) => piece.join("")),
    )
  )
    return "excerpt";
  if (hasInOrder(text, lines)) return "scattered";
  const own = new Set(ofFile);
  const wordy = lines.filter((line) => /\w/.test(line));
  return wordy.filter((line) => own.has(line)).length * 4 >= wordy.length ? "akin" : "other";
}
