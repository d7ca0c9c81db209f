/** These take code whose strings and comments are blank. They give up after this far, which keeps a file's cost linear. */
const REACH = 3000;
/** By character code: 1 for a bracket that opens, and -1 for one that closes. */
const STEPS = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});

/** The offset of the bracket that is open at an offset, or -1. */
export function openerBefore(bare: string, offset: number): number {
  let depth = 0;
  for (let index = offset - 1; index >= Math.max(0, offset - REACH); index--) {
    depth += STEPS[bare.charCodeAt(index)] ?? 0;
    if (depth > 0) return index;
  }
  return -1;
}

/** Where what starts at an offset ends: at the bracket that closes around it, or at one of `stops` outside any bracket. */
export function endFrom(bare: string, offset: number, stops = ""): number {
  const limit = Math.min(bare.length, offset + REACH);
  let depth = 0;
  for (let index = offset; index < limit; index++) {
    depth += STEPS[bare.charCodeAt(index)] ?? 0;
    if (depth < 0 || (depth === 0 && stops.includes(bare.charAt(index)))) return index;
  }
  return limit;
}

/** The little text just before an offset, for a pattern that ends with `$`. */
export function textBefore(code: string, offset: number): string {
  return code.slice(Math.max(0, offset - 80), Math.max(0, offset));
}

/** The dotted name of the call that an offset is a direct argument of. */
export function calleeAround(bare: string, offset: number): string {
  const opener = openerBefore(bare, offset);
  return bare[opener] === "(" ? (/[\w.:!]*$/.exec(textBefore(bare, opener))?.[0] ?? "") : "";
}
