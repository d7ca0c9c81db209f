import type { Written } from "../../../documents/model.js";

/** How a name is written: `name(…)`, `name:` or `name=`, or neither. */
export type Use = "call" | "key" | "plain";

/** What a sentence calls a name. */
export type Noun = "option" | "callable" | "type" | "member";

/** A symbol, member, parameter, option or configuration key, where the page does not say whose it is. */
export interface NameReference extends Written<"name", "name"> {
  /** `data` is an example in JSON, YAML or TOML. */
  origin: "prose" | "code" | "data";
  use: Use;
  /** The word before its dot. Empty where that is no word, as in `open().name`. */
  qualifier?: string | undefined;
  /** For a key in an example: the function that it is passed to. */
  callee?: string | undefined;
  noun?: Noun | undefined;
  /** Whether a heading, an item or a row is about it. */
  isTopic?: boolean | undefined;
  /** Whether an example on its page declares it. */
  isDeclaredByPage?: true;
  /** Whether a record has a symbol because the document names it so. No finder sets it. */
  isRecorded?: boolean | undefined;
  /** Of its example, as in `Language.family`. */
  family?: string | undefined;
  /** The names that are written nearest to it. */
  peers?: string[] | undefined;
  /** What the page imports it from, or the word that it is reached from. */
  module?: string | undefined;
  /** The web address that it links to. */
  url?: string | undefined;
  /** Whose the sentence says it is: `kit` in "kit's `open`" and in "`open` from kit". */
  possessor?: string | undefined;
}

declare module "../../../documents/reference.js" {
  interface Forms {
    name: NameReference;
  }
}

/** With the word that it is reached from: `a` for `b` in `a.b`, and in `a(b=1)`. */
export type Rooted = NameReference & { root: string; maker?: Maker | undefined };

/** What made a variable's value: `kit` in `x = kit.Client()`, which reads as a module though nothing imports it. */
export interface Maker {
  word: string;
  isModule: boolean;
}

/** How many words a name is made of: `maxAge`, `max_age` and `HTTPClient` have two. */
export function countParts(name: string): number {
  return name.match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]/g)?.length ?? 0;
}
