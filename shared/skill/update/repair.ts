import { join } from "node:path";
import { isRecord } from "../../core/collections.js";
import { kindOf } from "../../files/input.js";
import { patchJson } from "../../files/json-patch.js";
import { rewrite, writeFiles } from "../../files/write.js";
import { exportName, readMetadata } from "../../provenance/completeness.js";
import { readProvenanceMap } from "../../provenance/map.js";
import { gapsInDraft, type MapChange } from "../gaps/progress.js";
import { METADATA_FILE } from "../resolve-skill.js";
import { checkWorkspaceDrift } from "../workspace-drift.js";
import { Halt } from "./halt.js";
import type { Verdict } from "./judge.js";
import type { Remaining } from "./model.js";
import type { Run, State } from "./run.js";

/** A test report is about the source at the skill's commit. Returns a warning where the user lets it be at another. */
export function requireTestedCommit(sourceRoot: string, pin: unknown, allowDrift: boolean): string[] {
  const pinnedCommit = typeof pin === "string" ? pin : "";
  const { status, head_sha } = checkWorkspaceDrift({ sourceRoot, pinnedCommit, allowDrift });
  const drift = `the source is at ${head_sha ?? "no commit"}, and the skill is pinned to ${pinnedCommit}`;
  if (status !== "mismatch") return status === "overridden" ? [drift] : [];
  const reason = `${drift}. Check that commit out, or give --allow-workspace-drift.`;
  throw new Halt("halted-for-workspace-drift", "re-extract:workspace-drift", reason, sourceRoot);
}

function changeEntries(path: string, changes: readonly MapChange[]): void {
  const { input, value, raw } = readProvenanceMap(path);
  const origins = new Map<unknown, unknown>();
  const rows: unknown[] = Array.isArray(raw.entries) ? raw.entries : [];
  const kept = rows.flatMap((row) => {
    if (!isRecord(row)) return [row];
    const change = changes.find(
      ({ mapped }) =>
        mapped && mapped.export_name === row.export_name && mapped.source_file === (row.source_file ?? null),
    );
    if (change === undefined) return [row];
    const updated = { ...row, ...change.entry };
    origins.set(updated, row);
    return change.action === "remove" ? [] : [updated];
  });
  const added = new Map(
    changes.flatMap(({ action, entry }) => (action === "add" && entry ? [[entry.export_name, entry]] : [])),
  );
  const next = { ...raw, entries: [...kept, ...added.values()] };
  writeFiles([rewrite(path, input, patchJson(input.content, value, next, { origins }))]);
}

function unlist(path: string, names: readonly string[]): void {
  if (names.length === 0 || kindOf(path) === undefined) return;
  const { input, raw, exports } = readMetadata(path);
  const isGone = exports.map((each) => names.includes(exportName(each)));
  const rows: unknown[] = Array.isArray(raw.exports) ? raw.exports : [];
  const next = { ...raw, exports: rows.filter((_, index) => !isGone[index]) };
  writeFiles([rewrite(path, input, patchJson(input.content, raw, next))]);
}

/** Lists the open gaps, and gives the next map what the closed ones need. `recorded` are the exports that it wrote. */
export function settleGaps(run: Run, { gaps, unclassified }: State): Verdict & { recorded: string[] } {
  if (gaps.length + unclassified.length === 0) return { remaining: [], warnings: [], recorded: [] };
  const { open, changes, warnings } = gapsInDraft({ gaps, unclassified }, run);
  const namesOf = (isRemoved: boolean): string[] =>
    changes.flatMap(({ action, export_name }) => ((action === "remove") === isRemoved ? export_name : []));
  changeEntries(run.nextMap, changes);
  unlist(join(run.next, METADATA_FILE), namesOf(true));
  const remaining = open.map((each): Remaining => ({ kind: "gap", ...each }));
  return { remaining, warnings, recorded: namesOf(false) };
}
