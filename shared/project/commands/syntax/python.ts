import type { SyntaxNode } from "../../../structure/syntax/node.js";
import * as to from "./expression.js";
import {
  block,
  childrenOf,
  declare,
  type Entry,
  type Expression,
  literal,
  type Reader,
  type Rules,
} from "./expression.js";

function definition(node: SyntaxNode, reader: Reader): Expression {
  const body = reader.field(node, "body");
  if (node.kind === "class_definition") return { is: "class", bases: reader.all(node.field("superclasses")), body };
  const parameters = childrenOf(node.field("parameters"))
    .filter(({ kind }) => !kind.endsWith("separator"))
    .map((each) => ({
      name: /^\**\w*/.exec(reader.text(each))?.[0] ?? "",
      type: each.field("type") && reader.field(each, "type"),
      fallback: each.field("value") && reader.field(each, "value"),
    }));
  return { is: "function", name: reader.text(node.field("name")), parameters, body };
}

function entryOf(node: SyntaxNode, reader: Reader): Entry {
  if (node.kind === "keyword_argument") return [reader.text(node.field("name")), reader.field(node, "value")];
  if (node.kind !== "pair") return ["", { is: "spread", of: to.asFirstChild(node, reader) }];
  const key = reader.field(node, "key");
  return [key.is === "literal" ? String(key.value) : "", reader.field(node, "value")];
}

function imports(node: SyntaxNode, reader: Reader): Expression {
  const from = reader.text(node.field("module_name"));
  return block(
    node.fields("name").map((each) => {
      const [name, alias] = [reader.text(each.field("name") ?? each), reader.text(each.field("alias"))];
      if (from) return declare(alias || name, { is: "import", from, name });
      const [top = name] = name.split(".");
      return declare(alias || top, { is: "import", from: alias ? name : top, name: "" });
    }),
  );
}

const isNamed = ({ kind }: SyntaxNode): boolean => kind === "keyword_argument" || kind === "dictionary_splat";

export const PYTHON: Rules = {
  identifier: to.asName,
  string: (node, reader) =>
    node.children.some(({ kind }) => kind === "interpolation") ? to.UNKNOWN : to.asString(node, reader),
  integer: to.asNumber,
  true: () => literal(true),
  false: () => literal(false),
  "none ellipsis": () => literal(null),
  attribute: to.asMember("object", "attribute"),
  "list tuple set expression_list pattern_list tuple_pattern": to.asList,
  list_splat: to.asSpread,
  "parenthesized_expression await type": to.asFirstChild,
  "binary_operator boolean_operator": to.asEither("left", "right"),
  "conditional_expression union_type": (node, reader) => ({
    is: "either",
    items: reader.all(node).filter((_, index) => node.kind === "union_type" || index !== 1),
  }),
  dictionary: (node, reader) => ({ is: "record", entries: childrenOf(node).map((each) => entryOf(each, reader)) }),
  // Its items are not followed, so a parser among them counts as handed to an unknown function.
  "list_comprehension set_comprehension dictionary_comprehension generator_expression": (node, reader) => ({
    is: "call",
    callee: to.UNKNOWN,
    items: childrenOf(node).flatMap((each) => (each.kind === "pair" ? reader.all(each) : [reader.read(each)])),
    entries: [],
  }),
  subscript: (node, reader) => ({
    is: "index",
    of: reader.field(node, "value"),
    items: node.fields("subscript").map((each) => reader.read(each)),
  }),
  generic_type: (node, reader) => ({
    is: "index",
    of: to.asFirstChild(node, reader),
    items: reader.all(node.children[1]),
  }),
  call(node, reader) {
    const given = childrenOf(node.field("arguments"));
    return {
      is: "call",
      callee: reader.field(node, "function"),
      items: given.filter((each) => !isNamed(each)).map((each) => reader.read(each)),
      entries: given.filter(isNamed).map((each) => entryOf(each, reader)),
    };
  },
  assignment: to.asAssignment("left", "right", true),
  augmented_assignment: (node, reader) => ({
    is: "assign",
    target: reader.field(node, "left"),
    value: to.asEither("left", "right")(node, reader),
    declares: false,
  }),
  return_statement: to.asReturn,
  // What a program does when it fails, such as defining a stand-in for a missing import, is not its command line.
  except_clause: () => to.UNKNOWN,
  for_statement: to.asLoop,
  lambda: (node, reader) => ({
    is: "function",
    name: "",
    parameters: childrenOf(node.field("parameters")).map((each) => ({ name: reader.text(each.field("name") ?? each) })),
    body: { is: "return", value: reader.field(node, "body") },
  }),
  "import_statement import_from_statement": imports,
  "function_definition class_definition": (node, reader) =>
    declare(reader.text(node.field("name")), definition(node, reader)),
  decorated_definition(node, reader) {
    const inner = node.field("definition") ?? node;
    const value = node.children
      .filter(({ kind }) => kind === "decorator")
      .reduceRight<Expression>(
        (of, each) => ({ is: "decorate", decorator: to.asFirstChild(each, reader), of }),
        definition(inner, reader),
      );
    return declare(reader.text(inner.field("name")), value);
  },
};
