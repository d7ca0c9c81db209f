import { resolve } from "node:path";
import * as z from "zod/mini";
import { now, timestamp } from "../core/clock.js";
import { causeOf, DriftkitError, systemCode } from "../core/errors.js";
import { markdownText } from "../core/quoting.js";
import { runInShell } from "../core/run-in-shell.js";
import { fixedPath } from "../files/confine.js";
import { count, fieldsFor, nullableString, optionalList, optionalString, someText, strings } from "../files/fields.js";
import { kindOf, readOptionalInput } from "../files/input.js";
import { formatJson, readJson } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { lineEndOf, withLineEnds } from "../files/text.js";
import { type FileWrite, rewrite, writeFiles } from "../files/write.js";

const HOOK_TIMEOUT_MS = 60_000;
const FINISHED = ["success", "no-changes", "detect-only", "dry-run"] as const;
const HALTS = [
  "workspace-drift",
  "brief-refinement",
  "audit",
  "remediation-path",
  "manual-mismatch",
  "write-failure",
  "concurrent-run",
] as const;

const outcome = {
  status: z.enum([...FINISHED, "blocked", ...HALTS.map((halt) => `halted-for-${halt}` as const)]),
  skill_name: someText,
  version: nullableString,
  previous_version: nullableString,
  update_mode: z.enum(["normal", "gap-driven", "degraded"]),
};
const decision = z.object({
  ...fieldsFor(["gate", "default_action", "taken_action", "reason"], z.string()),
  evidence: z.optional(z.unknown()),
});
const failure = z.object({ phase: someText, path: optionalString, reason: someText });

/** Strict, since a misspelt key would silently drop what it holds. */
export const updateInput = z.strictObject({
  ...outcome,
  files_written: optionalList(z.string()),
  headless_decisions: optionalList(decision),
  warnings: optionalList(z.string()),
  error: z.nullish(failure),
});

export const updateEnvelope = z.object({
  skf_update: z.object({
    ...outcome,
    files_written: strings,
    headless_decisions: z.array(decision),
    warnings: strings,
    error: z.nullable(failure),
  }),
});
export type UpdateEnvelope = z.infer<typeof updateEnvelope>;

const manifestInput = z.object({ counts: z.record(z.string(), count), total_export_changes: count });

export interface EmitOptions {
  result: z.infer<typeof updateInput>;
  outDir?: string | undefined;
  manifest?: string | undefined;
  /** A shell command. */
  onComplete?: string | undefined;
}

function envelopeOf(result: EmitOptions["result"]): UpdateEnvelope {
  const { status, skill_name, version, previous_version, update_mode, error = null } = result;
  if (error === null && !FINISHED.some((each) => each === status)) {
    throw new DriftkitError(
      "invalid-input",
      `stdin: the status ${status} needs "error"`,
      'Add "error": {"phase": "…", "reason": "…"}.',
    );
  }
  const lists = {
    files_written: result.files_written ?? [],
    headless_decisions: result.headless_decisions ?? [],
    warnings: result.warnings ?? [],
  };
  return { skf_update: { status, skill_name, version, previous_version, update_mode, ...lists, error } };
}

function evidenceSection(
  { skf_update: update }: UpdateEnvelope,
  { counts, total_export_changes }: z.infer<typeof manifestInput>,
  day: string,
): string {
  const list = (rows: Record<string, number | undefined>): string =>
    Object.entries(rows)
      .map(([label, value]) => `- ${label}: ${value ?? 0}`)
      .join("\n");
  const versions = [update.previous_version, update.version].map((version) => markdownText(version ?? "none"));
  return [
    `## Update Operation — ${day}`,
    `**Status:** ${update.status}\n**Mode:** ${update.update_mode}\n**Version:** ${versions.join(" to ")}`,
    "### Changes Detected",
    list({
      "Files modified": counts.files_changed,
      "Files added": counts.files_added,
      "Files deleted": counts.files_deleted,
      "Files moved": counts.files_moved,
      "Exports affected": total_export_changes,
    }),
    "### Merge Results",
    list({
      "Exports updated": counts.exports_modified,
      "Exports added": counts.exports_new,
      "Exports removed": counts.exports_deleted,
      "Exports renamed": counts.exports_renamed,
    }),
    ...(update.warnings.length > 0
      ? ["### Warnings", update.warnings.map((warning) => `- ${markdownText(warning)}`).join("\n")]
      : []),
  ].join("\n\n");
}

function appended(path: string, section: string): FileWrite {
  const report = readOptionalInput(path);
  const content = report?.content ?? "";
  const gap = content === "" ? "" : /[\r\n]$/.test(content) ? "\n" : "\n\n";
  return rewrite(path, report, content + withLineEnds(`${gap}${section}\n`, lineEndOf(content)));
}

/** Two runs in one second get two records: the later takes the next free second's name. */
function freeRecordPath(folder: string, time: Date, text: string): string {
  const path = fixedPath(folder, `update-skill-result-${timestamp(time).replace(/[-:Z]/g, "").replace("T", "-")}.json`);
  const isTaken = kindOf(path) !== undefined && readOptionalInput(path)?.content !== text;
  return isTaken ? freeRecordPath(folder, new Date(time.getTime() + 1000), text) : path;
}

/** Returns a warning where it fails. */
function runHook(command: string, resultPath: string): string | undefined {
  const { status, signal, error } = runInShell(command.trim(), `--result-path=${resolve(resultPath)}`, {
    stdio: ["ignore", 2, 2],
    timeout: HOOK_TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  if (status === 0) return undefined;
  const cause =
    systemCode(error) === "ETIMEDOUT" ? "ran over 60 s" : error ? causeOf(error) : `ended with ${status ?? signal}`;
  return `the on-complete command ${cause}`;
}

/** Checks an update's result, records it where asked, and returns the envelope that pipelines read. */
export function emitUpdateResult({ result, outDir, manifest, onComplete }: EmitOptions): UpdateEnvelope {
  const envelope = envelopeOf(result);
  if (outDir === undefined) {
    if (manifest === undefined && onComplete === undefined) return envelope;
    throw new DriftkitError("usage", "--manifest and --on-complete need --out-dir", "Give the folder for the result.");
  }
  const time = now();
  const section =
    manifest && evidenceSection(envelope, readJson(manifest, manifestInput), timestamp(time).slice(0, 10));
  const [latest, text] = [fixedPath(outDir, "update-skill-result-latest.json"), formatJson(envelope)];
  const record = withLock(latest, () => {
    const path = freeRecordPath(outDir, time, text);
    writeFiles([
      { path, data: text, was: "absent" },
      { path: latest, data: text, was: "anything" },
      ...(section ? [appended(fixedPath(outDir, "evidence-report.md"), section)] : []),
    ]);
    return path;
  });
  const warning = onComplete?.trim() ? runHook(onComplete, record) : undefined;
  return warning
    ? { skf_update: { ...envelope.skf_update, warnings: [...envelope.skf_update.warnings, warning] } }
    : envelope;
}
