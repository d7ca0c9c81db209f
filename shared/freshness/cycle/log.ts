import { markdownText } from "../../core/quoting.js";
import { kindOf, readInput } from "../../files/input.js";
import { lineEndOf, plainText } from "../../files/text.js";
import { type FileWrite, rewrite } from "../../files/write.js";
import type { CycleState } from "./state.js";

const MAX_NAMES = 15;
const DECISIONS = {
  none: "skip downstream work",
  "non-material": "continue with limited scope",
  material: "continue with full evaluation",
};

function names(paths: readonly string[]): string {
  if (paths.length === 0) return "0";
  const rest = paths.length > MAX_NAMES ? `, and ${paths.length - MAX_NAMES} more` : "";
  return `${paths.length} (${paths.slice(0, MAX_NAMES).map(markdownText).join(", ")}${rest})`;
}

function entryLines(state: CycleState): string[] {
  return [
    `## Cycle ${state.cycle_count}, ${state.last_run}`,
    "",
    `- Change type: ${state.change_type}`,
    `- Decision: ${DECISIONS[state.change_type]}`,
    `- Detection: ${state.detection_mode}${state.fallback_reason ? ` (${state.fallback_reason})` : ""}`,
    `- Changed files: ${names(state.changed_files)}`,
    ...(state.unreadable.length > 0 ? [`- Unreadable: ${names(state.unreadable)}`] : []),
    `- Fingerprint: ${state.fingerprint}`,
    "",
  ];
}

/** The decision log with one more entry. The bytes that it had stay as they are. */
export function logWithEntry(path: string, state: CycleState): FileWrite {
  const existing = kindOf(path) === "file" ? readInput(path) : undefined;
  const log = existing ?? plainText("");
  const lineEnd = lineEndOf(log.content);
  const before = log.content || `# Decisions${lineEnd}`;
  const gap = lineEnd.repeat(/[\r\n]$/.test(before) ? 1 : 2);
  const entry = entryLines(state).join(lineEnd);
  // A file that is not valid text takes only ASCII.
  const encodable = log.invalid ? entry.replace(/\P{ASCII}/gu, (each) => `&#${each.codePointAt(0)};`) : entry;
  return rewrite(path, existing, before + gap + encodable);
}
