import { type Api, type Export, type ImportPath, idOf, isPublic, type Place } from "../api/model.js";
import { groupBy, remember } from "../core/collections.js";
import { isDeclarationFile, isOtherBuild } from "../structure/scope.js";
import type { Sides } from "./model.js";

/** Pairs each old export with what callers get now by its import paths. It parses nothing. */
export class ExportPairs {
  /** The exports of the files that differ in their content or in how they are reached. The others' are the same. */
  readonly differing: { before: Export[]; after: Export[] };
  private readonly successors = new Map<Export, Export | null>();
  private readonly predecessors = new Map<Export, Export[]>();
  private readonly oldByPlace = new Map<string, Map<string, Export[]>>();
  private readonly nowByName = new Map<string, Map<string, Export>>();
  private namesakesNow: Map<string, Export[]> | undefined;

  constructor(private readonly sides: Sides) {
    const { before, after, files } = sides;
    const isSame = (file: string): boolean =>
      before.routesTo(file) !== undefined && before.routesTo(file) === after.routesTo(file) && files.isUnchanged(file);
    const differingIn = (api: Api): Export[] =>
      [...api.exportingFiles].flatMap((file) => (isSame(file) ? [] : api.exportsIn(file)));
    this.differing = { before: differingIn(before), after: differingIn(after) };
    for (const old of this.differing.before) this.successorOf(old);
  }

  successorOf(old: Export): Export | undefined {
    const found = remember(this.successors, old, () => {
      const now = this.find(old);
      if (now) remember(this.predecessors, now, () => []).push(old);
      return now ?? null;
    });
    return found ?? undefined;
  }

  /** For an export among `differing`. */
  predecessorsOf(now: Export): readonly Export[] {
    return this.predecessors.get(now) ?? [];
  }

  /** The names under which a declaration, or else the type that holds it, was exported. */
  exportsBefore({ file, path }: Place): readonly Export[] {
    for (let depth = path.length; depth > 0; depth--) {
      const found = this.oldAt({ file, path: [path[0], ...path.slice(1, depth)] });
      if (found) return found;
    }
    return [];
  }

  /** The paths that callers can no longer use. A name that was never advertised only has to stay importable. */
  lostPaths({ family }: Export, paths: readonly ImportPath[], now: Export | undefined): ImportPath[] {
    const { after } = this.sides;
    return paths.filter((path) => {
      const { specifier, name, isPublic } = path;
      if (specifier === undefined) return now === undefined;
      const same = now?.importPaths.filter((each) => isSamePath(path, each)) ?? [];
      // A name that the package itself stops advertising is lost to those who import all of its names.
      if (same.length > 0) return isPublic && !path.isSubpath && !same.some((each) => each.isPublic);
      if (after.exportsAt(family, path).length > 0) return false;
      const isUnlisted = !isPublic || (now !== undefined && name.includes("."));
      return !isUnlisted || !after.imported(family, specifier, name.split(".")).some((target) => !("module" in target));
    });
  }

  private oldAt(place: Place): Export[] | undefined {
    return remember(this.oldByPlace, place.file, () => groupBy(this.sides.before.exportsIn(place.file), idOf)).get(
      idOf(place),
    );
  }

  private find(old: Export): Export | undefined {
    const { after, files } = this.sides;
    const file = files.pathNow(old.file) ?? "";
    const inPlace = remember(
      this.nowByName,
      file,
      () => new Map(after.exportsIn(file).map((each) => [each.name, each])),
    ).get(old.name);
    if (inPlace && (old.importPaths.length === 0 || sharesPath(old, inPlace))) return inPlace;
    const reached = old.importPaths
      .flatMap((path) => (path.specifier === undefined ? this.namesakes(old) : after.exportsAt(old.family, path)))
      .filter((now) => !this.isTwin(old, now));
    // Code is followed to code, and types to types, where a package ships both.
    const alike = reached.find(({ file }) => isDeclarationFile(file) === isDeclarationFile(old.file));
    if (alike || reached.length === 0) return alike ?? inPlace ?? this.lookUp(old);
    return [...after.reached.keys()].some((other) => isOtherBuild(old.file, other)) ? undefined : reached[0];
  }

  /** Another build that offered the name all along stands in for this one only where this one was dropped. */
  private isTwin(old: Export, now: Export): boolean {
    const wasThere =
      this.oldAt(now)?.some((each) => each !== old && each.name === old.name && sharesPath(old, each)) ?? false;
    const isStillBuilt = old.importPaths.some(({ entry }) => this.sides.after.reached.has(entry || old.file));
    return wasThere && isStillBuilt;
  }

  /** A module that no longer declares a name may still import it. */
  private lookUp({ family, importPaths }: Export): Export | undefined {
    const { after } = this.sides;
    const targets = importPaths.flatMap(({ specifier, name, isPublic }) =>
      isPublic || specifier === undefined ? [] : after.imported(family, specifier, name.split(".")),
    );
    return targets.flatMap((target) => ("place" in target ? after.exportsOf(target.place) : []))[0];
  }

  /** With no import path on record, a public name is looked for in every entry point. */
  private namesakes({ family, name }: Export): Export[] {
    this.namesakesNow ??= groupBy(this.sides.after.exports, (each) => `${each.family} ${each.name}`);
    return (
      this.namesakesNow.get(`${family} ${name}`)?.filter((each) => each.importPaths.length > 0 && isPublic(each)) ?? []
    );
  }
}

/** A record of version 1 has no specifier, and a package with no name has none but its entry point's. */
function isSamePath(old: ImportPath, now: ImportPath): boolean {
  if (old.specifier === undefined) return true;
  const isNameless = !old.specifier || !now.specifier;
  return old.name === now.name && (old.specifier === now.specifier || (isNameless && old.entry === now.entry));
}

function sharesPath(old: Export, other: Export): boolean {
  return other.importPaths.some((each) => old.importPaths.some((path) => isSamePath(path, each)));
}
