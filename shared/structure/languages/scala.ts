import { childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import { CHARACTER, DOUBLE_QUOTED, TRIPLE_QUOTED } from "../syntax/tokens.js";
import { BRACE_LEXICON, keepOrder, words } from "./common.js";

const readPackage: Handler = (node, reader, scope) => {
  const body = node.field("body");
  if (body) reader.enter(node, { contains: () => body.children, namespace: "name" }, scope);
  else scope.namespace = [scope.namespace, reader.slice(node.field("name") ?? node)].filter(Boolean).join(".");
};

const rules: Rules = {
  ...forKinds("import_declaration export_declaration", "import"),
  ...forKinds("function_definition function_declaration", { declares: "function" }),
  ...forKinds("class_definition object_definition package_object", {
    declares: "class",
    members: "body",
    constructs: true,
  }),
  ...forKinds("val_definition val_declaration", { declares: "constant", name: "pattern|name", value: "value" }),
  ...forKinds("var_definition var_declaration", { declares: "variable", name: "pattern|name", value: "value" }),
  ...forKinds("simple_enum_case full_enum_case", { declares: "variant" }),
  package_clause: readPackage,
  trait_definition: { declares: "interface", members: "body", constructs: true },
  enum_definition: { declares: "enum", members: "body", constructs: true },
  enum_case_definitions: { contains: childrenOfKind("simple_enum_case full_enum_case"), isList: true },
  type_definition: { declares: "type" },
  given_definition: { declares: "constant", name: "name", called: "given", body: "body" },
  extension_definition: { contains: (node) => node.fields("body").filter(({ kind }) => /\w/.test(kind)), isList: true },
};

export const scala: Language = {
  name: "scala",
  extensions: ["scala", "sc"],
  grammar: { package: "@ast-grep/lang-scala" },
  lexicon: { ...BRACE_LEXICON, strings: [TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER], angles: false },
  header: {
    layout: "name-first",
    typeMarks: [":"],
    noise: words("def class trait enum type val var"),
    generics: "[",
    namedArguments: true,
  },
  rules,
  visibility: () => "public",
  nestedFunctions: ["function_definition"],
  refine: (declaration) => (declaration.kind === "enum" ? keepOrder(declaration, "variant") : undefined),
};
