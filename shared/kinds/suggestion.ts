import type { Reference } from "../documents/reference.js";
import type { Breakage } from "./kind.js";

/** A message that ends with the one candidate for a reference's text, where there is one. */
export function didYouMean(message: string, { line, column, text }: Reference, by: string | undefined): Breakage {
  if (by === undefined) return { message };
  return { message: `${message}; did you mean \`${by}\`?`, suggestion: by, guess: { line, column, text, by } };
}
