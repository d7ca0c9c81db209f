import { remember } from "../../core/collections.js";
import type { Opening, Slot } from "../../documents/listings.js";
import type { Span } from "../../files/text.js";
import type { Declared } from "./dialect.js";
import { type SourceFile, wordsIn } from "./source.js";

/** A `def` or a `class`, read from its tokens. */
export interface Definition {
  isClass: boolean;
  name: string;
  indent: number;
  /** Of its line, of the bracket after its name, and of the colon that ends its header. */
  start: number;
  opener: number;
  colon: number;
  /** Of the next definition that is not inside it. Its body ends there or before. */
  limit: number;
  parent: Definition | undefined;
  children: Definition[];
}

export function definitionsIn(file: SourceFile): Definition[] {
  const all: Definition[] = [];
  const open: Definition[] = [];
  const { length } = file.bare;
  for (const { 0: head, 1: space = "", 2: word, 3: name = "", index } of file.bare.matchAll(
    /^([ \t]*)(?:async )?(def|class) +([\p{L}\d_]+) */gmu,
  )) {
    for (let last = open.at(-1); last && last.indent >= space.length; last = open.at(-1)) {
      last.limit = index;
      open.pop();
    }
    const after = index + head.length;
    const opener = file.bare[after] === "[" ? (file.closerOf(after) ?? after) + 1 : after;
    const colon = file.find(":\n", { start: opener, end: length });
    const parent = open.at(-1);
    const found = {
      isClass: word === "class",
      name,
      indent: space.length,
      start: index,
      opener,
      colon,
      limit: length,
      parent,
      children: [],
    };
    parent?.children.push(found);
    all.push(found);
    open.push(found);
  }
  return all;
}

function slotOf(file: SourceFile, { start, end }: Span): Slot {
  const equals = file.find("=", { start, end });
  const colon = file.find(":", { start, end: equals });
  const [type, value] = [file.codeOf({ start: colon + 1, end: equals }), file.codeOf({ start: equals + 1, end })];
  return { name: file.codeOf({ start, end: colon }), type: type || undefined, value: value || undefined };
}

function itemsOf(file: SourceFile, { opener }: Definition): Slot[] | undefined {
  const items = file.bare[opener] === "(" ? file.itemsIn(opener) : [];
  // The commas between `lambda` and its colon belong to a default.
  const isInLambda = ({ start }: Span): boolean => /\blambda\b[^:]*$/.test(file.bare.slice(opener, start));
  return items?.filter((item) => !isInLambda(item)).map((item) => slotOf(file, item));
}

/** Those of the standard library and of attrs that leave a signature, or a class's fields, as they are written. */
const PLAIN_DECORATOR =
  /^(?:staticmethod|classmethod|abstractmethod|override|final|(?:async)?contextmanager|(?:lru_)?cache|(?:cached_)?property|setter|dataclass|total_ordering|runtime_checkable|unique|define|frozen|s)$/;

function decoratorsOf(file: SourceFile, { start, indent }: Definition): string[] {
  const lines = file.bare
    .slice(Math.max(0, start - 2000), start)
    .split("\n")
    .slice(0, -1);
  const isAbove = (line: string): boolean => /^\s*$/.test(line.slice(0, indent + 1)) || /^\s*[@)]/.test(line);
  const own = lines.slice(lines.findLastIndex((line) => !isAbove(line)) + 1);
  return own.flatMap((line) => /^@(?:\w+\.)*(\w+)/.exec(line.slice(indent))?.[1] ?? []);
}

function isDecorated(file: SourceFile, definition: Definition): boolean {
  return !decoratorsOf(file, definition).every((name) => PLAIN_DECORATOR.test(name));
}

export function resultOf(file: SourceFile, { opener, colon }: Definition): string | undefined {
  return /^-> ?(.+)/.exec(file.codeOf({ start: (file.closerOf(opener) ?? colon) + 1, end: colon }))?.[1];
}

function bodyOf(file: SourceFile, { colon, limit, indent }: Definition): Span {
  const end = file.bare.slice(colon, limit).search(new RegExp(`\\n[ \\t]{0,${indent}}[^\\s)\\]}"']`));
  return { start: colon + 1, end: end === -1 ? limit : colon + end };
}

