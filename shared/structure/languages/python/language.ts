import { allChildren, childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../../language.js";
import type { Declaration, FileStructure, Parameter } from "../../model.js";
import {
  HASH_COMMENT,
  isGroup,
  joined,
  Lexer,
  splitAt,
  type Token,
  unquoted,
  withDoubleQuotes,
} from "../../syntax/tokens.js";
import { withoutBodies } from "./bodies.js";
import { noteAttributes } from "./facts.js";
import { ENUM_BASE, readImport, readStatement } from "./statements.js";

const STRING =
  /(?:\b[rRbBuUfFtT]{1,2})?(?:"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"""|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*'''|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*')/;

const POSITIONAL_FIELDS = /@ ?(?:\w+ \. )*(?:dataclass|define|frozen|mutable|attrs|s)\b|\bNamedTuple\b|\bStruct\b/;
const DATA_BASE = /\b(?:TypedDict|BaseModel|Protocol)\b/;

function normalizeString(literal: string): string {
  const quote = literal.search(/["']/);
  const prefix = quote === 0 ? "" : [...literal.slice(0, quote).toLowerCase().replace("u", "")].sort().join("");
  const quoted = literal.slice(quote);
  return prefix + withDoubleQuotes(/^(?:"""|''')/.test(quoted) ? quoted.slice(2, -2) : quoted);
}

const lexicon = { comments: [HASH_COMMENT, /\\\n/], strings: [STRING], angles: false, normalizeString };
const annotationLexer = new Lexer(lexicon);

/** `Optional[X]` and `Union[X, Y]` are unions, and a quoted annotation is the type that it names. */
function rewriteType(tokens: Token[]): Token[][] | undefined {
  const last = tokens.at(-1);
  const quoted = tokens.length === 1 ? unquoted(last) : undefined;
  if (quoted) return [annotationLexer.tokensOf(quoted)];
  const form =
    isGroup(last, "[") && /^(?:(?:typing|t|typing_extensions)\.)?(Optional|Union)$/.exec(joined(tokens.slice(0, -1)));
  if (!form) return undefined;
  const none = form[1] === "Optional" ? [[{ text: "None", start: 0, end: 0 }]] : [];
  return [...splitAt(last.inner, ","), ...none];
}

