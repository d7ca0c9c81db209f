import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { countWhere, isRecord, remember, sortBy, sortedSet } from "../core/collections.js";
import { causeOf, DriftkitError } from "../core/errors.js";
import { count, fieldsFor, lineNumber, optionalList, someText, strings } from "../files/fields.js";
import { Folder } from "../files/folder.js";
import { kindOf, readInput } from "../files/input.js";
import { parseJson } from "../files/json.js";
import { normalizePath } from "../files/paths.js";
import { cleanText, splitLines } from "../files/text.js";
import { validate } from "../files/validate.js";
import { type MapEntry, type ProvenanceMap, readProvenanceMap } from "./map.js";

const listedExport = z.union([someText, z.object({ name: someText }), z.object({ export_name: someText })]);
const metadataExports = z.object({ exports: optionalList(listedExport) });

const staleCitation = z.object({
  export_name: z.string(),
  source_file: z.string(),
  source_line: z.nullable(z.union([z.number(), z.string()])),
  reason: z.enum(["file-missing", "line-out-of-bounds", "line-invalid"]),
});
type StaleCitation = z.infer<typeof staleCitation>;

export const completenessResult = z.object({
  status: z.enum(["pass", "findings"]),
  missing: strings,
  orphaned: strings,
  stale: z.array(staleCitation),
  summary: z.object({
    ...fieldsFor(["exports_checked", "entries_checked", "missing_count", "orphaned_count", "stale_count"], count),
    citations_checked: count,
    stale_check: z.enum(["checked", "skipped-no-source-root"]),
  }),
  unreadable: strings,
  warnings: strings,
});
export type CompletenessResult = z.infer<typeof completenessResult>;

export interface CompletenessOptions {
  metadata: string;
  provenance: string;
  sourceRoot?: string | undefined;
}

export function exportName(listed: z.infer<typeof listedExport>): string {
  if (typeof listed === "string") return listed;
  return "name" in listed ? listed.name : listed.export_name;
}

/** A skill's `metadata.json`, with its `exports` checked. */
export function readMetadata(path: string) {
  const input = readInput(path);
  const raw = parseJson(input);
  if (!isRecord(raw) || !("exports" in raw || "name" in raw || "version" in raw || "stats" in raw)) {
    const message = `${input.name}: not a skill's metadata: it has no "exports"`;
    throw new DriftkitError("wrong-document", message, "Give the skill's metadata.json.");
  }
  return { input, raw, exports: validate(metadataExports, raw, input.name).exports ?? [] };
}

/** The exports that the map lacks, and the entries that the metadata lacks, by their public names. */
export function compareNames(
  exports: readonly string[],
  map: ProvenanceMap,
): { missing: string[]; orphaned: string[] } {
  const aliases = new Map(Object.entries(map.reexport_map ?? {}));
  for (const { export_name, reexported_as } of map.entries) {
    if (reexported_as && !aliases.has(export_name)) aliases.set(export_name, reexported_as);
  }
  const publicName = (name: string): string => aliases.get(name) ?? name;
  const documented = new Set(exports.map(publicName));
  const mapped = new Set(map.entries.map((entry) => entry.reexported_as || publicName(entry.export_name)));
  return {
    missing: sortedSet([...documented].filter((name) => !mapped.has(name))),
    orphaned: sortedSet([...mapped].filter((name) => !documented.has(name))),
  };
}

function hasLine({ source_line }: MapEntry): boolean {
  return source_line !== null && source_line !== undefined && source_line !== "";
}

function checkCitations(entries: readonly MapEntry[], root: Folder) {
  const lineCounts = new Map<string, number>();
  const stale: StaleCitation[] = [];
  const unreadable = new Map<string, string>();
  const reasonFor = (entry: MapEntry, file: string): StaleCitation["reason"] | undefined => {
    const path = root.locate(file);
    if (path === undefined) return "file-missing";
    if (!hasLine(entry)) return undefined;
    const line = lineNumber(entry.source_line);
    if (line === null) return /^\s*(?:0|-\d+)\s*$/.test(`${entry.source_line}`) ? "line-out-of-bounds" : "line-invalid";
    const lines = remember(lineCounts, path, () => splitLines(cleanText(readFileSync(path))).length);
    return line > lines ? "line-out-of-bounds" : undefined;
  };
  for (const entry of entries) {
    if (!entry.source_file) continue;
    const source_file = normalizePath(entry.source_file);
    const source_line = lineNumber(entry.source_line) ?? entry.source_line ?? null;
    try {
      const reason = reasonFor(entry, entry.source_file);
      if (reason) stale.push({ export_name: entry.export_name, source_file, source_line, reason });
    } catch (error) {
      unreadable.set(source_file, causeOf(error));
    }
  }
  return { stale: sortBy(stale, (row) => row.export_name), unreadable };
}

/** Checks a skill's metadata against its map, and the map's citations against the source. */
export function verifyProvenanceCompleteness(options: CompletenessOptions): CompletenessResult {
  const exports = readMetadata(options.metadata).exports.map(exportName);
  const map = readProvenanceMap(options.provenance);
  const { missing, orphaned } = compareNames(exports, map);
  const roots = [options.sourceRoot, map.source_root].flatMap((root) => root || []);
  const root = roots.find((each) => kindOf(each) === "folder");
  const { stale, unreadable } = checkCitations(root ? map.entries : [], new Folder(root ?? "/"));
  const notFound = roots.slice(0, root ? roots.indexOf(root) : undefined);
  return {
    status: missing.length + orphaned.length + stale.length + unreadable.size > 0 ? "findings" : "pass",
    missing,
    orphaned,
    stale,
    summary: {
      exports_checked: new Set(exports).size,
      entries_checked: map.entries.length,
      missing_count: missing.length,
      orphaned_count: orphaned.length,
      stale_count: stale.length,
      citations_checked: root ? countWhere(map.entries, (entry) => Boolean(entry.source_file) && hasLine(entry)) : 0,
      stale_check: root ? "checked" : "skipped-no-source-root",
    },
    unreadable: sortedSet(unreadable.keys()),
    warnings: [
      ...notFound.map((folder) => `the source root ${folder} was not found`),
      ...(roots.length === 0 ? ["citations were not checked: give --source-root"] : []),
      ...[...unreadable].map(([file, reason]) => `${file}: ${reason}`),
    ],
  };
}
