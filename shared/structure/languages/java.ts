import { allChildren, childrenOfKind, forKinds, type Language, type Rules } from "../language.js";
import { BRACE_LEXICON, keepOrder, words } from "./common.js";

const rules: Rules = {
  ...forKinds("package_declaration import_declaration", "import"),
  ...forKinds("static_initializer block", "ignore"),
  ...forKinds("method_declaration constructor_declaration compact_constructor_declaration", { declares: "function" }),
  ...forKinds("field_declaration constant_declaration", {
    declares: "field",
    each: childrenOfKind("variable_declarator"),
    value: "value",
  }),
  ...forKinds("interface_declaration annotation_type_declaration", {
    declares: "interface",
    members: "body",
    access: "public",
  }),
  annotation_type_element_declaration: { declares: "function" },
  class_declaration: { declares: "class", members: "body" },
  record_declaration: { declares: "class", members: "body", constructs: true },
  enum_declaration: { declares: "enum", members: "body" },
  enum_constant: { declares: "variant", body: "body" },
  enum_body_declarations: { contains: allChildren, isList: true },
};

export const java: Language = {
  name: "java",
  extensions: ["java"],
  grammar: { package: "@ast-grep/lang-java" },
  lexicon: BRACE_LEXICON,
  header: {
    layout: "type-first",
    noise: words("class interface enum"),
    qualifiers: words("static final abstract synchronized native default strictfp transient volatile"),
  },
  rules,
  visibility: ({ kind }) => (kind === "variant" ? "public" : "internal"),
  refine(declaration, { parent }) {
    if (declaration.kind === "enum") keepOrder(declaration, "variant");
    const isAbstract =
      parent?.kind === "interface" &&
      declaration.kind === "function" &&
      declaration.modifiers.every((each) => !/^(?:default|static)$/.test(each));
    if (isAbstract || declaration.modifiers.includes("abstract")) declaration.required = true;
  },
};
