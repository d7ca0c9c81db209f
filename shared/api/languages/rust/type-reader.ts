import { sortBy } from "../../../core/collections.js";
import type { Shape } from "../../../structure/model.js";
import { cutAt, isGroup, isWord, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import type { NameScope } from "../../language.js";
import { named, newShape, opaque, type TypeExpression, typeLabel } from "../../types.js";
import { itemOf, segmentsOf, textOf } from "./syntax.js";

export const UNIT = named("()");
export const STATIC = "'static";
const DEEPEST = 64;
/** The names that several of the standard library's modules have. */
const AMBIGUOUS = /^(?:Result|Error|Write|Ordering|(?:Into)?Iter(?:Mut)?|Entry|Drain|Weak|Range|Sender|Receiver)$/;

/** One name for all paths to a type of the standard library, and for its name in the prelude. */
function standardName(name: string): string {
  const path = name.split(".");
  const [module, last = ""] = path.slice(-2);
  if (path.length < 2 || !/^(?:std|core|alloc)$/.test(path[0] ?? "")) return name;
  return AMBIGUOUS.test(last) && module !== "result" ? `${module}::${last}` : last;
}

export function isLifetime([first]: readonly Token[]): boolean {
  return first?.text === "'";
}

/** `impl A + B`. Its bounds are bases, so that each may come or go by itself. */
function someType(bounds: TypeExpression[]): TypeExpression {
  const bases = bounds.map((bound) => named(`+ ${typeLabel(bound)}`, bound));
  return { kind: "object", shape: newShape("impl", "interface", { bases }) };
}

/** The bounds of an `impl A + B`. None for any other type. */
export function boundsOf(type: TypeExpression): TypeExpression[] {
  return type.kind === "object"
    ? type.shape.bases.flatMap((base) => (base.kind === "named" ? base.arguments : []))
    : [];
}

/** Reads types at one place in a declaration. Of lifetimes it keeps only `'static`. */
export class TypeReader {
  private depth = 0;

  constructor(
    readonly scope: NameScope,
    /** What `Self` stands for. */
    readonly self: TypeExpression = named("Self"),
  ) {}

  within(names: readonly string[], shape?: Shape): TypeReader {
    return new TypeReader(this.scope.within(names, shape), this.self);
  }

  withSelf(self: TypeExpression): TypeReader {
    return new TypeReader(this.scope, self);
  }

  type(tokens: Token[]): TypeExpression {
    if (this.depth > DEEPEST) return opaque(textOf(tokens));
    this.depth++;
    const type = this.read(tokens);
    this.depth--;
    return type;
  }

  /** The traits of `A + B`, in one order. */
  bounds(tokens: Token[]): TypeExpression[] {
    const kept = splitAt(tokens, "+").filter((each) =>
      isLifetime(each) ? textOf(each) === STATIC : each[0]?.text !== "use",
    );
    return sortBy(
      kept.map((each) => this.type(each)),
      typeLabel,
    );
  }

  private read(tokens: Token[]): TypeExpression {
    const [first, ...rest] = tokens;
    if (first === undefined) return UNIT;
    const { text, inner } = first;
    if (text === "&") return this.reference(rest);
    if (text === "&&") return named("&", this.reference(rest));
    if (text === "*") return named(`*${rest[0]?.text}`, this.type(rest.slice(1)));
    if (text === "'" || text === "?" || text === "!") return named(textOf(tokens).replace(/^\?.*::/, "?"));
    if (text === "for") return this.type(rest.slice(1));
    if (text === "dyn") return named(text, ...this.bounds(rest));
    if (text === "impl") return someType(this.bounds(rest));
    if (/^(?:fn|unsafe|extern)$/.test(text)) return this.pointer(tokens);
    if (inner && text === "<") return this.projection(inner, rest);
    if (inner && rest.length === 0) return this.group(text, inner);
    const isPath = (isWord(first) || text === "::") && !tokens.some((each) => /^[!*/+-]$/.test(each.text));
    return isPath || tokens.some((each) => each.text === "->") ? this.path(tokens) : opaque(textOf(tokens));
  }

  private reference(tokens: Token[]): TypeExpression {
    const lifetime = isLifetime(tokens) ? textOf(tokens.slice(0, 2)) : "";
    const rest = tokens.slice(lifetime ? 2 : 0);
    const isMutable = rest[0]?.text === "mut";
    const name = `&${lifetime === STATIC ? STATIC : ""}${isMutable ? " mut" : ""}`;
    return named(name, this.type(rest.slice(Number(isMutable))));
  }

  private group(opener: string, inner: Token[]): TypeExpression {
    if (opener === "[") return named("[]", ...splitAt(inner, ";").map((each) => this.type(each)));
    const isTuple = opener === "(" && inner.some(({ text }) => text === ",");
    return isTuple ? named("tuple", ...this.list(inner)) : this.type(inner);
  }

  private list(tokens: Token[]): TypeExpression[] {
    return splitAt(tokens, ",").map((each) => this.type(each[1]?.text === ":" ? each.slice(2) : each));
  }

  private pointer(tokens: Token[]): TypeExpression {
    const { qualifiers, rest } = itemOf(tokens);
    return named(
      [...qualifiers, "fn"].join(" "),
      named("tuple", ...this.list(rest[0]?.inner ?? [])),
      this.type(rest.slice(2)),
    );
  }

  /** `<T as Trait>::Item` is `T::Item`. */
  private projection(inner: Token[], rest: Token[]): TypeExpression {
    const [subject, trait = []] = cutAt(inner, "as");
    return named(textOf(rest), this.type(subject), ...this.arguments(trait));
  }

  private path(tokens: Token[]): TypeExpression {
    const [head, result] = cutAt(tokens, "->");
    const [first = "", ...others] = segmentsOf(head);
    const call = head.at(-1);
    const args = isGroup(call, "(")
      ? [named("tuple", ...this.list(call.inner)), this.type(result ?? [])]
      : this.arguments(head);
    const subject =
      first === "Self" ? this.self : others.length > 0 && /^[A-Z]/.test(first) && this.scope.typeNamed(first);
    if (subject && (first === "Self" || subject.kind === "variable"))
      return others.length > 0 ? named(`::${others.join("::")}`, subject, ...args) : subject;
    const type = this.scope.typeNamed([first, ...others].join("."), args);
    return type.kind === "named" && !type.place ? { ...type, name: standardName(type.name) } : type;
  }

  /** Those of a path, with what it says of associated types last. */
  arguments(path: Token[]): TypeExpression[] {
    const all = path.flatMap((token) => (isGroup(token, "<") ? splitAt(token.inner, ",") : []));
    const isBinding = (each: Token[]): boolean => /^[=:]$/.test(each[1]?.text ?? "");
    const bindings = all
      .filter(isBinding)
      .map((each) => named(textOf(each.slice(0, 2)), ...this.bounds(each.slice(2))));
    const types = all.filter((each) => !isBinding(each) && !isLifetime(each)).map((each) => this.type(each));
    return [...types, ...sortBy(bindings, typeLabel)];
  }
}
