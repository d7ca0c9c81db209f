import { isDeepStrictEqual } from "node:util";
import { isMap, isPair, isScalar, isSeq, type Pair, type ParsedNode, type YAMLMap, type YAMLSeq } from "yaml";
import { isRecord, valueAt } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import type { Input } from "./input.js";
import { applyEdits, type Edit, lineEndOf } from "./text.js";
import { parseYaml, parseYamlDocument } from "./yaml.js";
import { blockYaml, flowPair, hasItems, inlineYaml, type YamlStyle } from "./yaml-format.js";

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** A copy that shares nothing along the path, so that an alias of the old value keeps the old value. */
function withValue(old: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return { ...(isRecord(old) ? old : {}), [key]: withValue(valueAt(old, [key]), rest, value) };
}

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
const isBlockCollection = (node: unknown): boolean => (isMap(node) || isSeq(node)) && !node.flow;

/** Plans splices of one YAML text. Printing the parsed document instead would respell numbers, quotes and folds. */
class Splicer {
  private readonly text: string;
  private readonly style: YamlStyle;

  constructor({ content }: Input) {
    this.text = content;
    const step = /^[\w-]+:[ \t]*[\r\n]+( +)[\w-]/m.exec(content)?.[1] ?? "  ";
    this.style = { lineEnd: lineEndOf(content), step };
  }

  /** The edits that give `path` the value that it has in `wanted`. With `appends`, that is a list with one more item. */
  plan(map: YAMLMap.Parsed, [key = "", ...rest]: readonly string[], wanted: unknown, appends: boolean): Edit[] {
    const value = valueAt(wanted, [key]);
    const pair = map.items.find((each) => isScalar(each.key) && each.key.value === key);
    if (!pair) return this.add(map, flowPair(key, value), { [key]: value });
    const node = pair.value;
    if (rest.length > 0 && isMap(node) && node.items.length > 0) return this.plan(node, rest, value, appends);
    if (rest.length === 0 && appends && isSeq(node) && node.items.length > 0 && Array.isArray(value)) {
      return this.add(node, inlineYaml(value.at(-1), true), value.slice(-1));
    }
    return this.replace(map, pair, value);
  }

  /** For a text that holds comments at most. */
  start(value: unknown): Edit[] {
    return [this.linesAfter(this.text.length, "", value)];
  }

  private add(collection: Collection, flowItem: string, block: unknown): Edit[] {
    if (!collection.flow) return [this.linesAfter(this.endOf(collection), this.indentAt(collection.range[0]), block)];
    const last = collection.items.at(-1);
    if (last === undefined) return [insertion(collection.range[0] + 1, flowItem)];
    const end = this.endOf(last);
    const nextLine = this.nextLine(end);
    if (nextLine >= collection.range[1]) return [insertion(end, `, ${flowItem}`)];
    const hasComma = /^(?:\s|#.*[\r\n])*,/.test(this.text.slice(end, collection.range[1]));
    const indent = this.indentAt((isPair(last) ? last.key : last).range[0]);
    const line = indent + flowItem + (hasComma ? "," : "") + this.style.lineEnd;
    return [insertion(end, hasComma ? "" : ","), insertion(nextLine, line)];
  }

  private replace(map: YAMLMap.Parsed, pair: ParsedPair, value: unknown): Edit[] {
    const node = pair.value;
    const colon = this.afterColon(pair);
    const end = this.trimmed(this.endOf(pair));
    const written = node !== null && node.range[0] < node.range[1] && !isBlockCollection(node);
    const start = written ? node.range[0] : colon;
    // The header line of a block scalar may end in a comment, which the node's range covers.
    const comment = /^[|>][-+\d]*([ \t]+#.*)/.exec(this.text.slice(start, end))?.[1] ?? "";
    if (map.flow || !hasItems(value)) {
      return [{ start, end, text: (written ? "" : " ") + inlineYaml(value, map.flow) + comment }];
    }
    const indent = this.indentAt(map.range[0]) + this.style.step;
    return [{ start: this.trimmed(start, /[ \t]/), end, text: comment }, this.linesAfter(end, indent, value)];
  }

  private linesAfter(offset: number, indent: string, value: unknown): Edit {
    const { lineEnd } = this.style;
    const at = this.nextLine(offset);
    const lines = blockYaml(value, this.style)
      .map((line) => indent + line)
      .join(lineEnd);
    return insertion(at, this.startsLine(at) ? lines + lineEnd : lineEnd + lines);
  }

  /** Where the last value ends. A block collection's own range may take in the comments that follow it. */
  private endOf(node: ParsedNode | ParsedPair): number {
    if (isPair(node)) {
      const { value } = node;
      return value && value.range[0] < value.range[1] ? this.endOf(value) : this.afterColon(node);
    }
    const last = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined;
    return last ? this.endOf(last) : node.range[1];
  }

  private afterColon({ key }: ParsedPair): number {
    return key.range[1] + (/^\s*:/.exec(this.text.slice(key.range[1]))?.[0].length ?? 0);
  }

  private trimmed(offset: number, blank = /[ \t\r\n]/): number {
    let end = offset;
    while (blank.test(this.text.charAt(end - 1))) end--;
    return end;
  }

  private startsLine(offset: number): boolean {
    return offset === 0 || /[\r\n]/.test(this.text.charAt(offset - 1));
  }

  private nextLine(offset: number): number {
    if (this.startsLine(offset)) return offset;
    return offset + (/^[^\r\n]*(?:\r\n?|\n)?/.exec(this.text.slice(offset))?.[0].length ?? 0);
  }

  private indentAt(offset: number): string {
    let start = offset;
    while (!this.startsLine(start)) start--;
    return " ".repeat(offset - start);
  }
}

function readsAs(input: Input, wanted: unknown): boolean {
  try {
    return isDeepStrictEqual(parseYaml(input), wanted);
  } catch {
    return false;
  }
}

function edit(input: Input, path: readonly string[], change: (old: unknown) => unknown, appends: boolean): string {
  const before = parseYaml(input);
  const wanted = withValue(before, path, change(valueAt(before, path)));
  const root = parseYamlDocument(input)?.contents;
  const splicer = new Splicer(input);
  const edits = isMap(root) ? splicer.plan(root, path, wanted, appends) : splicer.start(wanted);
  const content = applyEdits(input.content, edits);
  if (readsAs({ ...input, content }, wanted)) return content;
  throw new DriftkitError(
    "would-overwrite",
    `${input.name}: ${path.join(".")} cannot be changed without changing another value`,
    "Nothing was written. Write that key without an anchor, a tag or a ? before it, then run again.",
  );
}

/** The text with one value set, and any mapping on the way to it made. Every other byte stays. */
export function setYamlValue(input: Input, path: readonly string[], value: unknown): string {
  return edit(input, path, () => value, false);
}

/** The text with one more item in a list. An absent or null list is made, and a lone value becomes its first item. */
export function appendYamlItem(input: Input, path: readonly string[], item: unknown): string {
  return edit(input, path, (old) => [...[old ?? []].flat(), item], true);
}
