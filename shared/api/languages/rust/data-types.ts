import type { Shape } from "../../../structure/model.js";
import { cutAt, isGroup, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import { type ApiShape, flags, TRAITS } from "../../types.js";
import { asBases, lifetimeMarks, readGenerics } from "./generics.js";
import { joinTwins, shapeFrom } from "./marks.js";
import { derivedMembers, implementedMembers, isInImpl } from "./members.js";
import { argumentsOf, type Header, has, headerOf, type Item, isTestOnly, itemOf, textOf } from "./syntax.js";
import type { TypeReader } from "./type-reader.js";

/** Structs, unions and enums. */

interface Field extends Item {
  shape: Shape | Pick<Shape, "name" | "kind">;
}

type Body = Pick<ApiShape, "marks" | "traits" | "members">;

/** The fields in the brackets of a tuple struct or a variant. */
function fieldsIn(group: Token | undefined): Field[] {
  return splitAt(group?.inner ?? [], ",").map((tokens, index) => {
    const item = itemOf(tokens);
    const [name, type = []] = cutAt(item.rest, ":");
    if (isGroup(group, "{")) return { ...item, rest: type, shape: { name: textOf(name), kind: "field" } };
    // The type `fn()` starts as an item does.
    const start = tokens.findIndex(({ text }) => /^(?:unsafe|extern|fn)$/.test(text));
    const rest = item.keyword === "fn" ? tokens.slice(start) : item.rest;
    return { ...item, qualifiers: [], rest, shape: { name: String(index), kind: "field" } };
  });
}

function ownMembers({ members }: Shape, kind: Shape["kind"]): Shape[] {
  return members.filter((each) => each.kind === kind && !isInImpl(each) && !isTestOnly(headerOf(each).attributes));
}

function isUnsized([first, second]: Token[]): boolean {
  if (isGroup(first, "[")) return !first.inner.some(({ text }) => text === ";");
  return first?.text === "dyn" || (first?.text === "str" && second === undefined);
}

function orderOf({ members }: Body): string[] {
  return members.filter(({ traits }) => !traits.includes(TRAITS.hidden)).map(({ name }) => name);
}

/** Callers can write a value out, and match it without `..`, only where it is `exhaustive`. */
function describeFields(fields: Field[], header: Header, form: string | undefined, reader: TypeReader): Body {
  const isOpenEnded = has(header.attributes, "non_exhaustive");
  const hasPrivate = fields.some(({ isPublic }) => !isPublic);
  const exhaustive = !isOpenEnded && !hasPrivate;
  return {
    marks: [
      ...flags({ "private fields": hasPrivate && !isOpenEnded, unsized: isUnsized(fields.at(-1)?.rest ?? []) }),
      ...(exhaustive && form ? [form] : []),
    ],
    traits: flags({ exhaustive }),
    members: fields
      .filter(({ isPublic }) => isPublic)
      .map((each) => shapeFrom(each.shape, each, { type: reader.type(each.rest) })),
  };
}

function describeStruct(shape: Shape, header: Header, reader: TypeReader): Body {
  const [group] = header.rest;
  if (isGroup(group, "(")) return describeFields(fieldsIn(group), header, "tuple form", reader);
  const fields = ownMembers(shape, "field").map((each) => ({
    ...headerOf(each),
    rest: headerOf(each).rest.slice(1),
    shape: each,
  }));
  const body = describeFields(fields, header, shape.facts?.includes("unit") ? "unit form" : undefined, reader);
  return header.keyword === "union" ? { ...body, marks: [...body.marks, "union"] } : body;
}

/** Each variant's number, or where that is not written as one, its distance from the last that has a value. */
function discriminantsOf(variants: Shape[]): string[] {
  let [base, offset] = ["", -1n];
  return variants.map(({ initializer }) => {
    const number = /^(- ?)?(0x[\da-f]+|0o\d+|0b\d+|\d+)(?:[iu](?:\d+|size))?$/.exec(initializer ?? "");
    if (number) [base, offset] = ["", BigInt(number[2] ?? 0) * (number[1] ? -1n : 1n)];
    else if (initializer === undefined) offset++;
    else [base, offset] = [`${initializer} + `, 0n];
    return base + offset;
  });
}

function describeVariant(
  shape: Shape,
  reader: TypeReader,
  { value, isOrdered }: { value?: string | undefined; isOrdered: boolean },
): ApiShape {
  const header = headerOf(shape);
  const group = header.rest[0]?.inner ? header.rest[0] : undefined;
  const fields = fieldsIn(group).map((each) => ({ ...each, isPublic: true }));
  const form = group === undefined ? "unit form" : group.text === "(" ? "tuple form" : undefined;
  const body = describeFields(fields, header, form, reader);
  const order = isOrdered ? orderOf(body) : undefined;
  return shapeFrom(shape, header, {
    ...body,
    traits: [...body.traits, ...flags({ numbered: value !== undefined })],
    value,
    order,
  });
}

function describeEnum(shape: Shape, header: Header, reader: TypeReader, isOrdered: boolean): Body {
  const variants = ownMembers(shape, "variant");
  const isCastable = variants
    .map(headerOf)
    .every(({ rest, attributes }) => !rest[0]?.inner?.length && !has(attributes, "non_exhaustive"));
  const hasTag = argumentsOf(header.attributes, "repr").some((each) => /^(?:[iu]\w+|C)$/.test(textOf(each)));
  const values = isCastable || hasTag ? discriminantsOf(variants) : [];
  return {
    marks: [],
    traits: flags({ exhaustive: !has(header.attributes, "non_exhaustive") }),
    members: variants.map((each, index) => describeVariant(each, reader, { value: values[index], isOrdered })),
  };
}

export function describeDataType(shape: Shape, header: Header, outer: TypeReader): ApiShape {
  const generics = readGenerics(header, outer, shape, ({ scope }, names) =>
    scope.typeNamed(
      shape.name,
      names.map((name) => scope.typeNamed(name)),
    ),
  );
  const { reader, typeParameters, predicates } = generics;
  const derived = derivedMembers(header, generics);
  const implemented = [...derived, ...implementedMembers(shape, outer)];
  const isLaidOut =
    header.keyword !== "union" && argumentsOf(header.attributes, "repr").some((each) => textOf(each) === "C");
  const isOrdered = isLaidOut || derived.some(({ name }) => name === "impl PartialOrd");
  const body =
    shape.kind === "enum" ? describeEnum(shape, header, reader, isOrdered) : describeStruct(shape, header, reader);
  const isOpen = implemented.some(({ name, kind }) => name === "impl Deref" || kind === "opaque");
  return shapeFrom(shape, header, {
    marks: [...body.marks, ...lifetimeMarks(generics)],
    traits: [...body.traits, TRAITS.data, ...flags({ open: isOpen })],
    typeParameters,
    bases: asBases(predicates),
    members: joinTwins([...body.members, ...implemented]),
    order: isOrdered ? orderOf(body) : undefined,
  });
}

/** A variant that is imported by itself. */
export function describeLoneVariant(shape: Shape, outer: TypeReader): ApiShape {
  return describeVariant(shape, outer.within([], shape), { value: shape.initializer, isOrdered: false });
}
