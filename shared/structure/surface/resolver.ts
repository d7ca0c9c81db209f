import { groupBy, remember } from "../../core/collections.js";
import { readText } from "../../trees/tree.js";
import { DEFAULT, type Declaration, type FileStructure, type Link, MODULE_VALUE, STAR } from "../model.js";
import type { Project } from "../project.js";

/** What a name stands for: one declaration, or several for overloads. */
export interface Definition {
  file: string;
  /** The name in that file. */
  name: string;
  declarations: [Declaration, ...Declaration[]];
}

export type Target =
  | { definition: Definition }
  | { module: string }
  /** In a file that the caller chose not to parse. */
  | { deferred: string };

const indexes = new WeakMap<object, Map<string, [Declaration, ...Declaration[]]>>();

/** The declarations of a list that have a name. */
export function declarationsNamed(list: Declaration[], name: string): [Declaration, ...Declaration[]] | undefined {
  const index = remember(indexes, list, () =>
    groupBy(
      list.filter(({ kind }) => kind !== "opaque"),
      (each) => each.name,
    ),
  );
  return index.get(name);
}

/** Stands for a name that comes from outside the tree: all that is known of it is where it comes from. */
export function passedOn(file: string, { name, target, from, line }: Link): Definition {
  const origin = `${target === MODULE_VALUE ? DEFAULT : target} from ${from ?? "this module"}`;
  const shape = {
    name,
    kind: "reexport",
    visibility: "public",
    signature: origin,
    type: { text: origin, key: origin },
  } as const;
  const place = { start: 0, end: 0, bodyStart: 0, line, firstLine: line, lastLine: line, namespace: "", condition: "" };
  return { file, name, declarations: [{ ...shape, ...place, nodeKind: "", modifiers: [], members: [] }] };
}

export function isStar({ name }: Link): boolean {
  return name === STAR;
}

/** Follows names through imports and re-exports: named, renamed, star and cyclic. */
export class Resolver {
  private readonly reachable = new Map<FileStructure, Map<string, Link[]>>();

  constructor(
    private readonly project: Project,
    private readonly isDeferred: (file: string) => boolean = () => false,
  ) {}

  /** What one of a file's imports or exports stands for. */
  async follow(file: string, link: Link, seen = new Set<string>()): Promise<Target | undefined> {
    if (link.from === undefined) return (await this.local(file, link.target, seen)) ?? this.unbound(file, link);
    const modules = this.project.modulesOf(file);
    const module = modules?.resolve(file, link.from);
    if (module !== undefined && link.target === STAR) return { module };
    const isValue = link.target === MODULE_VALUE;
    const found = module === undefined ? undefined : await this.lookUp(module, isValue ? DEFAULT : link.target, seen);
    if (found) return found;
    const whole = isValue || link.target === DEFAULT ? module : modules?.submodule?.(file, link.from, link.target);
    if (whole !== undefined) return { module: whole };
    return (await this.lacksForSure(module, link.target)) ? undefined : { definition: passedOn(file, link) };
  }

  /** What a name means inside a file. */
  async local(file: string, name: string, seen = new Set<string>()): Promise<Target | undefined> {
    const structure = await this.project.parsed(file);
    const declarations = structure && declarationsNamed(structure.declarations, name);
    if (declarations) return { definition: { file, name, declarations } };
    const imported = structure?.imports.find((link) => link.name === name);
    return imported && this.follow(file, imported, seen);
  }

  /** What an import of a name from a file gets. */
  async lookUp(file: string, name: string, seen = new Set<string>()): Promise<Target | undefined> {
    const key = `${file}\0${name}`;
    if (seen.has(key)) return undefined;
    seen.add(key);
    if (this.isDeferred(file)) return { deferred: file };
    const links = await this.linksOf(file);
    const [named] = links.get(name) ?? [];
    return named ? this.follow(file, named, seen) : this.throughStars(file, links.get(STAR) ?? [], name, seen);
  }

  private async throughStars(
    file: string,
    stars: Link[],
    name: string,
    seen: Set<string>,
  ): Promise<Target | undefined> {
    for (const { from = "", target } of stars) {
      const module =
        name === DEFAULT && target !== MODULE_VALUE ? undefined : this.project.modulesOf(file)?.resolve(file, from);
      if (module === undefined) continue;
      if (name !== DEFAULT && !readText(this.project.tree, module)?.includes(name) && this.project.isLeaf(module))
        continue;
      // Only a parse can tell which of several stars has the name, so none of them is deferred.
      const found = await (this.isDeferred(module) ? new Resolver(this.project) : this).lookUp(module, name, seen);
      if (found) return found;
    }
    return undefined;
  }

  /** An export of a name that the file does not declare, such as a global. A syntax error may hide it, though. */
  private async unbound(file: string, link: Link): Promise<Target | undefined> {
    const structure = await this.project.parsed(file);
    const isImported = structure?.imports.some(({ name }) => name === link.target);
    return structure?.damage.length || isImported ? undefined : { definition: passedOn(file, link) };
  }

  /** Whether a module that gave nothing for a name is known in full, so that the name is really not there. */
  private async lacksForSure(module: string | undefined, name: string): Promise<boolean> {
    if (module === undefined) return false;
    const stars = (await this.linksOf(module)).get(STAR) ?? [];
    const isListed = (await this.project.parsed(module))?.exports.some(
      (link) => link.name === name && link.from === undefined,
    );
    return (
      !isListed && stars.every(({ from = "" }) => this.project.modulesOf(module)?.resolve(module, from) !== undefined)
    );
  }

  private async linksOf(file: string): Promise<Map<string, Link[]>> {
    const structure = await this.project.parsed(file);
    if (structure === undefined) return new Map();
    const links =
      this.reachable.get(structure) ??
      groupBy(this.project.modulesOf(file)?.reachable(structure) ?? [], ({ name }) => name);
    this.reachable.set(structure, links);
    return links;
  }
}
