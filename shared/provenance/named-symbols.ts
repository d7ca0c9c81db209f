import { familyOf } from "../api/languages/index.js";
import { groupBy, isRecord, remember, sortedSet } from "../core/collections.js";
import type { Reference } from "../documents/reference.js";
import type { Input } from "../files/input.js";
import { parseJsonOrUndefined } from "../files/json.js";
import { folderOf, nameOf, pathKey } from "../files/paths.js";
import { toLf } from "../files/text.js";
import { findCitations, type InlineCitation } from "../markdown/citations.js";
import { isCommonWord } from "../markdown/common-words.js";
import { findIn } from "../references/find.js";
import { LanguageRegistry } from "../structure/registry.js";
import { isOutOfScope } from "../structure/scope.js";
import { derive } from "../trees/derived.js";
import type { SourceTree } from "../trees/tree.js";
import type { DeclaredExport } from "./changes/new-exports.js";
import { type Naming, namingsIn } from "./naming.js";

const SUBPATH_DISTANCE = 100;
const registry = new LanguageRegistry();
/** A library in one of these is often called from another language. */
const NATIVE = /^(?:rust|c|cpp)$/;
const LAYOUT_FOLDERS = /(?:^|\/)(?:src|source|lib|dist|types|typings|esm|cjs)(?:\/.*)?$/;

/** A symbol as far as a document can know it. */
export interface Nameable {
  name: string;
  file: string;
}

function nameInManifest(path: string, text: string): string | undefined {
  if (path.endsWith(".mod")) return /^module +"?([^\s"]+)/m.exec(text)?.[1];
  if (path.endsWith(".toml")) return /^name *= *"([^"]+)"/m.exec(text)?.[1]?.replaceAll("-", "_");
  const manifest = parseJsonOrUndefined(text);
  return isRecord(manifest) && typeof manifest.name === "string" ? manifest.name : undefined;
}

/** The names that a tree's code is imported by, as its manifests and its Python packages give them. */
export function packageNames(tree: SourceTree): string[] {
  const names = tree.paths.flatMap((path) => {
    if (path.endsWith("/__init__.py")) return nameOf(folderOf(path));
    if (!/(?:^|\/)(?:package\.json|go\.mod|Cargo\.toml)$/.test(path) || isOutOfScope(path)) return [];
    return derive(tree, "package name", path, (text) => nameInManifest(path, text)) ?? [];
  });
  return [...new Set(names)];
}

/** The folders and the file that hold a symbol, as a document might put them before its name. */
function modulesOf(file: string): string[] {
  return file
    .replace(/(?:\.d)?\.\w+$/, "")
    .toLowerCase()
    .split("/");
}

function isOfLanguage({ family }: Naming, file: string): boolean {
  const language = registry.forPath(file);
  return family === undefined || !language || familyOf(language) === family || NATIVE.test(familyOf(language));
}

/** Which symbols one document names or cites. */
export class DocumentIndex {
  readonly citations: InlineCitation[];
  private found: Map<string, Naming[]> | undefined;

  /** `packages` are the names that the code is imported by. */
  constructor(
    readonly input: Input,
    readonly packages: readonly string[],
    private readonly references?: () => readonly Reference[] | undefined,
  ) {
    this.citations = findCitations(input.content);
  }

  get namings(): Map<string, Naming[]> {
    const { content, name } = this.input;
    this.found ??= groupBy(
      namingsIn(this.references?.() ?? findIn(toLf(content), name).references, content),
      ({ word }) => word,
    );
    return this.found;
  }

  importsName(name: string): boolean {
    return this.namings.get(name)?.some(({ isImported }) => isImported) ?? false;
  }

  /** The places that name a symbol. `items.add(1)` does not name `add`, nor does "the `timeout` option" name `timeout()`. */
  mentionsOf({ name, file }: Nameable): Naming[] {
    const [word = name, ...owners] = name.split(".").reverse();
    return (this.namings.get(word) ?? []).filter((naming) => {
      const { qualifier, module, place, isCalled, isImported } = naming;
      if (!isOfLanguage(naming, file) || (module !== undefined && !this.isOurModule(module, file))) return false;
      if (qualifier !== undefined) {
        const isUseOfMember = !isCommonWord(word) || (place !== "example" && isCalled && qualifier === "");
        return this.isOurQualifier(qualifier, file, owners) || (owners.length > 0 && isUseOfMember);
      }
      // Alone in prose, the package's name means the package.
      return isCalled || isImported || !(isCommonWord(word) || this.packages.includes(word));
    });
  }

  /** Whether the document says which module it has a name from, and it is this file's. */
  pointsAt({ name, file }: Nameable): boolean {
    const own = modulesOf(file).findLast((each) => !/^(?:index|__init__|mod)$/.test(each));
    const origins = this.mentionsOf({ name, file }).flatMap(({ qualifier, module }) => [
      qualifier,
      module
        ?.replace(/\.[cm]?[jt]s$/, "")
        .split(/[./:]/)
        .at(-1),
    ]);
    return origins.some((each) => each && each.toLowerCase() === own) || this.input.content.includes(file);
  }

