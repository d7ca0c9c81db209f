import type { Kind, Parameter, Shape } from "../structure/model.js";
import type { Place } from "./model.js";

/** A type by name. Operators are names too: `&mut`, `[]`, `tuple`. All spellings of one outside type have one name. */
export interface Named {
  kind: "named";
  name: string;
  /** The name as written, where a look at `name` or `place` is what follows it, and may cost a parse. */
  deferredName?: string;
  arguments: TypeExpression[];
  /** Where the tree declares it. */
  place?: (Place & { isPrivate: boolean }) | undefined;
  /** As in `Meaning`. */
  state?: string | undefined;
}

export type TypeExpression =
  | Named
  /** A type parameter, known by its position, so that renaming it changes nothing. */
  | { kind: "variable"; depth: number; index: number }
  /** Members written inline. An intersection is an object with `bases`. */
  | { kind: "object"; shape: ApiShape }
  | { kind: "function"; shape: ApiShape }
  | { kind: "union"; alternatives: TypeExpression[] }
  /** `base` names the type that it is a value of. */
  | { kind: "literal"; text: string; base: string }
  /** What is not understood, and equals only the same `key`. The types in `parts` are still followed. */
  | { kind: "opaque"; key: string; parts: TypeExpression[] };

export interface TypeParameter {
  name: string;
  /** The `depth` of its variable, where calls infer it. */
  depth?: number | undefined;
  /** It must satisfy all of them. */
  bounds: TypeExpression[];
  default?: TypeExpression | undefined;
}

export interface ApiParameter extends Pick<Parameter, "name" | "kind" | "optional" | "modifiers"> {
  type?: TypeExpression | undefined;
  /** A key that is equal for any two spellings of the default. */
  default?: string | undefined;
}

/** What a declaration means to its callers. */
export interface ApiShape {
  name: string;
  kind: Kind;
  /** The declaration that it was read from, for signatures. */
  written?: Shape | undefined;
  /** Qualifiers, attributes and other facts, one to an item. One that comes or goes is a change, graded by the rules. */
  marks: string[];
  /** Facts that the rules may ask about, but that are no change by themselves. See also `TRAITS`. */
  traits: string[];
  typeParameters: TypeParameter[];
  parameters?: ApiParameter[] | undefined;
  /** The return type, the declared type, or an alias's target. */
  type?: TypeExpression | undefined;
  value?: string | undefined;
  /** Whether every implementation or constructor call must supply it. */
  required: boolean;
  bases: TypeExpression[];
  /** Those that callers can see, less the inherited ones. */
  members: ApiShape[];
  /** The members whose order callers depend on. */
  order?: string[] | undefined;
  /** For an inherited member: the type that declares it. */
  origin?: Place | undefined;
}

/** The traits that the comparison itself looks at. */
export const TRAITS = {
  /** Callers build values of it, so it is followed from the parameters that take it. */
  data: "data",
  /** Any type with the same members is this type, whatever its name. */
  structural: "structural",
  /** A `type` that is a type of its own, not another name for its target. */
  nominal: "nominal",
  /** As a base it only lends its members: what embeds it is no subtype of it. */
  embedded: "embedded",
  /** A field that its type's generated constructor takes. It stays so in a subtype that assigns it. */
  input: "input",
  /** A member that subtypes do not get. */
  own: "own",
  /** No part of the API, though it can be reached. Nothing in it is breaking. */
  hidden: "hidden",
} as const;

export function newShape(name: string, kind: Kind, fields: Partial<ApiShape> = {}): ApiShape {
  return { name, kind, marks: [], traits: [], typeParameters: [], required: false, bases: [], members: [], ...fields };
}

export function named(name: string, ...args: TypeExpression[]): Named {
  return { kind: "named", name, arguments: args };
}

export function opaque(key: string, parts: TypeExpression[] = []): TypeExpression {
  return { kind: "opaque", key, parts };
}

/** Where the tree declares a type, if it is one by name. */
export function placeOf(type: TypeExpression): Named["place"] {
  return type.kind === "named" ? type.place : undefined;
}

export function isPrivate(type: TypeExpression): boolean {
  return placeOf(type)?.isPrivate === true;
}

/** A short name, as for the subject of a change. */
export function typeLabel(type: TypeExpression): string {
  if (type.kind === "named") return type.name;
  if (type.kind === "opaque") return type.key;
  return type.kind === "literal" ? type.text : type.kind;
}

/** The marks or traits whose conditions hold. */
export function flags(conditions: Record<string, boolean>): string[] {
  return Object.keys(conditions).filter((name) => conditions[name]);
}

export function alternativesOf(type: TypeExpression): TypeExpression[] {
  return type.kind === "union" ? type.alternatives : [type];
}

export function unionOf(types: readonly TypeExpression[]): TypeExpression {
  const alternatives = types.flatMap(alternativesOf);
  return alternatives.length === 1 && alternatives[0] ? alternatives[0] : { kind: "union", alternatives };
}

/** A type with the type parameters of one depth, by default the outermost, replaced by these arguments. */
export function instantiate(type: TypeExpression, args: readonly TypeExpression[], depth = 0): TypeExpression {
  const each = (inner: TypeExpression): TypeExpression => instantiate(inner, args, depth);
  if (args.length === 0) return type;
  switch (type.kind) {
    case "variable":
      return (type.depth === depth && args[type.index]) || type;
    case "named":
      return type.arguments.length === 0 ? type : { ...type, arguments: type.arguments.map(each) };
    case "union":
      return unionOf(type.alternatives.map(each));
    case "opaque":
      return { ...type, parts: type.parts.map(each) };
    case "literal":
      return type;
    default:
      return { kind: type.kind, shape: instantiateShape(type.shape, args, depth) };
  }
}

export function instantiateShape(shape: ApiShape, args: readonly TypeExpression[], depth = 0): ApiShape {
  if (args.length === 0) return shape;
  const each = (type: TypeExpression): TypeExpression => instantiate(type, args, depth);
  return {
    ...shape,
    typeParameters: shape.typeParameters.map((parameter) => ({
      ...parameter,
      bounds: parameter.bounds.map(each),
      default: parameter.default && each(parameter.default),
    })),
    parameters: shape.parameters?.map((parameter) => ({ ...parameter, type: parameter.type && each(parameter.type) })),
    type: shape.type && each(shape.type),
    bases: shape.bases.map(each),
    members: shape.members.map((member) => instantiateShape(member, args, depth)),
  };
}
