import * as z from "zod/mini";
import { count, fieldsFor, nullableCount, nullableString, strings } from "../files/fields.js";
import { ALL_CODES } from "./rules/index.js";

const finding = z.object({
  code: z.enum(ALL_CODES),
  severity: z.enum(["error", "warning"]),
  message: z.string(),
  /** The place to edit. */
  file: z.string(),
  line: nullableCount,
  column: nullableCount,
  subject: z.string(),
  before: nullableString,
  after: nullableString,
  /** What may have taken the subject's place. */
  suggestion: nullableString,
  fix: z.string(),
  /** Where the symbol is now, as `file:line`. */
  source: z.optional(z.string()),
});
export type Finding = z.infer<typeof finding>;

export const checkResult = z.object({
  /** Whether no finding reaches `--fail-on`. */
  ok: z.boolean(),
  findings: z.array(finding),
  summary: z.object({
    ...fieldsFor(["errors", "warnings", "checked", "unchecked"], count),
    /** With `--from`: what the change neither broke nor wrote. */
    already_broken: z.optional(count),
    checked_by_kind: z.record(z.string(), count),
  }),
  /** How many documents and source files with doc comments were read, and each other document with the rule that skipped it. */
  documents: z.object({
    read: count,
    source_files: count,
    skipped: z.array(z.object(fieldsFor(["file", "rule", "reason"], z.string()))),
  }),
  /** What was left unchecked, and why. */
  notes: strings,
  /** The project's folder in its repository, unless it is the top. Each `file` is relative to it. */
  folder: z.optional(z.string()),
});
export type CheckResult = z.infer<typeof checkResult>;
