import { isDeepStrictEqual } from "node:util";
import { type Node, parseTree } from "jsonc-parser";
import { isRecord } from "../core/collections.js";
import { withoutFences } from "./json.js";
import { lineEndOf } from "./text.js";

export interface PatchOptions {
  /** For an array element that is a changed copy: the element that it was made from. */
  origins?: ReadonlyMap<unknown, unknown>;
  /** Whether a new object or array at this path goes on one line. */
  isFlat?: (path: readonly string[]) => boolean;
}

interface Place {
  path: string[];
  /** The indentation of the value's line, or undefined inside a container that stands on one line. */
  indent: string | undefined;
}

function entriesOf(value: unknown): [string, unknown][] {
  return Object.entries(value ?? {}).filter(([, each]) => each !== undefined);
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Keeps the text of all that did not change: key order, spacing, and numbers that a round trip would respell. */
class Patcher {
  private readonly lineEnd: string;
  private readonly unit: string;

  constructor(
    private readonly text: string,
    private readonly options: PatchOptions,
  ) {
    this.lineEnd = lineEndOf(text);
    this.unit = /^[ \t]+(?=["{])/m.exec(text)?.[0] ?? "  ";
  }

  render(node: Node, old: unknown, next: unknown, place: Place): string {
    const written = this.text.slice(node.offset, node.offset + node.length);
    if (old === next || isDeepStrictEqual(old, next)) return written;
    const isSameKind = isContainer(old) && isContainer(next) && Array.isArray(old) === Array.isArray(next);
    if (!isSameKind || !node.children?.length || entriesOf(next).length === 0) return this.fresh(next, place);
    return this.container(node, node.children, old, next, place);
  }

  private fresh(value: unknown, { path, indent }: Place): string {
    if (!isContainer(value)) return JSON.stringify(value);
    const isList = Array.isArray(value);
    const isFlat = indent === undefined || this.options.isFlat?.(path) || entriesOf(value).length === 0;
    const inner = isFlat ? undefined : indent + this.unit;
    const items = entriesOf(value).map(([key, each]) =>
      this.item(isList, key, each, { path: [...path, key], indent: inner }),
    );
    const body = isFlat
      ? items.join(", ")
      : this.lineEnd + items.map((item) => inner + item).join(`,${this.lineEnd}`) + this.lineEnd + indent;
    return isList ? `[${body}]` : `{${body}}`;
  }

  private item(isList: boolean, key: string, value: unknown, place: Place): string {
    return (isList ? "" : `${JSON.stringify(key)}: `) + this.fresh(value, place);
  }

  private container(node: Node, children: Node[], old: object, next: object, { path }: Place): string {
    const { text } = this;
    const endOf = ({ offset, length }: Node): number => offset + length;
    const [first = node, second] = children;
    const last = children.at(-1) ?? node;
    const lead = text.slice(node.offset + 1, first.offset);
    const hasLines = /[\r\n]/.test(lead);
    const indent = hasLines ? lead.replace(/^.*[\r\n]/s, "") : undefined;
    const separator = second ? text.slice(endOf(first), second.offset) : hasLines ? `,${lead}` : ", ";
    // A new row follows its neighbours: where each stands on one line, it does too.
    const isRowFlat = node.type === "array" && !/[\r\n]/.test(text.slice(last.offset, endOf(last)));
    const items = this.pairs(children, old, next).map(({ key, value, child, before }) => {
      const place = { path: [...path, key], indent };
      const inner = child?.type === "property" ? child.children?.[1] : child;
      if (child === undefined || inner === undefined)
        return this.item(Array.isArray(next), key, value, isRowFlat ? { ...place, indent: undefined } : place);
      return text.slice(child.offset, inner.offset) + this.render(inner, before, value, place);
    });
    const gaps = children.slice(1).map((child, index) => text.slice(endOf(children[index] ?? child), child.offset));
    const joined = items.map((item, index) => (index === 0 ? item : (gaps[index - 1] ?? separator) + item)).join("");
    return text.slice(node.offset, first.offset) + joined + text.slice(endOf(last), endOf(node));
  }

  /** Each item of the new value, with the node and the value that it had, if it is not new. */
  private pairs(
    children: Node[],
    old: object,
    next: object,
  ): { key: string; value: unknown; child?: Node | undefined; before?: unknown }[] {
    if (isRecord(old) && isRecord(next)) {
      const nodes = new Map(children.map((child) => [String(child.children?.[0]?.value), child]));
      const keys = [...new Set([...nodes.keys(), ...Object.keys(next)])].filter(
        (key) => Object.hasOwn(next, key) && next[key] !== undefined,
      );
      return keys.map((key) => ({ key, value: next[key], child: nodes.get(key), before: old[key] }));
    }
    const places = new Map(Object.values(old).map((each, index) => [each, index]));
    return entriesOf(next).map(([key, value]) => {
      const before = this.options.origins?.get(value) ?? value;
      const index = places.get(before);
      return { key, value, child: index === undefined ? undefined : children[index], before };
    });
  }
}

/** The text of a JSON document with a new value, changed no more than it must be. `old` is the text's own value. */
export function patchJson(text: string, old: unknown, next: unknown, options: PatchOptions = {}): string {
  const root = parseTree(withoutFences(text));
  if (root === undefined) throw new Error("patchJson was given text that is not JSON");
  const patched = new Patcher(text, options).render(root, old, next, { path: [], indent: "" });
  return text.slice(0, root.offset) + patched + text.slice(root.offset + root.length);
}
