import { check } from "./check.js";
import { claimsThatAre } from "./families/claims.js";

export const claimExpired = check({
  code: "claim-expired",
  severity: "error",
  means: "A claim about the outside world is past its last day.",
  clear: "Check it, then run claim-ledger record with a new --expires.",
  find: claimsThatAre("expired", () => "has expired"),
});
