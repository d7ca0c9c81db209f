import { childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import type { SyntaxNode } from "../syntax/node.js";
import { isWord, TRIPLE_QUOTED } from "../syntax/tokens.js";
import { BRACE_LEXICON, keepEnumOrder, keepOrder, kindFromKeyword, readExtension, words } from "./common.js";

const STRINGS = [
  /(?<hashes>#+)"[\s\S]*?"\k<hashes>/,
  TRIPLE_QUOTED,
  /"(?:[^"\\\n]|\\\((?:[^()\n]|\([^()\n]*\))*\)|\\.)*"/,
];
const blocks = childrenOfKind("computed_property willset_didset_block");
const COMPUTED = "{get}";

/** Whether a property can be set is structure; how it is computed is not. */
const readProperty: Handler = (node, reader, scope) => {
  const isSubscript = node.kind === "subscript_declaration";
  const name = (pattern: SyntaxNode): SyntaxNode | undefined =>
    pattern.children.findLast(({ kind }) => kind === "simple_identifier");
  const property = { declares: scope.parent ? "field" : "variable", each: childrenOfKind("pattern"), name } as const;
  const declared = reader.declare(
    node,
    { ...(isSubscript ? { declares: "function", called: "subscript" } : property), skips: blocks },
    scope,
  );
  for (const block of blocks(node).filter(({ kind }) => kind === "computed_property")) {
    const canSet = block.children.some(({ kind }) => kind === "computed_setter" || kind === "computed_modify");
    const effects = childrenOfKind("computed_getter")(block)
      .flatMap(childrenOfKind("getter_specifier"))
      .flatMap((getter) => reader.lex(getter));
    declared
      .at(-1)
      ?.modifiers.push(
        COMPUTED,
        ...(canSet ? ["{set}"] : []),
        ...effects.map(({ text }) => text).filter((text) => text !== "get"),
      );
  }
};

const readType: Handler = (node, reader, scope) => {
  const name = node.field("name");
  if (node.field("declaration_kind")?.kind !== "extension" || name === undefined) {
    reader.declare(node, { declares: "class", members: "body" }, scope);
    return;
  }
  const lead = reader.lex({ start: node.start, end: name.start }).map(({ text }) => text);
  const access = lead.includes("public")
    ? "public"
    : lead.some((word) => word.endsWith("private"))
      ? "private"
      : undefined;
  const conforms = node.children.some(({ kind }) => kind === "inheritance_specifier");
  readExtension(
    { node, owner: reader.lex(name).findLast(isWord)?.text ?? "extension", body: node.field("body"), conforms, access },
    reader,
    scope,
  );
};

const rules: Rules = {
  ...forKinds("function_declaration protocol_function_declaration", { declares: "function" }),
  ...forKinds("property_declaration protocol_property_declaration subscript_declaration", readProperty),
  ...forKinds("typealias_declaration associatedtype_declaration", { declares: "type" }),
  ...forKinds("deinit_declaration shebang_line", "ignore"),
  import_declaration: "import",
  class_declaration: readType,
  protocol_declaration: { declares: "interface", members: "body", access: "public" },
  init_declaration: { declares: "function", called: "init" },
  enum_entry: { declares: "variant", each: (node) => node.fields("name"), name: "." },
};

export const swift: Language = {
  name: "swift",
  extensions: ["swift"],
  grammar: { package: "@ast-grep/lang-swift" },
  lexicon: { ...BRACE_LEXICON, strings: STRINGS },
  header: {
    layout: "name-first",
    typeMarks: ["->", ":"],
    noise: words("func protocol typealias case"),
    namedArguments: true,
  },
  rules,
  visibility: ({ kind, modifiers }) => (kind === "variant" || modifiers.includes("open") ? "public" : "internal"),
  refine(declaration) {
    kindFromKeyword(declaration, { enum: "enum" });
    if (declaration.kind === "enum") keepEnumOrder(declaration);
    // A struct's initializer takes its stored properties in order.
    if (declaration.modifiers.includes("struct"))
      keepOrder(declaration, "field", ({ modifiers }) => !modifiers.includes(COMPUTED));
  },
};
