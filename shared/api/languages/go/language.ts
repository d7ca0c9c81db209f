import { isExported } from "../../../structure/languages/go.js";
import type { Shape } from "../../../structure/model.js";
import { joined } from "../../../structure/syntax/tokens.js";
import type { ApiLanguage, NameScope } from "../../language.js";
import { type ApiShape, flags, newShape, TRAITS } from "../../types.js";
import { writtenShape } from "../plain.js";
import { constantOf } from "./constants.js";
import { factOf, fieldOf, type Header, headerOf, isTypeName, lex, tokensOf } from "./headers.js";
import { GoModules } from "./modules.js";
import { IMPLEMENTS } from "./package.js";
import { isBasic } from "./predeclared.js";
import { isIncomparable, isSealed } from "./qualities.js";
import { mergedBody, unified } from "./twins.js";
import { type Body, TypeParser } from "./types.js";
import { isVariable, variableOf } from "./variables.js";

/** A method gives its type's parameters names of its own. */
function parserFor(shape: Shape, { receiver, typeParameters }: Header, scope: NameScope): TypeParser {
  return new TypeParser(scope.within(receiver?.typeParameters ?? typeParameters.map(({ name }) => name), shape));
}

function typeParametersOf({ typeParameters }: Header, parser: TypeParser): ApiShape["typeParameters"] {
  return typeParameters.map(({ name, type }) => ({ name, bounds: [parser.read(type)] }));
}

function describeFunction(shape: Shape, scope: NameScope): ApiShape {
  const header = headerOf(shape);
  const parser = parserFor(shape, header, scope);
  return newShape(shape.name, "function", {
    ...parser.call(header.rest),
    written: shape,
    marks: header.receiver?.isPointer ? ["pointer receiver"] : [],
    typeParameters: typeParametersOf(header, parser),
    required: shape.required ?? false,
  });
}

function describeVariable(shape: Shape, scope: NameScope): ApiShape {
  const { type, value = shape.value, call } = variableOf(shape, scope);
  if (call === undefined) return newShape(shape.name, "variable", { written: shape, type, value });
  return newShape(shape.name, "function", {
    ...new TypeParser(call.scope).call(call.tokens),
    written: shape,
    marks: ["var"],
  });
}

function describeConstant(shape: Shape, scope: NameScope): ApiShape {
  const declared = factOf(shape, "type") ?? (shape.type && lex(shape.type.text));
  const { type, value } = constantOf(factOf(shape, "value") ?? lex(shape.value ?? ""), scope);
  return newShape(shape.name, "constant", {
    written: shape,
    type: declared ? new TypeParser(scope).read(declared) : type,
    value: value || shape.initializer,
  });
}

function bodyOf(shape: Shape, scope: NameScope): Body {
  const header = headerOf(shape);
  const parser = parserFor(shape, header, scope);
  if (shape.kind === "interface") return parser.interfaceBody(shape.members.map(tokensOf));
  if (shape.kind === "type") return { members: [], bases: [], type: parser.read(header.rest) };
  return parser.structBody(shape.members.filter(({ kind }) => kind === "field").map(fieldOf));
}

function marksOf(shape: Shape, { isAlias }: Header, scope: NameScope): string[] {
  const marks = flags({
    alias: isAlias,
    incomparable: shape.kind === "class" && isIncomparable(shape, scope),
    sealed: shape.kind === "interface" && isSealed(shape, scope),
  });
  return [...marks, ...(shape.facts ?? []).filter((fact) => fact.startsWith(IMPLEMENTS))];
}

function traitsOf({ kind }: Shape, { isAlias, rest }: Header, methods: readonly ApiShape[]): string[] {
  return [
    TRAITS.embedded,
    ...(kind === "class" ? [TRAITS.data] : []),
    ...(kind === "type" && !isAlias ? [TRAITS.nominal] : []),
    // It has the fields, or an interface's methods, of the type that it is defined as.
    ...(kind === "type" && !isAlias && isTypeName(rest) && !isBasic(joined(rest)) ? ["open"] : []),
    ...(methods.some(({ marks }) => marks.includes("pointer receiver")) ? ["by-pointer"] : []),
  ];
}

function describeType(twins: readonly [Shape, ...Shape[]], scope: NameScope): ApiShape {
  const [shape] = twins;
  const header = headerOf(shape);
  const parser = parserFor(shape, header, scope);
  const body = mergedBody(twins.map((twin) => bodyOf(twin, scope)));
  const declared = shape.kind === "interface" ? [] : shape.members;
  const methods = unified(declared.filter(({ kind, name }) => kind === "function" && isExported(name))).map((method) =>
    describeFunction(method, scope),
  );
  return newShape(shape.name, shape.kind, {
    ...body,
    written: shape,
    members: [...body.members, ...methods],
    marks: marksOf(shape, header, parser.scope),
    traits: traitsOf(shape, header, methods),
    typeParameters: typeParametersOf(header, parser),
  });
}

function describeOne(shape: Shape, scope: NameScope): ApiShape {
  if (isVariable(shape)) return describeVariable(shape, scope.within([], shape));
  if (shape.kind === "constant") return describeConstant(shape, scope.within([], shape));
  if (shape.kind === "function") return describeFunction(shape, scope);
  const [field] = shape.kind === "field" ? new TypeParser(scope).structBody([fieldOf(shape)]).members : [];
  return field ? { ...field, written: shape } : writtenShape(shape);
}

function isType({ kind }: Shape): boolean {
  return kind === "class" || kind === "interface" || kind === "type";
}

export const go: ApiLanguage = {
  configuration: /(?:^|\/)go\.mod$/,
  open: (project) => new GoModules(project),
  describe(shapes, scope) {
    const [type, ...twins] = shapes.filter(isType);
    const others = unified(shapes.filter((shape) => !isType(shape))).map((shape) => describeOne(shape, scope));
    return type ? [describeType([type, ...twins], scope), ...others] : others;
  },
  inheritsByDepth: true,
};
