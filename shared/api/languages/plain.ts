import { countedMembers, type Phrase, type Shape } from "../../structure/model.js";
import { splitKey } from "../../structure/syntax/phrases.js";
import type { ApiLanguage } from "../language.js";
import { type ApiShape, newShape, opaque, type TypeExpression, unionOf } from "../types.js";

/** A type that is known by its tokens alone. */
export function plainType({ key }: Phrase): TypeExpression {
  const alternatives = key.endsWith(" ?") ? [key.slice(0, -2), "?"] : splitKey(key, "|");
  return unionOf(alternatives.map((each) => opaque(each)));
}

/** A declaration as it is written, without its members. A language starts from this, and replaces what it can read. */
export function writtenShape(shape: Shape, readType: (phrase: Phrase) => TypeExpression = plainType): ApiShape {
  const { name, kind, visibility, modifiers, parameters, type, initializer, value, required = false, order } = shape;
  return newShape(name, kind, {
    written: shape,
    marks: visibility === "protected" && !modifiers.includes("protected") ? [...modifiers, "protected"] : modifiers,
    parameters: parameters?.map((each) => ({
      ...each,
      type: each.type && readType(each.type),
      default: each.default?.key,
    })),
    type: type && readType(type),
    value: initializer ?? value,
    required,
    order,
  });
}

export function plainShape(shape: Shape): ApiShape {
  return { ...writtenShape(shape), members: countedMembers(shape).map(plainShape) };
}

/** For a language whose types are not read. */
export const plain: ApiLanguage = { describe: (shapes) => shapes.map(plainShape) };
