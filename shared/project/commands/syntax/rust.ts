import type { SyntaxNode } from "../../../structure/syntax/node.js";
import * as to from "./expression.js";
import { block, childrenOf, declare, type Expression, literal, named, type Reader, type Rules } from "./expression.js";

function functionOf(node: SyntaxNode, reader: Reader): Expression {
  const parameters = childrenOf(node.field("parameters")).map((each) => ({
    name: reader.text(each.field("pattern") ?? each),
  }));
  const body: Expression = { is: "return", value: reader.field(node, "body") };
  return { is: "function", name: reader.text(node.field("name")), parameters, body };
}

/** A macro is a call of its name and `!`, with the text between its brackets. */
function macroOf(node: SyntaxNode, reader: Reader): Expression {
  const name = reader.text(node.field("macro")).replace(/.*::/, "");
  const items = [literal(reader.text(node.children.at(-1)).slice(1, -1).slice(0, 200))];
  return { is: "call", callee: named(`${name}!`), items, entries: [] };
}

export const RUST: Rules = {
  "identifier self": to.asName,
  "string_literal raw_string_literal char_literal": to.asString,
  integer_literal: to.asNumber,
  boolean_literal: (node, reader) => literal(reader.text(node) === "true"),
  field_expression: to.asMember("value", "field"),
  scoped_identifier: (node, reader) => ({
    is: "import",
    from: reader.text(node.field("path")),
    name: reader.text(node.field("name")),
  }),
  array_expression: to.asList,
  "parenthesized_expression try_expression await_expression else_clause": to.asFirstChild,
  reference_expression: (node, reader) => reader.field(node, "value"),
  if_expression: to.asEither("consequence", "alternative"),
  call_expression: (node, reader) => ({
    is: "call",
    callee: reader.field(node, "function"),
    items: reader.all(node.field("arguments")),
    entries: [],
  }),
  macro_invocation: macroOf,
  let_declaration: to.asAssignment("pattern", "value", true),
  "const_item static_item": to.asAssignment("name", "value", true),
  assignment_expression: to.asAssignment("left", "right", false),
  return_expression: to.asReturn,
  block(node, reader) {
    const items = reader.all(node);
    const last = items.pop();
    // The block's value is that of its last expression, which is run after the others.
    return last ? { is: "index", of: { is: "list", items: [block(items), last] }, items: [literal(1)] } : block([]);
  },
  closure_expression: functionOf,
  function_item: (node, reader) => declare(reader.text(node.field("name")), functionOf(node, reader)),
  "impl_item trait_item": (node, reader) =>
    block(
      childrenOf(node.field("body"))
        .filter((each) => each.kind === "function_item" && each.field("body"))
        .map((each) => declare(`.${reader.text(each.field("name"))}`, functionOf(each, reader))),
    ),
  "use_declaration attribute_item struct_item enum_item mod_item": () => to.UNKNOWN,
};
