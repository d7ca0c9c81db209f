import { exportsResult, extractExports } from "../api/extract-exports.js";
import { singleCommand } from "../cli/declare.js";
import { argumentList, option, repeatedOption, toggle } from "../cli/parameters.js";
import { scopeFlags, sourceRoot } from "./common-parameters.js";

export const helper = singleCommand("extract-exports", "reporter", {
  summary: "List what source files export, with signatures and what is public",
  parameters: {
    sourceRoot,
    file: argumentList("Files under the root; default: every source file in scope"),
    name: repeatedOption("Only this symbol: add, Cart.add or an import path. One that nothing has is in not_found"),
    rev: option("Read this git revision instead of the files on disk"),
    publicOnly: toggle("Only what an entry point offers"),
    ...scopeFlags,
  },
  output: exportsResult,
  example: "extract-exports . src/cart.ts --public-only",
  findings: {
    are: "a file could not be parsed, or a name was not found",
    in: ({ unparsed, not_found = [] }) => unparsed.length + not_found.length > 0,
  },
  run: extractExports,
});
