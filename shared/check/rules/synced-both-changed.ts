import { check } from "./check.js";
import { copiesThatAre } from "./families/copies.js";

export const syncedBothChanged = check({
  code: "synced-both-changed",
  severity: "error",
  means: "A copy and its source have both changed since the last sync.",
  clear: "Run synced-copy resolve <local> --take theirs, ours or merge.",
  find: copiesThatAre("both-changed", "has changed both here and at its source"),
});
