import { groupBy } from "../../../core/collections.js";
import { isVisible, type Shape } from "../../../structure/model.js";
import type { Token } from "../../../structure/syntax/tokens.js";
import { type ApiShape, isPrivate, named } from "../../types.js";
import { asBases, type Generics, readGenerics, requirementsOf } from "./generics.js";
import { describeItem } from "./items.js";
import { shapeFrom } from "./marks.js";
import {
  argumentsOf,
  type Header,
  headerOf,
  type ImplHeader,
  implOf,
  isImplBlock,
  isTestOnly,
  segmentsOf,
} from "./syntax.js";
import type { TypeReader } from "./type-reader.js";

/** The members that `impl` blocks and derives give a type. */

/** A trait is known by its last name, since a derive has no other. Its `impl`s for several arguments are overloads. */
function implName(trait: Token[]): string {
  return `impl ${segmentsOf(trait).at(-1)}`;
}

function genericsOf(header: ImplHeader, first: Shape, outer: TypeReader): Generics {
  return readGenerics(header, outer, first, (reader) => reader.type(header.target));
}

function describeInherent(shape: Shape, header: ImplHeader, generics: Generics): ApiShape {
  const member = describeItem(shape, generics.reader);
  const { self } = generics.reader;
  const isForSome = self.kind === "named" && self.arguments.some(({ kind }) => kind !== "variable");
  const limits = isForSome ? [named("where Self", ...self.arguments)] : [];
  const attributes = header.attributes.filter(({ name }) => name === "cfg" || name === "doc");
  const bases = [...limits, ...asBases(requirementsOf(generics)), ...member.bases];
  return shapeFrom(shape, { attributes, qualifiers: [] }, { ...member, bases });
}

/** The trait says what its methods are, so only the associated types are the `impl`'s own. */
function describeTraitImpl(block: Shape[], header: ImplHeader, trait: Token[], generics: Generics): ApiShape[] {
  const { reader } = generics;
  const written = block.find(isImplBlock);
  if (written === undefined) return [];
  const attributes = header.attributes.filter(({ name }) => name === "cfg" || name === "doc");
  const types = block.filter((each) => each.kind === "type" && !isImplBlock(each));
  const fields = {
    traits: ["impl"],
    type: named("impl", reader.self, ...reader.arguments(trait)),
    bases: asBases(requirementsOf(generics)),
    members: types.map((each) => describeItem(each, reader)),
  };
  return [shapeFrom({ ...written, name: implName(trait) }, { attributes, qualifiers: [] }, fields)];
}

function describeBlock(block: [Shape, ...Shape[]], outer: TypeReader): ApiShape[] {
  const header = implOf(block[0]);
  if (header === undefined || isTestOnly(header.attributes)) return [];
  const generics = genericsOf(header, block[0], outer);
  const { trait } = header;
  if (trait) return isPrivate(generics.reader.type(trait)) ? [] : describeTraitImpl(block, header, trait, generics);
  const counted = block.filter((each) => isVisible(each) && !isTestOnly(headerOf(each).attributes));
  return counted.map((each) => describeInherent(each, header, generics));
}

export function isInImpl({ modifiers: [first = ""] }: Shape): boolean {
  return /(?:^|\] ?|(?:^|\] ?)unsafe )impl\b/.test(first);
}

export function implementedMembers({ members }: Shape, outer: TypeReader): ApiShape[] {
  const blocks = groupBy(members.filter(isInImpl), ({ modifiers, scope }) => `${scope} ${modifiers[0]}`);
  return [...blocks.values()].flatMap((block) => describeBlock(block, outer));
}

/** A member of an `impl` that a map names by itself. */
export function describeMember(shape: Shape, outer: TypeReader): ApiShape {
  const header = implOf(shape);
  return header ? describeInherent(shape, header, genericsOf(header, shape, outer)) : describeItem(shape, outer);
}

/** A derive is the `impl` that asks the same trait of every type parameter. */
export function derivedMembers({ attributes }: Header, generics: Generics): ApiShape[] {
  const { reader, typeParameters } = generics;
  const variables = typeParameters.filter(
    ({ bounds }) => !bounds.some((each) => each.kind === "named" && each.name === "const"),
  );
  return argumentsOf(attributes, "derive").map((trait) => {
    const asked = variables.map(({ name }) => ({
      subject: name,
      type: reader.scope.typeNamed(name),
      bound: reader.type(trait),
    }));
    const fields = {
      traits: ["impl"],
      type: named("impl", reader.self),
      bases: asBases([...requirementsOf(generics), ...asked]),
    };
    return shapeFrom({ name: implName(trait), kind: "type" }, { attributes: [], qualifiers: [] }, fields);
  });
}
