import type { SyntaxNode } from "../../structure/syntax/node.js";
import { follow, nameOf, type Value } from "./bindings.js";
import type { FunctionLiteral } from "./chain.js";
import { isOmission } from "./notation.js";
import type { Reader } from "./reader.js";

/** One entry of an object or a struct literal. A spread has no key. */
export interface Entry {
  key?: SyntaxNode | undefined;
  value: SyntaxNode | undefined;
}

/** How one language writes arguments. */
export interface CallSyntax {
  spreads?: readonly string[];
  /** Whether a compiler would hold these arguments, as they stand, against the callee's parameters. */
  isCounted?(values: readonly SyntaxNode[], reader: Reader): boolean;
  /** The types that a function literal declares, where they must be exactly those of its place. */
  literalOf?(node: SyntaxNode, reader: Reader): FunctionLiteral | undefined;
  keywordOf?(node: SyntaxNode): Entry | undefined;
  /** The entries of a literal that has no type of its own. */
  entriesOf?(node: SyntaxNode): Entry[] | undefined;
  /** Reads a function literal, given the value of each of its parameters. False for any other node. */
  readCallback?(node: SyntaxNode, reader: Reader, parameter: (index: number) => Value): boolean;
}

/** Where a literal stands in a call. */
interface Slot {
  callee: Value;
  position?: number | undefined;
  keys: string[];
}

const KEY = /^(["']?)([\p{L}_$][\p{L}\p{N}_$]*)\1$/u;
const DEEPEST_KEY = 6;
/** The methods by which a library is given new members. */
const EXTENDS = /^(?:decorate|extend|define(?:Propert|Method|Getter)|add_?(?:method|property|command)|mixin|setattr)/i;

export function withoutComments(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.filter(({ kind }) => !kind.endsWith("comment"));
}

/** Claims each key, and those of the literals inside it. */
export function readEntries(reader: Reader, syntax: CallSyntax, entries: readonly Entry[], slot: Slot): void {
  for (const { key, value } of entries) {
    const [, quote = "", name] = KEY.exec(reader.text(key)) ?? [];
    if (key === undefined || name === undefined || isOmission(name)) {
      reader.read(value);
      continue;
    }
    const { callee, position } = slot;
    const keys = [...slot.keys, name];
    reader.argument(callee, key.start + quote.length, name, position === undefined ? { keys } : { position, keys });
    const literal = value && syntax.literalOf?.(value, reader);
    if (literal) reader.argument(callee, value.start, name, { keys, literal });
    const nested = value && keys.length < DEEPEST_KEY ? syntax.entriesOf?.(value) : undefined;
    if (nested) readEntries(reader, syntax, nested, { ...slot, keys });
    else reader.read(value);
  }
}

function readPositional(reader: Reader, syntax: CallSyntax, callee: Value, node: SyntaxNode, position: number): void {
  const literal = callee && syntax.literalOf?.(node, reader);
  if (literal) reader.argument(callee, node.start, nameOf(callee), { position, literal });
  const entries = callee && syntax.entriesOf?.(node);
  const parameterOf = (parameter: number): Value => follow(callee, { callback: { argument: position, parameter } });
  if (entries) readEntries(reader, syntax, entries, { callee, position, keys: [] });
  else if (!syntax.readCallback?.(node, reader, parameterOf)) reader.read(node);
}

/** `app.decorate("db", …)` and `expect.extend({ toBeOdd })` name members that the page adds. */
export function noteAddedMembers(reader: Reader, syntax: CallSyntax, method: string, list: SyntaxNode): void {
  if (!EXTENDS.test(method)) return;
  for (const node of list.children.slice(0, 2)) {
    const keys = syntax.entriesOf?.(node)?.map(({ key }) => key) ?? (node.kind === "string" ? [node] : []);
    for (const key of keys) reader.addMember(KEY.exec(reader.text(key))?.[2] ?? "");
  }
}

/** Whether a list has neither a comment nor an ellipsis between its values. One on a line of its own is no node. */
export function isUnabridged({ source }: Reader, list: SyntaxNode, values: readonly SyntaxNode[]): boolean {
  const starts = [list.start, ...values.map(({ end }) => end)];
  const ends = [...values.map(({ start }) => start), list.end];
  return starts.every((start, index) => /^[\s(),]*$/.test(source.written(start, ends[index] ?? start)));
}

/** Reads a list of arguments, and gives the call's result. Their number is claimed at the opening parenthesis. */
export function readCall(reader: Reader, syntax: CallSyntax, target: Value, list: SyntaxNode | undefined): Value {
  if (list === undefined) return follow(target, "call");
  const callee = list.children.some(({ kind }) => kind === "ERROR") ? undefined : target;
  const origin = callee && reader.bindings.origins.get(callee);
  if (origin) origin.isCalled = true;
  const keywords: string[] = [];
  let count: number | undefined = 0;
  const values = withoutComments(list.children);
  for (const node of values) {
    const keyword = syntax.keywordOf?.(node);
    if (keyword) {
      keywords.push(reader.text(keyword.key));
      readEntries(reader, syntax, [keyword], { callee, keys: [] });
    } else if (count === undefined || syntax.spreads?.includes(node.kind) || isOmission(reader.text(node))) {
      count = undefined;
      reader.read(node);
    } else readPositional(reader, syntax, callee, node, count++);
  }
  if (callee && count !== undefined && reader.source.isSound(list)) {
    const isWhole = isUnabridged(reader, list, values) && syntax.isCounted?.(values, reader);
    const argument = { count, ...(keywords.length > 0 && { keywords }), ...(isWhole && { isWhole }) };
    reader.argument(callee, list.start, nameOf(callee), argument);
  }
  return follow(callee, "call");
}
