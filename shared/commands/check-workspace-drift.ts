import { singleCommand } from "../cli/declare.js";
import { option, requiredOption, toggle } from "../cli/parameters.js";
import { checkWorkspaceDrift, workspaceDriftResult } from "../skill/workspace-drift.js";
import { sourceRoot } from "./common-parameters.js";

export const helper = singleCommand("check-workspace-drift", "halter", {
  summary: "Say whether a checkout is at the commit that a skill is pinned to",
  parameters: {
    sourceRoot,
    pinnedCommit: requiredOption('A commit or tag id of 7 digits or more; "", local, null or None for no pin'),
    sourceRef: option("The tag or branch of the pin, for the halt message"),
    allowDrift: toggle("Report a mismatch as overridden"),
  },
  output: workspaceDriftResult,
  example: "check-workspace-drift ../library --pinned-commit 4f2a9c1 --source-ref v1.2.0",
  findings: { are: "HEAD is another commit", in: ({ status }) => status === "mismatch" },
  run: checkWorkspaceDrift,
});
