import { isAbsolute, relative, resolve } from "node:path";
import * as z from "zod/mini";
import { now, timestamp } from "../core/clock.js";
import { isRecord } from "../core/collections.js";
import { causeOf, DriftkitError, systemCode, usageError } from "../core/errors.js";
import { markdownText } from "../core/quoting.js";
import { runInShell } from "../core/run-in-shell.js";
import { fixedPath } from "../files/confine.js";
import { count, fieldsFor, nullableString, optionalList, optionalString, someText, strings } from "../files/fields.js";
import { kindOf, readOptionalInput } from "../files/input.js";
import { formatJson, readJson } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { nameOf, normalizePath } from "../files/paths.js";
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

const GATES = [
  "init.update-confirmation",
  "init.degraded-rebuild",
  "detect-changes.promoted-doc-prompt",
  "detect-changes.scope-expansion",
  "detect-changes.deletion-ratio",
  "merge.clean-merge-gate",
] as const;
/** The only files that the envelope may name. */
const ARTIFACTS = [
  "SKILL.md",
  "metadata.json",
  "provenance-map.json",
  "evidence-report.md",
  "context-snippet.md",
  "active-symlink",
] as const;
const OUTPUT_TYPES = new Map([
  ["evidence-report.md", "report"],
  ["metadata.json", "manifest"],
  ["provenance-map.json", "manifest"],
  ["skill-brief.yaml", "config"],
  ["active-symlink", "config"],
]);
/** The envelope must have both versions, also of a skill that has none or could not be read. */
const NO_VERSION = "unknown";

const status = z.enum([...FINISHED, "blocked", ...HALTS.map((halt) => `halted-for-${halt}` as const)]);
const mode = z.enum(["normal", "gap-driven", "degraded"]);
const decision = { gate: z.enum(GATES), ...fieldsFor(["default_action", "taken_action", "reason"], someText) };

/** Strict, since a misspelt key would silently drop what it holds. */
export const updateInput = z.strictObject({
  status,
  skill_name: someText,
  ...fieldsFor(["version", "previous_version"], nullableString),
  update_mode: mode,
  /** Paths, or the artifacts' own names. */
  files_written: optionalList(someText),
  headless_decisions: optionalList(z.object({ ...decision, evidence: z.optional(z.unknown()) })),
  warnings: optionalList(z.string()),
  error: z.nullish(z.object({ phase: someText, path: optionalString, reason: someText })),
  /** For the result file. Default: the manifest's count. */
  exports_affected: z.nullish(count),
});

