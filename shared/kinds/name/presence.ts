import type { Place } from "../../api/model.js";
import { groupBy, remember } from "../../core/collections.js";
import { folderOf, nameOf } from "../../files/paths.js";
import { fact, factOfFile, type ProjectFacts } from "../../project/facts.js";
import { type Occurrence, occurrenceOf } from "../../project/name-sites.js";
import { isOwnRecord, isProduct, roleOf } from "../../project/roles.js";

/** What one state has of a name. `word` is the least: a local variable, or a word in a message. */
export type Presence = "declared" | "used" | "word" | "none";

const TOP_LEVEL =
  /^(?:(?:export|default|declare|abstract|async|unsafe|pub(?:\(\w+\))?) +)*(?:def|class|function\*?|fn|func|interface|type|enum|struct|trait|const|let|var) +([\w$]+)/gm;

export function isHeld(occurrence: Occurrence | undefined): boolean {
  return occurrence === "declared" || occurrence === "string";
}

/** A module, a package or a folder is named by its path alone. A page that is named for a thing only describes it. */
const pathWords = fact(
  ({ tree }) =>
    new Set(
      tree.paths
        .filter((path) => !isOwnRecord(path))
        .flatMap((path) => (roleOf(path) === "document" ? folderOf(path) : path).split(/[/.]/)),
    ),
);
const filesByName = fact(() => new Map<string, Map<string, string[]>>());
const presences = fact(() => new Map<string, Presence>());
const topLevels = fact(() => new Map<string, ReadonlySet<string>>());
const topLevelsIn = factOfFile("top levels", ({ project }, path) =>
  project.derive("top levels", path, (text) => [...text.matchAll(TOP_LEVEL)].map((each) => each[1] ?? "")),
);
const symbols = fact(() => new Map<string, Place[]>());

function filesOf(facts: ProjectFacts, name: string, role: "product" | "other"): readonly string[] {
  const byRole = remember(filesByName(facts), name, () =>
    groupBy(facts.filesMentioning(name), (path): string => (isProduct(path) ? "product" : "other")),
  );
  return byRole.get(role) ?? [];
}

/** The files of code and configuration that declare a name, or have it as a whole string. */
export function holdersOf(facts: ProjectFacts, name: string): string[] {
  return filesOf(facts, name, "product").filter((path) => isHeld(occurrenceOf(facts, path, name)));
}

/** As the first of `holdersOf`, without reading the rest. */
export function firstHolderOf(facts: ProjectFacts, name: string): string | undefined {
  return filesOf(facts, name, "product").find((path) => isHeld(occurrenceOf(facts, path, name)));
}

export function presenceOf(facts: ProjectFacts, name: string): Presence {
  return remember(presences(facts), name, () => {
    if (firstHolderOf(facts, name) !== undefined) return "declared";
    const occurrences = filesOf(facts, name, "product").map((path) => occurrenceOf(facts, path, name));
    if (occurrences.includes("used")) return "used";
    return occurrences.some((each) => each !== undefined) ? "word" : "none";
  });
}

/**
 * Whether something other than the product has the name today: a test, an example, a template, or a file that is called so.
 * A translation has only keys, so it says nothing of what was a declaration.
 */
export function isElsewhere(facts: ProjectFacts, name: string, wasDeclared: boolean): boolean {
  if (pathWords(facts).has(name)) return true;
  return filesOf(facts, name, "other").some((path) => {
    const occurrence = occurrenceOf(facts, path, name);
    if (roleOf(path) === "translation") return !wasDeclared && occurrence !== undefined;
    if (roleOf(path) === "resource") return occurrence !== undefined;
    return occurrence === "declared" || occurrence === "used";
  });
}

/** The symbol of this name, where just one file declares one at its top level. */
export function soleSymbol(facts: ProjectFacts, name: string): Place | undefined {
  const declares = (file: string): boolean =>
    remember(topLevels(facts), file, () => new Set(topLevelsIn(facts, file))).has(name);
  const places = remember(symbols(facts), name, () =>
    filesOf(facts, name, "product")
      .filter((file) => roleOf(file) === "code" && !nameOf(file).includes(".d.") && declares(file))
      .map((file): Place => ({ file, path: [name] })),
  );
  return places.length === 1 ? places[0] : undefined;
}

/** The other spellings of a name that the product has, as `keepLast` is of `keep_last`, each with its file. */
export function spellingsOf(facts: ProjectFacts, name: string): { spelling: string; file: string }[] {
  const letters = [...name.replace(/[^a-z\d]/gi, "")].join("[_-]?");
  const pattern = new RegExp(`(?<![\\w$])_*${letters}(?![\\w$])`, "gi");
  return filesOf(facts, name, "product").flatMap((file) =>
    [...new Set(facts.textOf(file).match(pattern))]
      .filter((spelling) => spelling !== name && isHeld(occurrenceOf(facts, file, spelling)))
      .map((spelling) => ({ spelling, file })),
  );
}
