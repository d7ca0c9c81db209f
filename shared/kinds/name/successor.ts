import { groupBy } from "../../core/collections.js";
import { successorOf as likeliestSuccessor } from "../../core/spelling.js";
import type { Evidence } from "../../evidence/model.js";
import { codeOf } from "../../project/code-text.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord, offsetsOf } from "../../project/name-sites.js";
import { pairAlike, symbolLikeness } from "../../structure/likeness.js";
import type { Declaration } from "../../structure/model.js";
import { declarationsAt, type FormerDeclaration } from "./former.js";
import { presenceOf } from "./presence.js";

/** What took a name's place. It is certain where the same code stands under the new name. */
export interface Successor {
  name: string;
  isCertain: boolean;
}

/** The declarations beside a symbol, by name. */
function siblingsIn(facts: ProjectFacts, { file, trail }: FormerDeclaration): Map<string, Declaration[]> {
  const owners = trail.slice(0, -1).map(({ name }) => name);
  const top = facts.tree.has(file) ? facts.project.parsed(file)?.declarations : undefined;
  const siblings =
    owners.length > 0 ? declarationsAt(facts, file, owners).flatMap(({ members }) => members) : (top ?? []);
  return groupBy(siblings, ({ name }) => name);
}

/** The new name of a symbol whose code stayed as it was. */
function renamed(name: string, former: FormerDeclaration, from: ProjectFacts, to: ProjectFacts): string | undefined {
  const [before, after] = [siblingsIn(from, former), siblingsIn(to, former)];
  const language = from.project.registry.forPath(former.file);
  const candidates = (facts: ProjectFacts, own: typeof before, other: typeof before) =>
    [...own]
      .filter(([each]) => !other.has(each))
      .map(([each, declarations]) => {
        const source = facts.project.parsed(former.file)?.source ?? "";
        return { name: each, place: "", likeness: symbolLikeness(source, declarations, language) };
      });
  const come = candidates(to, after, before);
  const { pairs } = pairAlike(come.length > 0 ? candidates(from, before, after) : [], come, false);
  const partner = [...pairs].find(([gone]) => gone.name === name)?.[1];
  const isAlone = come.filter(({ likeness }) => likeness.digest === partner?.likeness.digest).length === 1;
  return isAlone ? partner?.name : undefined;
}

/** The one word that is new to a file, and stands in lines that are otherwise as they were with the name. */
export function substituted(name: string, file: string, from: ProjectFacts, to: ProjectFacts): string | undefined {
  const [before, after] = [codeOf(from, file).code, codeOf(to, file).code];
  const [old = [], now = []] = [before, after].map((code) => [...new Set(code.split("\n").map((line) => line.trim()))]);
  const found = new Set<string>();
  for (const line of old) {
    const [at] = offsetsOf(line, name);
    if (at === undefined) continue;
    const head = line.slice(0, at);
    const wordsIn = (lines: readonly string[]): string[] =>
      lines.flatMap((other) => {
        const word = other.startsWith(head) ? /^[\w$-]+/.exec(other.slice(at))?.[0] : undefined;
        return word !== undefined && other === line.replaceAll(name, () => word) ? word : [];
      });
    // A line that other words fitted already, as the fields of a class do, tells nothing.
    if (!/\w/.test(line.replaceAll(name, "")) || wordsIn(old).some((word) => word !== name)) continue;
    for (const word of wordsIn(now)) if (!hasWord(before, word)) found.add(word);
  }
  return found.size === 1 ? [...found][0] : undefined;
}

/** A new parameter of the same function, or a new neighbour, that is named much as the old one was. */
function namedAlike(name: string, former: FormerDeclaration, from: ProjectFacts, to: ProjectFacts): string | undefined {
  const path = former.trail.map((each) => each.name);
  const namesIn = (facts: ProjectFacts): string[] =>
    former.sort === "parameter"
      ? declarationsAt(facts, former.file, path).flatMap(({ parameters = [] }) => parameters.map((each) => each.name))
      : [...siblingsIn(facts, former).keys()];
  return path.length > 0 ? likeliestSuccessor(name, namesIn(from), namesIn(to)) : undefined;
}

function step(name: string, former: FormerDeclaration, from: ProjectFacts, to: ProjectFacts): Successor | undefined {
  const certain = former.sort === "symbol" ? renamed(name, former, from, to) : undefined;
  const next = certain ?? substituted(name, former.file, from, to) ?? namedAlike(name, former, from, to);
  return next === undefined ? undefined : { name: next, isCertain: certain !== undefined };
}

/** What the change that removed a name put in its place, under today's name. */
export function successorOf(
  name: string,
  former: FormerDeclaration,
  evidence: Evidence,
  now: ProjectFacts,
): Successor | undefined {
  const first = step(name, former, evidence.facts, evidence.factsAfter);
  if (first === undefined || presenceOf(now, first.name) === "declared") return first;
  const later = step(first.name, former, evidence.factsAfter, now);
  return later && { name: later.name, isCertain: first.isCertain && later.isCertain };
}