/** The commas between `lambda` and its colon belong to the lambda. */
function splitParameters(list: Token[]): Token[][] {
  const runs: Token[][] = [[]];
  let isInLambda = false;
  for (const token of list) {
    if (token.text === "lambda" || token.text === ":") isInLambda = token.text === "lambda";
    if (token.text === "," && !isInLambda) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

/** A bare `*` or `/` is no parameter: it changes the kind of those after or before it. */
function parameters(list: Token[], read: (tokens: Token[]) => Parameter): Parameter[] {
  const all: Parameter[] = [];
  let isKeywordOnly = false;
  for (const tokens of splitParameters(list)) {
    const mark = tokens.length === 1 ? tokens[0]?.text : undefined;
    if (mark === "/") for (const parameter of all) parameter.kind = "positional-only";
    else if (mark !== "*") {
      const parameter = read(tokens);
      all.push(isKeywordOnly && parameter.kind === "positional" ? { ...parameter, kind: "keyword" } : parameter);
    }
    isKeywordOnly ||= tokens[0]?.text === "*";
  }
  return all;
}

const blocks = childrenOfKind("block elif_clause else_clause except_clause except_group_clause finally_clause");

/** What stands under `if __name__ == "__main__"` cannot be imported. */
const readIf: Handler = (node, reader, scope) => {
  const isMain = /^if\s*\(?\s*__name__\s*==\s*["']__main__["']/.test(reader.source.slice(node.start, node.start + 60));
  const into: Declaration[] = [];
  const { imports } = reader.structure;
  const known = imports.length;
  reader.enter(node, { contains: blocks }, isMain ? { ...scope, into, access: "private" } : scope);
  if (isMain) imports.length = known;
  scope.into.push(...into.filter(({ kind }) => kind === "function" || kind === "class"));
};

const readTypeStatement: Handler = (node, reader, scope) => {
  const [keyword, name, ...after] = reader.lexHeader(node, []);
  if (keyword === undefined || name === undefined) return reader.opaque(node, scope);
  const shown = [keyword, name, ...after];
  reader.add({ kind: "type", name: name.text, at: name.start, span: node, before: [], after, shown }, scope);
};

const readClass: Handler = (node, reader, scope) => {
  const declared = reader.declare(node, { declares: "class", nameAfter: "class", members: "body" }, scope);
  if (reader.isDetailed) for (const each of declared) noteAttributes(each, reader);
};

const rules: Rules = {
  function_definition: { declares: "function", nameAfter: "def" },
  class_definition: readClass,
  decorated_definition: (node, reader, scope) =>
    reader.read(node.field("definition") ?? node.children[0] ?? node, { ...scope, start: node.start }),
  type_alias_statement: readTypeStatement,
  expression_statement: readStatement,
  if_statement: readIf,
  block: { contains: allChildren },
  ...forKinds("elif_clause else_clause try_statement except_clause except_group_clause finally_clause with_statement", {
    contains: blocks,
  }),
  ...forKinds("import_statement import_from_statement future_import_statement", readImport),
  ...forKinds("pass_statement line_continuation", "ignore"),
};

function refine(declaration: Declaration): void {
  // `class A():` and `class A(object):` are `class A:`, and a header's closing colon says nothing.
  declaration.modifiers = declaration.modifiers
    .map((each) => each.replace(/ ?:$/, ""))
    .filter((each) => !["", "()", "(object)"].includes(each));
  if (declaration.kind !== "class") return;
  const header = declaration.modifiers.join(" ");
  const fields = declaration.members.filter(({ kind, name }) => kind === "field" && !name.startsWith("_"));
  const annotated = fields.filter(({ type }) => type !== undefined && !type.key.includes("ClassVar"));
  if (POSITIONAL_FIELDS.test(header) && !/kw_only = True/.test(header))
    declaration.order = annotated.map(({ name }) => name);
  if ((POSITIONAL_FIELDS.test(header) || DATA_BASE.test(header)) && !/total = False/.test(header)) {
    for (const field of annotated)
      if (!field.initializer && !field.type?.key.includes("NotRequired")) field.required = true;
  }
  if (ENUM_BASE.test(header) && fields.some(({ initializer }) => /\bauto \(\)$/.test(initializer ?? ""))) {
    declaration.order = fields.map(({ name }) => name);
  }
}

/** With an `__all__`, the module itself says which of its names are public. */
function finish({ declarations, exports }: FileStructure): void {
  if (exports.length === 0 || exports.some(({ note }) => note !== undefined)) return;
  const listed = new Set(exports.map(({ name }) => name));
  for (const declaration of declarations) {
    if (listed.has(declaration.name)) declaration.visibility = "public";
    else if (declaration.visibility === "public") declaration.visibility = "internal";
  }
}

function summary(source: string, { kind, bodyStart }: Declaration): string | undefined {
  if (kind !== "function" && kind !== "class") return undefined;
  const docstring = new RegExp(`(?:\\s|#.*\\n)*(${STRING.source})(?=[ \\t]*(?:[\\n#;]|$))`, "y");
  docstring.lastIndex = bodyStart;
  const text = docstring.exec(source)?.[1]?.replace(/^\w*("""|'''|"|')([\s\S]*)\1$/, "$2");
  return text?.trim().split("\n")[0]?.trim() || undefined;
}

export const python: Language = {
  name: "python",
  family: "python",
  extensions: ["py", "pyi", "pyw"],
  grammar: { package: "@ast-grep/lang-python" },
  lexicon,
  header: {
    layout: "name-first",
    typeMarks: ["->", ":"],
    noise: ["def", "class", ":"],
    generics: "[",
    namedArguments: true,
    parameters,
  },
  rules,
  visibility: ({ name }, { parent }) =>
    name.startsWith("_") && !(parent && /^__\w+__$/.test(name)) ? "private" : "public",
  singletonTuples: true,
  joinsStrings: true,
  prepare: withoutBodies,
  rewriteType,
  refine,
  finish,
  summary,
};
