import { isRelevant } from "../../api/codebase.js";
import { type Export, isPublic } from "../../api/model.js";
import { PACKAGE_MANIFESTS } from "../../conventions/manifests.js";
import { groupBy } from "../../core/collections.js";
import type { Entry, Found, Gone, SymbolDiff } from "../../diff/model.js";
import { lineNumber } from "../../files/fields.js";
import { foldersAbove, isWithin, joinPath } from "../../files/paths.js";
import { type Detected, Detection } from "../../provenance/changes/detect.js";
import type { DocumentIndex, DocumentSet } from "../../provenance/named-symbols.js";
import type { SourceTree } from "../../trees/tree.js";
import type { Workspace } from "../workspace.js";
import type { Draft } from "./draft.js";
import { entryPlace, introductionOf, type Place } from "./places.js";
import { type ComparedSource, comparisonsOf } from "./sources.js";
import type { Start } from "./start.js";
import { describeChange, label } from "./wording.js";

/** A symbol that changed, was renamed or went. */
export interface SymbolChange {
  diff: Found | Gone;
  /** The source whose map has it. Undefined for one that is known from `--from` alone. */
  source: ComparedSource | undefined;
  /** The line that best introduces it, if any names it. */
  place: Place | undefined;
  /** Whether it happened before the pull request. */
  isOld: boolean;
}

/** What a pull request did to the symbols that the documents name. */
export interface SinceStart {
  detected: Detected;
  documents: DocumentSet;
}

export function packageOf(tree: SourceTree, path: string): string {
  return foldersAbove(path).find((folder) => PACKAGE_MANIFESTS.some((name) => tree.has(joinPath(folder, name)))) ?? "";
}

export function isChange(diff: SymbolDiff): diff is Found | Gone {
  return diff.kind === "found" ? diff.newName !== undefined || diff.changes.length > 0 : diff.kind !== "unverifiable";
}

/** Undefined where the pull request touches no code. */
export async function compareSinceStart(
  workspace: Workspace,
  paths: readonly string[],
  start: Start,
): Promise<SinceStart | undefined> {
  const { project, extractor } = workspace;
  if (!start.changedPaths().some(isRelevant(extractor.registry))) return undefined;
  const documents = workspace.index(paths, project);
  const isCompared = (symbol: Export): boolean =>
    documents.naming(symbol.name).some((each) => isPublic(symbol) || each.importsName(symbol.name));
  const options = { ...workspace.detectionOptions(project), from: start.tree.commit, tracksFiles: false, isCompared };
  return { documents, detected: await new Detection(options, undefined).run() };
}

function recordedChanges(sources: readonly ComparedSource[]): Omit<SymbolChange, "isOld">[] {
  return comparisonsOf(sources).flatMap(({ source, symbols }) => {
    const lines = new Map<Entry | undefined, number | null>(
      source.map.entries.map((entry) => [entry, lineNumber(entry.source_line)]),
    );
    return symbols.filter(isChange).map((diff) => {
      const { name, file, line, entry } = diff.old;
      const place = introductionOf(source.documents, { name, file, line: line || (lines.get(entry) ?? null) });
      return { diff, source, place: place ?? (source.isOwn ? undefined : entryPlace(source, name)) };
    });
  });
}

/** Of several symbols with one name, a document is about the one that it points at, or in whose package it lies. */
function unrecordedChanges({ detected, documents }: SinceStart, tree: SourceTree): SymbolChange[] {
  const namesakes = groupBy(detected.baseline?.api.exports.filter(isPublic) ?? [], ({ name }) => name);
  return detected.symbols.filter(isChange).map((diff) => {
    const { name, file } = diff.old;
    const home = packageOf(tree, file);
    const rivals = namesakes.get(name)?.filter((each) => each.file !== file) ?? [];
    const isAloneAtHome = rivals.every((each) => packageOf(tree, each.file) !== home);
    const isAbout = (document: DocumentIndex): boolean =>
      rivals.length === 0 ||
      document.pointsAt({ name, file }) ||
      (isAloneAtHome && isWithin(document.input.name, home));
    return { diff, source: undefined, place: introductionOf(documents, { name, file }, isAbout), isOld: false };
  });
}

/** A record speaks for its symbols, so that accepting one clears it in a pull request too. */
export function symbolChanges(
  tree: SourceTree,
  sources: readonly ComparedSource[],
  since: SinceStart | undefined,
): SymbolChange[] {
  const recent = since ? unrecordedChanges(since, tree) : [];
  const keyOf = (root: string | null | undefined, { file, name }: { file: string; name: string }): string =>
    `${joinPath(root ?? "", file)}#${name}`;
  const recentNames = new Set(recent.map(({ diff }) => diff.old.name));
  const recorded = new Set(
    sources.flatMap(({ config, map }) =>
      map.entries.map((entry) => keyOf(config.root, { file: entry.source_file ?? "", name: entry.export_name })),
    ),
  );
  return [
    ...recordedChanges(sources).map((each) => ({
      ...each,
      isOld: each.source?.isOwn === true && !recentNames.has(each.diff.old.name),
    })),
    ...recent.filter(({ diff }) => !recorded.has(keyOf("", diff.old))),
  ];
}

/** Puts a change into words. */
export function describe({ diff, source }: SymbolChange): Omit<Draft, "file"> {
  const { name: subject, shapes } = diff.old;
  if (diff.kind !== "found") {
    const message = `${label(subject, shapes)} ${diff.kind === "removed" ? "was removed" : "is no longer exported"}`;
    return { subject, message, before: shapes[0]?.signature };
  }
  const { line, ...words } = describeChange(diff);
  const file = joinPath(source?.config.root ?? "", diff.now.file);
  return { ...words, subject, suggestion: diff.newName, source: `${file}:${line}` };
}
