import { remember } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { codeOf } from "../code-text.js";
import { fact, factOfFile, type ProjectFacts } from "../facts.js";
import { roleOf } from "../roles.js";

export function wordPattern(name: string): RegExp {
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
