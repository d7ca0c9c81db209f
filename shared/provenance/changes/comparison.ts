import { groupBy, sortedSet } from "../../core/collections.js";
import { normalizePath } from "../../files/paths.js";
import { Locator } from "../../structure/surface/locate.js";
import { type PublicSymbol, symbolKey } from "../../structure/surface/surface.js";
import type { MapEntry } from "../map.js";
import type { Baseline, OldSymbol } from "./baseline.js";
import { FileHistory } from "./files.js";
import type { FileChanges } from "./report.js";
import { Surfaces } from "./surfaces.js";
import type { Survey } from "./survey.js";
import { type Fate, SymbolTracker, unverifiable } from "./symbols.js";
import { damageIn } from "./tree-baseline.js";

/** What comparing with one baseline found. */
export interface Comparison {
  files: FileChanges;
  fates: Fate[];
  newExports: PublicSymbol[];
  warnings: string[];
}

export interface Sides {
  baseline: Baseline;
  survey: Survey;
  history: FileHistory;
  surfaces: Surfaces;
}

async function entrySymbols(
  { baseline, survey }: Sides,
  entries: readonly MapEntry[],
): Promise<{ symbols: OldSymbol[]; unknown: Fate[] }> {
  const locator = new Locator(survey.project);
  const found = await Promise.all(
    entries.map(async (entry): Promise<OldSymbol | Fate> => {
      const symbol = await baseline.symbolOf(entry);
      if (typeof symbol !== "string") return symbol;
      const file = entry.source_file ? normalizePath(entry.source_file) : null;
      const path = file && survey.project.tree.find(file);
      const now = path ? await locator.findEntry(path, entry) : undefined;
      return { ...unverifiable({ name: entry.export_name, entry, file }, symbol), now, isSettled: true };
    }),
  );
  return { symbols: found.filter((each) => "shapes" in each), unknown: found.filter((each) => "kind" in each) };
}

async function publicSymbols({
  baseline,
  survey,
  surfaces,
}: Sides): Promise<{ symbols: OldSymbol[]; unknown: Fate[] }> {
  const offers = surfaces.before.offers.filter(({ file }) => survey.scope.allows(file));
  const symbols = await Promise.all(offers.map((offer) => baseline.symbolBehind(offer)));
  return { symbols: symbols.filter((symbol) => symbol !== undefined), unknown: [] };
}

function entryPointsOffering(fate: Fate, surfaces: Surfaces): string[] {
  const now = "now" in fate ? fate.now : undefined;
  // A symbol that is gone was offered by whatever led to its file.
  if (now === undefined) return "old" in fate ? surfaces.now.entriesReaching(fate.old.file) : [];
  const listed = surfaces.offersNow(now.file, now.path[0]).flatMap((offer) => [...offer.entries]);
  return surfaces.now.isDeferred(now.file) ? [...listed, ...surfaces.now.entriesReaching(now.file)] : listed;
}

/** With a map, new exports count only where they come through an entry point that offers one of its symbols. */
function concernsMap({ survey, surfaces }: Sides, fates: Fate[]): (symbol: PublicSymbol) => boolean {
  const offering = fates.flatMap((fate) => entryPointsOffering(fate, surfaces));
  const entries = new Set([...survey.watched.entry_points, ...offering]);
  return (symbol) =>
    symbol.entries.size === 0
      ? survey.isWatched(symbol.definition.file)
      : [...symbol.entries].some((entry) => entries.has(entry));
}

function newExportsOf(sides: Sides, fates: Fate[]): PublicSymbol[] {
  const { survey, surfaces } = sides;
  const renamed = new Set(
    fates.flatMap((fate) => (fate.kind === "found" && fate.newName ? symbolKey(fate.now.file, fate.newName) : [])),
  );
  const lost = groupBy(surfaces.lost, ({ name }) => name);
  const removed = new Set(
    fates.flatMap((fate) => (fate.kind === "removed" ? symbolKey(fate.old.file, fate.old.name) : [])),
  );
  // A name that was public in another file has moved, unless its content was compared and proved otherwise.
  const hasMoved = ({ name }: PublicSymbol): boolean =>
    lost.get(name)?.some(({ file }) => !removed.has(symbolKey(file, name))) ?? false;
  const counts = survey.map ? concernsMap(sides, fates) : () => true;
  return [...surfaces.fresh].filter((symbol) => {
    const { file } = symbol.definition;
    return (
      survey.scope.allows(file) && !renamed.has(symbolKey(file, symbol.name)) && !hasMoved(symbol) && counts(symbol)
    );
  });
}

