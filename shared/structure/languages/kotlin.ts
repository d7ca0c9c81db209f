import { allChildren, childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import { CHARACTER, TRIPLE_QUOTED } from "../syntax/tokens.js";
import { BRACE_LEXICON, keepOrder, kindFromKeyword, skipFrom, words } from "./common.js";

const TEMPLATE = /"(?:[^"\\$\n]|\\.|\$\{[^{}]*\}|\$)*"/;
const members = ":class_body|:enum_class_body";

/** An accessor on a line of its own follows its property. Only its modifiers are structure, as in `private set`. */
const readAccessor: Handler = (node, reader, scope) => {
  const property = scope.into.at(-1);
  const [modifiers] = childrenOfKind("modifiers")(node);
  for (const body of childrenOfKind("function_body")(node)) reader.skip(body, node.start);
  if (property && modifiers) property.modifiers.push(`${reader.key(reader.lex(modifiers))} ${node.kind}`);
};

const readProperty: Handler = (node, reader, scope) => {
  const declares = scope.parent ? "field" : "constant";
  reader.declare(
    node,
    { declares, name: ":variable_declaration/:simple_identifier", skips: skipFrom("property_delegate getter setter") },
    scope,
  );
  for (const accessor of childrenOfKind("getter setter")(node)) readAccessor(accessor, reader, scope);
};

const rules: Rules = {
  ...forKinds("package_header import_header", "import"),
  ...forKinds("anonymous_initializer shebang_line", "ignore"),
  ...forKinds("getter setter", readAccessor),
  ...forKinds("class_declaration object_declaration", {
    declares: "class",
    name: ":type_identifier",
    members,
    constructs: true,
  }),
  // The grammar sometimes reads an annotation with arguments as an expression.
  prefix_expression: "prefix",
  import_list: { contains: allChildren },
  companion_object: { declares: "class", name: ":type_identifier", called: "companion", members },
  function_declaration: { declares: "function", name: ":simple_identifier", body: ":function_body" },
  secondary_constructor: {
    declares: "function",
    called: "constructor",
    skips: (node) =>
      childrenOfKind("function_value_parameters")(node).map(({ end }) => ({ start: end, end: node.end })),
  },
  property_declaration: readProperty,
  enum_entry: { declares: "variant", name: ":simple_identifier", body: ":class_body" },
  type_alias: { declares: "type", name: ":type_identifier" },
};

export const kotlin: Language = {
  name: "kotlin",
  extensions: ["kt", "kts"],
  grammar: { package: "@ast-grep/lang-kotlin" },
  lexicon: { ...BRACE_LEXICON, strings: [TRIPLE_QUOTED, TEMPLATE, CHARACTER] },
  header: { layout: "name-first", typeMarks: [":"], noise: words("fun class typealias"), namedArguments: true },
  rules,
  visibility: () => "public",
  refine(declaration) {
    kindFromKeyword(declaration, { interface: "interface", enum: "enum" });
    if (declaration.kind === "enum") keepOrder(declaration, "variant");
  },
};
