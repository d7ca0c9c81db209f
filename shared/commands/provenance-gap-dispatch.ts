import { command, type Helper } from "../cli/declare.js";
import { requiredOption } from "../cli/parameters.js";
import { dispatchProvenanceGaps, dispatchResult } from "../skill/gap-dispatch.js";

export const helper: Helper = {
  name: "provenance-gap-dispatch",
  summary: "Say which out-of-scope paths of a drift report still need a decision",
  exitStyle: "informer",
  commands: [
    command({
      name: "dispatch",
      summary: "Match the latest drift report's out-of-scope paths with the brief's amendments",
      parameters: {
        skillName: requiredOption("The skill's name"),
        baselineVersion: requiredOption("The version that is being updated"),
        forgeDataFolder: requiredOption("The folder that holds <name>/<version>/drift-report-*.md"),
        brief: requiredOption("The skill's brief"),
      },
      output: dispatchResult,
      example:
        "provenance-gap-dispatch dispatch --skill-name cart --baseline-version 1.0.0 --forge-data-folder forge --brief skill-brief.yaml",
      findings: { are: "a path is unresolved", in: ({ summary }) => summary.unresolved_count > 0 },
      run: dispatchProvenanceGaps,
    }),
  ],
};
