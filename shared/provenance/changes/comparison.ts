import { isPackageManifest, manifestFault } from "../../api/manifest-faults.js";
import type { Export } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { sortedSet } from "../../core/collections.js";
import { diffApis } from "../../diff/diff.js";
import { type OldSymbol, type SymbolDiff, unverifiable } from "../../diff/model.js";
import { folderOf, isWithin, normalizePath } from "../../files/paths.js";
import { listingFact } from "../../structure/file-facts.js";
import { isOutOfScope } from "../../structure/scope.js";
import type { MapEntry } from "../map.js";
import type { Baseline } from "./baseline.js";
import { doubtsAboutBuilds } from "./builds.js";
import { FileHistory, tooManyPairs } from "./files.js";
import { type DeclaredExport, newExportsOf } from "./new-exports.js";
import type { FileChanges } from "./report.js";
import type { DetectionScope } from "./scope.js";

/** What comparing with one baseline found. */
export interface Comparison {
  files: FileChanges;
  symbols: SymbolDiff[];
  newExports: DeclaredExport[];
  warnings: string[];
}

interface Context {
  baseline: Baseline;
  after: TreeApi;
  scope: DetectionScope;
  history: FileHistory;
}

/** The symbols to compare, and a row for each entry that the baseline cannot speak of. */
async function chooseSymbols(
  { baseline, after, scope }: Context,
  entries: readonly MapEntry[],
  isCompared: (symbol: Export) => boolean,
): Promise<{ symbols: OldSymbol[]; unknown: SymbolDiff[] }> {
  if (scope.map === undefined) {
    const exports = baseline.api.exports.filter((each) => scope.globs.allows(each.file) && isCompared(each));
    return { symbols: await baseline.symbolsBehind(exports), unknown: [] };
  }
  const found = await baseline.symbolsOf(entries);
  const unknown = entries.flatMap((entry, index): SymbolDiff[] => {
    const reason = found[index];
    if (typeof reason !== "string") return [];
    const file = entry.source_file ? normalizePath(entry.source_file) : null;
    const path = file && after.project.tree.find(file);
    const now = path ? after.locator.findEntry(path, entry) : undefined;
    return [{ ...unverifiable({ name: entry.export_name, entry, file }, reason), now, isSettled: true }];
  });
  return { symbols: found.filter((each) => typeof each !== "string"), unknown };
}

function knowsNames({ reached, code }: TreeApi, file: string): boolean {
  return reached.has(file) && (code.resolverFor(file).modules.knowsNames?.(file) ?? false);
}

/** Why a changed file may hide a change, and whether that is so of its old state. */
function doubtAbout({ baseline, after }: Context, file: string): { reason: string; wasBlind: boolean } | undefined {
  const [old, now] = [baseline.has(file) && baseline.api.reached.has(file), after.reached.has(file)];
  const [before, reason] = [old ? baseline.api.doubtAbout(file) : undefined, now ? after.doubtAbout(file) : undefined];
  if (before === undefined && reason === undefined) return undefined;
  const isParsed = baseline.has(file) && after.project.tree.has(file) && after.project.parsed(file) !== undefined;
  if (isParsed && baseline.api.damageOf(file) === after.damageOf(file)) return undefined;
  return { reason: reason ?? `in the baseline: ${before}`, wasBlind: before !== undefined };
}

const manifestsIn = listingFact("package manifests in scope", ({ paths }) =>
  paths.filter((path) => isPackageManifest(path) && !isOutOfScope(path)),
);

/** Manifests that changed and do not parse, above a file that is compared. */
function brokenManifests({ baseline, after, history }: Context): { file: string; reason: string }[] {
  const { tree } = after.project;
  return manifestsIn(tree).flatMap((file) => {
    const isKnown = baseline.has(file) ? history.isUnchanged(file) : baseline.kind === "recorded";
    const reason = isKnown ? undefined : manifestFault(tree, file);
    const isUsed = (): boolean =>
      [...baseline.api.reached.keys(), ...after.reached.keys()].some((path) => isWithin(path, folderOf(file)));
    return reason !== undefined && isUsed() ? { file, reason } : [];
  });
}

