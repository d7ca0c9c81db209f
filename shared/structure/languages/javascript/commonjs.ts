import type { Handler } from "../../language.js";
import { DEFAULT, MODULE_VALUE, STAR } from "../../model.js";
import type { Reader, Scope } from "../../reader.js";
import type { SyntaxNode } from "../../syntax/node.js";
import { cutAt, isGroup, joined, splitAt, unquoted } from "../../syntax/tokens.js";
import { addCopies, assignedIn, namedBy } from "./copies.js";
import { addExport, exportValue } from "./es-modules.js";
import { copiesFrom, declareValue, firstChild, readProperties, unwrapped } from "./values.js";

const REQUIRE = /^(?:_*(?:importStar|importDefault|interopRequire\w+)\()?require\("([^"]*)"\)\)?(?:\.([\w$]+))?$/;
const EXPORTS = /^(?:module\.)?exports(?:\.([\w$]+)|\["([^"]+)"\])?$/;
const MEMBER = /^(?:(?:module\.)?exports\.)?([\w$]+)(\.prototype)?\.[\w$]+$/;
const PROTOTYPE = /^([\w$]+)\.prototype$/;
const PROPERTY = /^([\w$]+)\.([\w$]+)$/;
const MODULE_VALUE_NAME =
  /^(?:exports *= *)?module\.exports *= *(?:exports *= *)?([\w$]+) *(?:;|$|\/)|^(?:const|let|var) +([\w$]+) *= *module\.exports *=/m;
const LONGEST_TARGET = 300;

interface Assignment {
  target: SyntaxNode;
  value: SyntaxNode;
  statement: SyntaxNode;
}

/** A short expression without its spaces and comments. */
function compact(node: SyntaxNode | undefined, reader: Reader): string {
  return node && node.end - node.start < LONGEST_TARGET ? joined(reader.lex(node)) : "";
}

function required(value: SyntaxNode, reader: Reader): { from: string; target: string } | undefined {
  const [, from, target = MODULE_VALUE] = REQUIRE.exec(compact(value, reader)) ?? [];
  return from === undefined ? undefined : { from, target };
}

/** The name that `module.exports` is, which is often said only after the statements that add to it. */
function moduleValueOf({ source }: Reader): string | undefined {
  const [, assigned, declared] = MODULE_VALUE_NAME.exec(source) ?? [];
  return assigned ?? declared;
}

/** The targets of `a = b = value`, and the value. */
export function assignmentChain(node: SyntaxNode): { targets: SyntaxNode[]; value: SyntaxNode } {
  const [left, right] = node.kind === "assignment_expression" ? [node.field("left"), node.field("right")] : [];
  if (left === undefined || right === undefined) return { targets: [], value: node };
  const { targets, value } = assignmentChain(unwrapped(right).kind === node.kind ? unwrapped(right) : right);
  return { targets: [left, ...targets], value };
}

/** The names under which the targets of an assignment export its value. */
function exportedNames(targets: SyntaxNode[], reader: Reader): string[] {
  const matches = targets.map((target) => EXPORTS.exec(compact(target, reader))).filter((match) => match !== null);
  return [...new Set(matches.filter(([whole]) => whole !== "exports").map((match) => match[1] ?? match[2] ?? DEFAULT))];
}

/**
 * Reads `const x = require("…")` as an import, and says whether it was one.
 * It also notes the export in `const x = module.exports = …`.
 */
export function readRequire(
  name: SyntaxNode,
  value: SyntaxNode,
  type: SyntaxNode | undefined,
  reader: Reader,
): boolean {
  for (const each of exportedNames(assignmentChain(value).targets, reader))
    addExport(reader, each, reader.slice(name), name.start);
  const link = value.kind.endsWith("_expression") && reader.slice(value).includes("require") && required(value, reader);
  // Of another package's value, a declared type is all that this tree knows.
  if (!link || (type && !link.from.startsWith("."))) return false;
  const [pattern] = reader.lex(name);
  const line = reader.lineAt(name.start);
  const links = isGroup(pattern, "{")
    ? splitAt(pattern.inner, ",").map((item) => {
        const [key, local = key] = cutAt(item, ":");
        return { from: link.from, target: joined(key), name: joined(local), line };
      })
    : [{ ...link, name: reader.slice(name), line }];
  const note = type && reader.key(reader.lex(type));
  reader.structure.imports.push(...links.map((each) => (note ? { ...each, note } : each)));
  return true;
}

/** The properties of a top-level object that only name something else, as in `const api = { parse, read: load }`. */
function aliasesIn(object: string | undefined, scope: Scope): Map<string, string> {
  const owner = scope.into.findLast(({ name }) => name === object);
  const members = owner?.kind === "constant" || owner?.kind === "variable" ? owner.members : [];
  const latest = new Map(members.map(({ name, aliasOf }) => [name, aliasOf]));
  return new Map([...latest].flatMap(([name, target]) => (target === undefined ? [] : [[name, target] as const])));
}

