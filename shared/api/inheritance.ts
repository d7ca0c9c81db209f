import { groupBy, sortBy, uniqueBy } from "../core/collections.js";
import type { ApiSymbol, TypeReader } from "./language.js";
import { apiLanguageOf } from "./languages/index.js";
import { idOf, type Place } from "./model.js";
import type { Symbols } from "./symbols.js";
import {
  type ApiShape,
  instantiate,
  instantiateShape,
  type Named,
  placeOf,
  TRAITS,
  type TypeExpression,
} from "./types.js";

/** A type's members, its own and the inherited ones, and what it extends. */
export interface Lineage {
  members: ApiShape[];
  /** The bases whose members are among those, at any distance. */
  ancestors: Named[];
  /** The bases that were not looked into: those of other packages, and those that the caller stopped at. */
  closed: TypeExpression[];
}

interface Ancestor {
  type: TypeExpression;
  depth: number;
  origin: Place | undefined;
}

interface Layer extends Ancestor {
  /** Whether its members and bases are known. */
  isOpen: boolean;
  members: ApiShape[];
  bases: TypeExpression[];
}

/** Operators that apply each other, as `Omit<Partial<…>>` does, nest no deeper than this. */
const DEEPEST_OPERATOR = 24;
const LONGEST_RENAMING = 8;

export function isAlias({ kind, type, traits }: ApiShape): boolean {
  return kind === "type" && type !== undefined && !traits.includes(TRAITS.nominal);
}

function holdsMembers({ kind, traits }: ApiShape): boolean {
  return kind === "class" || kind === "interface" || traits.includes(TRAITS.nominal);
}

/** A type's arguments, with the defaults of those that were left out. */
function argumentsFor({ typeParameters }: ApiShape, given: TypeExpression[]): TypeExpression[] {
  const defaults = typeParameters.slice(given.length).flatMap((each) => each.default ?? []);
  return [...given, ...defaults.map((each) => instantiate(each, given))];
}

/** Looks through aliases, type operators and bases, in one language and one API. */
export class Types implements TypeReader {
  private depth = 0;
  private readonly evaluated = new WeakMap<TypeExpression, { result: TypeExpression | undefined }>();

  constructor(
    readonly symbols: Symbols,
    private readonly family: string,
  ) {}

  symbolOf(type: TypeExpression): ApiSymbol | undefined {
    return type.kind === "named" && type.place ? this.symbols.at(type.place) : undefined;
  }

  unalias(type: TypeExpression): TypeExpression | undefined {
    const alias = this.symbolOf(type)?.shapes.find(isAlias);
    return alias?.type && type.kind === "named"
      ? instantiate(alias.type, argumentsFor(alias, type.arguments))
      : undefined;
  }

  /** The declared type that an alias is merely another name for. */
  renamed(type: TypeExpression): Named | undefined {
    let name = this.unalias(type);
    for (let step = 0; step < LONGEST_RENAMING && name?.kind === "named" && name.arguments.length === 0; step++) {
      const next = this.unalias(name);
      if (next === undefined) return name.place && name;
      name = next;
    }
    return undefined;
  }

  evaluate(type: TypeExpression): TypeExpression | undefined {
    const { evaluate } = apiLanguageOf(this.family);
    const known = this.evaluated.get(type);
    if (known || evaluate === undefined || this.depth > DEEPEST_OPERATOR) return known?.result;
    // An operator that meets itself on the way has no result.
    this.evaluated.set(type, { result: undefined });
    this.depth++;
    const result = evaluate(type, this);
    this.depth--;
    this.evaluated.set(type, { result });
    return result;
  }

  /** The declarations that give a type its members, with its arguments filled in. */
  shapesOf(type: TypeExpression): ApiShape[] {
    if (type.kind === "object") return [type.shape];
    const shapes = this.symbolOf(type)?.shapes.filter(holdsMembers) ?? [];
    return type.kind === "named"
      ? shapes.map((shape) => instantiateShape(shape, argumentsFor(shape, type.arguments)))
      : [];
  }

  membersOf(type: TypeExpression): ApiShape[] | undefined {
    const { members, closed } = this.lineageOf({ members: [], bases: [type] });
    return closed.length === 0 ? members : undefined;
  }

