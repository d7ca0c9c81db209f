import { groupBy, remember } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import type { Chain } from "../../documents/examples/chain.js";
import type { Absent, Evidence, Outcome, Present } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { codeOf } from "../../project/code-text.js";
import { fact, factOfFile, type ProjectFacts } from "../../project/facts.js";
import { roleOf } from "../../project/roles.js";
import type { Lack, Lookup } from "../../project/usage/model.js";
import { unknown } from "../unnamed.js";

/** A name that its owner lacks. */
export interface Missing extends Lack {
  name: string;
  /** Whether the page leaves it open that the owner is the project's. */
  isGuess: boolean;
}

const AUGMENTS = /\bdeclare (?:module|global)\b/;

const augmentingPart = factOfFile("augmentation", (facts, path) => {
  const text = facts.textOf(path);
  const start = text.search(AUGMENTS);
  return start === -1 ? "" : text.slice(start);
});

/** For each interface that code or a document reopens in a `declare module`, the texts that do. */
const augmentations = fact((facts) => {
  const documents = facts.tree.paths.filter((path) => roleOf(path) === "document");
  const reopened = [...facts.filesMentioning("declare"), ...documents].flatMap((path) => {
    const text = augmentingPart(facts, path);
    return (text.match(/(?<=\binterface )\w+/g) ?? []).map((name) => ({ name, text }));
  });
  return groupBy(reopened, ({ name }) => name);
});

function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
}

const hasInCode = factOfFile("word in code", (facts, path, name) =>
  facts.project.ask("words in code", path, name, () => wordPattern(name).test(codeOf(facts, path).code)),
);
const wordsInCode = fact(() => new Map<string, boolean>());

/** Whether the project's code has a word, outside comments. */
export function isInCode(facts: ProjectFacts, name: string): boolean {
  return remember(wordsInCode(facts), name, () =>
    facts.filesMentioning(name).some((file) => roleOf(file) === "code" && hasInCode(facts, file, name)),
  );
}

/** Whether a text gives something this name: by an assignment, a definition, or a string as plugins register them. */
function supplies(text: string, name: string): boolean {
  const word = escapeRegExp(name);
  return new RegExp(
    `\\.${word}\\s*=(?!=)|["']${word}["']|\\b(?:def|fn|func|function)\\b[^\\n]{0,60}\\b${word}\\s*[(<]`,
  ).test(text);
}

/** The outcome of looking for a name. `chain` leads to its owner. */
export function outcomeOf(
  facts: ProjectFacts,
  lookup: Lookup,
  { name, isGuess, chain }: { name: string; isGuess: boolean; chain?: Chain },
): Outcome<Missing> {
  if (lookup === undefined) return unknown("what it belongs to is not known to be the project's, or not known in full");
  if ("found" in lookup) {
    const [first] = lookup.found;
    return { state: "holds", reason: "", symbol: first && first.kind !== "module" ? first.place : undefined };
  }
  const { lack } = lookup;
  if (lack.certainty === "open" && isInCode(facts, name))
    return unknown(`${lack.label} may have names that it does not list`);
  const names = new Set(lack.files.map(nameOf));
  const root = chain && "name" in chain.root ? [chain.root.name] : [];
  return {
    state: "absent",
    isClosed: !isGuess && (lack.certainty === "sealed" || lack.certainty === "closed"),
    // Its file may have moved since. Where no code has the word, any file that lost it is worth a test.
    trace: {
      words: [name, ...root],
      within: (path) => names.has(nameOf(path)) || (roleOf(path) === "code" && !isInCode(facts, name)),
      atWriting: true,
    },
    owner: lack.owner,
    detail: { ...lack, name, isGuess },
  };
}

/** Whether a name that is absent is shown to be wrong. */
export function isProven(
  { detail }: Absent<Missing>,
  evidence: Evidence | undefined,
  { facts, document }: Present,
): boolean {
  const { name, certainty, isGuess, types = [] } = detail;
  const reopened = certainty === "sealed" ? [] : types.flatMap((type) => augmentations(facts).get(type) ?? []);
  if (reopened.some(({ text }) => wordPattern(name).test(text))) return false;
  if (evidence?.wasDocumented) return true;
  if (isGuess) return false;
  if (certainty === "sealed") return true;
  if (detail.isInput) return evidence !== undefined || reopened.length === 0;
  if (supplies(facts.pageOf(document), name)) return false;
  return evidence !== undefined || (reopened.length === 0 && !isInCode(facts, name));
}

/** The words with which a message ends: when it went, and what may be meant. */
export function ending(evidence: Evidence | undefined, suggestion: string | undefined): string {
  return `${evidence ? ` (removed ${evidence.when})` : ""}${suggestion ? `; did you mean \`${suggestion}\`?` : ""}`;
}