/** Changed files that may hide a change from the comparison, and that no other row speaks of. */
async function blindSpots(
  { baseline, survey, history, surfaces }: Sides,
  fates: Fate[],
): Promise<{ rows: Fate[]; blind: Set<string> }> {
  const spoken = new Set(fates.flatMap((fate) => (fate.kind === "unverifiable" ? fate.file : [])));
  const rows = survey.project.tree.unreadableFolders.map(({ path, reason }) => ({
    file: path,
    reason: `unreadable: ${reason}`,
  }));
  const blind = new Set<string>();
  const before = [...surfaces.before.doubts].map(([file, reason]) => [file, `in the baseline: ${reason}`] as const);
  for (const [file, reason] of new Map([...before, ...surfaces.now.doubts])) {
    const isInBoth = baseline.has(file) && survey.project.tree.has(file);
    const isParsed = isInBoth && (await survey.project.parsed(file)) !== undefined;
    const isAsBefore = isParsed && (await baseline.damageOf(file)) === (await damageIn(survey.project, file));
    const isRelevant = survey.map
      ? survey.isWatched(file) || surfaces.now.entriesReaching(file).length > 0
      : survey.scope.allows(file);
    if (history.isUnchanged(file) || isAsBefore || !isRelevant) continue;
    if (surfaces.before.doubts.has(file)) blind.add(file);
    if (!spoken.has(file)) rows.push({ file, reason });
  }
  return { rows: rows.map(({ file, reason }) => unverifiable({ name: "*", entry: undefined, file }, reason)), blind };
}

function fileChanges(
  { baseline, survey, history, surfaces }: Sides,
  entries: readonly MapEntry[],
  fates: Fate[],
  newExports: PublicSymbol[],
): FileChanges {
  const isReached = (file: string): boolean =>
    survey.scope.allows(file) && surfaces.now.routesTo(file) + surfaces.before.routesTo(file) !== "";
  const compared = survey.map
    ? survey.citedIn(baseline, entries)
    : baseline.paths.filter((path) => survey.isSource(path) || isReached(path));
  const defining = new Set([
    ...newExports.map(({ definition }) => definition.file),
    ...fates.flatMap((fate) => (fate.kind === "found" ? fate.now.file : [])),
  ]);
  const renamedTo = new Set(history.renamed.values());
  const isAdded = (path: string): boolean =>
    survey.isWatched(path) || defining.has(path) || (!survey.map && isReached(path));
  const concerned = new Set([...compared, ...fates.flatMap((fate) => ("old" in fate ? fate.old.file : []))]);
  const renamed = [...history.renamed].filter(([old, now]) => concerned.has(old) || isAdded(now));
  return {
    ...history.fateOf(compared),
    added: sortedSet(
      history.added.filter((path) => isAdded(path) && !renamedTo.has(path) && !survey.isTrackedDoc(path)),
    ),
    renamed_files: renamed.map(([old_path, new_path]) => ({ old_path, new_path })),
  };
}

/** Compares the new side with one baseline: the map's `entries`, or without a map every public symbol. */
export async function compareWith(
  baseline: Baseline,
  survey: Survey,
  entries: readonly MapEntry[],
): Promise<Comparison> {
  const history = new FileHistory(baseline, survey);
  const surfaces = await Surfaces.of(baseline, survey, history);
  const sides = { baseline, survey, history, surfaces };
  const inDoubt = surfaces.isStill ? entries.filter((entry) => !baseline.isIntact?.(entry)) : entries;
  const { symbols, unknown } = await (survey.map ? entrySymbols(sides, inDoubt) : publicSymbols(sides));
  const tracker = new SymbolTracker(baseline, survey, history, surfaces);
  const fates = [...(await tracker.track(symbols)), ...unknown];
  const { rows, blind } = await blindSpots(sides, fates);
  // What a file that could not be read in the baseline offers now may have been there all along.
  const newExports = newExportsOf(sides, fates).filter(({ definition }) => !blind.has(definition.file));
  return {
    files: fileChanges(sides, entries, fates, newExports),
    fates: [...fates, ...rows],
    newExports,
    warnings: [...history.warnings, ...tracker.warnings],
  };
}
