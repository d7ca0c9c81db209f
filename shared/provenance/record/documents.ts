import { isPublic } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { groupBy, remember } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import type { SymbolDiff } from "../../diff/model.js";
import type { Input } from "../../files/input.js";
import { nameOf } from "../../files/paths.js";
import { applyEdits, splitLines } from "../../files/text.js";
import { type FileWrite, rewrite } from "../../files/write.js";
import { findCitations } from "../../markdown/citations.js";
import { isMarkdown } from "../../markdown/outline.js";
import type { Detected, Detection } from "../changes/detect.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import { CitationChecker } from "../citations/checker.js";
import { fixedText } from "../citations/fix.js";
import { CitationFollower, type Departure } from "../citations/follow.js";
import { CitationJudge } from "../citations/judge.js";
import { isDeclarationEntry, type ProvenanceMap } from "../map.js";
import { DocumentIndex, DocumentSet, distanceOf, packageNames } from "../named-symbols.js";
import { findSkillDocuments } from "../skill-documents.js";
import { namedSymbols, recordableSymbols } from "./recordable.js";
import type { EntryUpdate } from "./settle-entries.js";

/** What accepting reads and mends in a skill's documents. */

/** A report says how things stood when it was written. */
const REPORT = /^(?:test|drift|evidence)-report\b/;

/** Its documents, less the reports and what is under a `[MANUAL]` folder. */
export function skillDocuments(folder: string, map: Pick<ProvenanceMap, "file_entries">, warnings: string[]): Input[] {
  const { documents, unread } = findSkillDocuments(folder, map);
  warnings.push(
    ...unread.filter(({ path }) => isMarkdown(path)).map(({ path, reason }) => `${path} was not read: ${reason}`),
  );
  return documents
    .filter(({ file }) => !REPORT.test(nameOf(file)) && !file.split("/").includes("[MANUAL]"))
    .map(({ input }) => input);
}

function departuresOf(map: ProvenanceMap, updates: readonly EntryUpdate[]): Departure[] {
  return map.entries.flatMap((entry, index) => {
    const { fields, now } = updates[index] ?? {};
    if (fields === undefined || now === undefined) return [];
    const name = typeof fields.export_name === "string" ? fields.export_name : entry.export_name;
    const hasLeft = name !== entry.export_name || fields.source_file !== undefined;
    return hasLeft ? [{ entry, name, file: now.file, line: now.declarations[0].line }] : [];
  });
}

export interface MendedDocuments {
  documents: Input[];
  writes: FileWrite[];
  fixed: number;
  /** Each citation that is still wrong: where it stands, and why. */
  left: string[];
  warnings: string[];
}

/** The documents with their citations' lines and paths mended. `map` still has the old places. Without `fixes`, it only lists. */
export function mendCitations(
  documents: readonly Input[],
  map: ProvenanceMap,
  { api, report }: Detected,
  updates: readonly EntryUpdate[],
  fixes: boolean,
): MendedDocuments {
  const judge = new CitationJudge(api.project);
  const checker = new CitationChecker(judge, map.entries);
  const follower = new CitationFollower(judge, departuresOf(map, updates), report.category_c.renamed_files);
  const mended: MendedDocuments = { documents: [], writes: [], fixed: 0, left: [], warnings: [] };
  for (const input of documents) {
    const document = follower.follow(checker.checkDocument(input));
    const content = fixes ? fixedText(document, mended.warnings) : input.content;
    mended.documents.push({ ...input, content });
    if (content !== input.content) mended.writes.push(rewrite(input.name, input, content));
    for (const { citation, row } of document.checked) {
      if (row.fixed) mended.fixed++;
      else if (row.verification === "moved" || row.verification === "missing") {
        const moved = fixes ? "it moved, but its block may not be edited" : "it moved; give --fix-citations";
        const reason = row.verification === "moved" ? moved : row.reason;
        mended.left.push(`${input.name}:${citation.documentLine}: ${citation.path}: ${reason}`);
      }
    }
  }
  return mended;
}

