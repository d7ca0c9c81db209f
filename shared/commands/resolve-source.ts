import { singleCommand } from "../cli/declare.js";
import { argument, option } from "../cli/parameters.js";
import { resolveSource, resolveSourceResult } from "../skill/resolve-source.js";

export const helper = singleCommand("resolve-source", "reporter", {
  summary: "Give a folder that holds a source, cloning it if it is remote",
  parameters: {
    source: argument("A folder, a git URL, or owner/repo on GitHub"),
    ref: option("The branch, tag or commit to check out; by default the remote's default branch"),
    commit: option("An older commit to make available to detect-changes --from"),
    workspace: option("The folder for clones; by default driftkit/sources in the user's cache"),
  },
  output: resolveSourceResult,
  example: "resolve-source acme/cart --ref v2.0.0 --commit 4f2a9c1",
  run: resolveSource,
});
