import type { Chain } from "../documents/examples/chain.js";
import type { Reference } from "../documents/reference.js";
import { DEFAULT } from "../structure/model.js";

/** A reference, as far as it could be to a symbol. */
export interface Naming {
  word: string;
  line: number;
  /** `topic` is a heading, an item or a row that is about it. */
  place: "topic" | "prose" | "example";
  /** Of its example. */
  family?: string | undefined;
  /** The word before its dot. Empty where that is a call or the like. */
  qualifier?: string | undefined;
  /** What the page takes it from. */
  module?: string | undefined;
  isImported?: boolean;
  isCalled?: boolean;
}

/** What the last step of a chain names, and its start where that is written beside it. */
function namingsOfChain({ family, root, steps }: Chain, line: number, isCalled: boolean): Naming[] {
  const at = { line, place: family === "" ? "prose" : "example", family: family || undefined } as const;
  const start = "name" in root ? root.name : undefined;
  const module = "module" in root ? root.module : undefined;
  const [last, before] = steps
    .toReversed()
    .map((step) => (typeof step === "object" && "member" in step ? step.member : ""));
  if (last === undefined) return start === undefined ? [] : [{ ...at, word: start, isCalled }];
  if (last === "") return [];
  const isOfModule = module !== undefined && steps.every((step) => typeof step === "object");
  const qualifier = before === DEFAULT && steps.length === 2 ? undefined : (before ?? start);
  const own = { ...at, word: last, qualifier, module, isCalled, isImported: isOfModule && qualifier === undefined };
  return start !== undefined && before === undefined ? [own, { ...at, word: start }] : [own];
}

function namingsOf(reference: Reference, lines: readonly string[]): Naming[] {
  const { text, line, column } = reference;
  switch (reference.form) {
    case "import": {
      const { family, module, names } = reference;
      // A default export is known by the name that the example gives it.
      const word = text === DEFAULT ? /^[\w$]+/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0] : names.at(-1);
      return word ? [{ word, line, place: "example", family, module, isImported: true }] : [];
    }
    case "member":
      return namingsOfChain({ ...reference.owner, steps: [...reference.owner.steps, { member: text }] }, line, false);
    case "argument": {
      const { callee, keys } = reference;
      const isOfModule = "module" in callee.root && keys === undefined && callee.steps.length === 0;
      return namingsOfChain(isOfModule ? { ...callee, steps: [{ member: text }] } : callee, line, true);
    }
    case "name": {
      const { origin, use, noun, callee, isTopic, family, qualifier, module } = reference;
      const isKey = use === "key" && (origin !== "prose" || callee !== undefined);
      if (isKey || (noun === "option" && use !== "call") || (noun === "member" && qualifier === undefined)) return [];
      const place = isTopic ? "topic" : origin === "prose" ? "prose" : "example";
      return [{ word: text, line, place, family, qualifier, module, isCalled: use === "call" }];
    }
    default:
      return [];
  }
}

/** The words of a document that could be symbols' names. They come from the references that are judged. */
export function namingsIn(references: readonly Reference[], content: string): Naming[] {
  const lines = references.some(({ text }) => text === DEFAULT) ? content.split(/\r\n?|\n/) : [];
  return references.flatMap((reference) => namingsOf(reference, lines));
}
