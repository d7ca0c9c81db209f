import type { Draft } from "../context/draft.js";
import { check } from "./check.js";
import { citationsThatAre } from "./families/citations.js";

function keyOf({ file, line, subject }: Omit<Draft, "message">): string {
  return JSON.stringify([file, line, subject]);
}

export const citationMissing = check({
  code: "citation-missing",
  severity: "error",
  means: "A citation names a file, line or symbol that does not exist.",
  clear: "Correct or remove the citation.",
  find(context) {
    // A symbol that is gone has its finding on this line already.
    const gone = new Set(context.wrongLines.map(({ draft }) => keyOf(draft)));
    return citationsThatAre("missing", context)
      .filter(({ place }) => !gone.has(keyOf(place)))
      .map(({ place, citation: { path, line }, row }) => ({
        ...place,
        message: `the citation of ${path}${line === null ? "" : `:${line}`} leads nowhere: ${row.reason}`,
      }));
  },
});
