import { singleCommand } from "../cli/declare.js";
import { argument, option, toggle } from "../cli/parameters.js";
import { finishUpdate } from "../skill/update/finish.js";
import { finishResult } from "../skill/update/model.js";

export const helper = singleCommand("finish-update", "gate", {
  summary: "Check a skill's draft, and publish it if nothing in it is wrong",
  parameters: {
    draft: argument("The draft that begin-update made"),
    allowDescription: toggle("Keep the draft's description, instead of putting the old one back"),
    abandon: toggle("Release the lock and remove the draft"),
    onComplete: option("A shell command to run after success, with --result-path=… appended"),
  },
  output: finishResult,
  example: "finish-update forge/cart/.skf-draft-1/cart",
  findings: {
    are: "the draft needs an edit, or the update halted",
    in: ({ status, error }) => status === "needs-edit" || error !== null,
  },
  run: finishUpdate,
});