/** Bases from the standard library and pydantic that give a class no fields. */
const EMPTY_BASE =
  /^(?:\w+\.)*(?:object|ABC|Generic|Protocol|TypedDict|NamedTuple|BaseModel|(?:Int|Str)?Enum|Exception|total)(?:\[.*)?$/;

export class Declarations {
  private readonly byName = new Map<string, Definition[]>();
  private readonly words = new Map<Definition, Set<string>>();

  constructor(
    private readonly file: SourceFile,
    all: readonly Definition[],
  ) {
    for (const each of all) remember(this.byName, each.name, () => []).push(each);
  }

  /** Undefined where they cannot be told. */
  parametersOf(definition: Definition): Declared | undefined {
    if (!definition.isClass) return this.signatureOf(definition);
    const method = (names: RegExp) => definition.children.findLast(({ name }) => names.test(name));
    // A class that is only called, such as a protocol of callbacks, documents that call.
    const made = method(/^__(?:init|new)__$/) ?? (definition.children.length === 1 ? method(/^__call__$/) : undefined);
    const [own, members] = [made && this.signatureOf(made), this.membersOf(definition)];
    if (own === undefined) return { ...members, isLoose: true };
    // Writers list a class's attributes among its parameters, and the reverse.
    return { ...own, otherwise: (name) => own.otherwise(name) ?? (members.otherwise(name) ? "part" : undefined) };
  }

  membersOf(definition: Definition): Declared {
    const { file } = this;
    const { start, end } = bodyOf(file, definition);
    const body = file.bare.slice(start, Math.min(end, definition.children[0]?.start ?? end));
    const indent = /\n([ \t]+)\S/.exec(body)?.[1] ?? "";
    const slots = [...body.matchAll(/^([ \t]+)(?!(?:else|try|except|finally)\b)\w+ ?:/gm)]
      .filter(({ 1: space }) => space === indent)
      .map(({ index }) => slotOf(file, { start: start + index, end: file.find("\n", { start: start + index, end }) }))
      .filter(({ type = "" }) => !type.includes("ClassVar"));
    return { slots, otherwise: (name) => this.memberOf(definition, name, 0) };
  }

  /** Whether the file declares a class with all its members. */
  isWhole(name: string | undefined): boolean {
    const found = this.byName.get(name ?? "")?.[0];
    return found?.isClass === true && this.memberOf(found, "\n", 0) === undefined;
  }

  private memberOf(definition: Definition, name: string, depth: number): Opening | true | undefined {
    const { file } = this;
    const words = remember(this.words, definition, () => wordsIn(file.codeOf(bodyOf(file, definition))));
    if (words.has(name) || words.has(`_${name}`)) return true;
    if (isDecorated(file, definition)) return "decorated";
    if (["setattr", "__getattr__", "__dict__", "extra"].some((word) => words.has(word))) return "dynamic";
    for (const { name: base } of itemsOf(file, definition)?.slice(0, 4) ?? []) {
      if (EMPTY_BASE.test(base)) continue;
      const own = depth < 4 ? this.byName.get(base.replace(/\[.*/, ""))?.[0] : undefined;
      const found = own?.isClass ? this.memberOf(own, name, depth + 1) : "inherited";
      if (found) return found;
    }
    return depth === 0 && file.bare.includes(`.${name} =`) ? "dynamic" : undefined;
  }

  private signatureOf(definition: Definition): Declared | undefined {
    const { file } = this;
    const all = itemsOf(file, definition);
    if (all === undefined) return undefined;
    const isLoose = isDecorated(file, definition);
    const otherwise = (name: string): Opening | true | undefined => {
      if (/^(?:self|cls)$/.test(name) || all.some((each) => each.name.replace(/^\*+/, "") === name)) return true;
      if (all.some((each) => /^\*+\w/.test(each.name))) return "rest";
      if (isLoose) return "decorated";
      const near = (this.byName.get(definition.name) ?? []).filter(({ parent }) => parent === definition.parent);
      const has = (other: Definition): boolean => itemsOf(file, other)?.some((each) => each.name === name) === true;
      if (near.slice(0, 20).some(has)) return true;
      const asPart = new RegExp(
        `\\b(?:${all.flatMap((each) => /^(?!self$)\w+$/.exec(each.name) ?? []).join("|") || "\\b\\B"})(?:\\.|\\[["']|\\.get\\(["'])${name}\\b`,
      );
      return definition.children.slice(0, 20).some(has) || asPart.test(file.codeOf(bodyOf(file, definition)))
        ? "part"
        : undefined;
    };
    return { slots: all.filter(({ name }) => /^(?!self$|cls$)[\p{L}_]/u.test(name)), otherwise, isLoose };
  }
}
