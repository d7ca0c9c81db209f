import type { Position } from "./model.js";

export const REFERENCE_KINDS = [
  "link",
  "path",
  "script",
  "import",
  "name",
  "argument",
  "flag",
  "env",
  "value",
] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

/**
 * Something that a document says the project has. It is plain JSON, and depends on the document's text alone.
 * Its position is that of the word that would need the edit.
 */
export interface Written<Form extends string, Kind extends ReferenceKind> extends Position {
  /** Chooses its judge. A kind may have several forms. */
  form: Form;
  kind: Kind;
  text: string;
  /** Why it can never be broken, such as a sentence that says that it is gone. */
  excuse?: string | undefined;
}
