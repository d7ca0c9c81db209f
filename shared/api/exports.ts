import { groupBy, remember, uniqueBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { extensionOf, folderOf, foldersAbove } from "../files/paths.js";
import { listingFact } from "../structure/file-facts.js";
import { DEFAULT, type FileStructure, isVisible } from "../structure/model.js";
import { isOutOfScope } from "../structure/scope.js";
import type { SourceTree } from "../trees/tree.js";
import { type Codebase, standIn } from "./codebase.js";
import { spell } from "./languages/index.js";
import { type Export, type ImportPath, idOf, type Located, nameAt, type Place } from "./model.js";
import type { EntryPoint, Modules } from "./modules.js";
import { EntryWalk, type Reached, type Starred } from "./walk.js";

export interface ExportOptions {
  /** Files that replace the entry points that would be found. */
  entryPoints?: readonly string[] | undefined;
  /** The files in which own visibility decides, where no entry point does. A function may leave out those whose folder and extension settle that. */
  files: readonly string[] | ((isFolderGoverned: (sample: string) => boolean) => readonly string[]);
}

/** A file's visible declarations, each with the name that it exports it by. */
function visibleNames({ declarations, exports }: FileStructure): { name: string; target: string }[] {
  const own = exports.filter(({ from }) => from === undefined);
  const exported = new Set(own.map(({ target }) => target));
  const others = declarations.filter((each) => each.kind !== "opaque" && isVisible(each) && !exported.has(each.name));
  return [...own, ...others.map(({ name }) => ({ name, target: name }))];
}

export function sourcesIn({ paths }: SourceTree): string[] {
  return paths.filter((path) => !isOutOfScope(path) || path.startsWith("dist/"));
}

/** A made-up file for each extension that the sources have, which is enough to choose their languages. */
export const samplesIn = listingFact("extensions", (tree) =>
  [...new Set(sourcesIn(tree).map(extensionOf))].map((extension) => `sample.${extension}`),
);

/** The module system of each language among some files, by default all that are in scope. */
export function moduleSystemsOf(code: Codebase, files?: readonly string[]): Modules[] {
  const sources = files ?? samplesIn(code.project.tree);
  return uniqueBy(sources, (path) => code.familyOf(path)).map((path) => code.resolverFor(path).modules);
}

async function entryPointsOf(code: Codebase, given: readonly string[]): Promise<EntryPoint[]> {
  const named = given.flatMap((written) => code.project.tree.find(written) ?? []);
  const systems = moduleSystemsOf(code, given.length > 0 ? named : undefined);
  await Promise.all(systems.map((modules) => modules.load?.()));
  if (given.length === 0) return systems.flatMap((modules) => modules.entryPoints());
  return named.map((file) => {
    const { modules } = code.resolverFor(file);
    const plain = { module: modules.moduleOf(file), file, specifier: file.replace(/\.\w+$/, ""), root: folderOf(file) };
    return { ...(modules.entryAt?.(file) ?? plain), isUnlisted: false };
  });
}

/** Namesakes in one file, as in two inline modules, are told apart by their qualified names. */
function withDistinctNames(exports: Export[]): Export[] {
  if (exports.every(({ path }) => path.length === 1)) return exports;
  for (const group of groupBy(exports, ({ name }) => name).values()) {
    for (const each of group.length > 1 ? group : []) each.name = [...each.path.slice(0, -1), each.name].join("::");
  }
  return exports;
}

/** Everything that a tree exports, file by file. */
export class ExportList {
  /** By the defining file, and then by the declared and the public name. */
  private readonly found = new Map<string, Map<string, Export>>();
  private readonly starred = new Map<string, (Starred & { entry: EntryPoint })[]>();
  private readonly routes = new Map<string, string>();
  private readonly listed = new Map<string, Export[]>();
  private readonly spellings = new Map<string, ImportPath>();
  readonly standIns = new Map<string, Located>();
  readonly reached = new Map<string, Set<string>>();
  /** Whether entry points decide what is public in a file, rather than its own visibility. */
  readonly isGoverned: (file: string) => boolean;
  private readonly offering: EntryPoint[] = [];

  private constructor(
    private readonly code: Codebase,
    readonly entryPoints: readonly EntryPoint[],
  ) {
    for (const entry of entryPoints) this.addEntry(entry);
    this.isGoverned = this.governedFiles();
  }

  static async of(code: Codebase, options: ExportOptions): Promise<ExportList> {
    const list = new ExportList(code, await entryPointsOf(code, options.entryPoints ?? []));
    const isFolderGoverned = (sample: string): boolean =>
      code.resolverFor(sample).modules.governs === undefined && list.isGoverned(sample);
    await list.addByVisibility(typeof options.files === "function" ? options.files(isFolderGoverned) : options.files);
    for (const [file, visits] of list.starred) {
      const routes = visits.map(
        ({ entry, prefix }) => `${entry.specifier} ${entry.file} ${entry.isUnlisted} ${prefix}`,
      );
      if (!list.found.has(file)) list.routes.set(file, routes.join("\n"));
    }
    return list;
  }

  exportsIn(file: string): Export[] {
    return remember(this.listed, file, () => {
      const family = this.code.familyOf(file);
      for (const { list, entry } of this.starred.get(file) ?? [])
        for (const each of list()) this.addPath(each, entry, family);
      return withDistinctNames([...(this.found.get(file)?.values() ?? [])]);
    });
  }

  routesTo(file: string): string | undefined {
    return this.routes.get(file);
  }

  private reach(file: string): Set<string> {
    return remember(this.reached, file, () => new Set());
  }

  private exportOf(place: Place, offeredAs: string, family: string, isPassedOn = false): Export {
    const name = offeredAs === DEFAULT ? nameAt(place) : offeredAs;
    const fresh = (): Export => ({
      file: place.file,
      path: place.path,
      name,
      family,
      importPaths: [],
      forms: new Set(),
      isPassedOn,
    });
    const inFile = remember(this.found, place.file, () => new Map<string, Export>());
    const symbol = remember(inFile, `${place.path.join(".")}\0${name}`, fresh);
    symbol.forms.add(offeredAs === DEFAULT ? "default" : "named");
    return symbol;
  }

  private addEntry(entry: EntryPoint): void {
    const resolver = this.code.resolverFor(entry.file);
    const { reached, starred, visits } = new EntryWalk(resolver, entry);
    for (const module of visits.keys())
      for (const file of resolver.modules.filesOf(module)) this.reach(file).add(entry.file);
    const family = this.code.familyOf(entry.file);
    for (const each of reached) this.addPath(each, entry, family);
    for (const each of starred) remember(this.starred, each.module, () => []).push({ ...each, entry });
    if (reached.length + starred.length > 0) this.offering.push(entry);
  }

  private addPath(
    reached: Reached,
    { specifier, file, isSubpath = false, isUnlisted }: EntryPoint,
    family: string,
  ): void {
    const { name, binding, target, route } = reached;
    const passedOn = "place" in target ? undefined : standIn(binding, target);
    const place = "place" in target ? target.place : passedOn;
    if (place === undefined) return;
    if (passedOn) this.standIns.set(idOf(place), passedOn);
    const symbol = this.exportOf(place, binding.name, family, passedOn !== undefined);
    const path = { specifier, name, entry: file, isPublic: !isUnlisted, isSubpath, route };
    this.reach(place.file).add(file);
    // In Python, a namespace of the package and the submodule itself are one path.
    const twinOf = (each: ImportPath) => remember(this.spellings, `${idOf(place)}\0${spell(family, each)}`, () => each);
    // Most symbols have one path, which is spelt only once a second one comes.
    const [first] = symbol.importPaths;
    if (first) twinOf(first);
    const twin = first ? twinOf(path) : path;
    if (twin === path) symbol.importPaths.push(path);
    else if (path.isPublic && !twin.isPublic) Object.assign(twin, path);
  }

  /** An entry point that offers something speaks for its language, except inside a package whose own offers nothing. */
  private governedFiles(): (file: string) => boolean {
    const rootKey = ({ file, root }: Pick<EntryPoint, "file" | "root">): string =>
      `${this.code.familyOf(file)}\0${root}`;
    const families = new Set(this.offering.map(({ file }) => this.code.familyOf(file)));
    const [speaking, all] = [new Set(this.offering.map(rootKey)), new Set(this.entryPoints.map(rootKey))];
    return (file) => {
      const told = this.code.resolverFor(file).modules.governs?.(file);
      if (told !== undefined || !families.has(this.code.familyOf(file))) return told ?? false;
      const nearest = foldersAbove(file).find((root) => all.has(rootKey({ file, root })));
      return nearest === undefined || speaking.has(rootKey({ file, root: nearest }));
    };
  }

  private async addByVisibility(candidates: readonly string[]): Promise<void> {
    const { project } = this.code;
    const isInternal = (file: string): boolean =>
      project.registry.forPath(file)?.internalFolders?.some((name) => folderOf(file).split("/").includes(name)) ??
      false;
    const files = candidates.filter((file) => !this.isGoverned(file) && !isInternal(file));
    await project.load(files);
    for (const file of files) {
      this.reach(file);
      const structure = project.parsed(file);
      for (const { name, target } of structure ? visibleNames(structure) : []) {
        const located = this.code.locate({ file, path: [target] });
        if (located) this.exportOf(located, name, this.code.familyOf(file));
      }
    }
  }
}

/** A mistyped entry point would silently change what is public. */
export function requireEntryPoints(given: readonly string[], trees: readonly Pick<SourceTree, "find">[]): void {
  const missing = given.find((written) => trees.every((tree) => tree.find(written) === undefined));
  if (missing === undefined) return;
  throw new DriftkitError("not-found", `entry point ${missing}: no such file`, "Give its path from the source root.");
}
