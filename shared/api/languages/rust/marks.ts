import { groupBy, sortedSet } from "../../../core/collections.js";
import type { Shape } from "../../../structure/model.js";
import { splitAt } from "../../../structure/syntax/tokens.js";
import { type ApiShape, newShape, TRAITS } from "../../types.js";
import { type Attribute, type Item, isHidden, textOf } from "./syntax.js";

/** Attributes that say nothing to callers, or that are read in another way. */
const UNMARKED = /^(?:doc|derive|allow|warn|deny|forbid|expect|automatically_derived|rustfmt::.*|clippy::.*)$/;

function marksOf({ name, inner, text }: Attribute, item: string): string[] {
  if (UNMARKED.test(name)) return [];
  if (name === "no_mangle") return [`#[export_name="${item}"]`];
  if (name === "deprecated" || name === "must_use" || name === "macro_export") return [`#[${name}]`];
  if (name === "target_feature") {
    const features = inner.flatMap((token) => (token.text.startsWith('"') ? token.text.slice(1, -1).split(",") : []));
    return features.map((feature) => `#[target_feature(${feature.trim()})]`);
  }
  if (name !== "repr") return [`#[${text}]`];
  const hints = splitAt(inner, ",").map((each) => textOf(each).replace("packed(1)", "packed"));
  return hints.filter((hint) => hint !== "Rust").map((hint) => `#[repr(${hint})]`);
}

/** A shape with what its attributes and qualifiers say. The order in which they are written means nothing. */
export function shapeFrom(
  shape: Shape | Pick<Shape, "name" | "kind">,
  { attributes, qualifiers }: Pick<Item, "attributes" | "qualifiers">,
  fields: Partial<ApiShape> = {},
): ApiShape {
  const hidden = isHidden(attributes);
  const marks = [...attributes.flatMap((each) => marksOf(each, shape.name)), ...qualifiers, ...(fields.marks ?? [])];
  return newShape(shape.name, shape.kind, {
    ...fields,
    written: "signature" in shape ? shape : undefined,
    marks: sortedSet(hidden ? [...marks, "#[doc(hidden)]"] : marks),
    traits: [...(fields.traits ?? []), ...(hidden ? [TRAITS.hidden] : [])],
  });
}

/** Twins are taken to cover every build between them, so their conditions do not count. */
export function joinTwins(shapes: ApiShape[]): ApiShape[] {
  const isCondition = (mark: string): boolean => mark.startsWith("#[cfg(");
  const conditional = groupBy(
    shapes.filter(({ marks, traits }) => marks.some(isCondition) && !traits.includes("impl")),
    ({ name }) => name,
  );
  return shapes.map((shape) =>
    (conditional.get(shape.name)?.length ?? 0) > 1
      ? { ...shape, marks: shape.marks.filter((mark) => !isCondition(mark)) }
      : shape,
  );
}
