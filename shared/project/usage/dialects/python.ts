import { type ApiParameter, type ApiShape, TRAITS } from "../../../api/types.js";
import { factAfter, SHAPE_FACTS } from "../../../structure/languages/python/facts.js";
import { pythonLayout } from "../../../trees/installed/python.js";
import type { Composite, Dialect, Signature, Value } from "../model.js";

/** Bases from other packages that add neither a parameter nor a field. */
const FIELDLESS = /(?:^|\.)(?:ABC|BaseModel|NamedTuple)$/;
const TAKES_EXTRA = /\bextra["']?\s*[=:]\s*(?:["']|\w+\.)allow|\balias_generator\b/;
/** A validator that sees the raw keywords may take any. */
const REWRITES_INPUT = /\b(?:model|root)_validator\([^)]*(?:before|wrap|pre\s*=)/;
const ALIASES = /\b(?:validation_)?alias\s*=\s*(?:\w+\([^)]*|["']\w+["'])/g;
const ANY_OTHERS = (["rest", "keyword-rest"] as const).map((kind) => ({ name: "", kind, optional: true }));

/** A wrapper may supply any argument itself, so only the keywords are known. */
function wrappedSignature(shape: ApiShape, added: string[]): Signature {
  const parameters: ApiParameter[] = [
    ...(shape.parameters ?? []).map((each) => ({ ...each, optional: true })),
    { name: "", kind: "rest", optional: true },
    ...added.map((name): ApiParameter => ({ name, kind: "keyword", optional: true })),
  ];
  return { shape, parameters, certainty: "sealed" };
}

function signatureOf(shape: ApiShape, _: string, receiver: Value | undefined): Signature {
  // A `Callable[…]` is written loosely, and has no way to name a keyword.
  const others = shape.name === "" ? ANY_OTHERS : [];
  const added = shape.written && factAfter(shape.written, SHAPE_FACTS.wrapped);
  if (added !== undefined && !shape.required) return wrappedSignature(shape, added.split(" "));
  return {
    shape,
    parameters: [
      ...(shape.parameters ?? []).map((each) => (shape.name ? each : { ...each, optional: true })),
      ...others,
    ],
    // What implements an abstract method may take more.
    certainty: shape.traits.includes("open") ? "open" : shape.required ? "listed" : "sealed",
    takesReceiver: receiver?.kind === "symbol" && !shape.traits.includes("static"),
  };
}

function hasUnknownBase({ outside }: Composite, harmless: RegExp): boolean {
  return outside.some((base) => base.kind !== "named" || !harmless.test(base.name));
}

/** The constructor that a dataclass, a model or the like is given. */
function fromFields(type: Composite, source: string): Signature {
  const { shape, members } = type;
  const aliases = (source.match(ALIASES) ?? []).flatMap((each) => each.match(/(?<=["'])\w+(?=["'])/g) ?? []);
  const fields = members
    .filter(({ traits }) => traits.includes(TRAITS.input))
    .map(({ name, type, required }): ApiParameter => {
      return { name, type, kind: "positional", optional: !required || aliases.length > 0 };
    });
  // The attrs library takes a private field by its public name.
  const unprefixed = (shape.written?.members ?? []).flatMap(({ name, kind }) =>
    kind === "field" && /^_[a-z]/.test(name) ? [name, name.slice(1)] : [],
  );
  const others = [...aliases, ...unprefixed].map(
    (name): ApiParameter => ({ name, kind: "positional", optional: true }),
  );
  const isOpen = shape.traits.includes("open") || hasUnknownBase(type, FIELDLESS) || REWRITES_INPUT.test(source);
  const rest: ApiParameter[] = TAKES_EXTRA.test(source) ? [{ name: "", kind: "keyword-rest", optional: true }] : [];
  return { shape, parameters: [...fields, ...others, ...rest], certainty: isOpen ? "open" : "sealed" };
}

function constructorsOf(type: Composite, source: () => string): Signature[] {
  const { shape, members } = type;
  if (shape.traits.includes("enum") || members.some(({ name }) => name === "__new__")) return [];
  const initializers = members.filter(
    ({ name, parameters, origin }) => name === "__init__" && parameters && !FIELDLESS.test(origin?.path[0] ?? ""),
  );
  const isInherited = initializers.every(({ origin }) => origin !== undefined);
  const hasFields = members.some(({ traits }) => traits.includes(TRAITS.input));
  if (hasFields && (initializers.length === 0 || (isInherited && shape.marks.includes("dataclass"))))
    return [fromFields(type, source())];
  const isOpen = shape.traits.includes("open") || (isInherited && hasUnknownBase(type, FIELDLESS));
  return initializers.map((each) => {
    const signature = signatureOf(each, "", undefined);
    return isOpen ? { ...signature, certainty: "open" } : signature;
  });
}

export const python: Dialect = {
  wrappers: /^(?:Awaitable|(?:Async)?(?:Iterator|Generator)|Abstract(?:Async)?ContextManager)$/,
  lists: /^(?:list|Sequence|Iterable)$/,
  self: /^Self$/,
  nothing: /^None$/,
  keyless: /^(?:str|bytes|int|float|bool|Callable)$/,
  universal: /^__\w+__$|^mro$/,
  bareBases: /^(?:ABC|Generic|Protocol)$/,
  implicit: /^__(?!version__)\w+__$/,
  calls: /^__call__$/,
  entries: /^__a?enter__$/,
  keys: "keywords",
  certaintyOf(type, name) {
    const { shape, members } = type;
    if (shape.traits.includes("enum")) return /^[A-Z]/.test(name) ? "sealed" : "open";
    const isDynamic = shape.traits.includes("open") || members.some((each) => /^__getattr/.test(each.name));
    // At run time a `TypedDict` is a `dict`.
    const isPlain = shape.kind === "class" && !shape.traits.includes(TRAITS.structural);
    if (!isPlain || isDynamic || hasUnknownBase(type, /(?:^|\.)ABC$/)) return "open";
    // Words are looked for only in the package itself, so nothing would show what another's stub leaves out.
    const isElsewhere = type.places.some(
      ({ file }) => file.startsWith(`${pythonLayout.mount}/`) && file.endsWith(".pyi"),
    );
    if (isElsewhere) return "listed";
    // A value of an abstract type is one of some subclass, which may lie in another package.
    return members.some(({ kind, required }) => kind === "function" && required) ? "listed" : "closed";
  },
  signatureOf,
  constructorsOf,
};
