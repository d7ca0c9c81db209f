import * as z from "zod/mini";
import { DriftkitError, usageError } from "../core/errors.js";
import { nullableString, optionalString } from "../files/fields.js";
import { contentHash } from "../files/hash.js";
import { readInput, requireValidText, requireWritable } from "../files/input.js";
import { readJson } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { toLf } from "../files/text.js";
import { validate } from "../files/validate.js";
import { rewrite, writeFiles } from "../files/write.js";
import { squeezed } from "../markdown/common-words.js";
import { parseLooseFrontMatter } from "../markdown/front-matter.js";

export const captureResult = z.object({ description: z.string(), schema_hash: z.string() });
export type CaptureResult = z.infer<typeof captureResult>;

export const capturedInput = z.object({ description: z.string() });

export const verifyRestoreResult = z.object({
  diverged: z.boolean(),
  restored: z.boolean(),
  diff_kind: z.enum(["none", "whitespace-only", "truncated", "deleted", "replaced"]),
  /** As it was found, before any restore. */
  current_description: nullableString,
});
export type VerifyRestoreResult = z.infer<typeof verifyRestoreResult>;

export interface VerifyRestoreOptions {
  markdown: string;
  capturedDescription?: string | undefined;
  /** A file that holds the result of `captureDescription`. */
  captured?: string | undefined;
}

/** Reads the description, so that it can be put back after another tool has rewritten the file. */
export function captureDescription({ markdown }: { markdown: string }): CaptureResult {
  const input = readInput(markdown);
  const { fields, yaml } = parseLooseFrontMatter(input);
  const { description } = validate(z.object({ description: optionalString }), fields, input.name);
  if (!description?.trim()) {
    const hint = "Write a description in the front matter first.";
    throw new DriftkitError("invalid-input", `${input.name}: description: missing or empty`, hint);
  }
  if (description.includes("\ufffd")) requireValidText(input);
  return { description, schema_hash: contentHash(toLf(yaml)) };
}

function capturedText({ captured, capturedDescription }: VerifyRestoreOptions): string {
  const hint = "Pass what description-guard capture printed before the file was changed.";
  if ((captured === undefined) === (capturedDescription === undefined)) {
    throw usageError("give exactly one of --captured-description and --captured", hint);
  }
  const text = captured === undefined ? capturedDescription : readJson(captured, capturedInput).description;
  if (!text?.trim()) throw new DriftkitError("empty-input", "the captured description is empty", hint);
  return text;
}

function diffKind(captured: string, current: unknown): VerifyRestoreResult["diff_kind"] {
  if (current === captured) return "none";
  if (current === undefined || current === null) return "deleted";
  if (typeof current !== "string") return "replaced";
  const [was, is] = [squeezed(captured), squeezed(current)];
  if (is === "") return "deleted";
  if (is === was) return "whitespace-only";
  return was.startsWith(`${is} `) ? "truncated" : "replaced";
}

function inspect(markdown: string, captured: string) {
  const input = readInput(markdown);
  const frontMatter = parseLooseFrontMatter(input);
  const { description = null } = frontMatter.fields;
  const diff_kind = diffKind(captured, description);
  const diverged = diff_kind !== "none" && diff_kind !== "whitespace-only";
  const current_description =
    description === null || typeof description === "string" ? description : JSON.stringify(description);
  return { input, frontMatter, result: { diverged, restored: diverged, diff_kind, current_description } };
}

/** Puts the captured description back, unless the file has it still. */
export function verifyRestoreDescription(options: VerifyRestoreOptions): VerifyRestoreResult {
  const { markdown } = options;
  const captured = capturedText(options);
  // The lock needs a writable folder, which a file that is in order should not.
  const unlocked = inspect(markdown, captured).result;
  if (!unlocked.diverged) return unlocked;
  return withLock(requireWritable(markdown), () => {
    const { input, frontMatter, result } = inspect(markdown, captured);
    if (result.diverged) writeFiles([rewrite(markdown, input, frontMatter.withText("description", captured))]);
    return result;
  });
}
