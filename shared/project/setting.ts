import type { Found } from "../documents/reference.js";
import type { ProjectFacts } from "./facts.js";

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
