import { remember } from "../../core/collections.js";
import { looseName, partsOf, successorOf } from "../../core/spelling.js";
import type { Evidence } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { fact, type ProjectFacts } from "../../project/facts.js";
import { ownNames } from "../../project/programs.js";
import { roleOf } from "../../project/roles.js";
import { variablesIn } from "./readers.js";

/** What the project's code does with a variable. */

/** A file with one of these may read a name that it never spells out. */
export const SETTINGS_WORDS = ["SetEnvPrefix", "env_prefix"];
const PREFIX_WORDS = [...SETTINGS_WORDS, "auto_envvar_prefix", "envconfig", "yargs", "figment", "with_prefix", "koanf"];

export const isCode = (path: string): boolean => roleOf(path) === "code";

/** To the index of words, the shell's `$NAME` is a word of its own. */
export function filesNaming(facts: ProjectFacts, name: string): string[] {
  return [...facts.filesMentioning(name), ...facts.filesMentioning(`$${name}`)];
}

const prefixes = fact((facts) => [
  ...new Set(
    PREFIX_WORDS.flatMap((word) => facts.filesMentioning(word))
      .filter(isCode)
      .flatMap((path) => variablesIn(facts, path).prefixes),
  ),
]);
const readers = fact(() => new Map<string, string[]>());

export function readersOf(facts: ProjectFacts, name: string): string[] {
  return remember(readers(facts), name, () => {
    const paths = new Set([
      ...filesNaming(facts, name),
      ...SETTINGS_WORDS.flatMap((word) => facts.filesMentioning(word)),
    ]);
    return [...paths].filter((path) => isCode(path) && variablesIn(facts, path).read.includes(name));
  });
}

/** A test that only sets it, and a template of settings, are as likely to be stale as the document. */
export function isMentioned(facts: ProjectFacts, name: string): boolean {
  return filesNaming(facts, name).some((path) => {
    if (/^\.env|\.env$/.test(nameOf(path))) return false;
    const { read, mentioned } = variablesIn(facts, path);
    return read.includes(name) || (roleOf(path) !== "test" && mentioned.includes(name));
  });
}

export function settingAfterPrefix(facts: ProjectFacts, name: string): string[] {
  return prefixes(facts).flatMap((prefix) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
}

/** Whether the code has one part of the name as a fragment or a prefix, and the rest as a word. */
export function mayBeBuilt(facts: ProjectFacts, name: string): boolean {
  const files = (word: string): string[] => facts.filesMentioning(word).filter(isCode);
  // To the index of words, `%s_URL` is the word `s_URL`.
  const holders = (word: string): string[] => ["", "s_", "v_"].flatMap((verb) => files(verb + word));
  const hasFragment = (fragment: string): boolean =>
    holders(fragment).some((path) => variablesIn(facts, path).fragments.includes(fragment));
  const isSetting = (rest: string): boolean =>
    files(rest.split("__").at(-1) ?? rest).length > 0 ||
    rest.split("_").every((part) => files(part).some((path) => variablesIn(facts, path).prefixes.length > 0));
  const hasBothEnds = (head: string): boolean =>
    files(head).some((path) => {
      const { fragments } = variablesIn(facts, path);
      return fragments.includes(`${head}_`) && fragments.some((each) => each.startsWith("_") && name.endsWith(each));
    });
  if (settingAfterPrefix(facts, name).some(isSetting)) return true;
  return [...name.matchAll(/_/g)].some(({ index }) => {
    const [head, tail] = [name.slice(0, index), name.slice(index + 1)];
    if (files(head).length === 0) return false;
    // After a start of several words, the rest may be the reader's own, such as a server's name.
    if (head.includes("_") && hasFragment(`${head}_`)) return true;
    return holders(tail).length > 0 ? hasFragment(`_${tail}`) || hasFragment(`${head}_`) : hasBothEnds(head);
  });
}

/** Whether it starts with the name of one of the project's packages or commands. */
export function isNamedAfterProject(facts: ProjectFacts, name: string): boolean {
  const starts = partsOf(name).map((_, index, parts) => parts.slice(0, index + 1).join(""));
  return ownNames(facts).some((own) => starts.includes(looseName(own.replace(/^@|\/.*/g, ""))));
}

/** The variable that its readers took up in its place, if the code still reads that one. */
export function heirOf(name: string, { facts, factsAfter }: Evidence, now: ProjectFacts): string | undefined {
  const paths = readersOf(facts, name);
  const namesIn = (state: ProjectFacts): string[] => paths.flatMap((path) => variablesIn(state, path).read);
  const successor = successorOf(name, namesIn(facts), namesIn(factsAfter));
  return successor && readersOf(now, successor).length > 0 ? successor : undefined;
}
