import { command, type Helper } from "../cli/declare.js";
import { argument, repeatedOption, requiredOption } from "../cli/parameters.js";
import { STDIN } from "../files/input.js";
import { readJson } from "../files/json.js";
import {
  planDocument,
  planFingerprint,
  planFingerprintResult,
  planWriteResult,
  readPlan,
  writePlan,
} from "../freshness/plan-file.js";
import { markdown, rootFlag } from "./common-parameters.js";

export const helper: Helper = {
  name: "plan-file",
  summary: "Read and write plans: Markdown with flat front matter and a stable fingerprint",
  exitStyle: "reporter",
  commands: [
    command({
      name: "fingerprint",
      summary: "Make the key that a plan's tickets are filed under",
      parameters: {
        system: repeatedOption("A system that the plan touches"),
        slug: requiredOption("A few words that name the plan"),
        root: rootFlag,
      },
      output: planFingerprintResult,
      example: "plan-file fingerprint --system packages/cart --slug 'Split the totals'",
      run: planFingerprint,
    }),
    command({
      name: "read",
      summary: "Print a plan's fields and body",
      parameters: { md: markdown, root: rootFlag },
      output: planDocument,
      example: "plan-file read plans/totals.md",
      run: readPlan,
    }),
    command({
      name: "write",
      summary: "Write the fields and body on stdin to a plan, never changing its fingerprint",
      parameters: { md: argument("The plan's Markdown file"), root: rootFlag },
      input: planDocument,
      output: planWriteResult,
      example: "plan-file write plans/totals.md < plan.json",
      run: (values) => writePlan({ ...values, plan: readJson(STDIN, planDocument) }),
    }),
  ],
};
