import type { Place } from "../api/model.js";
import type { Position } from "../documents/model.js";
import type { Claims, Reference } from "../references/find.js";
import type { Repository } from "../git/repository.js";
import type { Timeline } from "../git/timeline.js";
import type { ProjectFacts } from "../project/facts.js";

/** A document whose references are judged. */
export interface JudgedDocument extends Claims {
  /** As it is reported. */
  file: string;
  /** Its path in the tree. Undefined where it lies outside, as a skill does that describes another repository. */
  path: string | undefined;
  /** Names the text that the claims were read from, and how it was read. */
  digest: string;
}

export interface Setting {
  facts: ProjectFacts;
  document: JudgedDocument;
}

/** What says which commits of the past are worth testing. */
export interface Trace {
  /** Commits in which a file of code or configuration lost one of these words. */
  words?: readonly string[];
  /** Narrows those files. */
  within?: (path: string) => boolean;
  /** Commits that deleted one of these files, or the last file of such a folder. A test picks among all paths that ever were. */
  paths?: readonly string[] | ((path: string) => boolean);
  /** Commits that deleted a file or folder whose path ends in these names. */
  ending?: string | undefined;
  /** The commit that wrote the line. It costs a read of each version of the document. */
  atWriting?: boolean;
}

/** It is not there. That alone proves nothing. */
export interface Absent<Detail = unknown> {
  state: "absent";
  /** Whether the project is known in full at this place, so that no history is needed. */
  isClosed: boolean;
  trace?: Trace | undefined;
  /** The declaration that it was looked for in, such as the callee. */
  owner?: Place | undefined;
  /** Whatever the judge's `conclude` needs. */
  detail: Detail;
}

export type Outcome<Detail = unknown> =
  /** `symbol` is the declaration that it names, where that is known, and `page` the document that has its anchor. */
  | { state: "holds"; symbol?: Place | undefined; page?: string | undefined }
  | { state: "unknown"; reason: string }
  | Absent<Detail>;

export const HOLDS = { state: "holds" } as const;

export function unknown(reason: string): { state: "unknown"; reason: string } {
  return { state: "unknown", reason };
}

/** A state of the project in which a reference held, with the document under the path that it had then. */
export interface Evidence extends Setting {
  /** The state just after it went, where that is known, and otherwise the work tree. */
  factsAfter: ProjectFacts;
  /** The commit in which it went. Undefined where that is not committed yet, or not known. */
  commit: string | undefined;
  /** "in 1a2b3c4", "in the work tree" or "since v1.2". */
  when: string;
  /** Whether the document had this text then, rather than gaining it after the thing had gone. */
  wasDocumented: boolean;
}

/** An edit that is certain. `text` stands at the position. */
export interface Replacement extends Position {
  text: string;
  by: string;
  /** Whether a symbol has a new name, which a document takes on as a whole. */
  isRename?: boolean | undefined;
}

export interface Breakage {
  /** What went, when, and what took its place. */
  message: string;
  /** Default: the reference's text. */
  subject?: string | undefined;
  suggestion?: string | undefined;
  /** The old and the new declaration. */
  before?: string | undefined;
  after?: string | undefined;
  replacement?: Replacement | undefined;
}

/** What a judge may ask of the present alone. */
export interface Present extends Setting {
  repository: Repository | undefined;
  /** Undefined without history. It is read on the first call. */
  timeline(): Timeline | undefined;
}

/** Judges the references of one form. */
export interface Judge<R extends Reference, Detail = unknown> {
  /** Whether it holds in one state. "Held before" is this same test on another. */
  test(reference: R, setting: Setting): Outcome<Detail>;
  /** Undefined where the evidence, or the lack of any in a closed world, is not enough after all. */
  conclude(
    reference: R,
    absent: Absent<Detail>,
    evidence: Evidence | undefined,
    present: Present,
  ): Breakage | undefined;
  /** Parses ahead, in parallel, what the tests of the work tree will ask for. */
  load?(references: readonly R[], facts: ProjectFacts): Promise<void>;
}
