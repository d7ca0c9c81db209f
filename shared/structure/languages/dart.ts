import {
  childrenOfKind,
  type DeclarationRule,
  forKinds,
  type Handler,
  type Language,
  type Rules,
} from "../language.js";
import type { Parameter } from "../model.js";
import type { Reader, Scope } from "../reader.js";
import type { SyntaxNode } from "../syntax/node.js";
import { indexOf, isGroup, isWord, joined, splitAt, type Token, withDoubleQuotes } from "../syntax/tokens.js";
import { BRACE_LEXICON, keepOrder, skipFrom, words } from "./common.js";

/** This grammar is flat: annotations, types and bodies stand beside their declarations, and some keywords in no node. */

const LOOSE_KEYWORDS = /(?:\b(?:late|external|static|abstract|sealed|base|final|interface|mixin)[ \t]+)+$/;
const EXTENSION_TYPE = /^(extension type (?:const )?)([\w$]+(?:<[^(\n]*>)?)((?:\.\w+)?\([^()]*\))/gm;
const STRINGS = [
  /r?(?:"""[\s\S]*?"""|'''[\s\S]*?''')|r"[^"\n]*"|r'[^'\n]*'/,
  /(?<quote>["'])(?:\$\{[^{}\n]*\}|\\.|(?!\k<quote>)[^\\\n])*\k<quote>/,
];
const variables = childrenOfKind("initialized_identifier_list static_final_declaration_list");
const initializers = skipFrom("initializers redirection");

function withKeywords(node: SyntaxNode, reader: Reader, scope: Scope): Scope {
  const start = scope.start ?? node.start;
  return {
    ...scope,
    start: start - (LOOSE_KEYWORDS.exec(reader.source.slice(Math.max(0, start - 40), start))?.[0].length ?? 0),
  };
}

/** The name is what stands before the parameters: `f`, `Type.named` or `operator ==`. A getter has none. */
function nameRange(tokens: Token[]): [number, number] {
  const isList = (token: Token, index: number): boolean =>
    isGroup(token, "(") &&
    index > 0 &&
    !tokens.slice(Math.max(0, index - 2), index).some(({ text }) => text === "@" || text === "Function");
  const list = tokens.findIndex(isList);
  const operator = indexOf(tokens, "operator");
  const end = list === -1 ? tokens.length : list - Number(operator === -1 && isGroup(tokens[list - 1], "<"));
  return [operator !== -1 ? operator : tokens[end - 2]?.text === "." ? end - 3 : end - 1, end];
}

const readMember: Handler = (node, reader, outer) => {
  const scope = withKeywords(node, reader, outer);
  const [list] = node.kind.endsWith("_list") ? [node] : variables(node);
  if (list) {
    const each = (): SyntaxNode[] => list.children.filter(({ kind }) => !kind.endsWith("comment"));
    reader.declare(node, { declares: scope.parent ? "field" : "variable", each, name: ":identifier" }, scope);
    return;
  }
  const span = reader.spanOf(node, scope);
  const shown = reader.lexHeader({ start: span.start, end: initializers(node)[0]?.start ?? span.end }, []);
  const [start, end] = nameRange(shown);
  const parts = { name: joined(shown.slice(start, end)), before: shown.slice(0, start), after: shown.slice(end) };
  reader.add(
    { ...parts, kind: "function", at: shown[start]?.start ?? node.start, span, shown, bodyStart: node.end },
    scope,
  );
};

const readBody: Handler = (node, reader, scope) => {
  const owner = scope.into.at(-1);
  if (owner?.kind !== "function") return reader.opaque(node, scope);
  reader.skip(node, owner.start);
  owner.modifiers.push(...(/^(?:async|sync)\*?/.exec(reader.source.slice(node.start, node.start + 6)) ?? []));
  owner.end = node.end;
  owner.lastLine = reader.lineAt(node.end - 1);
};

function declares(rule: DeclarationRule): Handler {
  return (node, reader, scope) => void reader.declare(node, rule, withKeywords(node, reader, scope));
}

/** The names after `show` and `hide` are in no order. */
const readImport: Handler = (node, reader) => {
  const tokens = reader.lex(node).filter(({ text }) => text !== "," && text !== ";");
  const list = tokens.findIndex(({ text }) => text === "show" || text === "hide") + 1 || tokens.length;
  const names = tokens.slice(list).map(({ text }) => text);
  reader.structure.imports.push({
    name: "",
    target: reader.key(tokens.slice(0, list)),
    note: names.sort().join(),
    line: 0,
  });
};

const rules: Rules = {
  ...forKinds(
    "annotation marker_annotation const_builtin final_builtin type_identifier type_arguments inferred_type void_type function_type nullable_type",
    "prefix",
  ),
  ...forKinds(
    "declaration method_signature function_signature getter_signature setter_signature initialized_identifier_list static_final_declaration_list",
    readMember,
  ),
  ...forKinds("import_or_export library_name part_directive part_of_directive", readImport),
  function_body: readBody,
  class_definition: declares({ declares: "class", members: "body" }),
  mixin_declaration: declares({ declares: "class", name: ":identifier", members: ":class_body" }),
  extension_declaration: declares({ declares: "class", name: "name", called: "extension", members: "body" }),
  enum_declaration: { declares: "enum", members: "body" },
  enum_constant: { declares: "variant" },
  type_alias: { declares: "type", name: ":type_identifier" },
  script_tag: "ignore",
};

/** Named parameters stand in `{}`, optional ones in `[]`. */
function parameters(list: Token[], read: (tokens: Token[]) => Parameter): Parameter[] {
  return splitAt(list, ",").flatMap((tokens): Parameter[] => {
    const [group] = tokens;
    if (tokens.length > 1 || group?.inner === undefined) return [readNamed(tokens, read)];
    return splitAt(group.inner, ",").map((item) => ({
      ...readNamed(item, read),
      kind: group.text === "{" ? "keyword" : "positional",
      optional: indexOf(item, "required") === -1,
    }));
  });
}

/** A parameter may be a bare name, which in other type-first languages would be a type. */
function readNamed(tokens: Token[], read: (tokens: Token[]) => Parameter): Parameter {
  const parameter = read(tokens);
  return parameter.name === "" && isWord(tokens[0])
    ? { ...parameter, name: parameter.type?.key ?? "", type: undefined }
    : parameter;
}

function blanked(text: string): string {
  return text.replace(/[ -~]/g, " ");
}

/** The grammar predates class modifiers, abstract fields, extension types and `super.name`. Tokens come from the real source. */
function hideNewSyntax(source: string): string {
  return source
    .replace(/^(?:(?:abstract|sealed|base|final|interface|mixin) )+(?=class )|^base (?=mixin )/gm, blanked)
    .replace(/^ +abstract (?!class )/gm, blanked)
    .replace(
      EXTENSION_TYPE,
      (_, keywords: string, name: string, field: string) => "class".padEnd(keywords.length) + name + blanked(field),
    )
    .replace(/\bsuper(?=\.\w+\s*[,)}\]=])/g, " this");
}

export const dart: Language = {
  name: "dart",
  extensions: ["dart"],
  grammar: { package: "@ast-grep/lang-dart" },
  lexicon: { ...BRACE_LEXICON, strings: STRINGS, normalizeString: withDoubleQuotes },
  header: {
    layout: "type-first",
    noise: words("class enum typedef var"),
    qualifiers: words("static final const late external factory covariant abstract get set"),
    parameters,
  },
  rules,
  visibility: ({ name }) => (/(?:^|\.)_/.test(name) ? "private" : "public"),
  prepare: hideNewSyntax,
  refine: (declaration) => (declaration.kind === "enum" ? keepOrder(declaration, "variant") : undefined),
};
