import { rule } from "./rule.js";

// The rules that links, paths and scripts have in common.

export const OUTSIDE_PROJECT = rule({
  id: "outside-project",
  principle: "ours",
  reason: "it may lie outside what is checked: above the root, in a submodule or behind a symbolic link",
  example: "[the server](../../server/README.md), in the top README",
});

export const GENERATED_FILE = rule({
  id: "generated-file",
  principle: "unsupplied",
  reason: "git ignores it or a build writes it, so a checkout need not have it",
  example: "[the report](coverage/index.html)",
});

export const MISSING_FOLDER = rule({
  id: "missing-folder",
  principle: "root-cause",
  reason: "the `cd` or the entry above it leads to a folder that is not there",
  example: "`cd web && npm run bundle`, after web/ was deleted",
});