  /** With no package name to go by, any module may be ours. */
  private isOurModule(module: string, file: string): boolean {
    return (
      this.packages.length === 0 ||
      /^[.~#]|^@\//.test(module) ||
      modulesOf(file).includes(module.split(/[./]/)[0]?.toLowerCase() ?? "") ||
      this.packages.some(
        (each) => module === each || /^[/.:]/.test(module.startsWith(each) ? module.slice(each.length) : ""),
      )
    );
  }

  private isOurQualifier(qualifier: string, file: string, owners: string[]): boolean {
    const names = [...this.packages.map((each) => nameOf(each).replaceAll("-", "_")), ...modulesOf(file), ...owners];
    return names.some((each) => each.toLowerCase() === qualifier.toLowerCase());
  }
}

/** Some documents, indexed so that a question about one symbol reads only those that may name it. */
export class DocumentSet {
  private readonly byWord = new Map<string, DocumentIndex[]>();
  private readonly citations: Map<string, { file: string; citation: InlineCitation }[]>;

  constructor(readonly all: readonly DocumentIndex[]) {
    this.citations = groupBy(
      all.flatMap(({ input, citations }) => citations.map((citation) => ({ file: input.name, citation }))),
      ({ citation }) => `${nameOf(pathKey(citation.path))}:${citation.line}`,
    );
  }

  /** Those that have the name's last word as code. `mentionsOf` narrows that. */
  naming(name: string): readonly DocumentIndex[] {
    const word = name.slice(name.lastIndexOf(".") + 1);
    return remember(this.byWord, word, () => this.all.filter(({ namings }) => namings.has(word)));
  }

  /** The places that cite a declaration's header. */
  citationsOf(
    file: string,
    { firstLine, line }: { firstLine: number; line: number },
  ): { file: string; line: number }[] {
    if (this.citations.size === 0) return [];
    const path = file.normalize("NFC");
    return Array.from({ length: line - firstLine + 1 }, (_, index) => firstLine + index)
      .flatMap((each) => this.citations.get(`${nameOf(path)}:${each}`) ?? [])
      .filter(({ citation }) => `/${path}`.endsWith(`/${pathKey(citation.path)}`))
      .map((each) => ({ file: each.file, line: each.citation.documentLine }));
  }
}

/** How far a symbol is from a plain import of its package: subpaths and namespaces add to it. */
export function distanceOf({ importPaths }: DeclaredExport): number {
  const distances = importPaths.map(
    ({ isSubpath, name }) => (isSubpath ? SUBPATH_DISTANCE : 0) + name.split(".").length,
  );
  return distances.length > 0 ? Math.min(...distances) : 1;
}

/** Of several symbols with one name, those that the documents mean: by their own word, else by the shortest way in. */
function meant(documents: DocumentSet, twins: DeclaredExport[]): DeclaredExport[] | undefined {
  const pointed = twins.filter(({ name, file }) =>
    documents.naming(name).some((each) => each.pointsAt({ name, file })),
  );
  const candidates = pointed.length > 0 ? pointed : twins;
  const nearest = Math.min(...candidates.map(distanceOf));
  const best = candidates.filter((each) => distanceOf(each) === nearest);
  // What a package's own name offers is one symbol, though its source, its types and its ES module wrapper each declare it.
  const packages = new Set(
    best.map(({ importPaths: [path], file }) =>
      path === undefined || nearest > 1 ? file : folderOf(path.entry).replace(LAYOUT_FOLDERS, ""),
    ),
  );
  const isClear = pointed.length > 0 || packages.size === 1;
  return isClear ? best : undefined;
}

/** The symbols that documents cite or name, in the order given, and the names that could be any of several. */
export function documentedSymbols(
  documents: DocumentSet,
  all: readonly DeclaredExport[],
): { symbols: DeclaredExport[]; ambiguous: string[] } {
  const isCited = ({ file, declarations }: DeclaredExport): boolean =>
    declarations.some((declaration) => documents.citationsOf(file, declaration).length > 0);
  const isNamed = ({ name, file }: DeclaredExport): boolean =>
    documents.naming(name).some((each) => each.mentionsOf({ name, file }).length > 0);
  const chosen = new Set(all.filter(isCited));
  const ambiguous: string[] = [];
  for (const [name, group] of groupBy(all, (each) => each.name)) {
    const named = group.some((each) => chosen.has(each)) ? [] : group.filter(isNamed);
    const symbols = named.length > 1 ? meant(documents, named) : named;
    if (symbols === undefined) ambiguous.push(name);
    for (const symbol of symbols ?? []) chosen.add(symbol);
  }
  return { symbols: all.filter((symbol) => chosen.has(symbol)), ambiguous: sortedSet(ambiguous) };
}
