import * as z from "zod/mini";
import { count, nullableString, strings } from "../../files/fields.js";
import { gap } from "../gap-report.js";

/** A row for a map's `entries`. */
const entry = z.looseObject({ export_name: z.string(), source_file: z.string(), source_line: count });

/** What the source says of a gap's export. */
const finding = z.object({
  /** Null for a gap that is about no export. `unknown` is one that could not be looked up. */
  verification: z.nullable(z.enum(["verified", "moved", "missing", "re-extracted", "rescoped", "unknown"])),
  resolution_source: z.nullable(z.enum(["provenance-map", "source-citation", "remediation-paths", "public-api"])),
  files_scanned: count,
  signature: nullableString,
  parameters: z.array(z.object({ name: z.string(), optional: z.boolean() })),
  /** Null where it was not found. */
  importable: z.nullable(z.boolean()),
  import_paths: strings,
  entry: z.nullable(entry),
});
export type Finding = z.infer<typeof finding>;

export const inspectedGap = z.extend(gap, {
  ...finding.shape,
  /** Set where a new export became a `metadata update`, since users cannot import it. */
  reclassified: z.nullable(z.literal("internal-unreachable")),
  /** Null for any gap but a rescope. */
  has_amendment: z.nullable(z.boolean()),
  /** The map's entry for it, as that stands. */
  mapped: z.nullable(z.object({ export_name: z.string(), source_file: nullableString })),
});
export type InspectedGap = z.infer<typeof inspectedGap>;

export function isBlocking({ severity }: { severity: string | null }): boolean {
  return severity === "Critical" || severity === "High";
}
