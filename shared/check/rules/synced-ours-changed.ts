import { check } from "./check.js";
import { copiesThatAre } from "./families/copies.js";

export const syncedOursChanged = check({
  code: "synced-ours-changed",
  severity: "warning",
  means: "A copy was edited here since the last sync.",
  clear: "Run synced-copy resolve <local> --take ours, or theirs.",
  find: copiesThatAre("ours-changed", "was edited here"),
});
