import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "../../shared/formats/markdown/parse.js";
import { findDefaults } from "../../shared/kinds/default/find.js";
import { findVariables } from "../../shared/kinds/env/find.js";
import { findFlags } from "../../shared/kinds/flag/find.js";
import { findRuntimes } from "../../shared/kinds/runtime/find.js";

const PIECES = [
  ...[
    "\n",
    "\n\n",
    " ",
    "`tool --all`",
    "> ",
    "- ",
    "## ",
    "\n```sh\n",
    "\n```json\n",
    "\n```\n",
    "|",
    "\n|---|---|\n",
  ],
  ...["npx ", "tool ", " --max-age", "`--all`", "Usage: tool\n", '"command": "tool", "args": ["--all"]', '"env": {'],
  ...[" TOOL_AGE=3 ", "`TOOL_AGE`", "`age` defaults to ", "Default: ", "`30`", "5 s", "Requires Python 3.9+"],
];
const page = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));

test.each([findFlags, findVariables, findDefaults, findRuntimes])("%o gives the place of each text", (find) => {
  fc.assert(
    fc.property(page, (text) => {
      const document = parseDocument(text, false);
      for (const { line, column, text: found } of find(document))
        expect(document.lines[line - 1]?.slice(column - 1, column - 1 + found.length)).toBe(found);
    }),
  );
});
