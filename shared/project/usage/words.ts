import { escapeRegExp } from "../../core/quoting.js";
import { codeOf } from "../code-text.js";
import { search } from "../facts.js";
import { roleOf } from "../roles.js";

export function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
}

/** Whether the project's code has a word, outside comments. */
export const isInCode = search(
  "word in code",
  (facts, path, name) =>
    roleOf(path) === "code" &&
    facts.project.ask("words in code", path, name, () => wordPattern(name).test(codeOf(facts, path).code)),
).any;
