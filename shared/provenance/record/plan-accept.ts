import { isDeepStrictEqual } from "node:util";
import { isPublic } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { today } from "../../core/clock.js";
import { countWhere, isRecord, sortedSet } from "../../core/collections.js";
import { patchJson } from "../../files/json-patch.js";
import { normalizePath } from "../../files/paths.js";
import { rewrite } from "../../files/write.js";
import type { Detected, Detection } from "../changes/detect.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import type { DetectionScope } from "../changes/scope.js";
import type { ProvenanceMap } from "../map.js";
import type { AcceptPlan, Row } from "./accept-plan.js";
import type { Choice } from "./choice.js";
import { entryFields } from "./entries.js";
import { entryKey, isFlatInMap, RECORD_KEY, RECORD_VERSION } from "./format.js";
import { releaseFields } from "./release.js";
import { type Outcome, settleExports, settleFiles } from "./settle-baseline.js";
import { type EntryUpdate, isUneventful, settleEntry } from "./settle-entries.js";
import { settleFileEntries } from "./settle-file-entries.js";
import { filesNow, recordNow, storedParts, watchedWith } from "./snapshot.js";
import type { Recordable } from "./types.js";

/** What gets an entry. By default, each new export and file that is accepted. */
export interface Additions {
  symbols?: readonly DeclaredExport[] | undefined;
  /** Leaves out a symbol whose name has an entry, in whichever file. */
  isOncePerName?: boolean;
  takesFile?: (path: string) => boolean;
  /** Symbols that the source had before, and that get an entry too. */
  older?: readonly DeclaredExport[];
  /** Documents of the source that are tracked from now on. */
  promoted?: readonly string[];
}

