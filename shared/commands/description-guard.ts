import { command, type Helper } from "../cli/declare.js";
import { argument, option } from "../cli/parameters.js";
import {
  captureDescription,
  capturedInput,
  captureResult,
  verifyRestoreDescription,
  verifyRestoreResult,
} from "../skill/description-guard.js";
import { markdown } from "./common-parameters.js";

export const helper: Helper = {
  name: "description-guard",
  summary: "Keep a skill's description safe from tools that rewrite front matter",
  exitStyle: "restorer",
  commands: [
    command({
      name: "capture",
      summary: "Print the description and a hash of the front matter",
      parameters: { markdown },
      output: captureResult,
      example: "description-guard capture SKILL.md > captured.json",
      run: captureDescription,
    }),
    command({
      name: "verify-restore",
      summary: "Put the captured description back if its words have changed",
      parameters: {
        markdown: argument("The Markdown file to check and mend"),
        capturedDescription: option("The description as it was"),
        captured: option("The output of capture, or - for stdin"),
      },
      input: capturedInput,
      output: verifyRestoreResult,
      example: "description-guard verify-restore SKILL.md --captured captured.json",
      findings: { are: "the description had changed", in: ({ diverged }) => diverged },
      run: verifyRestoreDescription,
    }),
  ],
};
