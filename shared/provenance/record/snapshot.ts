import { groupBy, sortedSet } from "../../core/collections.js";
import { folderOf, pathKey } from "../../files/paths.js";
import { sortedRecord } from "../../files/store.js";
import { fileLikeness } from "../../structure/likeness.js";
import { isRelevant, type Project } from "../../structure/project.js";
import { isOutOfScope } from "../../structure/scope.js";
import type { Located } from "../../structure/surface/locate.js";
import type { PublicSymbol, Surface } from "../../structure/surface/surface.js";
import { readText, textDigest } from "../../trees/tree.js";
import type { OldOffer, OldSymbol } from "../changes/baseline.js";
import type { Survey, Watched } from "../changes/survey.js";
import { trackableFiles } from "../changes/tracked-files.js";
import { damageIn, siblingsOf, symbolAt } from "../changes/tree-baseline.js";
import {
  encodeFile,
  encodeOffer,
  encodeSketch,
  type FileRecord,
  type RecordedBaseline,
  type RecordedSymbol,
  storedShape,
} from "./format.js";

/** The parts of a record while it is being put together. */
export interface Snapshot {
  files: Map<string, FileRecord>;
  offers: OldOffer[];
  symbols: Map<string, RecordedSymbol>;
}

export const BLANK_FILE: FileRecord = { content: "", names: "", routes: "", damage: "", sketch: "" };

export async function recordOf({ file, path, line, shapes, siblings, likeness }: OldSymbol): Promise<RecordedSymbol> {
  return { file, path, line, sketch: encodeSketch(await likeness()), siblings, shapes: shapes.map(storedShape) };
}

export async function recordNow(project: Project, located: Located): Promise<RecordedSymbol> {
  return recordOf({ ...symbolAt(project, located, located.path[0]), siblings: await siblingsOf(project, located) });
}

/**
 * The files as they are now: source in scope, whatever the surface reaches, and the cited ones, which also get a
 * sketch for telling renames. Scripts and assets are only listed, so that they will not read as new.
 */
export async function filesNow(
  { project, scope }: Survey,
  surface: Surface,
  cited: ReadonlySet<string>,
): Promise<Map<string, FileRecord>> {
  const { tree, registry } = project;
  const isRead = isRelevant(registry);
  const sources = tree.paths.filter((path) => isRead(path) && (!isOutOfScope(path) || scope.holds(path)));
  const files = new Map(trackableFiles(tree, tree.paths.filter(scope.holds)).map(({ path }) => [path, BLANK_FILE]));
  for (const path of new Set([...sources, ...surface.files(), ...cited])) {
    const text = cited.has(path) ? readText(tree, path) : undefined;
    files.set(path, {
      content: textDigest(tree, path) ?? "",
      names: project.namesDigest(path),
      routes: surface.routesTo(path),
      damage: cited.has(path) || surface.doubts.has(path) ? await damageIn(project, path) : "",
      sketch: text === undefined ? "" : encodeSketch(fileLikeness(text, registry.forPath(path))),
    });
  }
  return files;
}

/** What was watched so far, and with it the places of these files and symbols. */
export function watchedWith({ watched }: Survey, files: Iterable<string>, symbols: readonly PublicSymbol[]): Watched {
  return {
    folders: sortedSet([...watched.folders, ...[...files].map((file) => folderOf(pathKey(file)))]),
    entry_points: sortedSet([...watched.entry_points, ...symbols.flatMap(({ entries }) => [...entries])]),
  };
}

export function storedParts({
  files,
  offers,
  symbols,
}: Snapshot): Pick<RecordedBaseline, "files" | "public" | "symbols"> {
  const names = [...groupBy(offers, ({ file }) => file)].map(
    ([file, group]) => [file, sortedSet(group.map(encodeOffer))] as const,
  );
  return {
    files: sortedRecord([...files].map(([path, file]) => [path, encodeFile(file)])),
    public: sortedRecord(names),
    // The round trip drops what is undefined, so that an unchanged symbol compares equal to its stored self.
    symbols: JSON.parse(JSON.stringify(sortedRecord(symbols))),
  };
}
