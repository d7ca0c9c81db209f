import { check } from "./check.js";
import { claimsThatAre } from "./families/claims.js";

export const claimFailed = check({
  code: "claim-failed",
  severity: "error",
  means: "The command behind a claim failed when it was recorded.",
  clear: "Mend the cause, then repeat claim-ledger run.",
  find: claimsThatAre("failed", () => "failed"),
});