/** Leads each entry whose file never had its symbol to the one file for which the documents cite that name. */
export function withCitedPlaces(
  diffs: readonly SymbolDiff[],
  documents: readonly Input[],
  map: ProvenanceMap,
  api: TreeApi,
): SymbolDiff[] {
  const isLost = (diff: SymbolDiff) => diff.kind === "unverifiable" && !diff.now && !diff.symbol;
  if (!diffs.some(isLost)) return [...diffs];
  const judge = new CitationJudge(api.project);
  const checker = new CitationChecker(judge, map.entries);
  const rows = documents.flatMap((input) => checker.checkDocument(input).checked.map(({ row }) => row));
  const cited = groupBy(
    rows.filter(({ verification }) => verification === "verified"),
    ({ export_name }) => export_name,
  );
  // A citation of a whole file, as at the end of a section, may be about any symbol in it.
  const wholeFiles = rows.filter(({ export_name, source_line }) => export_name === null && source_line === null);
  return diffs.map((diff) => {
    if (diff.kind !== "unverifiable" || !isLost(diff)) return diff;
    const entry = map.entries.find((each) => each === diff.entry);
    if (entry === undefined || !isDeclarationEntry(entry)) return diff;
    const own = api.project.tree.find(entry.source_file ?? "");
    if (own !== undefined && api.doubtAbout(own) !== undefined) return diff;
    const files = (cited.get(diff.name) ?? wholeFiles).flatMap(({ source_file }) => judge.filesFor(source_file ?? ""));
    const places = files.flatMap((file) => api.locator.findEntry(file, entry) ?? []);
    return new Set(places.map(({ file }) => file)).size === 1 ? { ...diff, now: places[0] } : diff;
  });
}

/** A citation is of the declared name, not of each alias. */
function isMeant(documents: DocumentSet, symbol: DeclaredExport): boolean {
  const isNamed = documents.naming(symbol.name).some((each) => each.mentionsOf(symbol).length > 0);
  return isNamed || symbol.name === symbol.path.at(-1);
}

/** Of each name the symbol with the shortest way in, where that is one. */
export function nearest(symbols: readonly DeclaredExport[]): DeclaredExport[] {
  return [...groupBy(symbols, ({ name }) => name).values()].flatMap((twins) => {
    const shortest = Math.min(...twins.map(distanceOf));
    const best = twins.filter((each) => distanceOf(each) === shortest);
    return best.length === 1 ? best : [];
  });
}

/** The symbols that the documents name or cite, then those that the metadata lists. */
export async function documentedIn(
  documents: readonly Input[],
  listed: ReadonlySet<string>,
  detection: Detection,
): Promise<{ symbols: DeclaredExport[]; ambiguous: string[] }> {
  const { scope } = detection;
  const api = await detection.wholeApi();
  const packages = packageNames(scope.project.tree);
  const indexed = new DocumentSet(documents.map((input) => new DocumentIndex(input, packages)));
  const { symbols, ambiguous } = await namedSymbols(scope, api, indexed);
  const named = symbols.filter((each) => isMeant(indexed, each));
  const names = new Set(named.map(({ name }) => name));
  const others = api.exports.filter((each) => isPublic(each) && listed.has(each.name) && !names.has(each.name));
  return { symbols: [...named, ...nearest(await recordableSymbols(scope, api, others))], ambiguous };
}

const uncitedTexts = new WeakMap<Input, string>();

function withoutCitations(input: Input): string {
  const cuts = () => findCitations(input.content).map(({ start, end }) => ({ start, end, text: " " }));
  return remember(uncitedTexts, input, () => applyEdits(input.content, cuts()));
}

/** Whether the documents give a file's path in the source, or its copy's. A citation only says where a fact is from. */
export function namesFile(
  documents: readonly Input[],
  path: string,
  copies = [`scripts/${nameOf(path)}`, `assets/${nameOf(path)}`],
): boolean {
  const spellings = [path, ...copies].map(escapeRegExp);
  const pattern = new RegExp(`(?<![\\w/:-])(?:\\./)?(?:${spellings.join("|")})(?![\\w/-]|\\.\\w)`);
  return documents.some((input) => pattern.test(withoutCitations(input)));
}

/** The lines that name a version. Whether each means the current one is for a reader to say. */
export function linesNaming(documents: readonly Input[], version: string): string[] {
  const pattern = new RegExp(`(?<![\\d.])${escapeRegExp(version)}(?!\\.?\\d)`);
  return documents.flatMap(({ name, content }) =>
    splitLines(content).flatMap((line, index) => (pattern.test(line) ? `${name}:${index + 1}` : [])),
  );
}
