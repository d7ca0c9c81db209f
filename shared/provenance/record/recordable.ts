import { sortBy } from "../../core/collections.js";
import { type PublicSymbol, Surface, symbolKey } from "../../structure/surface/surface.js";
import type { SourceTree } from "../../trees/tree.js";
import type { Survey } from "../changes/survey.js";
import { type DocumentIndex, documentedSymbols } from "../documented.js";

/** Chooses the symbols that get an entry in a map. */

/** The whole public surface, with no file left out. */
export async function wholeSurface(survey: Survey): Promise<Surface> {
  const { project, entryPoints } = survey;
  return Surface.of(project, { entryPoints, files: survey.visibleFiles(project.tree) });
}

/** Those that can have an entry: in scope, and declared in the tree. In source order. */
export function recordableSymbols({ scope }: Survey, symbols: Iterable<PublicSymbol>): PublicSymbol[] {
  return sortBy(
    [...symbols].filter(
      ({ definition }) => scope.allows(definition.file) && definition.declarations[0].kind !== "reexport",
    ),
    ({ definition }) => definition.file,
    ({ definition }) => definition.declarations[0].line,
    ({ name }) => name,
  );
}

function pythonModule(tree: SourceTree, module: string): string | undefined {
  const stem = module.replaceAll(".", "/");
  const candidates = [stem, `src/${stem}`].flatMap((each) => [`${each}/__init__.py`, `${each}.py`]);
  return candidates.find((path) => tree.has(path));
}

/** What the examples take from a Python submodule, as in `from lib.table import Table`, though `__init__.py` lacks it. */
async function importedSymbols({ project }: Survey, documents: readonly DocumentIndex[]): Promise<PublicSymbol[]> {
  const imports = documents.flatMap((document) =>
    document.imports.flatMap(({ name, module }) => {
      const file = pythonModule(project.tree, module);
      return file === undefined ? [] : { name, file };
    }),
  );
  if (imports.length === 0) return [];
  const wanted = new Set(imports.map(({ file, name }) => symbolKey(file, name)));
  const { symbols } = await Surface.of(project, {
    entryPoints: [...new Set(imports.map(({ file }) => file))],
    files: [],
  });
  return [...symbols.values()]
    .filter(({ name, entries }) => [...entries].some((file) => wanted.has(symbolKey(file, name))))
    .map((symbol) => ({ ...symbol, entries: new Set() }));
}

/** The symbols that the documents cite or name, and the names that could be any of several. */
export async function namedSymbols(
  survey: Survey,
  surface: Surface,
  documents: readonly DocumentIndex[],
): Promise<{ symbols: PublicSymbol[]; ambiguous: string[] }> {
  const imported = (await importedSymbols(survey, documents)).filter(
    ({ name, definition }) => !surface.symbols.has(symbolKey(definition.file, name)),
  );
  return documentedSymbols(documents, recordableSymbols(survey, [...surface.symbols.values(), ...imported]));
}
