import type { Dialect } from "../model.js";
import { go } from "./go.js";
import { javascript } from "./javascript.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

export const DIALECTS: ReadonlyMap<string, Dialect> = new Map(Object.entries({ go, javascript, python, rust }));

/** In another language, types are known by their tokens alone. */
const PLAIN: Dialect = {
  certaintyOf: () => "open",
  signatureOf: (shape) => ({ shape, parameters: shape.parameters ?? [], certainty: "open" }),
};

export function dialectOf(family: string): Dialect {
  return DIALECTS.get(family) ?? PLAIN;
}
