import { countWhere } from "../core/collections.js";
import type { MapEntry } from "./map.js";

/** The figures of a skill's `metadata.json`. */

const TIERS = { t1: "t1", t1_low: "t1-low", t2: "t2", t3: "t3" };

export function confidenceDistribution(
  entries: readonly Pick<MapEntry, "signature_source">[],
): Record<keyof typeof TIERS, number> {
  const total = (tier: string): number =>
    countWhere(entries, (entry) => entry.signature_source?.trim().toLowerCase().replace("_", "-") === tier);
  return { t1: total(TIERS.t1), t1_low: total(TIERS.t1_low), t2: total(TIERS.t2), t3: total(TIERS.t3) };
}

function coverage(documented: number, total: number): number | null {
  return total === 0 ? null : Math.round((documented / total) * 10_000) / 10_000;
}

export function exportStats(documented: number, publicApi: number, internal: number) {
  return {
    exports_documented: documented,
    exports_public_api: publicApi,
    exports_internal: internal,
    exports_total: publicApi + internal,
    public_api_coverage: coverage(documented, publicApi),
    total_coverage: coverage(documented, publicApi + internal),
  };
}
