import { timestamp } from "../../core/clock.js";
import { countWhere, groupBy, isRecord } from "../../core/collections.js";
import { patchJson } from "../../files/json-patch.js";
import { type FileWrite, rewrite } from "../../files/write.js";
import { compareNames, exportName, readMetadata } from "../completeness.js";
import { fileKindOf, type ProvenanceMap } from "../map.js";
import { confidenceDistribution, exportStats } from "../stats.js";
import type { AcceptPlan, Row } from "./accept-plan.js";
import { releaseFields } from "./release.js";

/** The fields of an entry that a row of `exports` may repeat. */
const REPEATED = ["export_type", "params", "return_type", "source_file", "source_line"];

function nameKey(row: Row): string {
  return "name" in row ? "name" : "export_name";
}

/** `origins` gets each changed row, with the row that it was made from. */
function exportsNow(
  rows: unknown[],
  names: string[],
  next: ProvenanceMap,
  plan: AcceptPlan,
  origins: Map<unknown, unknown>,
) {
  const entries = groupBy(plan.next.entries, (entry) => entry.export_name);
  const kept = rows.flatMap((row, index) => {
    const written = names[index] ?? "";
    const name = plan.renames.get(written) ?? written;
    const [entry, twin] = entries.get(name) ?? [];
    if (entry === undefined && plan.gone.has(name)) return [];
    if (!isRecord(row)) return [{ name, row: name }];
    const repeated =
      entry && !twin ? Object.entries(entry).filter(([key]) => REPEATED.includes(key) && key in row) : [];
    const changed: unknown = { ...row, ...Object.fromEntries(repeated), [nameKey(row)]: name };
    origins.set(changed, row);
    return [{ name, row: changed }];
  });
  const [model] = rows;
  const { orphaned } = compareNames(
    kept.map(({ name }) => name),
    next,
  );
  return [
    ...kept.map(({ row }) => row),
    ...orphaned.map((name) => (isRecord(model) ? { [nameKey(model)]: name } : name)),
  ];
}

/** The names that the skill lists, before and after, and those that the source offers beside its entries. */
interface Names {
  before: readonly string[];
  listed: number;
  offered: readonly string[];
}

/**
 * What the author counted as public is not known, so that figure moves by what came and went. It is never less than
 * what the source is seen to offer, which would overstate the coverage.
 */
function publicApiNow(stats: Row, { before, listed, offered }: Names, next: ProvenanceMap, plan: AcceptPlan): number {
  const counted = typeof stats.exports_public_api === "number" ? stats.exports_public_api : 0;
  const mapped = new Set(next.entries.map(({ export_name }) => export_name));
  const lost = countWhere(before, (name) => plan.gone.has(name) && !mapped.has(name));
  const isOffered = new Set(offered);
  const came = countWhere([...new Set(plan.arrived)], (name) => isOffered.has(name) || mapped.has(name));
  const undocumented = plan.settledAt && !plan.isRepair ? countWhere([...isOffered], (name) => !mapped.has(name)) : 0;
  return Math.max(counted + came - lost, listed, next.entries.length + undocumented);
}

function statsNow(stats: Row, names: Names, next: ProvenanceMap, plan: AcceptPlan): Row {
  const { result } = plan;
  const filesOfKind = (kind: string): number =>
    countWhere(next.file_entries, ({ file_type }) => fileKindOf(file_type) === kind);
  const tracksFiles = next.file_entries.length > 0 || result.files.length > 0;
  return {
    ...stats,
    ...exportStats(next.entries.length, publicApiNow(stats, names, next, plan), Number(stats.exports_internal) || 0),
    ...(tracksFiles && { scripts_count: filesOfKind("script"), assets_count: filesOfKind("asset") }),
  };
}

/** A skill's `metadata.json`, for the map as it will be. */
export function planMetadata(path: string, next: ProvenanceMap, plan: AcceptPlan, offered: readonly string[]) {
  const { input, raw, exports } = readMetadata(path);
  const origins = new Map<unknown, unknown>();
  const warnings: string[] = [];
  const rows: unknown[] = Array.isArray(raw.exports) ? raw.exports : [];
  const listed = exportsNow(rows, exports.map(exportName), next, plan, origins);
  const release = plan.settledAt ? releaseFields(raw, plan.settledAt, warnings, plan.isRepair) : {};
  const updated = {
    ...raw,
    ...release,
    exports: listed,
    source_commit: next.source_commit ?? raw.source_commit,
    stats: statsNow(
      isRecord(raw.stats) ? raw.stats : {},
      { before: exports.map(exportName), listed: listed.length, offered },
      next,
      plan,
    ),
    ...(isRecord(raw.confidence_distribution) && { confidence_distribution: confidenceDistribution(next.entries) }),
  };
  const patched = (value: object): string => patchJson(input.content, raw, value, { origins });
  const isSame = plan.writes.length === 0 && patched(updated) === input.content;
  const writes: FileWrite[] = isSame
    ? []
    : [rewrite(path, input, patched({ ...updated, generation_date: timestamp() }))];
  const [from, to] = [raw.version, release.version];
  const version = typeof from === "string" && typeof to === "string" && from !== to ? { from, to } : undefined;
  return { writes, version, warnings };
}
