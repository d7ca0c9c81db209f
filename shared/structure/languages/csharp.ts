import { childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import type { SyntaxNode } from "../syntax/node.js";
import { joined } from "../syntax/tokens.js";
import { BRACE_LEXICON, keepEnumOrder, PREPROCESSOR_BRANCH, skipFrom, words } from "./common.js";

const VERBATIM = /@\$?"[^"]*(?:""[^"]*)*"/;

/** Which accessors a property has is structure; what they do, and its first value, are not. */
function accessorBodies(node: SyntaxNode): SyntaxNode[] {
  const bodies = node.field("accessors")?.children.map((accessor) => accessor.field("body")) ?? [];
  return [...bodies, node.field("value")].filter((body) => body !== undefined);
}

/** `namespace N;` holds for the rest of the file. */
const readFileNamespace: Handler = (node, reader, scope) => {
  scope.namespace = joined(reader.lex(node.field("name") ?? node));
  reader.readAll(node.children.slice(1), scope);
};

const skips = skipFrom("constructor_initializer block arrow_expression_clause");

const rules: Rules = {
  ...forKinds("using_directive extern_alias_directive", "import"),
  ...forKinds("preproc_region preproc_endregion preproc_pragma", "ignore"),
  ...forKinds("preproc_if preproc_elif preproc_else", PREPROCESSOR_BRANCH),
  ...forKinds("class_declaration struct_declaration record_declaration", {
    declares: "class",
    members: "body",
    constructs: true,
  }),
  ...forKinds("method_declaration constructor_declaration destructor_declaration delegate_declaration", {
    declares: "function",
    skips,
  }),
  ...forKinds("operator_declaration conversion_operator_declaration", {
    declares: "function",
    called: "operator",
    skips,
  }),
  ...forKinds("property_declaration event_declaration", { declares: "field", skips: accessorBodies }),
  ...forKinds("field_declaration event_field_declaration", {
    declares: "field",
    each: (node) => childrenOfKind("variable_declaration")(node).flatMap(childrenOfKind("variable_declarator")),
  }),
  indexer_declaration: { declares: "field", called: "this", skips: accessorBodies },
  interface_declaration: { declares: "interface", members: "body", access: "public" },
  enum_declaration: { declares: "enum", members: "body", access: "public" },
  enum_member_declaration: { declares: "variant" },
  namespace_declaration: { contains: (node) => node.field("body")?.children ?? [], namespace: "name" },
  file_scoped_namespace_declaration: readFileNamespace,
};

export const csharp: Language = {
  name: "csharp",
  extensions: ["cs"],
  grammar: { package: "@ast-grep/lang-csharp" },
  lexicon: { ...BRACE_LEXICON, strings: [VERBATIM, ...BRACE_LEXICON.strings] },
  header: {
    layout: "type-first",
    noise: words("class interface enum"),
    qualifiers: words(
      "static readonly const abstract virtual override sealed async extern partial new unsafe volatile required event delegate implicit explicit",
    ),
    namedArguments: true,
  },
  rules,
  visibility: (_, { parent }) => (parent ? "private" : "internal"),
  refine(declaration) {
    if (declaration.kind === "enum") keepEnumOrder(declaration);
    if (declaration.modifiers.some((each) => each === "required" || each === "abstract")) declaration.required = true;
  },
};
