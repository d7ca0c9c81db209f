import { remember } from "../core/collections.js";
import { extensionOf } from "../files/paths.js";
import { type CodeText, lexCode } from "../structure/lex-code.js";
import { fact, type ProjectFacts } from "./facts.js";

export type { CodeText, StringLiteral } from "../structure/lex-code.js";

/** As `codeOf`, of a text and with nothing kept: for use inside `derive`. */
export function codeIn({ project }: ProjectFacts, path: string, text: string): CodeText {
  return lexCode(text, extensionOf(path), project.registry.forPath(path));
}

const lexed = fact(() => new Map<string, CodeText>());

/** A file's code and its strings. It is lexed once in a state, and never parsed. */
export function codeOf(facts: ProjectFacts, path: string): CodeText {
  return remember(lexed(facts), path, () => codeIn(facts, path, facts.textOf(path)));
}
