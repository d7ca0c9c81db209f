import { someOf } from "../../core/quoting.js";
import { check } from "./check.js";
import { claimsThatAre } from "./families/claims.js";

const FILES_NAMED = 3;

export const claimStale = check({
  code: "claim-stale",
  severity: "error",
  means: "Files that a claim was measured on have changed.",
  clear: "Measure again, with claim-ledger run or record.",
  find: claimsThatAre(
    "stale",
    ({ changed_files }) => `is stale: ${someOf(changed_files, FILES_NAMED) || "a file"} changed`,
  ),
});
