import { countWhere } from "../../core/collections.js";
import { partsOf } from "../../core/spelling.js";
import type { Entry, Listing, Opening, OutsideName, Slot, Sort } from "../../documents/listings.js";
import type { Example, SymbolMention, Word } from "../../documents/model.js";
import type { Language } from "../../structure/language.js";
import { type DocComment, type SourceFile, wordAt, wordsIn } from "./source.js";

/** How one language writes its doc comments. */
export interface Dialect {
  name: string;
  files: RegExp;
  language: Language;
  /** A file that lacks this has no doc comment. */
  opener: RegExp;
  /** A file that lacks this has nothing to judge in them, and is not lexed. */
  telltale: RegExp;
  read(file: SourceFile): Reading[];
}

/** What one doc comment states. */
export interface Reading {
  comment: DocComment;
  listings: Listing[];
  names: OutsideName[];
  examples: Example[];
  /** The links that give a symbol's whole path, from its package on. */
  paths?: SymbolMention[];
}

/** One set of names that a declaration has. */
export interface Declared {
  slots: Slot[];
  /** For a name that is no slot's: true where the declaration has it all the same, or why it may. */
  otherwise(name: string): Opening | true | undefined;
  /** Whether a list of them need not be whole. */
  isLoose?: boolean | undefined;
}

