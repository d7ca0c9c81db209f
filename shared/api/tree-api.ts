import { groupBy, remember } from "../core/collections.js";
import { shortDigest } from "../files/hash.js";
import { folderOf, isWithin } from "../files/paths.js";
import { type Likeness, symbolLikeness } from "../structure/likeness.js";
import { doubtAbout, isParsed, isVisible } from "../structure/model.js";
import type { Project } from "../structure/project.js";
import { whyHidden } from "../trees/hidden.js";
import { submoduleStateAt } from "../trees/tree.js";
import { Codebase } from "./codebase.js";
import { ExportList, type ExportOptions } from "./exports.js";
import { spell } from "./languages/index.js";
import { Locator } from "./locate.js";
import { isPackageManifest, manifestFault } from "./manifest-faults.js";
import { type Api, type Definition, type Export, type ImportPath, idOf, type Located, type Place } from "./model.js";
import { Packages } from "./packages.js";
import { SiblingTypes } from "./sibling-types.js";

/** The API of a work tree, a revision or a folder. Its modules are walked at once, and the rest is read as it is asked for. */
export class TreeApi extends Packages implements Api {
  readonly hasImportPaths = true;
  readonly project: Project;
  readonly reached: Api["reached"];
  readonly locator: Locator;
  private readonly byPlace = new Map<string, Map<string, Export[]>>();
  private siblings: SiblingTypes | undefined;
  private all: Export[] | undefined;
  private byPath: Map<string, { symbol: Export }[]> | undefined;

  private constructor(
    code: Codebase,
    private readonly list: ExportList,
  ) {
    super(code, list.entryPoints);
    this.project = code.project;
    this.reached = list.reached;
    this.locator = new Locator(code);
  }

  static async of(project: Project, options: ExportOptions): Promise<TreeApi> {
    const code = new Codebase(project);
    return new TreeApi(code, await ExportList.of(code, options));
  }

  get exports(): readonly Export[] {
    this.all ??= [...this.exportingFiles].flatMap((file) => this.exportsIn(file));
    return this.all;
  }

  get exportingFiles(): Iterable<string> {
    return this.reached.keys();
  }

  exportsIn(file: string): readonly Export[] {
    return this.list.exportsIn(file);
  }

  routesTo(file: string): string | undefined {
    return this.list.routesTo(file);
  }

  /** The names under which a declaration is exported. */
  exportsOf(place: Place): readonly Export[] {
    return remember(this.byPlace, place.file, () => groupBy(this.exportsIn(place.file), idOf)).get(idOf(place)) ?? [];
  }

  /** What an import path leads to. There are several where a package ships code and types, or two builds. */
  exportsAt(family: string, path: ImportPath): Export[] {
    this.byPath ??= groupBy(
      this.exports.flatMap((symbol) => symbol.importPaths.map((each) => ({ symbol, each }))),
      ({ symbol, each }) => `${symbol.family} ${spell(symbol.family, each)}`,
    );
    return this.byPath.get(`${family} ${spell(family, path)}`)?.map(({ symbol }) => symbol) ?? [];
  }

  /** A declaration, or the stand-in for a name that is passed on from outside. */
  override locate(place: Place): Located | undefined {
    return this.code.locate(place) ?? this.list.standIns.get(idOf(place));
  }

  protected override stateOfSibling(definition: Definition, name: string): string | undefined {
    const around = this.siblings ? undefined : this.project.tree.enclosing?.();
    this.siblings ??= around && new SiblingTypes(this.project.of(around.tree), around.folder);
    return this.siblings?.stateOf(definition, name);
  }

  declares(place: Place): boolean {
    return this.project.tree.has(place.file) && this.code.locate(place) !== undefined;
  }

  likenessOf({ file, declarations }: Located): Likeness {
    const { project } = this;
    return symbolLikeness(project.parsed(file)?.source ?? "", declarations, project.registry.forPath(file));
  }

  damageOf(file: string): string {
    const result = this.project.structureOf(file);
    const damage = isParsed(result) ? result.damage.map(({ digest }) => digest).join("") : result.reason;
    return damage && shortDigest(damage);
  }

  doubtAbout(file: string): string | undefined {
    const { tree } = this.project;
    const doubt = doubtAbout(this.project.structureOf(file));
    return doubt && tree.find(file) === undefined ? (whyHidden(tree, file) ?? doubt) : doubt;
  }

  /** Why the import paths of what a file declares cannot be known, given the files that changed. */
  doubtAboutPaths(file: string, changed: Iterable<string>): string | undefined {
    const { tree } = this.project;
    if (!tree.has(file) && submoduleStateAt(tree, file) !== undefined) return "it now lies in a submodule";
    for (const path of changed) {
      const fault = isPackageManifest(path) && isWithin(file, folderOf(path)) && manifestFault(tree, path);
      if (fault) return `${path}: ${fault}`;
    }
    return undefined;
  }

  /** The files on the way to exported names that could not be read in full, each with the reason. */
  doubts(): [string, string][] {
    return [...this.reached.keys()].flatMap((file): [string, string][] => {
      const reason = this.doubtAbout(file);
      return reason === undefined ? [] : [[file, reason]];
    });
  }

  /** Whether callers have no name for it. A file that no entry point speaks for is not listed, so visibility decides. */
  override isPrivate(located: Located): boolean {
    const { file, path, declarations } = located;
    if (this.exportsOf(located).length > 0) return false;
    const isVisibleHere = declarations.some(isVisible);
    if (path.length > 1) return !isVisibleHere || this.exportsOf({ file, path: [path[0]] }).length === 0;
    return !isVisibleHere || this.list.isGoverned(file);
  }
}
