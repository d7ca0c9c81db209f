import { allChildren, childrenOfKind, forKinds, type Handler, type Language, type Rules } from "../language.js";
import type { Declaration, Parameter } from "../model.js";
import type { Reader, Scope } from "../reader.js";
import type { SyntaxNode } from "../syntax/node.js";
import { HASH_COMMENT, isGroup, joined, REGULAR_EXPRESSION, splitAt, type Token } from "../syntax/tokens.js";
import { withPlainQuotes, words } from "./common.js";

const ACCESS = ["public", "protected", "private"] as const;
const STRINGS = [
  /"(?:[^"\\#]|\\[\s\S]|#\{[^{}\n]*\}|#)*"/,
  /'[^'\\]*(?:\\[\s\S][^'\\]*)*'/,
  /%[qQwWiIr](?:\([^)]*\)|\[[^\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\})/,
  REGULAR_EXPRESSION,
];

const readMethod: Handler = (node, reader, scope) => {
  const name = node.field("name");
  if (name === undefined) return reader.opaque(node, scope);
  const list = node.field("parameters");
  const span = reader.spanOf(node, scope);
  const bodyStart = (list ?? name).end;
  reader.skip({ start: bodyStart, end: node.end }, span.start);
  const shown = reader.lexHeader({ start: node.start, end: bodyStart }, []);
  const written = shown.filter(({ start }) => start >= name.end);
  const after = isGroup(written[0], "(") ? written : [{ text: "(", start: name.end, end: name.end, inner: written }];
  const before = shown.filter(({ end }) => end <= name.start);
  // `private` above a method does not reach `def self.name`.
  const inner = node.kind === "singleton_method" ? { ...scope, access: undefined } : scope;
  reader.add(
    { kind: "function", name: reader.slice(name), at: name.start, span, before, after, shown, bodyStart },
    inner,
  );
};

/** A class in a module is a top-level symbol, with the module as its namespace. */
const readModule: Handler = (node, reader, scope) => {
  const declares = node.kind === "class" ? "class" : "namespace";
  const name = node.field("name");
  const namespace = [scope.namespace, name && reader.slice(name)].filter(Boolean).join(".");
  const [declared] = reader.declare(
    node,
    { declares, name: "name/name|name", members: "body" },
    { ...scope, namespace, access: undefined },
  );
  if (declared === undefined) return;
  declared.namespace = scope.namespace;
  const isType = ({ kind }: Declaration): boolean =>
    declares === "namespace" && (kind === "class" || kind === "namespace");
  scope.into.push(...declared.members.filter(isType));
  declared.members = declared.members.filter((member) => !isType(member));
};

function symbolsOf(call: SyntaxNode, reader: Reader): { name: string; node: SyntaxNode }[] | undefined {
  const nodes = call.field("arguments")?.children.filter(({ kind }) => kind !== "comment") ?? [];
  return nodes.length > 0 && nodes.every(({ kind }) => kind === "simple_symbol")
    ? nodes.map((node) => ({ node, name: reader.slice(node).slice(1) }))
    : undefined;
}

/** `private`, `private :name` and `private def name`. Says whether the node was one of those. */
function readAccess(node: SyntaxNode, word: string, reader: Reader, scope: Scope): boolean {
  const access = ACCESS.find((each) => each === word);
  if (access === undefined) return false;
  const names = symbolsOf(node, reader)?.map(({ name }) => name);
  const named = scope.into.filter(({ name }) => names?.includes(name));
  if (node.kind === "identifier") scope.access = access;
  else if (names === undefined) reader.readAll(node.field("arguments")?.children ?? [], { ...scope, access });
  for (const member of named) member.visibility = access;
  return names === undefined || named.length === names.length;
}

const readCall: Handler = (node, reader, scope) => {
  const method = node.kind === "identifier" ? node : node.field("receiver") ? undefined : node.field("method");
  const word = method ? reader.slice(method) : "";
  const attributes = word.startsWith("attr_") ? symbolsOf(node, reader) : undefined;
  if (word.startsWith("require"))
    reader.structure.imports.push({ name: word, target: joined(reader.lex(node)).replace(/[()]/g, ""), line: 0 });
  else if (attributes && method) {
    const before = reader.lex(method);
    for (const { name, node: at } of attributes) {
      reader.add(
        { kind: "field", name, at: at.start, span: node, before, after: [], shown: [...before, ...reader.lex(at)] },
        scope,
      );
    }
  } else if (!readAccess(node, word, reader, scope)) reader.opaque(node, scope);
};

const readAssignment: Handler = (node, reader, scope) => {
  const isConstant = node.field("left")?.kind === "constant";
  // `Point = Struct.new(:x, :y)` declares a class.
  const makesType = /^\S+\s*=\s*(?:Struct\.new|Class\.new|Module\.new|Data\.define)/.test(
    reader.source.slice(node.start, node.start + 200),
  );
  if (isConstant && !makesType)
    reader.declare(node, { declares: "constant", name: "left", value: "right" }, { ...scope, access: undefined });
  else reader.opaque(node, scope);
};

const rules: Rules = {
  ...forKinds("method singleton_method", readMethod),
  ...forKinds("class module", readModule),
  ...forKinds("call identifier", readCall),
  ...forKinds("if unless elsif rescue", { contains: childrenOfKind("then else elsif") }),
  ...forKinds("then else begin ensure", { contains: allChildren }),
  ...forKinds("empty_statement uninterpreted", "ignore"),
  assignment: readAssignment,
  singleton_class(node, reader, scope) {
    const into: Declaration[] = [];
    reader.readAll(node.field("body")?.children ?? [], { ...scope, into, access: undefined });
    const owner = reader.slice(node.field("value") ?? node);
    scope.into.push(...into.map((member) => ({ ...member, modifiers: [".", owner, ...member.modifiers] })));
  },
};

/** `name:` and `name: default` are keywords. */
function parameters(list: Token[], read: (tokens: Token[]) => Parameter): Parameter[] {
  return splitAt(list, ",").map((tokens) => {
    const [name, colon, ...value] = tokens;
    if (name && colon?.text === ":")
      return { ...read(value.length > 0 ? [name, { ...colon, text: "=" }, ...value] : [name]), kind: "keyword" };
    const parameter = read(tokens);
    return name?.text === "&" ? { ...parameter, optional: true } : parameter;
  });
}

export const ruby: Language = {
  name: "ruby",
  extensions: ["rb", "rake"],
  grammar: { package: "@ast-grep/lang-ruby" },
  lexicon: {
    comments: [HASH_COMMENT, /(?<![^\n])=begin[\s\S]*?\n=end/, /\\\n/],
    strings: STRINGS,
    angles: false,
    normalizeString: withPlainQuotes,
  },
  header: { layout: "name-first", typeMarks: [], noise: words("def class module end"), parameters },
  rules,
  visibility: () => "public",
  nestedFunctions: ["method", "singleton_method"],
  keywordBlocks: true,
};
