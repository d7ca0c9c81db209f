import { check } from "./check.js";
import { copiesThatAre } from "./families/copies.js";

export const syncedUnavailable = check({
  code: "synced-unavailable",
  severity: "warning",
  means: "A copy's source cannot be reached.",
  clear: "Restore it, or run synced-copy untrack <local>.",
  find: copiesThatAre("unavailable", "has a source that cannot be reached"),
});
