import { GLOBAL_PARSER, LAUNCHES, ONLY_READS, PLAIN_DECORATOR, PLAIN_OVERRIDE } from "../../conventions/parsers.js";
import { remember } from "../../core/collections.js";
import type { ProjectFacts } from "../facts.js";
import { Evaluator } from "./evaluator.js";
import { Loader } from "./loader.js";
import type { Command } from "./model.js";
import { LIBRARIES } from "./parsers/index.js";
import type { Expression, FunctionExpression } from "./syntax/expression.js";
import { bodyOf, familyOf, hasParserTrace } from "./syntax/index.js";
import {
  type Call,
  Closure,
  Deferred,
  forced,
  Handle,
  type Host,
  listOf,
  lose,
  merged,
  Outside,
  partsIn,
  Table,
  type Value,
} from "./values.js";

const DEEPEST_CALL = 16;
const LONGEST_LAUNCH = 5;

const takesSelf = ({ parameters }: FunctionExpression): boolean => /\b(?:self|cls)\b/.test(parameters[0]?.name ?? "");

/**
 * Follows a program's code as far as it builds a parser, taking every branch. Nothing is run: a call of a library is
 * answered by its model in `parsers/`, and a parser that is handed to anything unknown is marked as open.
 */
export class Machine extends Evaluator implements Host {
  readonly loader: Loader;
  readonly roots = new Set<Command>();
  readonly called = new Set<Expression>();
  private readonly steps: (() => void)[] = [];
  private readonly globals = new Map<string, Handle>();
  private readonly stack: Expression[] = [];

  constructor(
    private readonly facts: ProjectFacts,
    private readonly entry: string,
  ) {
    super();
    this.loader = new Loader(facts, this);
  }

  run(command: Command): void {
    this.roots.add(command);
  }

  afterwards(step: () => void): void {
    this.steps.push(step);
  }

  finish(): void {
    for (const step of this.steps) step();
  }

  shared(name: string, make: () => Handle): Handle {
    return remember(this.globals, name, make);
  }

  evaluateIn({ path, scope }: Closure, expression: Expression | undefined): Value {
    return expression && forced(this.evaluate(expression, { path, scope, returned: [] }));
  }

  invoke(callee: Value, items: Value[]): Value {
    return this.call(forced(callee), { items, options: new Table(), path: this.entry });
  }

  protected decorate(decorator: Value, subject: Value, path: string): Value {
    const known = forced(decorator);
    if (known instanceof Outside && PLAIN_DECORATOR.test(known.name)) return subject;
    const result = this.call(known, { items: [subject], options: new Table(), path });
    if (result !== undefined && result !== null) return result;
    if (subject instanceof Closure) subject.marks.push((command) => Object.assign(command, { hasAllFlags: false }));
    return subject;
  }

  protected call(given: Value, call: Call): Value {
    for (const [index, item] of call.items.entries())
      if (item instanceof Outside && GLOBAL_PARSER.test(item.name)) call.items[index] = this.callOutside(item, call);
    const values = [...call.items, ...call.options.fields.values()];
    const carries = partsIn(values, 3).length > 0;
    const isLaunch = this.isLaunching(call.path) && !hasParserTrace(this.facts, call.path);
    const callee = carries || isLaunch ? forced(given) : given;
    if (callee instanceof Handle) return callee.parts.call("", call);
    if (callee instanceof Closure) return this.enter(callee, call);
    if (callee instanceof Table && callee.isClass) return this.construct(callee, call);
    if (callee instanceof Table && this.loader.isModule(callee)) return this.call(this.defaultOf(callee), call);
    if (callee instanceof Outside) {
      const result = this.callOutside(callee, call);
      if (result !== undefined) return result;
      if (ONLY_READS.test(callee.name)) return undefined;
      lose(callee.self);
    }
    lose(values);
    for (const value of values) if (value instanceof Closure && !this.called.has(value.code)) this.invoke(value, []);
    return undefined;
  }

  /** What a call of a module calls. Modules may pass each other on, even in a circle. */
  private defaultOf(module: Table): Value {
    const passed = new Set<Value>();
    let value: Value = module;
    while (value instanceof Table && this.loader.isModule(value)) {
      if (passed.has(value)) return undefined;
      passed.add(value);
      value = forced(value.fields.get("default"));
    }
    return value;
  }

  /** An entry point often only hands over to the file that has the parser. */
  private isLaunching(path: string): boolean {
    return (
      this.roots.size === 0 && (path === this.entry || (LAUNCHES.test(path) && this.stack.length < LONGEST_LAUNCH))
    );
  }