function exportAs(name: string, value: SyntaxNode, statement: SyntaxNode, reader: Reader, scope: Scope): void {
  const link = required(value, reader);
  const [, local, property] = PROPERTY.exec(compact(value, reader)) ?? [];
  const imported =
    local && reader.structure.imports.find((each) => each.name === local && each.target === MODULE_VALUE);
  const aliased = property && aliasesIn(local, scope).get(property);
  if (link)
    addExport(
      reader,
      name === DEFAULT && link.target === MODULE_VALUE ? STAR : name,
      link.target,
      statement.start,
      link.from,
    );
  else if (imported && property) addExport(reader, name, property, statement.start, imported.from);
  else if (aliased) addExport(reader, name, aliased, statement.start);
  else exportValue(name, value, statement, reader, scope);
}

/** `module.exports = { … }`: each property is an export. */
function exportProperties(object: SyntaxNode, reader: Reader, outer: Scope): void {
  const scope = { ...outer, start: undefined };
  for (const node of object.children.filter(({ kind }) => kind !== "comment")) {
    const [key, value] = node.kind === "pair" ? [node.field("key"), node.field("value")] : [node, node];
    const spread = node.kind === "spread_element" ? node.children[0] : undefined;
    const from =
      spread &&
      (required(spread, reader) ?? reader.structure.imports.find(({ name }) => name === reader.slice(spread)))?.from;
    if (from !== undefined) addExport(reader, STAR, STAR, node.start, from);
    else if (node.kind === "method_definition") {
      for (const { name } of reader.declare(node, { declares: "function" }, scope))
        addExport(reader, name, name, node.start);
    } else if (key && value && !spread)
      exportAs(unquoted(reader.lex(key)[0]) ?? reader.slice(key), value, node, reader, scope);
    else {
      reader.opaque(node, scope);
      if (spread) copyToExports(spread, reader);
    }
  }
}

function copyToExports(source: SyntaxNode, reader: Reader, { isModule = false } = {}): void {
  const { from, path = [] } = namedBy(source, reader) ?? {};
  const [target = STAR] = path;
  if (path.length !== (from === undefined ? 1 : 0)) return;
  const { structure } = reader;
  const imported = structure.imports.find((each) => each.name === target && each.target === MODULE_VALUE);
  if (isModule && from === undefined && imported === undefined) return;
  structure.copiedExports ??= [];
  structure.copiedExports.push({ name: STAR, target, from: from ?? imported?.from, line: reader.lineAt(source.start) });
}

/** `Type.prototype.method = …` and `object.method = …`. Says whether the target was one of those. */
function readMember({ target, value, statement }: Assignment, reader: Reader, scope: Scope): boolean {
  const [, owner, prototype] = MEMBER.exec(compact(target, reader)) ?? [];
  const parent = owner === undefined ? undefined : scope.into.findLast(({ name }) => name === owner);
  const name = target.field("property");
  if (parent === undefined || name === undefined || reader.slice(name) === "prototype") return false;
  const own = { start: name.start, end: value.start };
  const inner = { ...scope, parent, into: parent.members };
  for (const member of declareValue(
    { kind: "field", node: statement, name, value, own, whole: statement },
    reader,
    inner,
  )) {
    member.modifiers = member.modifiers.filter((modifier) => modifier !== "=");
    if (prototype === undefined && parent.kind === "class") member.modifiers.push("static");
  }
  return true;
}

/** Notes the methods in an object that becomes, or is copied into, `Type.prototype`. */
function readPrototype(target: SyntaxNode, value: SyntaxNode, reader: Reader, scope: Scope): void {
  const owner = PROTOTYPE.exec(compact(target, reader))?.[1];
  const parent = owner === undefined ? undefined : scope.into.findLast(({ name }) => name === owner);
  if (parent && value.kind === "object") readProperties(parent, value, reader, scope);
}

/** `Object.assign` into `exports`, a top-level value or `Type.prototype`. */
function readCopiedProperties(call: SyntaxNode, reader: Reader, scope: Scope): void {
  const [target, ...sources] = assignedIn(call, reader);
  if (target === undefined) return;
  const written = compact(target, reader);
  const isExports = /^(?:module\.)?exports$/.test(written);
  const type = PROTOTYPE.exec(written)?.[1];
  const owner = scope.into.findLast(({ name }) => name === (type ?? written));
  for (const source of sources) {
    if (isExports && source.kind === "object") exportProperties(source, reader, scope);
    else if (isExports) copyToExports(source, reader);
    else if (type && source.kind === "object") readPrototype(target, source, reader, scope);
    else if (owner && reader.isDetailed) {
      // What another module attaches to its value stays importable from this one.
      if (type === undefined && moduleValueOf(reader) === written) copyToExports(source, reader, { isModule: true });
      const isStatic = owner.kind === "class" && type === undefined;
      addCopies(
        owner,
        copiesFrom(source, owner, reader, scope).map((copy) => ({ ...copy, isStatic })),
      );
    }
  }
}

