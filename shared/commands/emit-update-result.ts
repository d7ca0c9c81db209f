import { singleCommand } from "../cli/declare.js";
import { option } from "../cli/parameters.js";
import { STDIN } from "../files/input.js";
import { readJson } from "../files/json.js";
import { emitUpdateResult, resultLineOf, updateEnvelope, updateInput } from "../skill/update-result.js";

export const helper = singleCommand("emit-update-result", "reporter", {
  summary: "Check an update's result and print it as one SKF_UPDATE_RESULT_JSON line",
  parameters: {
    outDir: option("Also write the result into this folder, under its time and as the latest"),
    manifest: option("A change manifest, from which a section is appended to evidence-report.md there"),
    onComplete: option("A shell command to run afterwards, with --result-path=… appended"),
  },
  input: updateInput,
  output: updateEnvelope,
  example: "emit-update-result --out-dir forge/cart/2.0.0 < result.json",
  findings: { are: "the update halted or was blocked", in: ({ skf_update }) => skf_update.error !== null },
  run: (values) => emitUpdateResult({ ...values, result: readJson(STDIN, updateInput) }),
  render: (envelope) => `${resultLineOf(envelope)}\n`,
});
