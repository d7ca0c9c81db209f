import { sortBy } from "../../../core/collections.js";
import type { Shape } from "../../../structure/model.js";
import { cutAt, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import { named, type TypeExpression, type TypeParameter, typeLabel } from "../../types.js";
import { type Header, itemOf, textOf } from "./syntax.js";
import { isLifetime, type TypeReader } from "./type-reader.js";

/** A bound, whether it is written inline or in a `where` clause. */
export interface Predicate {
  subject: string;
  type: TypeExpression;
  bound: TypeExpression;
}

export interface Generics {
  reader: TypeReader;
  typeParameters: TypeParameter[];
  /** The bounds on anything but its own type parameters. */
  predicates: Predicate[];
  lifetimes: string[];
}

function predicatesIn(clause: Token[], reader: TypeReader): Predicate[] {
  const [subject, bounds = []] = cutAt(clause[0]?.text === "for" ? clause.slice(2) : clause, ":");
  if (isLifetime(subject)) return [];
  return reader.bounds(bounds).map((bound) => ({ subject: textOf(subject), type: reader.type(subject), bound }));
}

/** `Sized` is a bound wherever `?Sized` does not lift it. */
function withSized(bounds: TypeExpression[]): TypeExpression[] {
  const others = bounds.filter((each) => !/^\??Sized$/.test(typeLabel(each)));
  return bounds.some((each) => typeLabel(each) === "?Sized") ? others : [...others, named("Sized")];
}

/** `selfOf` gives what `Self` means inside the item, where the item says so. */
export function readGenerics(
  { generics, where }: Pick<Header, "generics" | "where">,
  outer: TypeReader,
  shape: Shape,
  selfOf?: (reader: TypeReader, names: string[]) => TypeExpression,
): Generics {
  const all = splitAt(generics, ",").map((each) => (each[0]?.text === "#" ? itemOf(each).rest : each));
  const declared = all.flatMap((tokens) => {
    const isConstant = tokens[0]?.text === "const";
    const [clause, fallback] = cutAt(tokens.slice(Number(isConstant)), "=");
    return isLifetime(tokens) ? [] : { name: clause[0]?.text ?? "", isConstant, clause, fallback };
  });
  const names = declared.map(({ name }) => name);
  const inner = outer.within(names, shape);
  const reader = selfOf ? inner.withSelf(selfOf(inner, names)) : inner;
  const clauses = [...declared.map(({ clause }) => clause), ...splitAt(where, ",")];
  const predicates = clauses.flatMap((each) => predicatesIn(each, reader));
  const typeParameters = declared.map(({ name, isConstant, fallback }) => {
    const own = predicates.filter(({ subject }) => subject === name).map(({ bound }) => bound);
    const bounds = isConstant ? [named("const", ...own)] : sortBy(withSized(own), typeLabel);
    return { name, bounds, default: fallback && reader.type(fallback) };
  });
  return {
    reader,
    typeParameters,
    predicates: predicates.filter(({ subject }) => !names.includes(subject)),
    lifetimes: all.filter(isLifetime).map((each) => textOf(each.slice(0, 2))),
  };
}

/** Predicates are compared as bases: a set, in which each is known by its trait. */
export function asBases(predicates: readonly Predicate[]): TypeExpression[] {
  return predicates.map(({ type, bound }) => named(`where ${typeLabel(bound)}`, type, bound));
}

/** What an `impl` asks of its type parameters. It holds for each member, as if that had it in its `where` clause. */
export function requirementsOf({ typeParameters, predicates, reader }: Generics): Predicate[] {
  const own = typeParameters.flatMap(({ name, bounds }) =>
    bounds.map((bound) => ({ subject: name, type: reader.scope.typeNamed(name), bound })),
  );
  return [...own, ...predicates];
}

/** Callers write a type's lifetimes out, so their number counts. */
export function lifetimeMarks({ lifetimes }: Generics): string[] {
  return lifetimes.length > 0 ? [`<${lifetimes.map(() => "'_").join(", ")}>`] : [];
}
