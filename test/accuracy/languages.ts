import { extname } from "node:path";

/** Node kinds of one grammar. Nothing here comes from the extractor under test, so the two cannot share a mistake. */
export interface Language {
  name: string;
  extensions: string[];
  /** A grammar of `@ast-grep/napi` itself, or a package name. */
  grammar: string;
  lineComment: string;
  /** Declarations are looked for only through these and `types`, which keeps bodies and initial values out. */
  containers: string[];
  types: string[];
  functions: string[];
  /** Fields, enum members, aliases and top-level variables. */
  members: string[];
  /** A declaration may be repeated, so removing one of several with the same name proves nothing. */
  redeclares?: boolean;
}

const words = (text: string): string[] => text.trim().split(/\s+/);

const script = {
  lineComment: "//",
  containers: words(`export_statement class_body interface_body enum_body lexical_declaration variable_declaration
    ambient_declaration`),
  types: words("class_declaration abstract_class_declaration interface_declaration enum_declaration"),
  functions: words(`function_declaration generator_function_declaration function_signature method_definition
    method_signature abstract_method_signature`),
  members: words(`public_field_definition field_definition property_signature enum_assignment type_alias_declaration
    variable_declarator`),
};

const cFamily = {
  lineComment: "//",
  containers: words(`preproc_if preproc_ifdef preproc_else preproc_elif linkage_specification declaration_list
    field_declaration_list enumerator_list namespace_definition template_declaration`),
  types: words("struct_specifier union_specifier enum_specifier class_specifier type_definition"),
  functions: words("function_definition"),
  members: words("declaration field_declaration enumerator alias_declaration"),
  redeclares: true,
};

export const LANGUAGES: Language[] = [
  { name: "TypeScript", extensions: ["ts", "mts", "cts"], grammar: "TypeScript", ...script },
  { name: "TSX", extensions: ["tsx"], grammar: "Tsx", ...script },
  { name: "JavaScript", extensions: ["js", "jsx", "mjs", "cjs"], grammar: "JavaScript", ...script },
  {
    name: "Python",
    extensions: ["py"],
    grammar: "@ast-grep/lang-python",
    lineComment: "#",
    containers: words(`block decorated_definition expression_statement if_statement elif_clause else_clause
      try_statement except_clause`),
    types: words("class_definition"),
    functions: words("function_definition"),
    members: words("assignment"),
    redeclares: true,
  },
  {
    name: "Go",
    extensions: ["go"],
    grammar: "@ast-grep/lang-go",
    lineComment: "//",
    containers: words(`type_declaration const_declaration var_declaration var_spec_list struct_type interface_type
      field_declaration_list`),
    types: words("type_spec"),
    functions: words("function_declaration method_declaration method_elem"),
    members: words("field_declaration const_spec var_spec type_alias"),
  },
  {
    name: "Rust",
    extensions: ["rs"],
    grammar: "@ast-grep/lang-rust",
    lineComment: "//",
    containers: words("impl_item foreign_mod_item declaration_list field_declaration_list enum_variant_list"),
    types: words("struct_item enum_item union_item trait_item mod_item enum_variant"),
    functions: words("function_item function_signature_item"),
    members: words("field_declaration const_item static_item type_item associated_type"),
  },
  {
    name: "Java",
    extensions: ["java"],
    grammar: "@ast-grep/lang-java",
    lineComment: "//",
    containers: words("class_body interface_body enum_body enum_body_declarations annotation_type_body"),
    types: words(`class_declaration interface_declaration enum_declaration record_declaration
      annotation_type_declaration`),
    functions: words("method_declaration constructor_declaration"),
    members: words("field_declaration constant_declaration enum_constant annotation_type_element_declaration"),
  },
  { name: "C", extensions: ["c"], grammar: "@ast-grep/lang-c", ...cFamily },
  { name: "C++", extensions: ["cpp", "cc", "cxx", "hpp", "hh"], grammar: "@ast-grep/lang-cpp", ...cFamily },
  {
    name: "C#",
    extensions: ["cs"],
    grammar: "@ast-grep/lang-csharp",
    lineComment: "//",
    containers: words("namespace_declaration declaration_list enum_member_declaration_list preproc_if preproc_else"),
    types: words("class_declaration struct_declaration interface_declaration enum_declaration record_declaration"),
    functions: words("method_declaration constructor_declaration delegate_declaration operator_declaration"),
    members: words("field_declaration event_field_declaration property_declaration enum_member_declaration"),
  },
  {
    name: "Ruby",
    extensions: ["rb"],
    grammar: "@ast-grep/lang-ruby",
    lineComment: "#",
    containers: words("body_statement singleton_class"),
    types: words("class module"),
    functions: words("method singleton_method"),
    members: words("assignment"),
  },
  {
    name: "PHP",
    extensions: ["php"],
    grammar: "@ast-grep/lang-php",
    lineComment: "//",
    containers: words("namespace_definition compound_statement declaration_list enum_declaration_list"),
    types: words("class_declaration interface_declaration trait_declaration enum_declaration"),
    functions: words("function_definition method_declaration"),
    members: words("property_declaration const_declaration enum_case"),
  },
  {
    name: "Kotlin",
    extensions: ["kt"],
    grammar: "@ast-grep/lang-kotlin",
    lineComment: "//",
    containers: words("class_body enum_class_body companion_object"),
    types: words("class_declaration object_declaration"),
    functions: words("function_declaration secondary_constructor"),
    members: words("property_declaration enum_entry type_alias"),
  },
  {
    name: "Swift",
    extensions: ["swift"],
    grammar: "@ast-grep/lang-swift",
    lineComment: "//",
    containers: words("class_body enum_class_body protocol_body"),
    types: words("class_declaration protocol_declaration"),
    functions: words("function_declaration protocol_function_declaration init_declaration"),
    members: words("property_declaration protocol_property_declaration enum_entry typealias_declaration"),
  },
  {
    name: "Scala",
    extensions: ["scala"],
    grammar: "@ast-grep/lang-scala",
    lineComment: "//",
    containers: words("template_body enum_body enum_case_definitions package_object"),
    types: words("class_definition object_definition trait_definition enum_definition full_enum_case"),
    functions: words("function_definition function_declaration"),
    members: words("val_definition var_definition val_declaration var_declaration type_definition simple_enum_case"),
  },
  {
    name: "Dart",
    extensions: ["dart"],
    grammar: "@ast-grep/lang-dart",
    lineComment: "//",
    containers: words(`class_body extension_body enum_body method_signature declaration initialized_identifier_list
      static_final_declaration_list`),
    types: words("class_definition mixin_declaration extension_declaration enum_declaration"),
    functions: words(`function_signature getter_signature setter_signature constructor_signature
      constant_constructor_signature factory_constructor_signature operator_signature`),
    members: words("initialized_identifier static_final_declaration enum_constant"),
  },
];

/** A `.h` file may be C or C++; the C++ grammar reads both. */
export function languageOf(path: string): Language | undefined {
  const extension = extname(path).slice(1).replace(/^h$/, "hpp");
  return LANGUAGES.find((language) => language.extensions.includes(extension));
}
