import { expect, test } from "vitest";
import { checkClaims } from "../../shared/freshness/claims/check.js";
import { recordClaim, runClaim } from "../../shared/freshness/claims/record.js";
import { sandbox } from "../support/sandbox.js";

const LEDGER = ".driftkit/claims.json";

test("a secret in a command reaches the command, and neither the ledger nor the output", () => {
  const box = sandbox({ "a.sh": 'test "$2" = apple\n' });
  const state = runClaim({ root: box.root, id: "a", command: ["sh", "a.sh", "--token", "apple"] });
  expect(state).toMatchObject({ status: "fresh", text: "sh a.sh --token REDACTED succeeds" });
  expect(box.read(LEDGER)).not.toContain("apple");

  box.put({ [LEDGER]: box.read(LEDGER).replaceAll("REDACTED", "apple") });
  expect(checkClaims(box).claims).toEqual([state]);
  recordClaim({ root: box.root, id: "b", text: "holds" });
  expect(box.read(LEDGER)).not.toContain("apple");
});
