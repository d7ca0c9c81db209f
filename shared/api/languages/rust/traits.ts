import type { Shape } from "../../../structure/model.js";
import { type ApiShape, flags, isPrivate, named, TRAITS, type TypeExpression, typeLabel } from "../../types.js";
import { asBases, type Generics, lifetimeMarks, readGenerics } from "./generics.js";
import { describeItem } from "./items.js";
import { joinTwins, shapeFrom } from "./marks.js";
import { implementedMembers, isInImpl } from "./members.js";
import { type Header, headerOf, implOf, isImplBlock, isTestOnly, textOf } from "./syntax.js";
import type { TypeReader } from "./type-reader.js";

const NEEDS_SIZE = /^(?:Sized|Clone|Copy|Default|Eq|Ord|PartialEq|PartialOrd|Hash|From|Into)$/;
/** A trait with more ancestors than this is judged by the nearest ones. */
const ANCESTORS_READ = 32;

function supertraitsOf({ rest }: Header, { reader, predicates }: Generics): TypeExpression[] {
  const inClause = predicates.filter(({ subject }) => subject === "Self").map(({ bound }) => bound);
  return [...reader.bounds(rest.slice(1)), ...inClause];
}

/** The supertraits at any distance. */
function ancestorsOf(supertraits: TypeExpression[], outer: TypeReader): TypeExpression[] {
  const [all, seen] = [[...supertraits], new Set<Shape>()];
  for (const type of all) {
    const shape =
      type.kind === "named" ? outer.scope.shapesOf(type).find(({ kind }) => kind === "interface") : undefined;
    if (shape === undefined || seen.has(shape) || seen.size >= ANCESTORS_READ) continue;
    seen.add(shape);
    all.push(...supertraitsOf(headerOf(shape), readGenerics(headerOf(shape), outer, shape)));
  }
  return all;
}

/** Whether a trait has an `impl<T> Trait for T` whose bounds other crates can meet. */
function isBlanket(trait: TypeExpression, outer: TypeReader): boolean {
  const blocks =
    trait.kind === "named" ? outer.scope.shapesOf(trait).flatMap(({ members }) => members.filter(isImplBlock)) : [];
  return blocks.some((block) => {
    const header = implOf(block);
    const variable =
      header && readGenerics(header, outer, block).typeParameters.find(({ name }) => name === textOf(header.target));
    return variable?.bounds.every((bound) => !isPrivate(bound)) ?? false;
  });
}

/** Whether the type mentions `Self` other than as in `Self::Item`, or is an `impl Trait`. */
function needsSelf(type: TypeExpression | undefined): boolean {
  if (type?.kind === "union") return type.alternatives.some(needsSelf);
  if (type?.kind !== "named" || type.name.startsWith("::")) return type?.kind === "object";
  return type.name === "Self" || type.arguments.some(needsSelf);
}

function allowsDyn({ kind, bases, typeParameters, parameters = [], type, marks }: ApiShape): boolean {
  if (kind === "opaque" || bases.some((base) => typeLabel(base) === "where Sized")) return true;
  if (kind === "constant" || typeParameters.length > 0) return false;
  if (kind === "type") return !marks.some((mark) => mark.startsWith("<"));
  const types = [type, ...parameters.slice(1).map((each) => each.type)];
  return marks.includes("self") && !marks.includes("async") && !types.some(needsSelf);
}

/** Whether an implementation would have to name something that is not meant for other crates. */
function needsPrivateName({ required, traits, type, parameters = [] }: ApiShape, reader: TypeReader): boolean {
  const isUnnameable = (each: TypeExpression | undefined): boolean =>
    each?.kind === "named" && isPrivate(each) && reader.scope.shapesOf(each).every(({ kind }) => kind !== "type");
  return (
    required && (traits.includes(TRAITS.hidden) || [type, ...parameters.map((each) => each.type)].some(isUnnameable))
  );
}

export function describeTrait(shape: Shape, header: Header, outer: TypeReader): ApiShape {
  const generics = readGenerics(header, outer, shape);
  const required = new Set(shape.facts);
  const items = shape.members
    .filter((each) => !isInImpl(each) && !isTestOnly(headerOf(each).attributes))
    .map((each) => ({ ...describeItem(each, generics.reader), required: required.has(each.name) }));
  const supertraits = supertraitsOf(header, generics);
  const ancestors = ancestorsOf(supertraits, outer);
  const sealed =
    ancestors.some((each) => isPrivate(each) && !isBlanket(each, outer)) ||
    items.some((each) => needsPrivateName(each, outer));
  const isDyn = items.every(allowsDyn) && !ancestors.some((each) => NEEDS_SIZE.test(typeLabel(each)));
  const members = items.map((each) => ({ ...each, traits: [...each.traits, sealed ? "sealed" : "implementable"] }));
  return shapeFrom(shape, header, {
    marks: [...flags({ sealed, "not dyn compatible": !isDyn }), ...lifetimeMarks(generics)],
    traits: flags({ implementable: !sealed }),
    typeParameters: generics.typeParameters,
    // A supertrait's methods are not inherited: callers import it, and implement it apart.
    bases: [
      ...supertraits.filter((each) => !isPrivate(each)).map((each) => named(`: ${typeLabel(each)}`, each)),
      ...asBases(generics.predicates.filter(({ subject }) => subject !== "Self")),
    ],
    members: joinTwins([...members, ...implementedMembers(shape, outer)]),
  });
}