function rowsOf(list: unknown): Row[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function keyOfRow(row: Row): string {
  return entryKey({ export_name: textOf(row.export_name), source_file: textOf(row.source_file) });
}

/** The map's entries as they will be. */
interface EntryPlan {
  entries: Row[];
  /** What is recorded of each entry, by `entryKey`. */
  symbols: Map<string, Recordable>;
  /** From each rewritten row to the one that it replaces, so that the patch keeps its layout. */
  origins: Map<unknown, unknown>;
  updated: string[];
  added: string[];
  removed: string[];
  renames: Map<string, string>;
}

export function settleEntries(api: TreeApi, detected: Detected, map: ProvenanceMap, choice: Choice): EntryUpdate[] {
  const diffs = new Map(
    detected.symbols.map((diff) => [diff.kind === "unverifiable" ? diff.entry : diff.old.entry, diff]),
  );
  return map.entries.flatMap((entry) => {
    const diff = diffs.get(entry);
    return diff ? [settleEntry(entry, diff, choice, api)] : [];
  });
}

function outcomeOf(api: TreeApi, detected: Detected, map: ProvenanceMap, choice: Choice): Outcome {
  return {
    updates: settleEntries(api, detected, map, choice),
    takenExports: detected.newExports.filter(({ name }) => choice.takes(name)),
    pendingExports: detected.newExports.filter(({ name }) => !choice.takes(name)),
  };
}

function planEntries(map: ProvenanceMap, updates: readonly EntryUpdate[]): EntryPlan {
  const plan: EntryPlan = {
    entries: [],
    symbols: new Map(),
    origins: new Map(),
    updated: [],
    added: [],
    removed: [],
    renames: new Map(),
  };
  for (const [index, row] of rowsOf(map.raw.entries).entries()) {
    const { fields, record } = updates[index] ?? { fields: {} };
    const name = textOf(row.export_name);
    if (fields === undefined) {
      plan.removed.push(name);
      continue;
    }
    const next = { ...row, ...fields };
    if (record) plan.symbols.set(keyOfRow(next), record);
    const isSame = isDeepStrictEqual(next, row);
    plan.entries.push(isSame ? row : next);
    if (isSame) continue;
    plan.origins.set(next, row);
    if (next.export_name === name) plan.updated.push(name);
    else plan.renames.set(name, textOf(next.export_name));
  }
  return plan;
}

function addEntries(plan: EntryPlan, { symbols = [], isOncePerName }: Additions, api: TreeApi): void {
  const known = new Set(isOncePerName ? plan.entries.flatMap((row) => [row.export_name, row.reexported_as]) : []);
  for (const symbol of symbols.filter(({ name }) => !known.has(name))) {
    const row = { export_name: symbol.name, ...entryFields(api.project, symbol.name, symbol) };
    if (plan.symbols.has(keyOfRow(row)) || symbol.isPassedOn) continue;
    plan.entries.push(row);
    plan.added.push(symbol.name);
    plan.symbols.set(keyOfRow(row), recordNow(api, symbol));
  }
}

/** The record's account of the source: the new state of what was accepted, and the old state of the rest. */
async function planBaseline(
  scope: DetectionScope,
  api: TreeApi,
  detected: Detected,
  outcome: Outcome,
  choice: Choice,
  { entries, symbols }: EntryPlan,
) {
  const { tree } = scope.project;
  const cited = entries.flatMap((row) => tree.find(textOf(row.source_file)) ?? []);
  const defining = [...symbols.values()].flatMap((record) =>
    "symbol" in record ? (tree.find((record.movedTo ?? record.symbol).file) ?? []) : [],
  );
  const files = await filesNow(scope, api, new Set([...cited, ...defining]));
  const hasPendingFiles = settleFiles(files, detected, outcome, choice);
  const exports = settleExports(api.exports, (detected.baseline?.api ?? api).exports, outcome);
  const parts = storedParts({ files, exports, symbols });
  const citedBefore = scope.map?.entries.flatMap((entry) => entry.source_file || []) ?? [];
  const watched = watchedWith(scope, [...citedBefore, ...cited], detected.newExports);
  return { stored: { watched, ...parts }, hasPendingFiles };
}

function countAcceptedSources({ report }: Detected, { updates, takenExports }: Outcome, choice: Choice): number {
  const holding = new Set([
    ...updates.flatMap(({ isTaken, old, now }) => (isTaken ? (now?.file ?? old?.file ?? []) : [])),
    ...takenExports.map(({ file }) => file),
  ]);
  const { modified, added, deleted } = report.category_a;
  return [...modified, ...added, ...deleted].filter((path) => holding.has(path) || choice.takesFile(path)).length;
}

function acceptsNoChange({ symbols }: Detected, { takenExports }: Outcome, choice: Choice, files: number): boolean {
  if (choice.all || choice.isLinesOnly) return choice.isLinesOnly;
  const isChange = symbols.some(
    (diff) => choice.takesSymbol(diff) && diff.kind !== "unverifiable" && !isUneventful(diff),
  );
  return !isChange && takenExports.length + files === 0;
}

/** The names that were exported, and are not. */
function lostNames({ baseline }: Detected, api: TreeApi): string[] {
  const now = new Set(api.exports.map(({ name }) => name));
  const before = baseline && api.doubts().length === 0 ? baseline.api.exports : [];
  return before.map(({ name }) => name).filter((name) => !now.has(name));
}

/** Works out the map as it will be. */
export async function planAccept(
  detection: Detection,
  detected: Detected,
  map: ProvenanceMap,
  choice: Choice,
  additions: Additions = {},
): Promise<AcceptPlan> {
  const { scope, source, settings } = detection;
  const { project } = scope;
  const api = await detection.wholeApi();
  const outcome = outcomeOf(api, detected, map, choice);
  const plan = planEntries(map, outcome.updates);
  // A symbol whose rename is left pending has its entry already, under the old name.
  const held = new Set(
    detected.symbols.flatMap((diff) => (diff.kind === "found" && !choice.takesSymbol(diff) && diff.newName) || []),
  );
  const fresh = [...(additions.symbols ?? outcome.takenExports), ...(additions.older ?? [])];
  addEntries(plan, { ...additions, symbols: fresh.filter(({ name }) => !held.has(name)) }, api);
  const { entries, origins, updated, added, removed, renames } = plan;
  const tracked = settleFileEntries(map, rowsOf(map.raw.file_entries), detected, {
    choice,
    tree: project.tree,
    origins,
    takesNew: additions.takesFile ?? (() => true),
    promoted: additions.promoted ?? [],
  });
  const { stored, hasPendingFiles } = await planBaseline(scope, api, detected, outcome, choice, plan);

  const pending = [
    ...map.entries.filter((_, index) => outcome.updates[index]?.isPending).map((entry) => entry.export_name),
    ...outcome.pendingExports.map(({ name }) => name),
  ];
  const partial = pending.length > 0 || hasPendingFiles;
  const settledAt =
    partial || tracked.hasPending ? undefined : { root: source.root, repository: source.disk.repository };
  const head = settledAt?.repository?.commitOf("HEAD");
  const warnings: string[] = [];
  const { category_a, category_d } = detected.report;
  const files = [category_a, category_d].flatMap((category) => Object.values(category).flat());
  const isRepair = acceptsNoChange(
    detected,
    outcome,
    choice,
    countWhere(files, (path) => choice.takesFile(path)),
  );
  const source_commit = head ?? map.source_commit ?? null;
  const record = { version: RECORD_VERSION, source_commit, partial, ...settings, ...stored };

  const content = {
    ...map.raw,
    ...(entries.length > 0 || map.raw.entries ? { entries } : {}),
    ...(tracked.paths.length > 0 && { file_entries: tracked.rows }),
    ...(head && { source_commit }),
    ...(settledAt && releaseFields(map.raw, settledAt, warnings, isRepair)),
  };
  const stamp = {
    last_update: today(),
    update_type: "incremental",
    files_changed: countAcceptedSources(detected, outcome, choice) + tracked.paths.length,
    exports_affected: updated.length + added.length + removed.length + renames.size,
  };
  const stamped = { ...content, ...stamp, [RECORD_KEY]: record };
  const patched = (): string => patchJson(map.input.content, map.value, stamped, { origins, isFlat: isFlatInMap });
  const isSame = isDeepStrictEqual({ ...content, [RECORD_KEY]: record }, map.raw);
  const mapped = new Set(entries.map((row) => row.export_name));
  return {
    result: {
      updated: sortedSet(updated),
      added: sortedSet(added),
      removed: sortedSet(removed),
      renamed: sortedSet(renames.values()),
      files: sortedSet(tracked.paths.map(normalizePath)),
      pending: sortedSet(pending),
    },
    next: { ...map.raw, entries, file_entries: tracked.rows, source_commit },
    record,
    writes: isSame ? [] : [rewrite(map.input.name, map.input, patched())],
    renames,
    gone: new Set([...removed, ...lostNames(detected, api).filter((name) => choice.takes(name))]),
    settledAt,
    isRepair,
    arrived: outcome.takenExports.filter(isPublic).map(({ name }) => name),
    passedOver: {
      exports: countWhere(outcome.takenExports, ({ name }) => !mapped.has(name)),
      files: tracked.passedOver,
    },
    secrets: tracked.secrets,
    warnings,
  };
}
