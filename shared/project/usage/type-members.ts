import { Types } from "../../api/inheritance.js";
import { nameAt, type Place } from "../../api/model.js";
import { type ApiShape, alternativesOf, named, type TypeExpression } from "../../api/types.js";
import { remember, sortedSet } from "../../core/collections.js";
import { codeOf } from "../code-text.js";
import { fact, factOfFile, type ProjectFacts, search } from "../facts.js";
import { roleOf } from "../roles.js";
import { classConstructedAt } from "./constructed.js";
import { dialectOf } from "./dialects/index.js";
import {
  type Composite,
  either,
  foundBy,
  type Lack,
  type Lookup,
  lackOf,
  type SymbolValue,
  type TypedValue,
} from "./model.js";

/** Aliases that lead to each other are followed for this many steps. */
const MOST_STEPS = 200;
const ASSIGNED = /(?<=\b(?:self|this|cls)\.)[\p{L}\d_$#]+(?=\s*(?:[:,][^=\n(){}]*)?=(?!=))/gu;
const TYPE_KINDS = new Set(["class", "interface", "enum", "type"]);
const UNTYPED_KINDS = new Set(["constant", "variable", "field"]);

const readers = fact(() => new Map<string, Types>());
const composites = fact(() => new WeakMap<ApiShape, Composite>());

function typesOf(facts: ProjectFacts, family: string): Types {
  const { symbols } = facts.packages;
  const read = (): Types =>
    (facts.tree.installed && dialectOf(family).boundsOf?.(symbols)) || new Types(symbols, family);
  return remember(readers(facts), family, read);
}

/** Whether a language's types are read as all that they may be. */
export function readsBounds(facts: ProjectFacts, family: string): boolean {
  return facts.tree.installed !== undefined && dialectOf(family).boundsOf !== undefined;
}

export function isType({ kind }: ApiShape): boolean {
  return TYPE_KINDS.has(kind);
}

export function isNamed(type: TypeExpression, pattern: RegExp | undefined): boolean {
  return type.kind === "named" && pattern?.test(type.name) === true;
}

export function typed({ family, place }: SymbolValue | TypedValue, type: TypeExpression): TypedValue {
  return { kind: "typed", family, place, type };
}

/** A value of the type that a symbol declares. */
export function instanceOf(symbol: SymbolValue): TypedValue {
  return typed(symbol, { ...named(nameAt(symbol.place)), place: { ...symbol.place, isPrivate: false } });
}

/** The same, where an example chooses the type's arguments, so that their defaults say nothing. */
export function instanceInExample(facts: ProjectFacts, symbol: SymbolValue): TypedValue {
  const instance = instanceOf(symbol);
  if (!readsBounds(facts, symbol.family) || instance.type.kind !== "named") return instance;
  const length = Math.max(...symbol.shapes.map(({ typeParameters }) => typeParameters.length));
  return { ...instance, type: { ...instance.type, arguments: Array.from({ length }, () => named("unknown")) } };
}

/** What a value may be, through unions, aliases, operators, pointers and the types in `through`. */
export function alternatives(facts: ProjectFacts, value: TypedValue, through?: RegExp): TypedValue[] {
  const [types, { pointers, nothing }] = [typesOf(facts, value.family), dialectOf(value.family)];
  const all: TypedValue[] = [];
  const queue = [value];
  for (const next of queue) {
    if (queue.length > MOST_STEPS) return [];
    const { type } = next;
    const isAround = type.kind === "named" && (isNamed(type, pointers) || isNamed(type, through));
    const inner = isAround ? type.arguments[0] : undefined;
    const target = type.kind === "union" ? type : (inner ?? types.evaluate(type) ?? types.unalias(type));
    const place = (type.kind === "named" && type.place) || next.place;
    if (target) queue.push(...alternativesOf(target).map((each) => ({ ...next, place, type: each })));
    else if (!isNamed(type, nothing)) all.push({ ...next, place });
  }
  return all;
}

export function compositeOf(
  facts: ProjectFacts,
  { family, place }: SymbolValue | TypedValue,
  shape: ApiShape,
): Composite {
  return remember(composites(facts), shape, () => {
    const { members, ancestors, closed } = typesOf(facts, family).lineageOf(shape);
    const places = [{ file: place.file, path: place.path }, ...ancestors.flatMap((each) => each.place ?? [])];
    return { shape, members, places, outside: closed, isBound: readsBounds(facts, family) };
  });
}

/** The declarations of one alternative of a type. None for a type of another package. */
export function compositesOf(facts: ProjectFacts, value: TypedValue): Composite[] {
  const types = typesOf(facts, value.family);
  const enums = types.symbolOf(value.type)?.shapes.filter(({ kind }) => kind === "enum") ?? [];
  return [...types.shapesOf(value.type), ...enums].map((shape) => compositeOf(facts, value, shape));
}

function codeAt(facts: ProjectFacts, file: string, path: Place["path"]): string {
  const declarations = facts.code.locate({ file, path })?.declarations ?? [];
  return declarations.map(({ start, end }) => codeOf(facts, file).code.slice(start, end)).join("\n");
}

const declarationCode = factOfFile("declaration's code", (facts, file, path) => codeAt(facts, file, JSON.parse(path)));

const assignedMembers = factOfFile("assigned members", (facts, file, path) =>
  sortedSet(codeAt(facts, file, JSON.parse(path)).match(ASSIGNED) ?? []),
);

/** The types that a file gives to a proxy, as in `new Proxy<Client>(…)` and `new Proxy(base as Client, …)`. */
const proxiedTypes = factOfFile("proxied types", (facts, file) =>
  facts.textOf(file).includes("new Proxy")
    ? sortedSet(codeOf(facts, file).bare.match(/(?<=\bnew Proxy(?:<|\(\s{0,40}(?:\w{1,60}|\{\}) as ))\w+/g) ?? [])
    : [],
);

/** Python code that gives a class attributes whose names it computes. */
const extenders = search("class extender", (facts, path, name) => {
  const isPython = path.endsWith(".py") && roleOf(path) === "code";
  return isPython && facts.textOf(path).includes("setattr(") && codeOf(facts, path).bare.includes(`setattr(${name},`);
});

/** Whether something outside its declaration gives a type members. */
function isExtended(facts: ProjectFacts, { places }: Composite): boolean {
  return places.some(({ file, path }) => {
    const name = path.at(-1) ?? "";
    return file.endsWith(".py")
      ? !facts.tree.installed && extenders.any(facts, name)
      : proxiedTypes(facts, file).includes(name);
  });
}

/** The code of a type and its ancestors, without comments. */
export function sourceOf(facts: ProjectFacts, { places }: Composite): string {
  return places.map(({ file, path }) => declarationCode(facts, file, JSON.stringify(path))).join("\n");
}

const declarationMatches = factOfFile("declaration matches", (facts, file, question) => {
  const [path, source, flags] = JSON.parse(question);
  return new RegExp(source, flags).test(codeAt(facts, file, path));
});

/** A test of `sourceOf` whose verdicts outlast an edit to the type's methods. */
function codeMatches(facts: ProjectFacts, { places }: Composite, pattern: RegExp | undefined): boolean {
  if (pattern === undefined) return false;
  const { source, flags } = pattern;
  return places.some(({ file, path }) => declarationMatches(facts, file, JSON.stringify([path, source, flags])));
}

/** Whether a type has a member that the API leaves out: a private one, a trait's, or one that a method assigns. */
export function hasUnlisted(facts: ProjectFacts, type: Composite, name: string): boolean {
  const declared = [
    ...(type.shape.written?.members ?? []),
    ...type.places.flatMap(
      (place) => facts.packages.definitionAt(place)?.shapes.flatMap(({ members }) => members) ?? [],
    ),
  ];
  if (declared.some((each) => each.name === name || each.parameters?.some((p) => p.modifiers && p.name === name)))
    return true;
  return type.places.some(({ file, path }) => assignedMembers(facts, file, JSON.stringify(path)).includes(name));
}

export function lackIn({ members, places, shape }: Composite, certainty: Lack["certainty"]): Lack {
  const [owner] = places;
  // An operator such as `Partial` leaves no ancestor, but each member knows where it came from.
  const lenders = [...places, ...members.flatMap(({ origin }) => origin ?? [])];
  return {
    label: shape.name || (owner?.path.join(".") ?? ""),
    names: members.map(({ name }) => name),
    certainty,
    owner,
    files: [...lenders.map(({ file }) => file), ...members.flatMap(({ written }) => written?.file ?? [])],
    types: [...new Set(lenders.map(nameAt))],
  };
}

/** A type's members of one name, as a symbol. */
export function memberNamed(type: Composite, name: string, receiver: SymbolValue | TypedValue): SymbolValue[] {
  const shapes = type.members.filter((member) => member.name === name);
  const { file, path } = shapes[0]?.origin ?? receiver.place;
  const place: Place = { file, path: [...path, name] };
  return shapes.length > 0 ? [{ kind: "symbol", family: receiver.family, place, shapes, receiver }] : [];
}

/** No part of an intersection hides another's member: a call may be to any of them. */
function inOtherParts(
  facts: ProjectFacts,
  { shape, isBound }: Composite,
  name: string,
  receiver: SymbolValue | TypedValue,
): SymbolValue[] {
  const parts = shape.kind !== "class" && !isBound ? shape.bases.slice(1).map((base) => typed(receiver, base)) : [];
  return parts.flatMap((part) => compositesOf(facts, part).flatMap((type) => memberNamed(type, name, part)));
}

/** A namespace may offer names in an `export { … }` or an `export import`, which declare no member. */
function isListedByNamespace(facts: ProjectFacts, type: Composite, name: string): boolean {
  if (type.shape.kind !== "namespace") return false;
  const lists = sourceOf(facts, type).match(/\bexport\s+(?:(?:type\s*)?\{[^}]*|import\s+[\w$]+)/g) ?? [];
  return lists.some((list) => list.split(/[^\w$]+/).includes(name));
}

function memberIn(facts: ProjectFacts, type: Composite, name: string, receiver: SymbolValue | TypedValue): Lookup {
  const dialect = dialectOf(receiver.family);
  const found = [...memberNamed(type, name, receiver), ...inOtherParts(facts, type, name, receiver)];
  // A part that could not be worked out may give the same member other overloads.
  const isPartial = type.isBound && found.length > 0 && type.outside.some(({ kind }) => kind !== "named");
  if (isPartial) return { found: [...found, typed(receiver, named("unknown"))] };
  if (found.length > 0 || hasUnlisted(facts, type, name)) return { found };
  if (type.isBound && isListedByNamespace(facts, type, name)) return { found: [] };
  const isBare = type.isBound && /^(?:function|namespace)$/.test(type.shape.kind);
  if (dialect.universal?.test(name) || (type.members.length === 0 && !isBare)) return undefined;
  const isOpen =
    type.shape.written?.damage !== undefined || codeMatches(facts, type, dialect.proxy) || isExtended(facts, type);
  return { lack: lackIn(type, isOpen ? "open" : dialect.certaintyOf(type, name)) };
}

/** What gives a type members that the project does not declare: each base from another package, and a proxy. */
export function lendersOf(facts: ProjectFacts, symbol: SymbolValue): string[] {
  const { bareBases, proxy } = dialectOf(symbol.family);
  const types = alternatives(facts, instanceOf(symbol)).flatMap((each) => compositesOf(facts, each));
  return types.flatMap((type) => {
    const bases = type.outside.flatMap((base) => (base.kind === "named" ? base.name.replace(/.*\./, "") : []));
    return [...bases.filter((name) => !bareBases?.test(name)), ...(codeMatches(facts, type, proxy) ? ["Proxy"] : [])];
  });
}

/** The values of a constant, a variable or a field whose type is declared. */
export function declaredValues(symbol: SymbolValue, shape: ApiShape): TypedValue[] {
  if (shape.traits.includes("annotated")) return shape.bases.slice(-1).map((type) => typed(symbol, type));
  if (shape.kind === "field" && symbol.receiver?.kind === "typed" && shape.type && isNamed(shape.type, /^this$/))
    return [symbol.receiver];
  return shape.type && shape.kind !== "function" && !isType(shape) ? [typed(symbol, shape.type)] : [];
}

function memberOfShape(facts: ProjectFacts, symbol: SymbolValue, shape: ApiShape, name: string): Lookup {
  const declared = shape.kind === "type" ? [instanceOf(symbol)] : declaredValues(symbol, shape);
  const isUntyped = declared.length === 0 && UNTYPED_KINDS.has(shape.kind) && shape.members.length === 0;
  const values = isUntyped ? classConstructedAt(facts, symbol).map((each) => instanceInExample(facts, each)) : declared;
  if (values.length > 0) return either(values.map((value) => memberOf(facts, value, name)));
  return memberIn(facts, compositeOf(facts, symbol, shape), name, symbol);
}

/** What a symbol or a value has under a name. Documents write `Type.method` for both, so static members are not told apart. */
export function memberOf(facts: ProjectFacts, owner: SymbolValue | TypedValue, name: string): Lookup {
  if (owner.kind === "symbol") {
    const lookups = owner.shapes.map((shape) => memberOfShape(facts, owner, shape, name));
    // A value that shares its name with a type may have another member than the type under the same name.
    const isUnsure = owner.shapes.some(
      ({ kind }, at) => UNTYPED_KINDS.has(kind) && !lackOf(lookups[at]) && foundBy(lookups[at]).length === 0,
    );
    const lookup = either(lookups);
    return isUnsure && lookup ? { found: [] } : lookup;
  }
  return either(
    alternatives(facts, owner).map((value) =>
      either(compositesOf(facts, value).map((type) => memberIn(facts, type, name, value))),
    ),
  );
}
