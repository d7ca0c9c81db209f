import { remember } from "../core/collections.js";
import { extensionOf } from "../files/paths.js";
import type { Language } from "../structure/language.js";
import { type CodeText, lexCode } from "../structure/lex-code.js";
import type { ProjectFacts } from "./facts.js";

export type { CodeText, StringLiteral } from "../structure/lex-code.js";

const lexed = new WeakMap<Buffer, Map<Language | string, CodeText>>();

/** A file's code and its strings. It is lexed once for all the states that share its bytes, and never parsed. */
export function codeOf(facts: ProjectFacts, path: string): CodeText {
  const content = facts.tree.has(path) && facts.tree.read(path);
  const [extension, language] = [extensionOf(path), facts.project.registry.forPath(path)];
  const lex = (): CodeText => lexCode(facts.textOf(path), extension, language);
  if (!Buffer.isBuffer(content)) return lex();
  const readings = remember(lexed, content, () => new Map<Language | string, CodeText>());
  return remember(readings, language ?? extension, lex);
}
