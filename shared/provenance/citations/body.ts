import { unknown, VERIFIED, type Verdict } from "./judge.js";

export const SHIFTED_BODY = "it is a line of the symbol's body, but the code may have shifted; check the number";

/**
 * The verdict on a citation that does not start on its symbol's header, if it is or was of the body or of a range
 * around the header. `shift` is how far the symbol has moved since the map was written, where that is known.
 * One that lies in the body now is never moved: it may have been written for the new code.
 */
export function besideHeader(
  { line, lastLine }: { line: number; lastLine: number | null },
  extents: readonly { line: number; lastLine: number }[],
  shift: number | undefined,
): Verdict | undefined {
  const holdsHeader = (by: number): boolean =>
    extents.some((each) => line + by <= each.line && each.line <= (lastLine ?? line) + by);
  const isInBody = (by: number): boolean => extents.some((each) => each.line < line + by && line + by <= each.lastLine);
  if (holdsHeader(0)) return VERIFIED;
  const wasRight = shift !== undefined && shift !== 0 && line + shift > 0 && (holdsHeader(shift) || isInBody(shift));
  if (wasRight && (holdsHeader(shift) || !isInBody(0))) return { verification: "moved", newLine: line + shift };
  if (!isInBody(0)) return undefined;
  return wasRight || shift === undefined ? unknown(SHIFTED_BODY) : VERIFIED;
}
