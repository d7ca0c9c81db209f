import { someOf } from "../../core/quoting.js";
import { CLAIMS_PATH } from "../../freshness/claims/contents.js";
import type { Context } from "../context/context.js";
import type { Draft } from "../context/draft.js";
import type { Stores } from "../context/stores.js";
import { check } from "./check.js";

type Claim = Stores["claims"][number];

function claimsThatAre(status: Claim["status"], causeOf: (claim: Claim) => string) {
  return ({ stores }: Context): Draft[] =>
    stores.claims
      .filter((claim) => claim.status === status)
      .map((claim) => ({
        file: CLAIMS_PATH,
        subject: claim.id,
        message: `the claim ${claim.id} ("${claim.text}") ${causeOf(claim)}`,
        // One file that had changed before is enough to have made it stale.
        wasThere: (start) =>
          start.textOf(CLAIMS_PATH).includes(JSON.stringify(claim.id)) &&
          (claim.changed_files.some((path) => start.kept(path)) ||
            (claim.changed_files.length === 0 && start.kept(CLAIMS_PATH))),
      }));
}

const FILES_NAMED = 3;

export const CLAIM_CHECKS = [
  check({
    code: "claim-stale",
    severity: "error",
    means: "Files that a claim was measured on have changed.",
    clear: "Measure again, with claim-ledger run or record.",
    find: claimsThatAre(
      "stale",
      ({ changed_files }) => `is stale: ${someOf(changed_files, FILES_NAMED) || "a file"} changed`,
    ),
  }),
  check({
    code: "claim-failed",
    severity: "error",
    means: "The command behind a claim failed when it was recorded.",
    clear: "Mend the cause, then repeat claim-ledger run.",
    find: claimsThatAre("failed", () => "failed"),
  }),
  check({
    code: "claim-expired",
    severity: "error",
    means: "A claim about the outside world is past its last day.",
    clear: "Check it, then run claim-ledger record with a new --expires.",
    find: claimsThatAre("expired", () => "has expired"),
  }),
];
