import { groupBy } from "../../../core/collections.js";
import { BODILESS } from "../../../structure/languages/javascript/language.js";
import { countedMembers, type Phrase, type Shape } from "../../../structure/model.js";
import { cutAt, isGroup, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import type { NameScope } from "../../language.js";
import { type ApiShape, flags, newShape, TRAITS, type TypeExpression } from "../../types.js";
import { plainShape, writtenShape } from "../plain.js";
import { asCallersPass, asFunction, INDEX_SIGNATURE, OBJECT_TRAITS, objectMembers, withProperties } from "./members.js";
import { indexMark, readGenerics } from "./signatures.js";
import { readType } from "./type-parser.js";
import { tokensOf } from "./type-tokens.js";

/** What a shape's modifiers hold. */
interface Header {
  marks: string[];
  generics: Token[];
  bases: Token[][];
  interfaces: Token[][];
  /** The declared type of a constant whose value is a function or a class. */
  annotation?: Token[];
}

const PROPERTY_WORDS = /\b(?:public|protected|private|readonly|override)\b ?/g;
/** These say something to the compiler about the implementation, and nothing to a caller. */
const UNSEEN = /^(?:!|new|accessor|declare|override)$/;
const MERGING_KINDS = /^(?:class|interface|namespace|enum)$/;

function headerOf({ modifiers, name }: Shape): Header {
  const header: Header = { marks: [], generics: [], bases: [], interfaces: [] };
  for (const modifier of modifiers) {
    const tokens = tokensOf(modifier);
    const [first, last] = [tokens[0], tokens.at(-1)];
    const index = name === INDEX_SIGNATURE && isGroup(last, "[") ? indexMark(last.inner) : undefined;
    if (first?.text === ":") header.annotation = tokens.slice(1);
    else if (first?.text === "extends" || first?.text === "implements") {
      const [extended, implemented = []] = cutAt(tokens, "implements");
      header.bases.push(...splitAt(extended.slice(1), ","));
      header.interfaces.push(...splitAt(implemented, ","));
    } else if (tokens.length <= 2 && (index || isGroup(last, "<"))) {
      header.marks.push(...tokens.slice(0, -1).map(({ text }) => text), ...(index ? [index] : []));
      if (index === undefined) header.generics = last?.inner ?? [];
    } else header.marks.push(modifier);
  }
  return { ...header, marks: header.marks.filter((mark) => !UNSEEN.test(mark)) };
}

/** Callers see a function's overloads, and not the signature of the implementation behind them. */
function withoutImplementations(shapes: readonly Shape[]): Shape[] {
  const key = ({ name, modifiers }: Shape): string => `${modifiers.includes("static")} ${name}`;
  const isOverload = ({ facts }: Shape): boolean => facts?.includes(BODILESS) ?? false;
  const overloaded = new Set(shapes.filter(isOverload).map(key));
  return shapes.filter((shape) => shape.kind !== "function" || isOverload(shape) || !overloaded.has(key(shape)));
}

/** The properties that a constructor's parameters declare. Those of a private one are among the members already. */
function parameterProperties({ name, visibility, parameters = [] }: Shape): Shape[] {
  if (name !== "constructor" || visibility === "private") return [];
  return parameters.flatMap(({ name, type, modifiers = "", optional, default: fallback }): Shape[] => {
    const words = modifiers.match(PROPERTY_WORDS)?.map((word) => word.trim()) ?? [];
    if (words.length === 0 || words.includes("private")) return [];
    const marks = [...words.filter((word) => word !== "public"), ...(optional && !fallback ? ["?"] : [])];
    return [{ name, type, kind: "field", visibility: "public", signature: name, modifiers: marks, members: [] }];
  });
}

function membersOf(shape: Shape, scope: NameScope): ApiShape[] {
  if (shape.members.length === 0) return [];
  const visible = [...withoutImplementations(countedMembers(shape)), ...shape.members.flatMap(parameterProperties)];
  const members = visible.map((member) => describeShape(member, scope, false));
  if (shape.kind === "interface") return objectMembers(members);
  if (shape.kind === "namespace") return merged(members);
  // A private constructor takes the place of the implicit one.
  const isShut = shape.members.some(({ name, visibility }) => name === "constructor" && visibility === "private");
  const shut = newShape("constructor", "function", { marks: ["private"], traits: [TRAITS.hidden] });
  return [...withProperties(members), ...(isShut ? [shut] : [])];
}

function traitsOf(shape: Shape, { marks, annotation }: Header): string[] {
  const isWrapped = marks.some((mark) => mark.startsWith("@") || mark.includes("("));
  const traits = flags({
    open: isWrapped || shape.members.some(({ name }) => name === INDEX_SIGNATURE),
    annotated: annotation !== undefined,
    "declares-result": shape.kind === "function" && shape.type !== undefined,
    "takes-nothing": shape.name === "constructor" && shape.parameters?.length === 0,
    constructor: shape.name === "constructor",
  });
  return shape.kind === "interface" ? [...OBJECT_TRAITS, ...traits] : traits;
}

/** `type T = { [K in Keys]: V }` is stored as an interface with one member. */
function mappedTypeIn({ kind, members: [member] }: Shape): Phrase | undefined {
  const head = kind === "interface" && member?.name === INDEX_SIGNATURE ? member.modifiers.join(" ") : "";
  if (!/^[^[]*\[[\w$]+ in /.test(head)) return undefined;
  return { text: `{ ${head}: ${member?.type?.text ?? "any"} }`, key: `${head}: ${member?.type?.key}` };
}

/** An alias of an object type or an intersection is an interface by another spelling. */
function asInterface(alias: ApiShape): ApiShape {
  if (alias.kind !== "type" || alias.type?.kind !== "object") return alias;
  const { members, bases, traits } = alias.type.shape;
  return { ...alias, kind: "interface", type: undefined, members, bases, traits };
}

/** Callers see a constant's declared type. One that is no plain function type stands as a base of the value. */
function withAnnotation(shape: ApiShape, type: TypeExpression): ApiShape {
  if (type.kind !== "function" || shape.kind !== "function") return { ...shape, bases: [...shape.bases, type] };
  const traits = [...shape.traits.filter((trait) => trait !== "annotated"), "declares-result"];
  return asFunction({ ...shape, kind: "constant", type, traits });
}

function describeShape(shape: Shape, scope: NameScope, isOutermost: boolean): ApiShape {
  if (shape.kind === "opaque" || shape.kind === "reexport") return plainShape(shape);
  const header = headerOf(shape);
  // Only generics add a level, so that a type parameter has one depth however its function is spelt.
  const { typeParameters, marks, inner } = readGenerics(readType, header.generics, (names) =>
    isOutermost || names.length > 0 || shape.scope !== undefined ? scope.within(names, shape) : scope,
  );
  const read = ({ text, key }: Phrase): TypeExpression => readType(tokensOf(text), inner, key);
  const written = writtenShape({ ...shape, modifiers: [...header.marks, ...marks] }, read);
  const mapped = mappedTypeIn(shape);
  if (mapped) return { ...written, written: shape, typeParameters, kind: "type", type: read(mapped) };
  const described = {
    ...written,
    written: shape,
    typeParameters,
    traits: traitsOf(shape, header),
    parameters: written.parameters?.map((each) =>
      asCallersPass({ ...each, modifiers: each.modifiers?.replace(PROPERTY_WORDS, "").trim() || undefined }),
    ),
    bases: header.bases.map((base) => readType(base, inner)),
    members: membersOf(shape, inner),
  };
  if (header.interfaces.length > 0)
    described.marks = [...described.marks, ...header.interfaces.map(([first]) => `implements ${first?.text}`).sort()];
  if (header.annotation) return withAnnotation(described, readType(header.annotation, scope));
  return shape.kind === "field" ? described : asFunction(asInterface(described));
}

function mergedInto(first: ApiShape, others: readonly ApiShape[]): ApiShape {
  const all = [first, ...others];
  const isClass = first.kind === "class";
  return {
    ...first,
    traits: isClass ? first.traits : [...new Set(all.flatMap(({ traits }) => traits))],
    bases: all.flatMap(({ bases }) => bases),
    // What an interface adds to a class, the class supplies.
    members: all.flatMap(({ kind, members }) =>
      isClass && kind === "interface" ? members.map((member) => ({ ...member, required: false })) : members,
    ),
    order: first.order && all.flatMap(({ order = [] }) => order),
  };
}

/** Declarations of one name that TypeScript merges: interfaces with each other and with a class, namespaces, enums. */
function merged(shapes: ApiShape[]): ApiShape[] {
  if (shapes.length < 2) return shapes;
  const classes = new Map(shapes.filter(({ kind }) => kind === "class").map((shape) => [shape.name, shape]));
  const groups = groupBy(shapes, (shape) => {
    if (shape.kind === "class") return shape;
    const owner = shape.kind === "interface" ? classes.get(shape.name) : undefined;
    return owner ?? (MERGING_KINDS.test(shape.kind) ? `${shape.kind} ${shape.name}` : shape);
  });
  return [...groups].map(([key, group]) => {
    const first = typeof key === "string" ? group[0] : key;
    const others = group.filter((each) => each !== first);
    return others.length === 0 ? first : mergedInto(first, others);
  });
}

export function describe(shapes: readonly Shape[], scope: NameScope): ApiShape[] {
  const described = withoutImplementations(shapes).map((shape) => describeShape(shape, scope, true));
  return withProperties(merged(described));
}
