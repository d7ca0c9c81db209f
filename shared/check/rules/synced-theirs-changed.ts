import { check } from "./check.js";
import { copiesThatAre } from "./families/copies.js";

export const syncedTheirsChanged = check({
  code: "synced-theirs-changed",
  severity: "warning",
  means: "A copy's source has changed since the last sync.",
  clear: "Run synced-copy resolve <local> --take theirs, or ours.",
  find: copiesThatAre("theirs-changed", "has changed at its source"),
});
