import type { SgNode } from "@ast-grep/napi";
import type { Span } from "../../files/text.js";

/** `ts_builtin_sym_error`, the same in every tree-sitter grammar. */
const ERROR_KIND = 0xffff;

/** A node of the syntax tree. Each property is fetched from native code once, and only if it is asked for. */
export class SyntaxNode implements Span {
  #kind: string | undefined;
  #span: Span | undefined;
  #children: SyntaxNode[] | undefined;

  constructor(private readonly native: SgNode) {}

  get kind(): string {
    this.#kind ??= String(this.native.kind());
    return this.#kind;
  }

  get start(): number {
    return this.span().start;
  }

  get end(): number {
    return this.span().end;
  }

  /** The named children: no keywords and no punctuation. */
  get children(): SyntaxNode[] {
    this.#children ??= this.native.namedChildren().map((child) => new SyntaxNode(child));
    return this.#children;
  }

  /** The last child, named or not. */
  get lastChild(): SyntaxNode | undefined {
    const last = this.native.children().at(-1);
    return last && new SyntaxNode(last);
  }

  field(name: string): SyntaxNode | undefined {
    const node = this.native.field(name);
    return node ? new SyntaxNode(node) : undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.native.fieldChildren(name).map((child) => new SyntaxNode(child));
  }

  /** Every node of these kinds in this one, outermost first. */
  findAll(kinds: readonly string[]): SyntaxNode[] {
    return this.native.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } }).map((node) => new SyntaxNode(node));
  }

  /** Every syntax error in this node. Asking by number saves compiling a rule for each file. */
  errors(): SyntaxNode[] {
    return this.native.findAll(ERROR_KIND).map((node) => new SyntaxNode(node));
  }

  /** The kinds of the tokens that the parser made up to go on. They have no width, and are not marked as errors. */
  madeUpTokens(): string[] {
    const kinds: string[] = [];
    const pending = this.native.children();
    for (let node = pending.pop(); node; node = pending.pop()) {
      const children = node.children();
      if (children.length === 0 && node.text() === "") kinds.push(String(node.kind()));
      pending.push(...children);
    }
    return kinds;
  }

  private span(): Span {
    if (this.#span === undefined) {
      const { start, end } = this.native.range();
      this.#span = { start: start.index, end: end.index };
    }
    return this.#span;
  }
}

/**
 * The way from a node to one of its parts. `name` is a field, `:identifier` the first child of that kind and `.`
 * the node itself; `/` takes a further step, and `|` separates ways that are tried in turn.
 */
export type Selector = string | ((node: SyntaxNode) => SyntaxNode | undefined);

function step(node: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  if (name === ".") return node;
  return name.startsWith(":") ? node?.children.find(({ kind }) => kind === name.slice(1)) : node?.field(name);
}

export function select(node: SyntaxNode, selector: Selector | undefined): SyntaxNode | undefined {
  if (typeof selector !== "string") return selector?.(node);
  for (const way of selector.split("|")) {
    const found = way.split("/").reduce(step, node);
    if (found) return found;
  }
  return undefined;
}
