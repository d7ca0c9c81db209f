import { nameAt } from "../../api/model.js";
import { TRAITS, type TypeExpression } from "../../api/types.js";
import type { ArgumentReference } from "../../documents/examples/chain.js";
import type { Parameter } from "../../structure/model.js";
import type { ProjectFacts } from "../facts.js";
import { roleOf } from "../roles.js";
import { dialectOf } from "./dialects/index.js";
import { either, foundBy, type Lack, type Lookup, type Signature, type TypedValue, weakest } from "./model.js";
import { type Callee, optionsBound, takenAt } from "./signatures.js";
import {
  alternatives,
  compositeOf,
  compositesOf,
  hasUnlisted,
  instanceInExample,
  isNamed,
  isType,
  lackIn,
  memberNamed,
  readsBounds,
  typed,
} from "./type-members.js";

/** The key of an object literal that is passed as a value of a type. Alternatives that take no such literal are left out. */
function keyIn(facts: ProjectFacts, value: TypedValue, key: string): Lookup[] {
  const dialect = dialectOf(value.family);
  const keyed = alternatives(facts, value, dialect.lists).filter(
    ({ type }) => type.kind !== "literal" && type.kind !== "function" && !isNamed(type, dialect.keyless),
  );
  return keyed.map((each) => {
    const lookups = compositesOf(facts, each).map((type): Lookup => {
      const found = memberNamed(type, key, each);
      if (found.length > 0) return { found };
      const isIndexed = type.shape.traits.includes("open") || type.members.some(({ name }) => name === "[]");
      if (isIndexed || type.members.length === 0 || !type.shape.traits.includes(TRAITS.structural)) return undefined;
      // Where types are not enforced, a literal may be meant for a subtype.
      if (dialect.keys === "keywords") return { lack: lackIn(type, type.outside.length === 0 ? "closed" : "open") };
      return { lack: { ...lackIn(type, dialect.certaintyOf(type, key)), isInput: true } };
    });
    return either(lookups);
  });
}

function parametersOf({ value }: Callee, { parameters, certainty, shape }: Signature): Lack {
  const names = parameters.flatMap(({ name, kind }) => (kind.endsWith("rest") ? [] : name));
  return { label: "", names, certainty, files: [value.place.file, shape.origin?.file ?? value.place.file] };
}

function keywordOf(facts: ProjectFacts, callee: Callee, key: string, isRestated: boolean): Lookup {
  const { signature, value } = callee;
  if (signature === undefined) return undefined;
  const parameter = signature.parameters.find(
    ({ name, kind }) => name === key && (isRestated || !kind.endsWith("rest")),
  );
  if (parameter) return { found: parameter.type ? [typed(value, parameter.type)] : [] };
  const rest = signature.parameters.find(({ kind }) => kind === "keyword-rest");
  const lack = parametersOf(callee, signature);
  if (rest === undefined) return { lack };
  const unpacked = rest.type?.kind === "named" && rest.type.name === "Unpack" ? rest.type.arguments[0] : undefined;
  return unpacked && either([{ lack }, ...keyIn(facts, typed(value, unpacked), key)]);
}

/** Where callers pass by position alone, a document is free to call a parameter otherwise, or to list an option's keys. */
function restatedParameter(facts: ProjectFacts, callee: Callee, key: string): Lookup {
  const own = keywordOf(facts, callee, key, true);
  if (own === undefined || "found" in own) return own;
  const { parameters = [] } = callee.signature ?? {};
  const keys = parameters.flatMap(({ type }) => (type ? keyIn(facts, typed(callee.value, type), key) : []));
  if (keys.some((each) => each && "found" in each)) return { found: [] };
  if (parameters.some(({ kind }) => kind === "rest")) return undefined;
  const isByName = dialectOf(callee.value.family).keys === "keywords";
  return isByName ? own : { lack: { ...own.lack, certainty: weakest([own.lack.certainty, "listed"]) } };
}

function fieldOf(facts: ProjectFacts, { value, results }: Callee, key: string): Lookup {
  const variants = value.kind === "symbol" ? value.shapes.filter(({ kind }) => kind === "variant") : [];
  const types = [
    ...variants.map((each) => compositeOf(facts, value, each)),
    ...results.flatMap((each) => compositesOf(facts, each)),
  ];
  const lookups = types.map((type): Lookup => {
    const found = memberNamed(type, key, value);
    if (found.length > 0 || hasUnlisted(facts, type, key)) return { found };
    if (type.shape.kind !== "class" && type.shape.kind !== "variant") return undefined;
    const names = type.members.flatMap(({ name, kind }) => (kind === "field" ? name : []));
    return { lack: { ...lackIn(type, type.shape.written?.damage ? "open" : "sealed"), names } };
  });
  return either(lookups);
}

