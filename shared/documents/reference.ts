import type { ArgumentReference, ImportReference, MemberReference } from "./examples/chain.js";
import type { Ignored, Position } from "./model.js";

/** Each form of reference, by its name. A kind adds its own with `declare module`. */
export interface Forms {
  import: ImportReference;
  member: MemberReference;
  argument: ArgumentReference;
}

export type Reference = Forms[keyof Forms];

/** The ids of the rules for skipping a document whose sort its content certainly is, and of those that it fits. */
export interface Resemblance {
  is: string[];
  fits: string[];
}

/** All that is judged of a document. It is plain JSON. */
export interface Found {
  references: Reference[];
  /** How many more a source file has that its own text settles. They need no verdict, and are not kept. */
  settled?: { holds: number; unknown: number };
  ignored: Ignored[];
  /** Where code or a reference starts that is too long to be judged. */
  overlong: Position[];
  resemblance: Resemblance;
}
