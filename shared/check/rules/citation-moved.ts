import { check } from "./check.js";
import { citationsThatAre } from "./families/citations.js";

export const citationMoved = check({
  code: "citation-moved",
  severity: "warning",
  means: "A cited symbol is on another line.",
  clear: "Run driftkit accept --lines-only.",
  find: (context) =>
    citationsThatAre("moved", context).map(({ place, citation, row }) => ({
      ...place,
      message: `${place.subject} moved from line ${citation.line} to ${row.new_line}`,
      fix: "Run: driftkit accept --lines-only",
    })),
});
