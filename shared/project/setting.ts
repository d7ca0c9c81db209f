import { remember } from "../core/collections.js";
import type { Found } from "../documents/reference.js";
import { fact, type ProjectFacts } from "./facts.js";

/** A document whose references are judged. */
export interface JudgedDocument extends Found {
  /** As it is reported. */
  file: string;
  /** Its path in the tree. Undefined where it lies outside, as a skill does that describes another repository. */
  path: string | undefined;
  /** Names the text that its references were read from, and how it was read. */
  digest: string;
}

/** A document, and one state of the project to hold it against. */
export interface Setting {
  facts: ProjectFacts;
  document: JudgedDocument;
}

/** What a `fact` is to a tree, this is to a document in it: worked out once for all of its references. */
export function factOfPage<T>(compute: (setting: Setting) => T): (setting: Setting) => T {
  const known = fact(() => new WeakMap<JudgedDocument, T>());
  return (setting) => remember(known(setting.facts), setting.document, () => compute(setting));
}
