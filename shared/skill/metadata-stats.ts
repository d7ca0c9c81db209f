import * as z from "zod/mini";
import { countWhere } from "../core/collections.js";
import { DriftkitError, usageError } from "../core/errors.js";
import { count, fieldsFor, optionalList, optionalString } from "../files/fields.js";
import { readInput, STDIN } from "../files/input.js";
import { parseJson, readJson } from "../files/json.js";
import { validate } from "../files/validate.js";
import { fileKindOf, readMapPart } from "../provenance/map.js";
import { confidenceDistribution, exportStats } from "../provenance/stats.js";

export const SHAPES = ["library", "stack", "reference-app"] as const;
type Shape = (typeof SHAPES)[number];

/** Half of the last of a coverage's four decimals, and a little for the error of floating point. */
const ROUNDING = 0.00005 + 1e-12;

const countedMap = z.object({
  entries: optionalList(z.object({ signature_source: optionalString })),
  file_entries: optionalList(z.object({ file_type: optionalString })),
});
type CountedMap = z.infer<typeof countedMap>;

const amount = z.int().check(z.nonnegative());
const inventory = z.nullish(z.union([z.array(z.unknown()), amount]));
const figure = z.nullable(z.number());
const storedFigures = z.nullish(z.record(z.string(), z.unknown()));

export const statsInput = z.object({
  ...fieldsFor(["exports_public_api", "exports_internal"], z.nullish(amount)),
  scripts: inventory,
  assets: inventory,
  ...fieldsFor(
    ["scripts_count", "assets_count", "effective_denominator", "exports_documented", "pattern_surfaces_documented"],
    z.nullish(amount),
  ),
});
export type StatsInput = z.infer<typeof statsInput>;

const metadataDocument = z.object({
  skill_type: optionalString,
  scope_type: optionalString,
  scripts: optionalList(z.unknown()),
  assets: optionalList(z.unknown()),
  stats: z.record(z.string(), z.unknown()),
  confidence_distribution: storedFigures,
});
type Metadata = z.infer<typeof metadataDocument>;

const violation = z.object({ field: z.string(), expected: figure, actual: z.unknown() });
type Violation = z.infer<typeof violation>;

export const statsResult = z.object({
  stats: z.object({
    ...fieldsFor(["exports_documented", "exports_public_api", "exports_internal", "exports_total"], count),
    ...fieldsFor(["public_api_coverage", "total_coverage"], figure),
    ...fieldsFor(["scripts_count", "assets_count"], count),
    ...fieldsFor(["effective_denominator", "pattern_surfaces_documented"], z.optional(count)),
  }),
  confidence_distribution: z.object(fieldsFor(["t1", "t1_low", "t2", "t3"], count)),
  coherence: z.object({ ok: z.boolean(), violations: z.array(violation) }),
});
export type StatsResult = z.infer<typeof statsResult>;

export interface StatsOptions {
  provenanceMap: string;
  shape?: Shape | undefined;
  /** A `metadata.json`, which then supplies the counts. */
  check?: string | undefined;
  /** In place of stdin. */
  counts?: StatsInput | undefined;
}

interface Source {
  name: string;
  counts: StatsInput;
  metadata?: Metadata;
}

function readSource({ check, counts, provenanceMap }: StatsOptions): Source {
  if (check !== undefined) {
    const input = readInput(check);
    const metadata = validate(metadataDocument, parseJson(input), input.name);
    const { stats } = validate(z.object({ stats: statsInput }), metadata, input.name);
    return { name: input.name, counts: { ...stats, scripts: metadata.scripts, assets: metadata.assets }, metadata };
  }
  if (counts) return { name: "counts", counts: validate(statsInput, counts, "counts") };
  if (provenanceMap !== STDIN) return { name: "stdin", counts: readJson(STDIN, statsInput) };
  throw usageError("the map and the counts cannot both be read from stdin", "Give the map's path.");
}

function shapeOf(metadata: Metadata | undefined): Shape {
  const types = [metadata?.skill_type, metadata?.scope_type].map((type) => type?.trim().toLowerCase());
  if (types[0] === "stack") return "stack";
  return types.includes("reference-app") ? "reference-app" : "library";
}

