import type { Shape } from "../../../structure/model.js";
import { cutAt, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import {
  type ApiParameter,
  type ApiShape,
  flags,
  named,
  type TypeExpression,
  typeLabel,
  unionOf,
} from "../../types.js";
import { asBases, type Generics, readGenerics } from "./generics.js";
import { shapeFrom } from "./marks.js";
import { flatten, type Header, itemOf, textOf } from "./syntax.js";
import { boundsOf, STATIC, type TypeReader } from "./type-reader.js";

/** `T: Into<U>` takes a `U`, and `T: AsRef<U>` a `&U`, so to ask for either instead of that type is to take more. */
function withPlainForm(type: TypeExpression, bounds: TypeExpression[]): TypeExpression {
  const plain = bounds.flatMap((bound) => {
    if (bound.kind !== "named") return [];
    return bound.name === "Into" ? bound.arguments : bound.name === "AsRef" ? named("&", ...bound.arguments) : [];
  });
  return unionOf([type, ...plain]);
}

function readParameter(written: Token[], { reader, typeParameters }: Generics): ApiParameter {
  const tokens = written[0]?.text === "#" ? itemOf(written).rest : written;
  const [pattern, declared] = cutAt(tokens[0]?.text === "mut" ? tokens.slice(1) : tokens, ":");
  const last = pattern.at(-1);
  if (last?.text === "...") return { name: "...", kind: "rest", optional: true };
  const parameter = { kind: "positional", optional: false } as const;
  if (last?.text === "self") {
    const type = reader.type(declared ?? pattern.with(-1, { ...last, text: "Self" }));
    return { ...parameter, name: "self", type };
  }
  const type = reader.type(declared ?? pattern);
  const variable = typeParameters.find(({ name }) => name === textOf(declared ?? []));
  const bounds = variable?.bounds ?? boundsOf(type);
  return { ...parameter, name: declared ? textOf(pattern) : "", type: withPlainForm(type, bounds) };
}

function lifetimesIn(tokens: Token[]): string[] {
  const all = flatten(tokens);
  const names = all.flatMap(({ text }, index) => (text === "'" ? `'${all[index + 1]?.text}` : []));
  return names.filter((name) => name !== STATIC && name !== "'_");
}

/** Which arguments the result borrows from, where that is not what it would be with the lifetimes left out. */
function borrowMarks(parameters: Token[][], result: Token[]): string[] {
  const returned = lifetimesIn(result);
  const positions = (test: (tokens: Token[]) => boolean): number[] =>
    parameters.flatMap((tokens, index) => (test(tokens) ? index + 1 : []));
  const lenders = positions((tokens) => lifetimesIn(tokens).some((name) => returned.includes(name)));
  const references = positions((tokens) => flatten(tokens).some(({ text }) => /^[&']/.test(text)));
  const isMethod = references[0] === 1 && parameters[0]?.some(({ text }) => text === "self");
  const elided = isMethod ? [1] : references;
  const isElidable = elided.length === 1 && lenders.join() === elided.join();
  if (returned.length === 0 || references.length === 0 || isElidable) return [];
  return lenders.length === 0 ? ["borrows no argument"] : lenders.map((position) => `borrows argument ${position}`);
}

/** What a result of `impl Future<Output = T>` and nothing more gives. That is how an `async fn` is written out. */
function awaited(type: TypeExpression): TypeExpression | undefined {
  const [future, ...others] = boundsOf(type);
  const [output] = future?.kind === "named" && future.name === "Future" && others.length === 0 ? future.arguments : [];
  return output?.kind === "named" && typeLabel(output) === "Output=" ? output.arguments[0] : undefined;
}

export function describeFunction(shape: Shape, header: Header, outer: TypeReader): ApiShape {
  const generics = readGenerics(header, outer, shape);
  const list = splitAt(header.rest[0]?.inner ?? [], ",");
  const [, result = []] = cutAt(header.rest, "->");
  const parameters = list.map((each) => readParameter(each, generics));
  const type = generics.reader.type(result);
  const output = awaited(type);
  return shapeFrom(shape, header, {
    marks: [
      ...borrowMarks(list, result),
      ...flags({ self: parameters[0]?.name === "self", async: output !== undefined }),
    ],
    typeParameters: generics.typeParameters,
    bases: asBases(generics.predicates),
    parameters,
    type: output ?? type,
  });
}
