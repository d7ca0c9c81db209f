import { allChildren, childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import { joined, SLASH_COMMENTS } from "../syntax/tokens.js";
import { withPlainQuotes, words } from "./common.js";

const STRINGS = [
  /<<<\s*["']?(?<label>\w+)[\s\S]*?\n\s*\k<label>\b/,
  /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/,
  /'[^'\\]*(?:\\[\s\S][^'\\]*)*'/,
];

/** Without braces, a namespace holds for the rest of the file. */
const readNamespace: Handler = (node, reader, scope) => {
  const [name, body] = [node.field("name"), node.field("body")];
  const namespace = name ? joined(reader.lex(name)).replaceAll("\\", ".") : "";
  if (body) reader.readAll(body.children, { ...scope, namespace });
  else scope.namespace = namespace;
};

const rules: Rules = {
  ...forKinds("function_definition method_declaration", { declares: "function" }),
  ...forKinds("class_declaration trait_declaration", { declares: "class", members: "body" }),
  ...forKinds("if_statement else_if_clause else_clause", {
    contains: childrenOfKind("compound_statement colon_block else_if_clause else_clause"),
  }),
  ...forKinds("compound_statement colon_block", { contains: allChildren }),
  ...forKinds("php_tag empty_statement", "ignore"),
  interface_declaration: { declares: "interface", members: "body" },
  enum_declaration: { declares: "enum", members: "body" },
  enum_case: { declares: "variant" },
  const_declaration: { declares: "constant", each: childrenOfKind("const_element"), name: ":name" },
  property_declaration: { declares: "field", each: childrenOfKind("property_element") },
  namespace_definition: readNamespace,
  namespace_use_declaration: "import",
};

export const php: Language = {
  name: "php",
  extensions: ["php"],
  grammar: { package: "@ast-grep/lang-php" },
  lexicon: {
    comments: [...SLASH_COMMENTS, /#(?!\[)[^\n]*/],
    strings: STRINGS,
    angles: false,
    normalizeString: withPlainQuotes,
  },
  header: {
    layout: "type-first",
    typeMarks: [":"],
    noise: words("function class interface enum case const var"),
    qualifiers: words("static abstract final readonly"),
    namedArguments: true,
  },
  rules,
  visibility: () => "public",
  nestedFunctions: ["anonymous_function", "arrow_function", "method_declaration"],
};
