import { Detection, type DetectOptions } from "../../provenance/changes/detect.js";
import { type ProvenanceMap, pinOf } from "../../provenance/map.js";
import { documentedIn } from "../../provenance/record/documents.js";
import type { SkillDocument } from "./documents.js";
import { type SymbolChange, symbolChanges } from "./symbols.js";

/** The changes to symbols that the documents name and the map lacks. No record has those, so it takes the old source. */
export async function unmappedChanges(
  options: DetectOptions,
  detection: Detection,
  map: ProvenanceMap,
  documents: readonly SkillDocument[],
): Promise<SymbolChange[]> {
  const pin = pinOf(map.source_commit);
  const from = options.from ?? (pin && detection.source.findRevision(pin)?.commit);
  if (from === undefined) return [];
  const mapped = new Set(map.entries.flatMap(({ export_name, reexported_as }) => [export_name, reexported_as]));
  const inputs = documents.map(({ input }) => input);
  const { symbols } = await documentedIn(inputs, new Set(), detection);
  const entries = symbols
    .filter(({ name }) => !mapped.has(name))
    .map(({ name, file, path }) => ({ export_name: name, source_file: file, declared_as: path.join(".") }));
  if (entries.length === 0) return [];
  const others = new Detection({ ...options, from, tracksFiles: false }, { ...map, entries, file_entries: [] });
  return symbolChanges(await others.run());
}