export const updateEnvelope = z.object({
  skf_update: z.object({
    status,
    ...fieldsFor(["skill_name", "version", "previous_version"], someText),
    update_mode: mode,
    files_written: z.array(z.enum(ARTIFACTS)),
    headless_decisions: z.array(z.object({ ...decision, evidence: z.optional(z.record(z.string(), z.unknown())) })),
    warnings: strings,
    error: z.nullable(z.object({ phase: someText, path: z.optional(z.string()), reason: someText })),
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

export function resultLineOf(envelope: UpdateEnvelope): string {
  return `SKF_UPDATE_RESULT_JSON: ${JSON.stringify(envelope)}`;
}

function artifactName(path: string): string {
  const name = nameOf(normalizePath(path));
  return name === "active" ? "active-symlink" : name;
}

function requireFittingError({ status, error }: EmitOptions["result"]): void {
  const isFinished = FINISHED.some((each) => each === status);
  if (isFinished === !error) return;
  const [fault, hint] = isFinished
    ? ["cannot have", 'Give the status of the halt, or move the text to "warnings".']
    : ["needs", 'Add "error": {"phase": "…", "reason": "…"}.'];
  throw new DriftkitError("invalid-input", `stdin: the status ${status} ${fault} "error"`, hint);
}

function envelopeOf(result: EmitOptions["result"], written: readonly string[]): UpdateEnvelope {
  const { error } = result;
  const names = new Set(written.map(artifactName));
  return {
    skf_update: {
      status: result.status,
      skill_name: result.skill_name,
      version: result.version || NO_VERSION,
      previous_version: result.previous_version || NO_VERSION,
      update_mode: result.update_mode,
      files_written: [...names].flatMap((name) => ARTIFACTS.filter((each) => each === name)),
      headless_decisions: (result.headless_decisions ?? []).map(({ evidence = null, ...rest }) =>
        evidence === null ? rest : { ...rest, evidence: isRecord(evidence) ? evidence : { note: evidence } },
      ),
      warnings: result.warnings ?? [],
      error: error ? { phase: error.phase, ...(error.path && { path: error.path }), reason: error.reason } : null,
    },
  };
}

/** The result file: the keys that all of Skill Forge's workflows write, and the envelope. */
function recordOf(envelope: UpdateEnvelope, written: readonly string[], exportsAffected: number | null, time: Date) {
  const { error, warnings } = envelope.skf_update;
  const paths = new Set(written.map((path) => normalizePath(isAbsolute(path) ? relative(".", path) : path)));
  return {
    skill: "skf-update-skill",
    status: error ? "failed" : "success",
    timestamp: timestamp(time),
    outputs: [...paths].map((path) => ({ type: OUTPUT_TYPES.get(artifactName(path)) ?? "skill", path })),
    summary: {
      exports_affected: exportsAffected,
      files_modified: paths.size,
      validation_status: error ? "failures" : warnings.length > 0 ? "warnings" : "passed",
    },
    ...envelope,
  };
}

export function figureList(rows: Record<string, string | number | boolean | undefined>): string {
  return Object.entries(rows)
    .map(([label, value]) => `- ${label}: ${value ?? 0}`)
    .join("\n");
}

export function warningsSection(warnings: readonly string[]): string[] {
  return warnings.length > 0 ? ["### Warnings", warnings.map((each) => `- ${markdownText(each)}`).join("\n")] : [];
}

function evidenceSection(
  { skf_update: update }: UpdateEnvelope,
  { counts, total_export_changes }: z.infer<typeof manifestInput>,
  day: string,
): string {
  const versions = [update.previous_version, update.version].map((version) => markdownText(version));
  return [
    `## Update Operation — ${day}`,
    `**Status:** ${update.status}\n**Mode:** ${update.update_mode}\n**Version:** ${versions.join(" to ")}`,
    "### Changes Detected",
    figureList({
      "Files modified": counts.files_changed,
      "Files added": counts.files_added,
      "Files deleted": counts.files_deleted,
      "Files moved": counts.files_moved,
      "Exports affected": total_export_changes,
    }),
    "### Merge Results",
    figureList({
      "Exports updated": counts.exports_modified,
      "Exports added": counts.exports_new,
      "Exports removed": counts.exports_deleted,
      "Exports renamed": counts.exports_renamed,
    }),
    ...warningsSection(update.warnings),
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
  requireFittingError(result);
  const given = result.files_written ?? [];
  if (outDir === undefined) {
    if (manifest === undefined && onComplete === undefined) return envelopeOf(result, given);
    throw usageError("--manifest and --on-complete need --out-dir", "Give the folder for the result.");
  }
  const time = now();
  const changes = manifest ? readJson(manifest, manifestInput) : undefined;
  const written = changes ? [...given, fixedPath(outDir, "evidence-report.md")] : given;
  const envelope = envelopeOf(result, written);
  const section = changes && evidenceSection(envelope, changes, timestamp(time).slice(0, 10));
  const exportsAffected = result.exports_affected ?? changes?.total_export_changes ?? null;
  const text = formatJson(recordOf(envelope, written, exportsAffected, time));
  const latest = fixedPath(outDir, "update-skill-result-latest.json");
  withLock(latest, () =>
    writeFiles([
      { path: freeRecordPath(outDir, time, text), data: text, was: "absent" },
      { path: latest, data: text, was: "anything" },
      ...(section ? [appended(fixedPath(outDir, "evidence-report.md"), section)] : []),
    ]),
  );
  const warning = onComplete?.trim() ? runHook(onComplete, latest) : undefined;
  return warning
    ? { skf_update: { ...envelope.skf_update, warnings: [...envelope.skf_update.warnings, warning] } }
    : envelope;
}
