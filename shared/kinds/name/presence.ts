import type { Place } from "../../api/model.js";
import { remember } from "../../core/collections.js";
import { folderOf, nameOf } from "../../files/paths.js";
import { codeOf } from "../../project/code-text.js";
import { fact, type ProjectFacts, search } from "../../project/facts.js";
import { type Occurrence, occurrenceOf } from "../../project/name-sites.js";
import { isCode, isOwnRecord, isProduct, roleOf } from "../../project/roles.js";
import { listingFact } from "../../structure/file-facts.js";

/** What one state has of a name. `word` is the least: a local variable, or a word in a message. */
export type Presence = "declared" | "used" | "word" | "none";

const TOP_LEVEL =
  /^(?:(?:export|default|declare|abstract|async|unsafe|pub(?:\(\w+\))?) +)*(?:def|class|function\*?|fn|func|interface|type|enum|struct|trait|const|let|var) +([\w$]+)/gm;

export function isHeld(occurrence: Occurrence | undefined): boolean {
  return occurrence === "declared" || occurrence === "string";
}

/** A module, a package or a folder is named by its path alone. A page that is named for a thing only describes it. */
const isInPath = listingFact("word of a path", ({ paths }, name) =>
  paths.some(
    (path) =>
      path.includes(name) &&
      !isOwnRecord(path) &&
      (roleOf(path) === "document" ? folderOf(path) : path).split(/[/.]/).includes(name),
  ),
);
const topLevels = fact(() => new Map<string, ReadonlySet<string>>());

const holders = search("holder", (facts, path, name) => isProduct(path) && isHeld(occurrenceOf(facts, path, name)));
const users = search("user", (facts, path, name) => isProduct(path) && occurrenceOf(facts, path, name) === "used");
const writers = search("writer", (facts, path, name) => isProduct(path) && !!occurrenceOf(facts, path, name));

const others = search("other holder", (facts, path, name) => {
  const occurrence = isProduct(path) || roleOf(path) === "translation" ? undefined : occurrenceOf(facts, path, name);
  return roleOf(path) === "resource" ? occurrence !== undefined : occurrence === "declared" || occurrence === "used";
});

const translations = search(
  "translation",
  (facts, path, name) => roleOf(path) === "translation" && !!occurrenceOf(facts, path, name),
);

/** Whether a test has it as a quoted key, as it would an option that the product passes on without naming it. */
export const isKeyInTests = search("key in test", (facts, path, name) => {
  const code = roleOf(path) === "test" && isCode(path) ? codeOf(facts, path).code : "";
  return code.includes(`'${name}':`) || code.includes(`"${name}":`);
}).any;

const declarers = search("top level", (facts, path, name) => {
  if (roleOf(path) !== "code" || nameOf(path).includes(".d.")) return false;
  const read = (text: string): string[] => [...text.matchAll(TOP_LEVEL)].map((each) => each[1] ?? "");
  return remember(topLevels(facts), path, () => new Set(facts.project.derive("top levels", path, read))).has(name);
});

/** The files of code and configuration that declare a name, or have it as a whole string. */
export const holdersOf = holders.all;

/** As the first of `holdersOf`, without reading the rest. */
export const firstHolderOf = holders.first;

export function presenceOf(facts: ProjectFacts, name: string): Presence {
  if (firstHolderOf(facts, name) !== undefined) return "declared";
  if (users.any(facts, name)) return "used";
  return writers.any(facts, name) ? "word" : "none";
}

/**
 * Whether something other than the product has the name today: a test, an example, a template, or a file that is called so.
 * A translation has only keys, so it says nothing of what was a declaration.
 */
export function isElsewhere(facts: ProjectFacts, name: string, wasDeclared: boolean): boolean {
  return isInPath(facts.tree, name) || others.any(facts, name) || (!wasDeclared && translations.any(facts, name));
}

/** The files that declare a name at their top level. */
export const declarersOf = declarers.all;

/** The symbol of this name, where just one file declares one at its top level. */
export function soleSymbol(facts: ProjectFacts, name: string): Place | undefined {
  const [file, rival] = declarers.all(facts, name);
  return file !== undefined && rival === undefined ? { file, path: [name] } : undefined;
}

/** The other spellings of a name that the product has, as `keepLast` is of `keep_last`, each with its file. */
export function spellingsOf(facts: ProjectFacts, name: string): { spelling: string; file: string }[] {
  const letters = [...name.replace(/[^a-z\d]/gi, "")].join("[_-]?");
  const pattern = new RegExp(`(?<![\\w$])_*${letters}(?![\\w$])`, "gi");
  return facts
    .filesMentioning(name)
    .filter(isProduct)
    .flatMap((file) =>
      [...new Set(facts.textOf(file).match(pattern))]
        .filter((spelling) => spelling !== name && isHeld(occurrenceOf(facts, file, spelling)))
        .map((spelling) => ({ spelling, file })),
    );
}
