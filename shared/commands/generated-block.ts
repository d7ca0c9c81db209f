import { command, type Helper } from "../cli/declare.js";
import { argument, argumentList, requiredOption, toggle } from "../cli/parameters.js";
import { readInput, requireContent, requireValidText, STDIN } from "../files/input.js";
import { auditGeneratedBlocks, auditResult } from "../freshness/generated/audit.js";
import { writeBlockResult, writeGeneratedBlock } from "../freshness/generated/write.js";
import { rootFlag } from "./common-parameters.js";

export const helper: Helper = {
  name: "generated-block",
  summary: "Regenerate marked text without overwriting a hand edit",
  exitStyle: "gate",
  commands: [
    command({
      name: "write",
      summary: "Write stdin into a file's generated block",
      parameters: {
        file: argument("The file; a new block is appended"),
        name: requiredOption("The block's name"),
        force: toggle("Overwrite a hand edit, and hand it back in the result"),
        allowEmpty: toggle("Take empty input as an empty block, not as a generator that failed"),
        root: rootFlag,
      },
      output: writeBlockResult,
      example: "make-toc README.md | generated-block write README.md --name toc",
      findings: {
        are: "the block was edited by hand, and was not written",
        in: ({ status }) => status === "hand-edited",
      },
      run(values) {
        const input = requireValidText(readInput(STDIN));
        return writeGeneratedBlock({ ...values, body: (values.allowEmpty ? input : requireContent(input)).content });
      },
    }),
    command({
      name: "audit",
      summary: "Find generated blocks that were edited by hand",
      parameters: { path: argumentList("Files and folders; default: the whole project"), root: rootFlag },
      output: auditResult,
      example: "generated-block audit README.md docs",
      findings: { are: "a block was edited, or its markers are broken", in: ({ ok }) => !ok },
      run: auditGeneratedBlocks,
    }),
  ],
};
