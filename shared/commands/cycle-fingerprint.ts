import { singleCommand } from "../cli/declare.js";
import { choice, repeatedOption, toggle, withDefault } from "../cli/parameters.js";
import { formatJson } from "../files/json.js";
import { cycleFingerprint, cycleSummary } from "../freshness/cycle/fingerprint.js";
import { cycleState } from "../freshness/cycle/state.js";
import { dryRun, rootFlag } from "./common-parameters.js";

export const helper = singleCommand("cycle-fingerprint", "cycle", {
  summary: "Say whether anything changed that an agent's cycle should look at, and log the decision",
  parameters: {
    root: rootFlag,
    format: withDefault(choice("The state as JSON, or four lines of text", ["json", "text"]), "json"),
    material: repeatedOption("Also count files that match this glob as material"),
    sinceLastRun: toggle("Add the files that commits changed since the last cycle"),
    dryRun,
  },
  output: cycleState,
  example: "cycle-fingerprint --since-last-run --format text",
  findings: { are: "something changed", in: ({ change_type }) => change_type !== "none" },
  run: cycleFingerprint,
  render: (state, { format }) => (format === "text" ? cycleSummary(state) : formatJson(state)),
});
