import { groupBy, remember } from "../core/collections.js";
import { STAR } from "../structure/model.js";
import type { Place } from "./model.js";
import type { Binding, ModuleId, Modules, Outside, Pointer, Table } from "./modules.js";

/** What a name stands for. A place may run on into members that are not there; `locate` tells. */
export type Target = { place: Place } | { module: ModuleId } | (Outside & { path: readonly string[] });

/** A path that is still to be looked up in one of a module's tables. */
interface Question {
  module: ModuleId;
  table: Table;
  path: readonly string[];
}

/** `ifNoneSince` holds a question back: it is asked only if no target was found after that many. */
type Step = Question & { ifNoneSince?: number };

export interface Star {
  /** The module that has the star, and the star's line. */
  binding: Binding;
  target: ModuleId | Outside;
}

interface Starred {
  /** For each name, the modules behind the stars that bind it. The first wins, unless it has the name from here. */
  names: Map<string, ModuleId[]>;
  outside: Outside[];
}

function isStep(next: Step | Target): next is Step {
  return "table" in next;
}

/** Bounds a pointer that leads through itself, such as `a = a.b`. */
const LONGEST_PATH = 32;

/** Follows names through imports and re-exports: named, renamed, star and cyclic. It never recurses along a chain. */
export class Resolver {
  private readonly tables = new Map<string, Map<string, Binding[]>>();
  private readonly stars = new Map<string, Starred>();
  private readonly answers = new Map<string, Target[]>();

  constructor(readonly modules: Modules) {}

  /** What an import of a dotted path from a module gets. Rust can have a module and a function under one name. */
  imported(module: ModuleId, path: readonly string[]): Target[] {
    return this.answer({ module, table: "reachable", path });
  }

  /** What a dotted path means inside a module. */
  local(module: ModuleId, path: readonly string[]): Target[] {
    return this.answer({ module, table: "scope", path });
  }

  follow(module: ModuleId, binding: Binding): Target[] {
    const next = "place" in binding ? binding : this.point(module, binding, []);
    if (!isStep(next)) return [next];
    return next.path.length === 0 ? [{ module: next.module }] : this.answer(next);
  }

  /** The stars among a module's bindings, with where each leads. */
  starsIn(module: ModuleId, bindings: readonly Binding[]): Star[] {
    return bindings.flatMap((binding) =>
      binding.name === STAR
        ? this.follow(module, binding).flatMap((each): Star[] => {
            if ("module" in each) return [{ binding, target: each.module }];
            return "outside" in each ? [{ binding, target: { ...each, outside: fullName(each) } }] : [];
          })
        : [],
    );
  }

  /** The packages and unreadable modules from which a module takes every name. With any, its names are not all known. */
  openings(module: ModuleId): readonly Outside[] {
    return this.starred(module, "reachable").outside;
  }

  /** The bindings of one name in one of a module's tables. */
  bound(module: ModuleId, table: Table, name: string): Binding[] {
    this.modules.lookingUp?.(name);
    return this.table(module, table).get(name) ?? [];
  }

  isEmpty(module: ModuleId): boolean {
    return this.table(module, "reachable").size === 0;
  }

  private bindings(module: ModuleId, table: Table): readonly Binding[] {
    const listed = this.modules.forLookups?.(module, table);
    if (listed) return listed;
    return table === "starred"
      ? (this.modules.starred?.(module) ?? this.modules.offered(module))
      : this.modules[table](module);
  }

  private table(module: ModuleId, table: Table): Map<string, Binding[]> {
    return remember(this.tables, `${table} ${module}`, () => groupBy(this.bindings(module, table), ({ name }) => name));
  }

  private starred(module: ModuleId, table: Table): Starred {
    const key = `${table} ${module}`;
    const known = this.stars.get(key);
    if (known) return known;
    // It is stored first, since a star's own path may be looked up in this module.
    const starred: Starred = { names: new Map(), outside: [] };
    this.stars.set(key, starred);
    const seen = new Set([module]);
    const pending = this.starsIn(module, this.table(module, table).get(STAR) ?? []).reverse();
    for (let star = pending.pop(); star; star = pending.pop()) {
      const { target } = star;
      if (typeof target !== "string") starred.outside.push(target);
      if (typeof target !== "string" || seen.has(target)) continue;
      seen.add(target);
      const names = this.table(target, "starred");
      for (const name of names.keys()) remember(starred.names, name, () => []).push(target);
      pending.push(...this.starsIn(target, names.get(STAR) ?? []).reverse());
    }
    return starred;
  }

  private point(module: ModuleId, { from, path }: Pointer, rest: readonly string[]): Question | Target {
    const whole = rest.length === 0 ? path : [...path, ...rest];
    if (from === undefined) return { module, table: "scope", path: whole };
    const source = this.modules.resolve(module, from);
    return typeof source === "string"
      ? { module: source, table: "reachable", path: whole }
      : { ...source, path: whole };
  }

  /** What one look into a table leads to. */
  private look({ module, table, path }: Question, found: number): (Step | Target)[] {
    const [name, ...rest] = path;
    if (name === undefined) return [{ module }];
    const bound = this.bound(module, table, name);
    const next = bound.map((binding): Step | Target =>
      "place" in binding
        ? { place: { file: binding.place.file, path: [...binding.place.path, ...rest] } }
        : this.point(module, binding, rest),
    );
    const behindStars = bound.length === 0 ? this.starred(module, table).names.get(name) : undefined;
    for (const each of behindStars ?? []) next.push({ module: each, table: "starred", path, ifNoneSince: found });
    const outer = table === "scope" && bound.length === 0 ? this.modules.enclosing?.(module) : undefined;
    if (outer !== undefined) next.push({ module: outer, table, path });
    const fallback = table === "reachable" ? this.modules.fallback?.(module, name) : undefined;
    if (fallback !== undefined) next.push({ module: fallback, table: "reachable", path: rest, ifNoneSince: found });
    return next;
  }

  private answer(question: Question): Target[] {
    const targets: Target[] = [];
    const seen = new Set<string>();
    /** The questions that all targets came through. Keeping their answer makes a long chain cost its length once. */
    const straight: string[] = [];
    const pending: Step[] = [question];
    for (let step = pending.pop(); step; step = pending.pop()) {
      const key = `${step.table} ${step.module}\0${step.path.join("\0")}`;
      const isNeeded = step.ifNoneSince === undefined || step.ifNoneSince === targets.length;
      if (!isNeeded || seen.has(key) || step.path.length > LONGEST_PATH) continue;
      seen.add(key);
      if (pending.length + targets.length === 0) straight.push(key);
      const next = this.answers.get(key) ?? this.look(step, targets.length);
      targets.push(...next.filter((each): each is Target => !isStep(each)));
      pending.push(...next.filter(isStep).reverse());
    }
    if (targets.length > 0) for (const key of straight) this.answers.set(key, targets);
    return targets;
  }
}

/** The dotted name of something in another package. */
export function fullName({ outside, path }: Outside & { path: readonly string[] }): string {
  return [outside, ...path].join(".");
}