  private callOutside(callee: Outside, call: Call): Value {
    const { name, self } = callee;
    const [first, ...rest] = call.items;
    if (Array.isArray(self)) return this.callOnList(self, name, call);
    if (name === "append") return [...listOf(first), ...rest];
    if (name === "make") return [];
    if (name === ".then" && self instanceof Table) return this.invoke(first, [self]);
    if (name === "functools.partial" && partsIn([rest, call.options]).length === 0) return this.partialOf(call);
    if (/^(?:reversed|sorted|list|tuple|Object\.freeze)$/.test(name)) return forced(first);
    if (name === "slices.Concat") return call.items.flatMap(listOf);
    const method = self && /^(?:go|rs)$/.test(familyOf(call.path) ?? "") && this.loader.methodNamed(name, call.path);
    if (method instanceof Closure && takesSelf(method.code)) {
      const result = this.enter(new Closure(method.code, method.scope, method.path, self), call);
      return result ?? (self instanceof Handle ? lose(self) : result === null ? null : new Outside("result"));
    }
    if (self instanceof Handle) return self.parts.call(name.slice(1), call);
    for (const library of LIBRARIES) {
      const result = library(callee, call, this);
      if (result !== undefined) return result;
    }
    return undefined;
  }

  private partialOf({ items: [callee, ...items], options }: Call): Handle {
    return new Handle({
      call: (_, call) => {
        const all = Object.assign(new Table(), { isPartial: options.isPartial || call.options.isPartial });
        for (const [key, value] of [...options.fields, ...call.options.fields]) all.fields.set(key, value);
        return this.call(forced(callee), { ...call, items: [...items, ...call.items], options: all });
      },
    });
  }

  private callOnList(list: Value[], name: string, { items }: Call): Value {
    if (/^\.(?:append|push|unshift|extend)$/.test(name))
      return list.push(...(name === ".extend" ? listOf(items[0]) : items));
    if (/^\.(?:forEach|map)$/.test(name)) return [...list].map((item) => this.invoke(items[0], [item]));
    if (name === ".reduce") return [...list].reduce((sum, item) => this.invoke(items[0], [sum, item]), items[1]);
    if (name === ".concat") return [...list, ...items.flatMap(listOf)];
    if (/^\.(?:insert|splice)$/.test(name)) list.push(undefined);
    return undefined;
  }

  private construct(type: Table, call: Call): Value {
    const overrides = [...type.fields.keys()].some((name) => !PLAIN_OVERRIDE.test(name));
    const made = type.type && this.callOutside(new Outside(type.type), call);
    if (made instanceof Handle) return overrides || type.parent?.isClass ? (lose(made) ?? made) : made;
    const instance = new Table(type);
    instance.isPartial = true;
    const start = this.memberOf(instance, type.holderOf("__init__") ? "__init__" : "constructor");
    // A base that is not followed may do anything with what it is given.
    this.call(start instanceof Closure && !type.isPartial ? start : undefined, call);
    return instance;
  }

  private enter(closure: Closure, { items, options }: Call): Value {
    const { code, path, self } = closure;
    const given = [...items, ...options.fields.values()];
    const matters =
      path === this.entry || hasParserTrace(this.facts, path) || this.stack.length < 2 || this.isLaunching(path);
    const carries = partsIn([self, ...given], 3).length > 0 || given.some((each) => each instanceof Closure);
    if (this.stack.length >= DEEPEST_CALL || this.stack.includes(code) || !(matters || carries)) return lose(given);
    const scope = new Table(closure.scope);
    const values = self !== undefined && takesSelf(code) ? [self, ...items] : items;
    if (self !== undefined) scope.fields.set("this", self);
    for (const [index, { name }] of code.parameters.entries()) {
      const value = index < values.length ? values[index] : options.get(name);
      if (name.startsWith("*") || !/\w$/.test(name)) lose(name.startsWith("*") ? given.slice(index) : value);
      const rest = name.startsWith("**") ? options : values.slice(index);
      scope.fields.set(/\w*$/.exec(name)?.[0] ?? "", name.startsWith("*") ? rest : value);
    }
    const frame = { path, scope, returned: [] };
    this.called.add(code);
    this.stack.push(code);
    const body = bodyOf(this.facts, path, code);
    if (body === null) this.loader.isWhole = false;
    else this.evaluate(body, frame);
    this.stack.pop();
    return merged(
      frame.returned.map((value: Value) => (value instanceof Deferred && value.isWanted() ? forced(value) : value)),
    );
  }
}