  lineageOf(shape: Pick<ApiShape, "members" | "bases">, stopsAt: (base: Place) => boolean = () => false): Lineage {
    if (shape.bases.length === 0) return { members: shape.members, ancestors: [], closed: [] };
    const layers = this.layersUnder(shape.bases, stopsAt);
    const { inheritsByDepth, hides } = apiLanguageOf(this.family);
    const ordered = inheritsByDepth ? sortBy(layers, ({ depth }) => depth) : heirsFirst(layers);
    const members = winningMembers([shape.members, ...ordered.map((layer) => layer.members)], hides);
    return {
      members: inheritsByDepth ? withoutAmbiguous(members, layers) : members,
      ancestors: layers.flatMap(({ type, isOpen }) => (isOpen && type.kind === "named" && type.place ? type : [])),
      closed: layers.flatMap(({ type, isOpen }) => (isOpen ? [] : type)),
    };
  }

  /** Each base once, before its own bases. */
  private layersUnder(bases: TypeExpression[], stopsAt: (base: Place) => boolean): Layer[] {
    const layers: Layer[] = [];
    const seen = new Set<string>();
    const pending = bases.map((type): Ancestor => ({ type, depth: 1, origin: undefined })).reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const id = idOfType(next.type);
      if (id !== undefined && seen.has(id)) continue;
      if (id !== undefined) seen.add(id);
      const layer = this.layerOf(next, stopsAt);
      layers.push(layer);
      pending.push(...layer.bases.map((type) => ({ type, depth: layer.depth + 1, origin: layer.origin })).reverse());
    }
    return layers;
  }

  private layerOf({ type, depth, origin: heir }: Ancestor, stopsAt: (base: Place) => boolean): Layer {
    const place = placeOf(type);
    const origin = place ?? heir;
    if (place && stopsAt(place)) return { type, depth, origin, isOpen: false, members: [], bases: [] };
    const target = this.evaluate(type) ?? this.unalias(type);
    if (target) return { type, depth: depth - 1, origin, isOpen: true, members: [], bases: [target] };
    const shapes = this.shapesOf(type);
    const inherited = shapes.flatMap(({ members }) => members).filter(({ traits }) => !traits.includes(TRAITS.own));
    const members = inherited.map((member) => ({ ...member, origin: member.origin ?? origin }));
    return { type, depth, origin, isOpen: shapes.length > 0, members, bases: shapes.flatMap(({ bases }) => bases) };
  }
}

function idOfType(type: TypeExpression): string | undefined {
  return type.kind === "named" && type.place ? idOf(type.place) : undefined;
}

/** In a diamond, the shared base comes after every type that extends it. */
function heirsFirst(layers: Layer[]): Layer[] {
  const ranks = new Map(layers.map((layer, index) => [layer, index]));
  const byId = new Map(layers.map((layer) => [idOfType(layer.type), layer]));
  byId.delete(undefined);
  // One pass finds each shared base's last heir, and a second takes its own bases along.
  for (const heir of [...layers, ...layers]) {
    for (const base of heir.bases.flatMap((type) => byId.get(idOfType(type)) ?? []))
      ranks.set(base, Math.max(ranks.get(base) ?? 0, (ranks.get(heir) ?? 0) + 1 / layers.length));
  }
  return sortBy(layers, (layer) => ranks.get(layer) ?? 0);
}

/** Of each name, the overloads in the first layer that has it. */
function winningMembers(layers: ApiShape[][], keyOf = ({ name }: ApiShape) => name): ApiShape[] {
  const groups = layers.flatMap((layer) => [...groupBy(layer, keyOf).values()]);
  const isInput = ({ traits }: ApiShape): boolean => traits.includes(TRAITS.input);
  const inputs = groupBy(layers.flat().filter(isInput), keyOf);
  return uniqueBy(groups, ([first]) => keyOf(first))
    .flat()
    .map((member) => {
      const [input] = member.kind === "field" && !isInput(member) ? (inputs.get(keyOf(member)) ?? []) : [];
      return input ? { ...member, required: input.required, traits: [...member.traits, TRAITS.input] } : member;
    });
}

/** A name that two bases have at one depth selects neither. Interfaces may overlap. */
function withoutAmbiguous(members: ApiShape[], layers: Layer[]): ApiShape[] {
  const all = layers.flatMap((layer) => layer.members.map((member) => ({ member, layer })));
  const rivals = groupBy(all, ({ member, layer }) => `${layer.depth} ${member.name}`);
  const tied = [...rivals.values()].filter((group) => group.some(({ layer }) => layer !== group[0].layer));
  const ambiguous = new Set(tied.flat().map(({ member }) => member));
  return members.filter((member) => member.required || !ambiguous.has(member));
}
