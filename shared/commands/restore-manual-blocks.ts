import { singleCommand } from "../cli/declare.js";
import { argument, option, requiredOption } from "../cli/parameters.js";
import { restoreManualBlocks, restoreResult } from "../skill/restore-blocks.js";
import { dryRun } from "./common-parameters.js";

export const helper = singleCommand("restore-manual-blocks", "gate", {
  summary: "Put a document's [MANUAL] blocks back after a rewrite",
  parameters: {
    markdown: argument("The rewritten document, or a folder of them"),
    from: requiredOption("The same before the rewrite"),
    manifest: option("A change manifest, to find blocks that name an export that is gone"),
    dryRun,
  },
  output: restoreResult,
  example: "git show HEAD:SKILL.md | restore-manual-blocks SKILL.md --from -",
  findings: {
    are: "a block's section is gone, or it names an export that is",
    in: ({ orphaned, stale_references }) => orphaned.length + stale_references.length > 0,
  },
  run: restoreManualBlocks,
});