/** Changed files that may hide a change from the comparison, and that no other row speaks of. */
function blindSpots(
  context: Context,
  symbols: SymbolDiff[],
  hiding: ReadonlySet<string>,
): { rows: SymbolDiff[]; blind: Set<string> } {
  const { baseline, after, scope, history } = context;
  const spoken = new Set(symbols.flatMap((each) => (each.kind === "unverifiable" ? each.file : [])));
  const rows = after.project.tree.unreadableFolders.map(({ path, reason }) => ({
    file: path,
    reason: `unreadable: ${reason}`,
  }));
  rows.push(...brokenManifests(context));
  const blind = new Set<string>();
  for (const file of new Set([...baseline.api.reached.keys(), ...after.reached.keys()])) {
    const isRelevant = scope.map
      ? scope.isWatched(file) || Boolean(after.reached.get(file)?.size)
      : scope.globs.allows(file);
    // With a map, only the names matter of a file that holds none of its symbols.
    const isKnown = (): boolean => scope.map !== undefined && !hiding.has(file) && knowsNames(after, file);
    const doubt = isRelevant && !history.isUnchanged(file) && !isKnown() ? doubtAbout(context, file) : undefined;
    if (doubt?.wasBlind) blind.add(file);
    if (doubt && !spoken.has(file)) rows.push({ file, reason: doubt.reason });
  }
  return { rows: rows.map(({ file, reason }) => unverifiable({ name: "*", entry: undefined, file }, reason)), blind };
}

function fileChanges(
  { baseline, after, scope, history }: Context,
  entries: readonly MapEntry[],
  { symbols, newExports }: Pick<Comparison, "symbols" | "newExports">,
  added: readonly string[],
): FileChanges {
  const isReached = (file: string): boolean =>
    scope.globs.allows(file) && (after.reached.has(file) || baseline.api.reached.has(file));
  const compared = scope.map
    ? scope.citedIn(baseline, entries)
    : baseline.paths.filter((path) => scope.isSource(path) || isReached(path));
  const defining = new Set([
    ...newExports.map(({ file }) => file),
    ...symbols.flatMap((each) => (each.kind === "found" ? each.now.file : [])),
  ]);
  const renamedTo = new Set(history.renamed.values());
  const isAdded = (path: string): boolean =>
    scope.isWatched(path) || defining.has(path) || (!scope.map && isReached(path));
  const concerned = new Set([...compared, ...symbols.flatMap((each) => ("old" in each ? each.old.file : []))]);
  const renamed = [...history.renamed].filter(([old, now]) => concerned.has(old) || isAdded(now));
  return {
    ...history.sort(compared),
    added: sortedSet(added.filter((path) => isAdded(path) && !renamedTo.has(path) && !scope.isTrackedDoc(path))),
    renamed_files: renamed.map(([old_path, new_path]) => ({ old_path, new_path })),
  };
}

/** Compares the new side with one baseline: the map's `entries`, or without a map every exported symbol. */
export async function compareWith(
  baseline: Baseline,
  after: TreeApi,
  scope: DetectionScope,
  entries: readonly MapEntry[],
  { isCompared = () => true, listsAdded = true }: { isCompared?: (symbol: Export) => boolean; listsAdded?: boolean },
): Promise<Comparison> {
  const history = new FileHistory(baseline, scope);
  const context = { baseline, after, scope, history };
  const { symbols: olds, unknown } = await chooseSymbols(context, entries, isCompared);
  await after.project.load(new Set(olds.flatMap(({ file }) => history.pathNow(file) ?? [])));
  const sides = { before: baseline.api, after, files: history };
  const diff = diffApis(sides, olds);
  const symbols = [...diff.symbols, ...unknown];
  const { declared, hidden } = await newExportsOf(sides, scope, { ...diff, symbols });
  const { rows, blind } = blindSpots(context, symbols, new Set(hidden.map(({ file }) => file)));
  // What a file that could not be read in the baseline offers now may have been there all along.
  const newExports = declared.filter(({ file }) => !blind.has(file));
  return {
    files: fileChanges(context, entries, { symbols, newExports }, listsAdded ? history.added : []),
    symbols: [...symbols, ...rows, ...doubtsAboutBuilds(sides, symbols)],
    newExports,
    warnings: [...history.warnings, ...(diff.isSearchSkipped ? [tooManyPairs("exports")] : [])],
  };
}
