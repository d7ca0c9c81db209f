import { remember, sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { shortDigest } from "../../files/hash.js";
import { folderOf, isWithin } from "../../files/paths.js";
import type { EntryPoint, ModuleSystem } from "../language.js";
import { DEFAULT, doubtAbout, type FileStructure, isVisible, type Link, STAR } from "../model.js";
import type { Project } from "../project.js";
import { isOutOfScope } from "../scope.js";
import { type Definition, declarationsNamed, isStar, passedOn, Resolver, type Target } from "./resolver.js";

/** The route of a file in which each declaration's own visibility decides. */
const BY_VISIBILITY = "visibility";

const SUBPATH_DISTANCE = 100;

function routeDigest(routes: Iterable<string>): string {
  return shortDigest(sortedSet(routes).join("\n")).slice(0, 8);
}

/** What `routesTo` gives for such a file. */
export const VISIBILITY_ROUTE = routeDigest([BY_VISIBILITY]);

export interface PublicSymbol {
  /** The name that callers use, without any namespace. */
  name: string;
  definition: Definition;
  /** The entry points that offer it. None where its own visibility decides. */
  entries: Set<string>;
  /** How far it is from a plain import of the package: subpaths and namespaces add to it. */
  distance: number;
  /** Whether it is offered as a module's default, by name, or both. */
  forms: Set<"default" | "named">;
}

export interface SurfaceOptions {
  /** Files that replace the entry points that would be found. */
  entryPoints?: readonly string[] | undefined;
  /** The files in which own visibility decides, where no entry point does. */
  files: readonly string[];
  /** Files whose symbols are not wanted. They are parsed only if they may pass on other files' names. */
  isQuiet?: (file: string) => boolean;
}

export function symbolKey(file: string, name: string): string {
  return `${file}\0${name}`;
}

interface Walk {
  entry: string;
  isSubpath?: boolean | undefined;
  /** The namespaces that lead here, each followed by a dot. */
  prefix: string;
  /** The public paths that are taken, and the modules that were visited. */
  seen: Set<string>;
}

/** What a tree offers to its callers. */
export class Surface {
  /** By `symbolKey` of the defining file and the public name. */
  readonly symbols = new Map<string, PublicSymbol>();
  /** Files on the way to public names that could not be read in full, with the reason. */
  readonly doubts = new Map<string, string>();
  /** Whether entry points decide what is public in a file, rather than its own visibility. */
  isGoverned: (file: string) => boolean = () => false;
  private readonly routes = new Map<string, Set<string>>();
  private readonly offering = new Set<string>();
  private readonly resolver: Resolver;

  private constructor(
    private readonly project: Project,
    private readonly options: SurfaceOptions,
    private readonly defersAll = false,
  ) {
    this.resolver = new Resolver(project, (file) => this.isDeferred(file));
  }

  static async of(project: Project, options: SurfaceOptions): Promise<Surface> {
    const surface = new Surface(project, options);
    const entries = entryPointsOf(project, options.entryPoints ?? []);
    project.prefetch(entries.map(({ file }) => file).filter((file) => !surface.isDeferred(file)));
    for (const { file, isSubpath } of entries)
      await surface.visit(file, { entry: file, isSubpath, prefix: "", seen: new Set() }, false);
    await surface.addByVisibility(entries);
    return surface;
  }

  /** For a caller that knows that no public name came or went: nothing is walked, and every file is left out. */
  static unread(project: Project): Surface {
    return new Surface(project, { files: [] }, true);
  }

  /** The files that hold, or pass on, a public name. */
  files(): string[] {
    return [...this.routes.keys()];
  }

  /** A digest of the ways in which a file is reached. An unchanged file with the same routes offers the same names. */
  routesTo(file: string): string {
    const routes = this.routes.get(file);
    return routes ? routeDigest(routes) : "";
  }

  /** The entry points that lead to a file. */
  entriesReaching(file: string): string[] {
    return [...(this.routes.get(file) ?? [])].flatMap((route) =>
      route === BY_VISIBILITY ? [] : (route.split("\0")[0] ?? []),
    );
  }

  /** Whether the file's symbols were left out. */
  isDeferred(file: string): boolean {
    if (this.defersAll) return true;
    const { isQuiet } = this.options;
    if (!isQuiet?.(file)) return false;
    return this.routes.get(file)?.has(BY_VISIBILITY) || this.project.isLeaf(file);
  }

  private route(file: string, route: string): void {
    remember(this.routes, file, () => new Set()).add(route);
  }

  private async structureOf(file: string): Promise<FileStructure | undefined> {
    const doubt = doubtAbout(await this.project.structureOf(file));
    if (doubt !== undefined) this.doubts.set(file, doubt);
    return this.project.parsed(file);
  }

  private async visit(file: string, walk: Walk, isThroughStar: boolean): Promise<void> {
    const route = `${walk.entry}\0${walk.prefix}${isThroughStar ? STAR : ""}`;
    if (this.routes.get(file)?.has(route)) return;
    this.route(file, route);
    if (this.isDeferred(file)) return void this.offering.add(walk.entry);
    const [structure, modules] = [await this.structureOf(file), this.project.modulesOf(file)];
    if (structure === undefined) return;
    const links = modules?.offered(structure, file) ?? visibleLinks(structure);
    const sources = new Map(
      links.map(({ from }) => [from, from === undefined ? undefined : modules?.resolve(file, from)]),
    );
    this.project.prefetch([...sources.values()].flatMap((each) => (each && !this.isDeferred(each) ? each : [])));
    // A file's own names hide those that come through a star.
    for (const link of links.filter((each) => !isStar(each) && !(isThroughStar && each.name === DEFAULT))) {
      await this.offer(file, link, walk, sources.get(link.from));
    }
    for (const link of links.filter(isStar)) {
      const source = sources.get(link.from);
      if (source !== undefined) await this.visit(source, walk, isThroughStar || link.target === STAR);
      else
        this.add(walk, `* from ${link.from}`, { definition: passedOn(file, { ...link, name: `* from ${link.from}` }) });
    }
  }

  private async offer(file: string, link: Link, walk: Walk, source: string | undefined): Promise<void> {
    const path = walk.prefix + link.name;
    if (walk.seen.has(path)) return;
    walk.seen.add(path);
    const passed = new Set<string>();
    const target = await this.resolver.follow(file, link, passed);
    for (const key of target ? [] : [source, ...passed]) {
      const module = key?.split("\0")[0];
      if (module !== undefined && !this.isDeferred(module)) await this.structureOf(module);
    }
    if (target === undefined) return;
    const home = fileOf(target);
    if (!("module" in target)) {
      if (home !== file) this.route(home, `${walk.entry}\0${path}\0${link.target}`);
      return this.add(walk, link.name, target);
    }
    // One visit for each module keeps cyclic and diamond-shaped namespaces finite.
    if (walk.seen.has(`\0${home}`)) return;
    walk.seen.add(`\0${home}`);
    await this.visit(home, { ...walk, prefix: `${path}.` }, false);
  }

  private add({ entry, isSubpath, prefix }: Omit<Walk, "seen">, offeredAs: string, target: Target): void {
    this.offering.add(entry);
    if (!("definition" in target) || this.isDeferred(target.definition.file)) return;
    const { definition } = target;
    const name = offeredAs === DEFAULT ? definition.name : offeredAs;
    const distance = (isSubpath ? SUBPATH_DISTANCE : 0) + prefix.split(".").length;
    const fresh = (): PublicSymbol => ({ name, definition, distance, entries: new Set(), forms: new Set() });
    const symbol = remember(this.symbols, symbolKey(definition.file, name), fresh);
    symbol.distance = Math.min(symbol.distance, distance);
    if (entry !== BY_VISIBILITY) symbol.entries.add(entry);
    symbol.forms.add(offeredAs === DEFAULT ? "default" : "named");
  }

  /** An entry point that offers something speaks for its language, except inside a package whose own offers nothing. */
  private governedFiles(entries: EntryPoint[]): (file: string) => boolean {
    const family = (file: string): unknown => this.project.systemOf(file) ?? this.project.registry.forPath(file);
    const offering = entries.filter(({ file }) => this.offering.has(file));
    const families = new Set(offering.map(({ file }) => family(file)));
    const speaks = (entry: EntryPoint): boolean =>
      offering.some(({ root, file }) => root === entry.root && family(file) === family(entry.file));
    const silent = entries.filter((entry) => !speaks(entry));
    const isInSilent = (file: string): boolean =>
      silent.some(
        (entry) =>
          family(entry.file) === family(file) &&
          isWithin(file, entry.root) &&
          !offering.some(({ root }) => root.length > entry.root.length && isWithin(file, root)),
      );
    return (file) => families.has(family(file)) && !isInSilent(file);
  }

  private async addByVisibility(entries: EntryPoint[]): Promise<void> {
    this.isGoverned = this.governedFiles(entries);
    const isInternal = (file: string): boolean =>
      this.project.registry.forPath(file)?.internalFolders?.some((name) => folderOf(file).split("/").includes(name)) ??
      false;
    const files = this.options.files.filter((file) => !this.isGoverned(file) && !isInternal(file));
    for (const file of files) this.route(file, BY_VISIBILITY);
    const wanted = files.filter((file) => !this.isDeferred(file));
    this.project.prefetch(wanted);
    for (const file of wanted) {
      const structure = await this.structureOf(file);
      for (const link of structure ? visibleLinks(structure) : []) {
        const declarations = declarationsNamed(structure?.declarations ?? [], link.target);
        if (declarations)
          this.add({ entry: BY_VISIBILITY, prefix: "" }, link.name, {
            definition: { file, name: link.target, declarations },
          });
      }
    }
  }
}

function fileOf(target: Target): string {
  if ("definition" in target) return target.definition.file;
  return "deferred" in target ? target.deferred : target.module;
}

/** A file's visible declarations, under the names that it exports them by. */
function visibleLinks({ declarations, exports }: FileStructure): Link[] {
  const own = exports.filter(({ from }) => from === undefined);
  const exported = new Set(own.map(({ target }) => target));
  const others = declarations.filter((each) => each.kind !== "opaque" && isVisible(each) && !exported.has(each.name));
  return [...own, ...others.map(({ name, line }) => ({ name, target: name, line }))];
}

function entryPointsOf(project: Project, given: readonly string[]): EntryPoint[] {
  if (given.length > 0)
    return given.flatMap((written) => project.tree.find(written) ?? []).map((file) => ({ file, root: folderOf(file) }));
  const sources = project.tree.paths.filter((path) => !isOutOfScope(path) || path.startsWith("dist/"));
  const systems = new Set<ModuleSystem>(sources.flatMap((path) => project.systemOf(path) ?? []));
  return [...systems].flatMap((system) => project.modules(system).entryPoints());
}

/** A mistyped entry point would silently change what is public. */
export function requireEntryPoints(given: readonly string[], projects: readonly Project[]): void {
  const missing = given.find((written) => projects.every(({ tree }) => tree.find(written) === undefined));
  if (missing === undefined) return;
  throw new DriftkitError("not-found", `entry point ${missing}: no such file`, "Give its path from the source root.");
}
