import * as z from "zod/mini";
import { count, nullableString, strings } from "../../files/fields.js";
import { kindOf, readInput } from "../../files/input.js";
import { parseJsonOrUndefined } from "../../files/json.js";

export const cycleState = z.object({
  fingerprint: z.string(),
  previous_fingerprint: nullableString,
  cycle_count: count,
  last_run: z.string(),
  material_change: z.boolean(),
  change_type: z.enum(["none", "non-material", "material"]),
  detection_mode: z.enum(["git-working-tree", "legacy-fallback"]),
  changed_files: strings,
  files_hashed: strings,
  full_fingerprint: z.string(),
  unreadable: strings,
  fallback_reason: z.nullable(
    z.enum(["no-repository", "ignored-root", "git-failed", "too-many-changes", "last-commit-unknown"]),
  ),
  last_commit: nullableString,
});
export type CycleState = z.output<typeof cycleState>;

/** Only what the next cycle needs, so that a state with fewer keys, written by another tool, keeps its count. */
const previousState = z.object({
  fingerprint: z.string(),
  cycle_count: count.check(z.minimum(0)),
  last_commit: z.optional(z.nullable(z.string().check(z.regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/)))),
});
export type PreviousState = z.output<typeof previousState>;

/** Undefined for a state that is missing or corrupt. */
export function readPreviousState(path: string): PreviousState | undefined {
  if (kindOf(path) !== "file") return undefined;
  return previousState.safeParse(parseJsonOrUndefined(readInput(path).content)).data;
}