/** `let f; f = function () {}` declares `f` once more, as each branch of an `if` may. */
function readLateFunction({ target, value, statement }: Assignment, reader: Reader, scope: Scope): void {
  if (target.kind !== "identifier" || !/function/.test(unwrapped(value).kind)) return;
  const written = reader.slice(target);
  if (!scope.into.some(({ name, kind }) => name === written && kind === "variable")) return;
  declareValue(
    { kind: "variable", node: statement, name: target, value, own: statement, whole: statement },
    reader,
    scope,
  );
}

/** `Main.Part = require("./part")` is an export where `Main` is the module's value, and what `Part` stands for is in another file. */
function readAttachedExport({ target, value, statement }: Assignment, reader: Reader, scope: Scope): void {
  const [, owner, name] = PROPERTY.exec(compact(target, reader)) ?? [];
  if (owner === undefined || name === undefined || name === "prototype") return;
  const isImported = (local: string | undefined): boolean =>
    reader.structure.imports.some((each) => each.name === local);
  const isElsewhere = isImported(owner) || required(value, reader) || isImported(compact(value, reader));
  if (isElsewhere && moduleValueOf(reader) === owner) exportAs(name, value, statement, reader, scope);
}

function readAssignment(expression: SyntaxNode, statement: SyntaxNode, reader: Reader, scope: Scope): void {
  const { targets, value } = assignmentChain(expression);
  const names = exportedNames(targets, reader);
  // Compilers announce their exports with `exports.a = exports.b = void 0`.
  if (names.length > 0 && compact(value, reader) === "void0") return;
  for (const name of names) {
    if (name === DEFAULT && unwrapped(value).kind === "object") exportProperties(unwrapped(value), reader, scope);
    else exportAs(name, value, statement, reader, scope);
  }
  if (names.includes(DEFAULT)) {
    for (const [name, target] of aliasesIn(compact(value, reader), scope))
      addExport(reader, name, target, statement.start);
  }
  if (names.length > 0) return;
  const assignments = targets.map((target) => ({ target, value, statement }));
  for (const each of assignments) {
    readPrototype(each.target, value, reader, scope);
    readLateFunction(each, reader, scope);
    readAttachedExport(each, reader, scope);
  }
  if (!assignments.map((each) => readMember(each, reader, scope)).every(Boolean)) reader.opaque(statement, scope);
}

/** The two forms in which compilers write a re-export. Says whether the call was one. */
function readCompiledExport(call: SyntaxNode, reader: Reader): boolean {
  const text = compact(call, reader);
  const star = /^(?:\w+\.)?__exportStar\(require\("([^"]*)"\),exports\)$/.exec(text);
  const [, name, local, target] =
    /^Object\.defineProperty\(exports,"([^"]+)",.*return([\w$]+)\.([\w$]+);?\}/.exec(text) ?? [];
  const from = star?.[1] ?? (local && reader.structure.imports.find((each) => each.name === local)?.from);
  if (from) addExport(reader, name ?? STAR, target ?? STAR, call.start, from);
  else if (name && local) {
    // Babel writes these before the `require` that they read from.
    reader.structure.copiedExports ??= [];
    reader.structure.copiedExports.push({ name, target: `${local}.${target}`, line: reader.lineAt(call.start) });
  }
  return Boolean(from);
}

/** A module that is wrapped in a function (an IIFE, UMD or AMD) has its declarations inside that function's body. */
function wrapsModule(expression: SyntaxNode, reader: Reader): boolean {
  return /^(?:[!+~(;\s]*(?:async\s*)?(?:function\b|\(\s*[\w$,\s]*\)\s*=>)|define\s*\()/.test(
    reader.source.slice(expression.start, expression.start + 200),
  );
}

export const readExpressionStatement: Handler = (node, reader, scope) => {
  const expression = firstChild(node);
  if (expression?.kind === "internal_module") reader.read(expression, scope);
  else if (expression === undefined || scope.parent) reader.opaque(node, scope);
  else if (expression.kind === "assignment_expression") readAssignment(expression, node, reader, scope);
  else if (wrapsModule(expression, reader)) reader.opaque(node, scope, reader.lex(node));
  else if (!readCompiledExport(expression, reader)) {
    reader.opaque(node, scope);
    readCopiedProperties(expression, reader, scope);
  }
};
