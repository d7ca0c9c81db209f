import * as z from "zod/mini";
import { count, nullableString, strings } from "../../files/fields.js";
import { unclassifiedGap } from "../gap-report.js";
import { inspectedGap } from "../gaps/model.js";
import { updateEnvelope } from "../update-result.js";
import { worklist } from "../worklist/model.js";

const outcome = updateEnvelope.shape.skf_update.shape;

export type Outcome = z.infer<typeof updateEnvelope>["skf_update"];
export type HeadlessDecision = Outcome["headless_decisions"][number];

/** Something to ask the user, with the command that records each answer. An answer with none needs no record. */
const question = z.object({
  gate: z.string(),
  question: z.string(),
  answers: z.array(z.object({ answer: z.string(), command: nullableString })),
});
export type Question = z.infer<typeof question>;

export const beginResult = z.object({
  status: z.enum(["ready", ...outcome.status.options]),
  update_mode: outcome.update_mode,
  skill_name: z.string(),
  previous_version: nullableString,
  version: nullableString,
  source_root: nullableString,
  draft: nullableString,
  worklist: z.nullable(worklist),
  gaps: z.array(inspectedGap),
  /** The gaps of the test report that fit no rule. */
  unclassified: z.array(unclassifiedGap),
  decisions: z.array(question),
  headless_decisions: outcome.headless_decisions,
  warnings: strings,
  error: outcome.error,
  /** The result line, where the update ends here. */
  envelope: nullableString,
});
export type BeginResult = z.infer<typeof beginResult>;

const remaining = z.object({
  kind: z.enum(["reference", "citation", "gap"]),
  /** From the draft. */
  file: nullableString,
  line: z.nullable(count),
  subject: z.string(),
  reason: z.string(),
  suggestion: z.optional(z.string()),
});
export type Remaining = z.infer<typeof remaining>;

export const finishResult = z.object({
  status: z.enum(["needs-edit", "abandoned", ...outcome.status.options]),
  version: nullableString,
  skill_package: z.string(),
  remaining: z.array(remaining),
  warnings: strings,
  error: outcome.error,
  /** The result line. There is none while the draft needs an edit, or after it was abandoned. */
  envelope: nullableString,
});
export type FinishResult = z.infer<typeof finishResult>;
