import { summaryOf } from "../../api/extract-exports.js";
import { importPathsOf } from "../../api/languages/index.js";
import { type Export, isPublic, mainPaths } from "../../api/model.js";
import { groupBy, sortBy, uniqueBy } from "../../core/collections.js";
import { someOf } from "../../core/quoting.js";
import { type Detected, Detection, type DetectOptions } from "../../provenance/changes/detect.js";
import type { ChangeReport } from "../../provenance/changes/report.js";
import { type ProvenanceMap, pinOf } from "../../provenance/map.js";
import { distanceOf } from "../../provenance/named-symbols.js";
import { documentedIn } from "../../provenance/record/documents.js";
import type { SkillDocument } from "../../provenance/skill-documents.js";
import { abridged, clip } from "./abridge.js";
import { type ChangedSymbol, type NewExport, REACHES, type Reach } from "./model.js";

const NEW_SIGNATURE_LENGTH = 400;
const SUMMARY_LENGTH = 160;
const FOLLOWED_SUBJECTS = 8;

type Difference = Pick<ChangeReport["category_b"]["modified_exports"][number], "before" | "after" | "changes">;

/** A row, with what it takes to find the symbol in a document. */
export interface SymbolChange {
  row: ChangedSymbol;
  /** Where it was. */
  file: string;
  changes: Difference["changes"];
}

export function locationOf(file: string, line: number | null): string {
  return line === null ? file : `${file}:${line}`;
}

/** One line for each kind of change. Of those in a type that the symbol only names, the first few are spelt out. */
function changeLines(changes: Difference["changes"]): string[] {
  const groups = groupBy(changes, ({ kind, via }) => (via === undefined ? kind : `${kind} in ${via}`));
  return [...groups].map(([label, group]) => {
    const subjects = group.map(({ subject }) => subject);
    return `${label}: ${someOf(subjects, group[0].via === undefined ? subjects.length : FOLLOWED_SUBJECTS)}`;
  });
}

function differenceOf({ before, after, changes }: Difference): Pick<ChangedSymbol, "before" | "after" | "changes"> {
  const isReordered = changes.some(({ kind }) => kind === "parameter-reordered");
  return { ...(isReordered ? { before, after } : abridged(before, after)), changes: changeLines(changes) };
}

/** What is gone, renamed or modified: the gone first, then what breaks callers. */
export function symbolChanges({ report, symbols }: Detected): SymbolChange[] {
  const oldShapes = new Map(
    symbols.flatMap((each) =>
      each.kind === "unverifiable" ? [] : [[`${each.old.file}\0${each.old.name}`, each.old.shapes] as const],
    ),
  );
  const gone = report.category_b.deleted_exports.map(({ name, file, old_line, reason, import_paths }): SymbolChange => {
    const before = oldShapes.get(`${file}\0${name}`)?.[0]?.signature;
    const row = { name, status: reason, breaking: true, location: locationOf(file, old_line) };
    return {
      row: {
        ...row,
        ...(import_paths && { lost_paths: import_paths }),
        ...(before && { before: clip(before, NEW_SIGNATURE_LENGTH) }),
      },
      file,
      changes: [],
    };
  });
  const renamed = report.category_c.renamed_exports.map((each): SymbolChange => {
    const { old_name: name, new_name, file, old_file = file, new_line, changes } = each;
    const location = locationOf(file, new_line);
    return {
      row: { name, status: "renamed", breaking: true, new_name, location, ...differenceOf(each) },
      file: old_file,
      changes,
    };
  });
  const modified = report.category_b.modified_exports.map((each): SymbolChange => {
    const { name, breaking, file, old_file = file, new_line, changes } = each;
    const location = locationOf(file, new_line);
    return { row: { name, status: "modified", breaking, location, ...differenceOf(each) }, file: old_file, changes };
  });
  return [...gone, ...renamed, ...sortBy(modified, ({ row }) => Number(!row.breaking))];
}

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

function reachOf(symbol: Export): Reach {
  if (!isPublic(symbol)) return "internal";
  return symbol.importPaths.some((path) => path.isPublic && !path.isSubpath) ? "entry-point" : "subpath";
}

/** The new exports, the most public first. */
export function newExportRows({ newExports, api }: Detected): NewExport[] {
  const rows = uniqueBy(newExports, ({ file, name }) => `${file}\0${name}`).map((symbol) => {
    const { name, file, family, importPaths, declarations } = symbol;
    const [path] = sortBy(importPathsOf([{ family, importPaths: [...mainPaths(importPaths)] }]), (each) => each.length);
    const summary = summaryOf(api.project, file, declarations);
    const row: NewExport = {
      name,
      ...(path !== undefined && { import_path: path }),
      reach: reachOf(symbol),
      location: locationOf(file, declarations[0].line),
      signature: clip(declarations[0].signature, NEW_SIGNATURE_LENGTH),
      summary: summary && clip(summary, SUMMARY_LENGTH),
    };
    return { symbol, row };
  });
  return sortBy(
    rows,
    ({ row }) => REACHES.indexOf(row.reach),
    ({ symbol }) => Number(symbol.importPaths.length === 0),
    ({ symbol }) => distanceOf(symbol),
    ({ row }) => (row.import_path ?? row.location).split(/[./:]+/).length,
    // What can be called says more about a release than its types and constants do.
    ({ symbol }) => Number(symbol.declarations[0].kind !== "function"),
    ({ symbol }) => symbol.file,
    ({ row }) => row.name,
  ).map(({ row }) => row);
}
