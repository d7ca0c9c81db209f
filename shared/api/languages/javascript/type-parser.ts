import {
  closerOf,
  indexOf,
  isGroup,
  isWord,
  joined,
  splitAt,
  type Token,
  unquoted,
} from "../../../structure/syntax/tokens.js";
import type { NameScope } from "../../language.js";
import { named, opaque, placeOf, type TypeExpression, unionOf } from "../../types.js";
import { intersectionOf, objectOf } from "./members.js";
import { readMembers, readSignature, type TypeSource } from "./signatures.js";
import { Cursor, tokensOf } from "./type-tokens.js";

/** A type that nests deeper is opaque, so that nothing that walks it can run out of stack. */
const DEEPEST = 150;
const KEYWORDS = new Set(
  "any unknown never void undefined null string number boolean bigint symbol object this".split(" "),
);

function literal(text: string, base: string): TypeExpression {
  return { kind: "literal", text, base };
}

/** Stored text is on one line. Without semicolons, what follows brackets tells a member's name from an index. */
function startsMember(cursor: Cursor, expectsColon: boolean): boolean {
  const [first, second] = cursor.peek()?.inner ?? [];
  if (first === undefined) return false;
  const isTyped = cursor.sees("?", 1) ? cursor.sees(":", 2) : cursor.sees(":", 1) && !expectsColon;
  return second?.text === ":" || isTyped || cursor.sees("(", 1);
}

/** Reads one piece of TypeScript's type syntax, by recursive descent. */
class TypeParser implements TypeSource {
  /** Whether there was anything that it could not read. */
  isLost = false;
  private depth = 0;
  /** The names that `infer` declares in the condition being read. Its scope sees them as they are added. */
  private inferred: string[] = [];

  /** The cursor that stands between a condition's `?` and its `:`. */
  private branching: Cursor | undefined;

  whole(tokens: readonly Token[], scope: NameScope): TypeExpression {
    const cursor = new Cursor(tokens);
    const type = this.type(cursor, scope);
    return cursor.isDone ? type : this.giveUp(cursor);
  }

  giveUp(cursor: Cursor): TypeExpression {
    this.isLost = true;
    cursor.until();
    return opaque("");
  }

  type(cursor: Cursor, scope: NameScope, allowsCondition = true): TypeExpression {
    if (this.isLost || this.depth > DEEPEST) return this.giveUp(cursor);
    const { depth } = this;
    this.depth++;
    const first = this.predicate(cursor, scope) ?? this.union(cursor, scope);
    const isCondition = allowsCondition && cursor.sees("extends") && !cursor.sees(":", 1);
    const type = isCondition ? this.conditional(first, cursor, scope) : first;
    this.depth = depth;
    return type;
  }

  /** `x is T`, `asserts x` and `asserts x is T`. The parameter's name is no part of the type. */
  private predicate(cursor: Cursor, scope: NameScope): TypeExpression | undefined {
    const asserts = cursor.sees("asserts") && isWord(cursor.peek(1)) && cursor.take("asserts");
    const isGuard = isWord(cursor.peek()) && cursor.sees("is", 1) && !/^[:?]$/.test(cursor.peek(2)?.text ?? ":");
    if (!asserts && !isGuard) return undefined;
    cursor.next();
    return named(asserts ? "asserts" : "is", ...(cursor.take("is") ? [this.type(cursor, scope)] : []));
  }

  private conditional(checked: TypeExpression, cursor: Cursor, scope: NameScope): TypeExpression {
    const outer = this.inferred;
    this.inferred = [];
    const inner = scope.within(this.inferred);
    cursor.next();
    const bound = this.type(cursor, inner, false);
    this.inferred = outer;
    const { branching } = this;
    this.branching = cursor;
    const then = cursor.take("?") ? this.type(cursor, inner) : this.giveUp(cursor);
    this.branching = branching;
    const otherwise = cursor.take(":") ? this.type(cursor, scope) : this.giveUp(cursor);
    return opaque("conditional", [opaque("extends", [checked, bound]), then, otherwise]);
  }

  private union(cursor: Cursor, scope: NameScope): TypeExpression {
    const list = (mark: string, read: () => TypeExpression): TypeExpression[] => {
      const items: TypeExpression[] = [];
      cursor.take(mark);
      do items.push(read());
      while (cursor.take(mark));
      return items;
    };
    return unionOf(list("|", () => intersectionOf(list("&", () => this.operator(cursor, scope)))));
  }

  private operator(cursor: Cursor, scope: NameScope): TypeExpression {
    if (cursor.take("keyof")) return opaque("keyof", [this.indexed(cursor, scope)]);
    if (cursor.take("unique")) return named(`unique ${cursor.next()?.text}`);
    if (cursor.take("infer")) return this.inference(cursor, scope);
    if (!cursor.take("readonly")) return this.indexed(cursor, scope);
    const list = this.indexed(cursor, scope);
    if (list.kind !== "named") return this.giveUp(cursor);
    return { ...list, name: list.name === "Array" ? "ReadonlyArray" : `readonly ${list.name}` };
  }

  private inference(cursor: Cursor, scope: NameScope): TypeExpression {
    const name = cursor.next()?.text ?? "";
    this.inferred.push(name);
    const bounds = cursor.take("extends") ? [this.type(cursor, scope, false)] : [];
    return opaque("infer", [scope.typeNamed(name), ...bounds]);
  }