/** A key that stands in no argument's literal: a keyword, a field, a restated parameter, or a key of a typed object. */
function bareKey(facts: ProjectFacts, callee: Callee, reference: ArgumentReference, key: string): Lookup {
  const { value } = callee;
  const { keys } = dialectOf(value.family);
  if (reference.isSignature) return restatedParameter(facts, callee, key);
  if (keys !== undefined) return keys === "fields" ? fieldOf(facts, callee, key) : keywordOf(facts, callee, key, false);
  // In a language without keywords, `f(a = 1)` in prose restates a default.
  if (reference.callee.family === "") return restatedParameter(facts, callee, key);
  return value.kind === "symbol" && value.shapes.some(isType)
    ? either(keyIn(facts, instanceInExample(facts, value), key))
    : undefined;
}

function outermostKey(facts: ProjectFacts, callee: Callee, reference: ArgumentReference, key: string): Lookup[] {
  const { position } = reference;
  if (position === undefined) return [bareKey(facts, callee, reference, key)];
  const { signature } = callee;
  const taken = takenAt(callee, position);
  const isPastEnd = signature?.parameters.every(({ kind }, index) => kind !== "rest" && index < position);
  if (taken === undefined) return isPastEnd ? [] : [undefined];
  const lookups = keyIn(facts, readsBounds(facts, taken.family) ? optionsBound(callee, taken) : taken, key);
  return signature?.certainty === "open" ? lookups.map((each) => (each && "lack" in each ? undefined : each)) : lookups;
}

/** What some callees take under a reference's last key. Nothing is known where a key around it is not found. */
export function keyOf(facts: ProjectFacts, callees: readonly Callee[], reference: ArgumentReference): Lookup {
  const [first = "", ...inner] = reference.keys ?? [];
  return inner.reduce(
    (outer, key) => {
      const values = foundBy(outer).flatMap((each) => {
        if (each.kind !== "symbol") return each.kind === "typed" ? [each] : [undefined];
        return each.shapes.map(({ type }) => type && typed(each, type));
      });
      return either(values.flatMap((each) => (each ? keyIn(facts, each, key) : [undefined])));
    },
    either(callees.flatMap((callee) => outermostKey(facts, callee, reference, first))),
  );
}

/** How many positional arguments a call needs beside its keywords, and how many it may have. */
export function rangeOf(
  { parameters, takesReceiver }: Signature,
  keywords: readonly string[],
): { least: number; most: number; required: string[] } {
  const positional = parameters.filter(({ kind }) => kind.startsWith("positional"));
  const required = positional.flatMap(({ name, optional }) => (optional || keywords.includes(name) ? [] : name));
  const isEndless = parameters.some(({ kind }) => kind === "rest");
  const most = isEndless ? Number.POSITIVE_INFINITY : positional.length + Number(takesReceiver ?? false);
  return { least: required.length, most, required };
}

/** Whether a call that stops after so many arguments lacks one for certain. */
export function needsMore({ value, signature }: Callee, count: number, facts: ProjectFacts): boolean {
  const isNeeded = (type: TypeExpression): boolean =>
    !dialectOf(value.family).hasVoid ||
    alternatives(facts, typed(value, type)).some(
      (each) => each.type.kind !== "variable" && each.type.kind !== "opaque",
    );
  const rest = signature?.parameters.slice(count) ?? [];
  return rest.some(({ optional, type }) => !optional && type !== undefined && isNeeded(type));
}

/** Whether a method's override takes a keyword, or so many arguments. A value that is declared as one type may be of a subtype. */
export function isTakenByOverride(facts: ProjectFacts, { value }: Callee, wanted: string | number): boolean {
  if (value.kind !== "symbol" || value.receiver?.kind !== "typed") return false;
  const method = nameAt(value.place);
  const declaring = new Set(facts.filesMentioning(method));
  const files = facts
    .filesMentioning(value.place.path[0])
    .filter((file) => declaring.has(file) && roleOf(file) === "code");
  const takes = (parameters: readonly Parameter[]): boolean =>
    typeof wanted === "string"
      ? parameters.some(({ name, kind }) => name === wanted || kind === "keyword-rest")
      : parameters.filter(({ name }) => name !== "self").length >= wanted;
  return files
    .flatMap((file) => facts.project.parsed(file)?.declarations ?? [])
    .filter(({ modifiers }) => modifiers.some((each) => each.includes(value.place.path[0])))
    .flatMap(({ members }) => members)
    .some(({ name, parameters = [] }) => name === method && takes(parameters));
}