/** An underscore marks a parameter as unused, or a member as private, and writers leave it off. */
function plain(name: string): string {
  return name.replace(/^[_#]+|_+$/g, "");
}

/** The first word of a description, where the writer left the name out. */
const NO_NAME = /^(?:[A-Z][a-z]*|an?|the|optional|none|if|whether|true|returns?|e|i)$/;

export function listingOf(
  comment: DocComment,
  owner: string,
  sort: Sort,
  entries: Entry[],
  declared: Declared,
): Listing[] {
  if (entries.length === 0) return [];
  const slots = new Map(declared.slots.flatMap((slot) => [[plain(slot.name), slot] as const]));
  for (const slot of declared.slots) slots.set(slot.name, slot);
  const resolved = entries.map((entry): Entry => {
    const slot = slots.get(entry.text) ?? slots.get(plain(entry.text));
    if (slot) return { ...entry, declared: slot };
    const opening = declared.otherwise(entry.text);
    if (opening === true) return { ...entry, declared: { name: entry.text } };
    const isUnnamed = NO_NAME.test(entry.text) && !slots.has(entry.text.toLowerCase());
    return { ...entry, opening: opening ?? (isUnnamed ? "unnamed" : undefined) };
  });
  const listed = new Set(resolved.map((entry) => entry.declared?.name));
  const unlisted = [...new Set(declared.slots.map(({ name }) => name))].filter(
    (name) => !listed.has(name) && /^[^_#][^.]*$/.test(name),
  );
  const mentioned = unlisted.length > 0 && !declared.isLoose ? wordsIn(comment.text) : undefined;
  return [
    {
      owner,
      sort,
      entries: resolved,
      unlisted,
      // By custom `ctx` is only handed on, or comes from a framework, and lists leave it out.
      unmentioned: unlisted.filter((name) => mentioned?.has(name) === false && name !== "ctx"),
    },
  ];
}

/** What a comment says of the declaration's own result or value. */
export function ownListing(owner: string, stated: Pick<Entry, "type" | "value">, slot: Omit<Slot, "name">): Listing[] {
  const at = stated.type ?? stated.value;
  if (at === undefined) return [];
  const entry = { ...at, ...stated, text: owner, declared: { ...slot, name: owner } };
  return [{ owner, sort: "own", entries: [entry], unlisted: [], unmentioned: [] }];
}

const LITERAL = String.raw`-?\d[\d_]*(?:\.\d+)?(?:e-?\d+)?|[Tt]rue|[Ff]alse|"[^"\n]{0,80}"|'[^'\n]{0,80}'`;
/** Only where the sentence ends with it: "defaults to 5 if …" and "defaults to 5 minutes" state no literal. */
const DEFAULT = new RegExp(
  String.raw`(\b[Dd]efaults?(?:\s+value)?(?:\s+(?:to|is):?\s|\s?[:=]|\s)\s{0,40}\x60{0,2})(${LITERAL})\x60{0,2}(?=[.,;]?\s{0,40}$|\.\s|[)\]])|(?<![\w"'.])(${LITERAL})\x60{0,2} \((?:the )?default\)`,
);

/** The default that a description states. `offset` is where the description starts in the comment. */
export function defaultIn(comment: DocComment, offset: number, description: string): Word | undefined {
  if (description.match(/\bdefaults?\b/gi)?.length !== 1) return undefined;
  const found = DEFAULT.exec(description);
  if (!found || /\b(?:otherwise|unless|previous|former|was|will|else)/i.test(description)) return undefined;
  const [, before = "", after, marked] = found;
  return wordAt(comment, offset + found.index + before.length, after ?? marked ?? "");
}

/** The lines of the file that a comment's examples take up. */
export function linesWithCode(examples: readonly Example[]): Set<number> {
  return new Set(examples.flatMap(({ starts }) => starts.map(({ line }) => line)));
}

const PAST =
  /\b(?:formerly|previously|renamed|removed|replace[sd]|(?<!be |is |are )used to|no longer|earlier version|legacy|todo|e\.g)\b/i;

export function isOfPast({ text }: DocComment, at: number): boolean {
  return PAST.test(text.slice(Math.max(0, at - 80), at + 80));
}

/**
 * The links of a comment whose last name the file's code lacks. The first group of `pattern` is what precedes the
 * target, and the second is the target.
 */
export function linksIn(
  file: SourceFile,
  { comment, examples }: Pick<Reading, "comment" | "examples">,
  pattern: RegExp,
  isOurs: (name: string, owner: string | undefined) => boolean,
): OutsideName[] {
  const coded = linesWithCode(examples);
  return [...comment.text.matchAll(pattern)].flatMap(({ 1: before = "", 2: target = "", index }) => {
    const parts = target.split(/::|[.#~]/);
    const [name = "", owner] = [parts.at(-1), parts.at(-2) || undefined];
    const at = index + before.length + target.length - name.length;
    if (name === "" || file.has(name) || isOfPast(comment, at)) return [];
    const word = wordAt(comment, at, name);
    const root = owner && parts[0];
    return coded.has(word.line) ? [] : { ...word, use: "link", root, isOurs: isOurs(name, owner) };
  });
}

/** A name of several words in emphasis or in code, or after the stars that pass a parameter on. */
const MARKED_NAME = /((?<![\w*`[:])(?:\*(?=\w+\*)|``?(?=\w+`)|\*\*?(?=\w+\)`)))([a-z]+(?:[_A-Z][a-z]+)+)\b/g;

/** The names in a function's prose that its file lacks, and that are one word away from just one of its parameters. A shared letter, as in `n_jobs`, says nothing. */
export function misnamedIn(file: SourceFile, comment: DocComment, slots: () => Slot[] | undefined): OutsideName[] {
  return [...comment.text.matchAll(MARKED_NAME)].flatMap(({ 1: before = "", 2: name = "", index }) => {
    const end = index + before.length + name.length;
    const isInSeries =
      /`, $/.test(comment.text.slice(Math.max(0, index - 3), index)) || /^`+, `/.test(comment.text.slice(end, end + 6));
    // A series of names is more often one of values or keys, and a tuple names its own parts.
    if (file.has(name) || isOfPast(comment, index) || isInSeries || comment.text.includes(`(*${name}*, `)) return [];
    const parts = partsOf(name);
    const isAlike = (other: string): boolean =>
      other.includes("_") === name.includes("_") &&
      partsOf(other).length === parts.length &&
      countWhere(partsOf(other), (part) => !parts.includes(part)) === 1 &&
      partsOf(other).some((part) => part.length > 1 && parts.includes(part));
    const [meant, other] = slots()?.filter((slot) => isAlike(slot.name)) ?? [];
    const word = wordAt(comment, index + before.length, name);
    return meant && !other ? { ...word, use: "parameter" as const, isOurs: true, instead: meant.name } : [];
  });
}

/** A name of several words, such as `RouteInfo` or `newRoute`, which prose does not have. */
export function isCompound(name: string): boolean {
  return /^[A-Za-z]*[a-z\d][A-Z][a-z]\w*$/.test(name.slice(0, 100));
}