function requiredCount(key: keyof StatsInput, shape: Shape, { name, counts, metadata }: Source): number {
  const given = counts[key];
  if (typeof given === "number") return given;
  throw new DriftkitError(
    "invalid-input",
    `${name}: ${metadata ? "stats." : ""}${key}: expected a count, found nothing`,
    `The ${shape} shape needs it.`,
  );
}

/** Only a library is sure to have exports of its own. */
function exportFigures(shape: Shape, source: Source, map: CountedMap): ReturnType<typeof exportStats> {
  const required = (key: keyof StatsInput): number => requiredCount(key, shape, source);
  if (shape === "library") {
    return exportStats(map.entries?.length ?? 0, required("exports_public_api"), required("exports_internal"));
  }
  const { exports_documented, exports_public_api, exports_internal } = source.counts;
  const documented = shape === "stack" ? (exports_documented ?? 0) : required("pattern_surfaces_documented");
  return exportStats(documented, exports_public_api ?? 0, exports_internal ?? 0);
}

function statsOf(shape: Shape, source: Source, map: CountedMap): StatsResult["stats"] {
  const { scripts, assets, effective_denominator, ...counts } = source.counts;
  const figures = exportFigures(shape, source, map);
  const sizeOf = (given: StatsInput["scripts"]) => (Array.isArray(given) ? given.length : given);
  return {
    ...figures,
    scripts_count: sizeOf(scripts) ?? counts.scripts_count ?? 0,
    assets_count: sizeOf(assets) ?? counts.assets_count ?? 0,
    // A reference app is measured by its pattern surfaces, so no count of exports is its denominator.
    ...(shape === "reference-app"
      ? { pattern_surfaces_documented: figures.exports_documented }
      : typeof effective_denominator === "number" && { effective_denominator }),
  };
}

function againstMap(map: CountedMap, stats: StatsResult["stats"], tiers: Record<string, number>): Violation[] {
  const withTier = Object.values(tiers).reduce((sum, each) => sum + each, 0);
  const files = (["script", "asset"] as const).map((kind) => ({
    field: `stats.${kind}s_count`,
    expected: countWhere(map.file_entries ?? [], (entry) => fileKindOf(entry.file_type) === kind),
    actual: stats[`${kind}s_count`],
  }));
  return [
    { field: "confidence_distribution", expected: map.entries?.length ?? 0, actual: withTier },
    ...files.filter(({ expected }) => expected > 0),
  ].filter(({ expected, actual }) => expected !== actual);
}

function againstStored(
  group: string,
  computed: Record<string, number | null | undefined>,
  stored: z.infer<typeof storedFigures>,
): Violation[] {
  return Object.entries(computed)
    .map(([key, expected]) => ({ field: `${group}.${key}`, expected: expected ?? null, actual: stored?.[key] }))
    .filter(({ expected, actual }) => actual !== undefined && actual !== expected);
}

/** A coverage may be stored unrounded, or with a tie rounded the other way, as Python does. */
function isOnlyRounding({ field, actual }: Violation, stats: StatsResult["stats"]): boolean {
  const totals = new Map([
    ["stats.public_api_coverage", stats.exports_public_api],
    ["stats.total_coverage", stats.exports_total],
  ]);
  const total = totals.get(field);
  if (!total || typeof actual !== "number") return false;
  return Math.abs(actual - stats.exports_documented / total) <= ROUNDING;
}

/** Computes the figures of a skill's metadata from its map, and says where they disagree with what is recorded. */
export function renderMetadataStats(options: StatsOptions): StatsResult {
  const map = readMapPart(options.provenanceMap, countedMap);
  const source = readSource(options);
  const { metadata } = source;
  const stats = statsOf(options.shape ?? shapeOf(metadata), source, map);
  const tiers = confidenceDistribution(map.entries ?? []);
  const violations = [
    ...againstMap(map, stats, tiers),
    ...againstStored("stats", stats, metadata?.stats).filter((each) => !isOnlyRounding(each, stats)),
    ...againstStored("confidence_distribution", tiers, metadata?.confidence_distribution),
  ];
  return { stats, confidence_distribution: tiers, coherence: { ok: violations.length === 0, violations } };
}