  private indexed(cursor: Cursor, scope: NameScope): TypeExpression {
    let type = this.primary(cursor, scope);
    for (
      let count = 0, next = cursor.peek();
      isGroup(next, "[") && !startsMember(cursor, this.branching === cursor);
      next = cursor.peek()
    ) {
      if (++count + this.depth > DEEPEST) return this.giveUp(cursor);
      cursor.next();
      type = next.inner.length === 0 ? named("Array", type) : opaque("index", [type, this.whole(next.inner, scope)]);
    }
    return type;
  }

  private primary(cursor: Cursor, scope: NameScope): TypeExpression {
    const isAbstract = cursor.sees("new", 1) && cursor.take("abstract");
    const constructs = cursor.take("new");
    if (constructs || cursor.sees("<") || (cursor.sees("(") && cursor.sees("=>", 1))) {
      const shape = readSignature(this, cursor, scope, "=>");
      if (!constructs) return { kind: "function", shape };
      return objectOf([{ ...shape, name: "new()", marks: isAbstract ? ["abstract"] : [] }]);
    }
    if (cursor.take("typeof")) return opaque("typeof", [this.reference(cursor, scope)]);
    if (cursor.take("-")) return literal(`-${cursor.next()?.text}`, "number");
    if (isWord(cursor.peek())) return this.reference(cursor, scope);
    const token = cursor.next();
    if (isGroup(token, "(")) return this.whole(token.inner, scope);
    if (isGroup(token, "[")) return named("tuple", ...splitAt(token.inner, ",").map((each) => this.item(each, scope)));
    if (isGroup(token, "{")) return this.object(token.inner, scope);
    return (token && this.constant(token.text, cursor, scope)) ?? this.giveUp(cursor);
  }

  private constant(text: string, cursor: Cursor, scope: NameScope): TypeExpression | undefined {
    if (text.startsWith('"')) return literal(text, "string");
    if (text.startsWith("`")) {
      const pieces = text.split(/\$\{([^{}]*)\}/);
      const holes = pieces.filter((_, index) => index % 2 === 1).map((each) => this.whole(tokensOf(each), scope));
      return named("template", literal(pieces.filter((_, index) => index % 2 === 0).join("{}"), "string"), ...holes);
    }
    if (!/^\d/.test(text)) return undefined;
    return literal(
      cursor.take(".") ? `${text}.${cursor.next()?.text}` : text,
      text.endsWith("n") ? "bigint" : "number",
    );
  }

  private reference(cursor: Cursor, scope: NameScope): TypeExpression {
    const first = cursor.next()?.text ?? "";
    if (first === "true" || first === "false") return literal(first, "boolean");
    if (KEYWORDS.has(first) && !cursor.sees(".")) return named(first);
    const module = first === "import" ? unquoted(cursor.group("(")?.[0]) : undefined;
    const path = module === undefined ? [first] : [];
    while (cursor.take(".")) path.push(cursor.next()?.text ?? "");
    // Brackets before a parameter list start the next member, a generic call signature.
    const list = cursor.sees("(", 1) ? undefined : cursor.group("<");
    const args = splitAt(list ?? [], ",").map((each) => this.whole(each, scope));
    return scope.typeNamed(path.join("."), args, module);
  }

  /** An element of a tuple. Its label is no part of the type. */
  private item(tokens: Token[], scope: NameScope): TypeExpression {
    const isRest = tokens[0]?.text === "...";
    const own = tokens.slice(Number(isRest));
    const label = /^[\w$]+\??:/.test(joined(own.slice(0, 3).map(({ inner, ...token }) => token)));
    const written = label ? own.slice(indexOf(own, ":") + 1) : own;
    const endsOptional = written.at(-1)?.text === "?";
    const type = this.whole(endsOptional ? written.slice(0, -1) : written, scope);
    if (isRest) return named("...", type);
    return endsOptional || (label && own[1]?.text === "?") ? named("?", type) : type;
  }

  private object(tokens: Token[], scope: NameScope): TypeExpression {
    const at = tokens.slice(0, 3).findIndex((token) => isGroup(token, "[") && token.inner[1]?.text === "in");
    if (at === -1) return objectOf(readMembers(this, new Cursor(tokens), scope));
    const [name, , ...keys] = tokens[at]?.inner ?? [];
    const inner = scope.within([name?.text ?? ""]);
    const [clause, rest] = [new Cursor(keys), new Cursor(tokens.slice(at + 1))];
    const marks = joined([...tokens.slice(0, at), ...rest.until(":")]).replaceAll("+", "");
    const parts = [inner.typeNamed(name?.text ?? ""), this.whole(clause.until("as"), scope)];
    if (clause.take("as")) parts.push(this.whole(clause.until(), inner));
    if (rest.take(":")) parts.push(this.whole(rest.until(";"), inner));
    return opaque(`mapped ${marks}`.trim(), parts);
  }
}

function flattened(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ text, inner }) => (inner ? [text, ...flattened(inner), closerOf(text)] : text));
}

/** What cannot be read is known by its key, and the declared types that it names are still followed. */
function unreadType(tokens: readonly Token[], scope: NameScope, key?: string): TypeExpression {
  const texts = flattened(tokens);
  const names = [...new Set(texts)].filter((text) => /^[A-Za-z_$][\w$]*$/.test(text)).sort();
  const parts = names.map((name) => scope.typeNamed(name)).filter(placeOf);
  return opaque(key ?? texts.join(" "), parts);
}

export function readType(tokens: readonly Token[], scope: NameScope, key?: string): TypeExpression {
  const parser = new TypeParser();
  const type = parser.whole(tokens, scope);
  return parser.isLost ? unreadType(tokens, scope, key) : type;
}
