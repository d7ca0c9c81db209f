import { singleCommand } from "../cli/declare.js";
import { option, toggle } from "../cli/parameters.js";
import { detectChanges } from "../provenance/changes/detect.js";
import { changeReport, hasChanges } from "../provenance/changes/report.js";
import { scopeFlags, sourceRoot } from "./common-parameters.js";

export const helper = singleCommand("detect-changes", "reporter", {
  summary: "Compare source with an older state: files, exports, renames, scripts and assets",
  parameters: {
    sourceRoot,
    provenanceMap: option("A map that chooses the symbols; default: every public one"),
    from: option("The old side, a git revision or a folder; default: the map's own baseline"),
    to: option("The new side, a git revision; default: the files on disk"),
    brief: option("A skill brief whose scope.include and scope.exclude apply"),
    ...scopeFlags,
    allowDegraded: toggle("With nothing to compare with, call every source file modified"),
  },
  output: changeReport,
  example: "detect-changes . --from v1.0.0 | build-change-manifest build",
  findings: { are: "something changed or is unverifiable", in: hasChanges },
  run: detectChanges,
});
