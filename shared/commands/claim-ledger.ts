import { command, type Helper } from "../cli/declare.js";
import { argument, argumentList, option, repeatedOption, requiredOption, trailingWords } from "../cli/parameters.js";
import { type ClaimState, checkClaims, claimState, claimsResult } from "../freshness/claims/check.js";
import { recordClaim, runClaim } from "../freshness/claims/record.js";
import { rootFlag } from "./common-parameters.js";

const id = argument("The claim's name");
const path = repeatedOption("Bind it to the files that match this glob; default: the whole project");
const isNotFresh = ({ status }: ClaimState): boolean => status !== "fresh";

export const helper: Helper = {
  name: "claim-ledger",
  summary: "Bind a claim to the content that it was measured on",
  exitStyle: "gate",
  commands: [
    command({
      name: "record",
      summary: "Record a claim about the files in scope, or one that is good through a day",
      parameters: {
        id,
        text: requiredOption("What is claimed"),
        path,
        expires: option("For a claim about the outside world: its last day, as YYYY-MM-DD"),
        root: rootFlag,
      },
      output: claimState,
      example: "claim-ledger record size --text 'The bundle is under 50 kB' --path 'src/**'",
      run: recordClaim,
    }),
    command({
      name: "run",
      summary: "Run a command, and record its outcome as a claim",
      parameters: {
        id,
        path,
        text: option("What is claimed; default: that the command succeeds"),
        root: rootFlag,
        command: trailingWords("The command, which runs in the root"),
      },
      output: claimState,
      example: "claim-ledger run tests --path 'src/**' --path 'test/**' -- npm test",
      findings: { are: "it failed, or the files changed while it ran", in: isNotFresh },
      run: runClaim,
    }),
    command({
      name: "check",
      summary: "Say which claims still hold",
      parameters: { id: argumentList("The claims; default: all"), root: rootFlag },
      output: claimsResult,
      example: "claim-ledger check tests",
      findings: { are: "a claim is stale, expired or failed", in: ({ ok }) => !ok },
      run: checkClaims,
    }),
  ],
};
