import { spell } from "../../api/languages/index.js";
import { type Export, isPublic, mainPaths } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { sortBy } from "../../core/collections.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import type { DetectionScope } from "../changes/scope.js";
import { type DocumentSet, documentedSymbols } from "../named-symbols.js";

/** Chooses the symbols that get an entry in a map. */

/** Those that can have an entry: in scope, and declared in the tree. In source order. */
export async function recordableSymbols(
  { globs }: DetectionScope,
  api: TreeApi,
  symbols: readonly Export[],
): Promise<DeclaredExport[]> {
  const own = symbols.filter(({ file, isPassedOn }) => globs.allows(file) && !isPassedOn);
  await api.project.load(new Set(own.map(({ file }) => file)));
  const declared = own.flatMap((each) => {
    const located = api.locate(each);
    return located ? { ...each, declarations: located.declarations } : [];
  });
  return sortBy(
    declared,
    ({ file }) => file,
    ({ declarations }) => declarations[0].line,
    ({ name }) => name,
  );
}

/** The public names in scope at the entry points that offer some symbols. Where none does, their files stand in. */
export function namesOfferedWith({ globs }: DetectionScope, api: TreeApi, names: ReadonlySet<string>): string[] {
  const doorsOf = ({ importPaths, file }: Export): string[] =>
    importPaths.length > 0 ? mainPaths(importPaths).map(({ entry }) => entry) : [file];
  const exports = api.exports.filter((each) => isPublic(each) && globs.allows(each.file));
  const doors = new Set(exports.filter(({ name }) => names.has(name)).flatMap(doorsOf));
  return exports.filter((each) => doorsOf(each).some((door) => doors.has(door))).map(({ name }) => name);
}

/** The symbols that the documents cite or name, and the names that could be any of several. One that is merely importable counts where an example imports it. */
export async function namedSymbols(
  scope: DetectionScope,
  api: TreeApi,
  documents: DocumentSet,
): Promise<{ symbols: DeclaredExport[]; ambiguous: string[] }> {
  const imported = new Set(
    documents.all
      .flatMap(({ namings }) => [...namings.values()].flat())
      .flatMap(({ module, word, isImported }) => (isImported ? `${module}.${word}` : [])),
  );
  const known = api.exports.filter(
    (each) => isPublic(each) || each.importPaths.some((path) => imported.has(spell(each.family, path))),
  );
  return documentedSymbols(documents, await recordableSymbols(scope, api, known));
}
