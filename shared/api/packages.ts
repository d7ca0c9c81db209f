import { groupBy, remember } from "../core/collections.js";
import { isVisible } from "../structure/model.js";
import type { Codebase } from "./codebase.js";
import { moduleSystemsOf } from "./exports.js";
import { type Definition, type Definitions, IMPORTED, idOf, type Located, type Meaning, type Place } from "./model.js";
import type { EntryPoint } from "./modules.js";
import { fullName, type Target } from "./resolver.js";
import { Symbols } from "./symbols.js";

/** What a tree's packages let callers import, and what those declarations mean. It reads only what it is asked about. */
export class Packages implements Definitions {
  readonly symbols: Symbols = new Symbols(this);
  private readonly definitions = new Map<string, Definition>();
  private bySpecifier: Map<string, EntryPoint[]> | undefined;

  constructor(
    readonly code: Codebase,
    private entries?: readonly EntryPoint[],
  ) {}

  get entryPoints(): readonly EntryPoint[] {
    this.entries ??= moduleSystemsOf(this.code).flatMap((modules) => modules.entryPoints());
    return this.entries;
  }

  /** The entry points that an import statement with this specifier gets. */
  entriesNamed(family: string, specifier: string): readonly EntryPoint[] {
    this.bySpecifier ??= groupBy(this.entryPoints, (each) => `${this.code.familyOf(each.file)} ${each.specifier}`);
    return this.bySpecifier.get(`${family} ${specifier}`) ?? [];
  }

  /** What an import gets, also of a name that the module does not offer but merely holds. */
  imported(family: string, specifier: string, path: readonly string[]): Target[] {
    return this.entriesNamed(family, specifier).flatMap(({ file, module }) =>
      this.code.resolverFor(file).imported(module, path),
    );
  }

  locate(place: Place): Located | undefined {
    return this.code.locate(place);
  }

  definitionAt(place: Place): Definition | undefined {
    const located = this.locate(place);
    if (located === undefined) return undefined;
    const { file, path, declarations } = located;
    return remember(this.definitions, idOf(place), () => {
      const shapes = declarations[0].kind === "reexport" ? declarations : this.code.gather(located);
      return { file, path, family: this.code.familyOf(file), shapes };
    });
  }

  meaningOf(definition: Definition, name: string, scope: string | undefined): Meaning | undefined {
    const { file, path } = definition;
    const resolver = this.code.resolverFor(file);
    const [from, imported] = name.split(IMPORTED);
    const names = (imported ?? name).split(".");
    const sibling =
      imported === undefined && scope === undefined ? this.siblingNamed({ file, path }, names) : undefined;
    const pointer = {
      name,
      file,
      line: 0,
      from: imported === undefined ? undefined : from,
      path: names.filter(Boolean),
    };
    const targets = sibling ? [] : resolver.follow(scope ?? resolver.modules.moduleOf(file, path), pointer);
    const located = sibling ?? this.code.declarationAmong(targets);
    if (located) return { file: located.file, path: located.path, isPrivate: this.isPrivate(located) };
    const outside = targets.find((target) => "outside" in target);
    const state = outside?.versionOfSibling ? this.stateOfSibling?.(definition, name) : undefined;
    return outside && { outside: fullName(outside), ...(state && { state }) };
  }

  protected stateOfSibling?(definition: Definition, name: string): string | undefined;

  /** Whether callers have no name for it. Without a list of all exports, visibility decides. */
  isPrivate({ declarations }: Located): boolean {
    return !declarations.some(isVisible);
  }

  /** Inside a namespace, a name first means what that namespace declares. */
  private siblingNamed({ file, path }: Place, names: readonly string[]): Located | undefined {
    for (let depth = path.length; depth > 0; depth--) {
      const owner = this.code.locate({ file, path: [path[0], ...path.slice(1, depth)] });
      const isNamespace = owner?.declarations.some(({ kind }) => kind === "namespace");
      const found = owner && isNamespace ? this.code.locate({ file, path: [...owner.path, ...names] }) : undefined;
      if (found) return found;
    }
    return undefined;
  }
}
