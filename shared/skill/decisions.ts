import { pathKey } from "../files/paths.js";
import type { Brief } from "../provenance/brief.js";

export interface Decision {
  /** In lower case. */
  action: string;
  /** The amendment's place in `scope.amendments`. */
  index: number;
}

/** The actions that take a path out of scope after it was in. */
export const DEMOTIONS = ["demoted-include", "demoted-exclude", "excluded"];

/** Returns a function from a path, however it is spelled, to its last amendment. */
export function lastDecisions(amendments: Brief["amendments"]): (path: string) => Decision | undefined {
  const decisions = new Map<string, Decision>();
  for (const [index, { path, action }] of amendments.entries()) {
    if (path && action) decisions.set(pathKey(path), { action: action.trim().toLowerCase(), index });
  }
  return (path) => decisions.get(pathKey(path));
}
