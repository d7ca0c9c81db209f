import { hasPath } from "../project/folders.js";
import type { Evidence, Present } from "./model.js";
import { type Move, movesOf } from "./moves.js";

/** What became of a file or folder. */
export interface Fate {
  /** Such as " (moved in 1a2b3c4)". Empty without evidence. */
  note: string;
  successor?: Move | undefined;
}

const ARCHIVE = /(?:^|\/)[._]?(?:archive[sd]?|attic|deprecated|graveyard|obsolete|old|retired|trash)\//i;

/** `namesake` is the only other path of its name. It is offered where history shows no move. */
export function fateOf(path: string, evidence: Evidence | undefined, present: Present, namesake?: string): Fate {
  const note = (verb: string, rest = ""): string => (evidence ? ` (${verb} ${evidence.when}${rest})` : "");
  const moves = hasPath(present.facts, path) ? undefined : movesOf(present);
  const move = moves?.of(path);
  const successor = move ?? (namesake === undefined ? undefined : { path: namesake, isCertain: false });
  // What was put into an archive is out of use, unless the document is there too.
  const isArchived =
    successor !== undefined &&
    ARCHIVE.test(`${successor.path}/`) &&
    ![`${path}/`, present.document.path ?? ""].some((each) => ARCHIVE.test(each));
  const offered = isArchived ? undefined : successor;
  if (move) {
    const verb = move.isCertain ? "moved" : "probably moved";
    return { note: note(verb, isArchived ? `, and archived as ${move.path}` : ""), successor: offered };
  }
  const isNew = evidence !== undefined && namesake !== undefined && !hasPath(evidence.facts, namesake);
  const mayHaveMoved =
    moves === undefined || moves.mayHaveMoved(path) || (isNew && hasPath(evidence.factsAfter, namesake));
  return { note: note(mayHaveMoved ? "moved or removed" : "removed"), successor: offered };
}
