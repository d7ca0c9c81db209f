import { listsIn, namesIn } from "../../documents/lists.js";
import { nameOf } from "../../files/paths.js";
import { formatOf } from "../../formats/index.js";
import { documentsIn, factOfFile, hasText } from "../../project/facts.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import type { Member } from "./model.js";

/** Two formats may spell one value as `same-day` and `same_day`. A flag keeps its dashes. */
const withUnderscores = (name: string): string => (name.startsWith("-") ? name : name.replaceAll("-", "_"));

const isCompound = (word: string): boolean => /\w[._]\w/.test(word);

/** The names that the page's own text has. One that only an example uses is not documented by that. */
const namedOnPage = factOfPage(({ facts, document }) => {
  const page = formatOf(document.path ?? document.file).parse(facts.pageOf(document));
  const spans = page.blocks.flatMap(({ spans }) => spans.flatMap(({ text }) => text.match(/[\w.-]+/g) ?? []));
  const entries = listsIn(page).flatMap(({ entries }) => entries.flatMap(({ names }) => names));
  const headed = page.headings.flatMap(({ text }) => namesIn(text));
  // With a dot or an underscore inside it, a word is a name without any backticks.
  const bare = page.blocks.flatMap(({ prose }) => prose.match(/[\w-]+(?:\.[\w-]+)*/g) ?? []).filter(isCompound);
  const helped = document.references.flatMap((each) => (each.form === "list" ? each.entries.flat() : []));
  return new Set([...helped, ...spans.flatMap(namesIn), ...entries, ...headed, ...bare].map(withUnderscores));
});

const headedNames = factOfFile("headed names", ({ project }, path): string[] => {
  const read = (text: string): string[] =>
    formatOf(path)
      .parse(text)
      .headings.flatMap(({ text }) => (/^(?:-.*|\S+|[a-z-]+ [a-z-]+)$/.test(text) ? namesIn(text) : []));
  return (project.tree.has(path) && project.derive("headed-names", path, read)) || [];
});

const VARIABLE = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;

const listsOfVariables = factOfFile("lists of variables", ({ project }, path): string[][] => {
  const read = (text: string): string[][] =>
    listsIn(formatOf(path).parse(text))
      .map(({ entries }) => entries.flatMap(({ names }) => names.filter((name) => VARIABLE.test(name))))
      .filter(({ length }) => length > 0);
  return project.derive("lists-of-variables", path, read) ?? [];
});

/**
 * Whether its page names it, or it has a section on a page that is no second list of the same set. Variables are listed
 * by topic, so a list on another topic will do for one of those.
 */
export function isDocumentedElsewhere({ names }: Member, listed: readonly Member[], setting: Setting): boolean {
  if (names.some((name) => namedOnPage(setting).has(withUnderscores(name)))) return true;
  const { facts, document } = setting;
  if (names.includes(nameOf(document.file))) return true;
  const variable = names.find((name) => VARIABLE.test(name));
  return documentsIn(facts.tree).some((path) => {
    // To search a page is far quicker than to parse it.
    if (path === document.path || !names.some((name) => hasText(facts, path, name))) return false;
    const lists = variable && hasText(facts, path, variable) ? listsOfVariables(facts, path) : [];
    return [headedNames(facts, path), ...lists].some((group) => {
      const isIn = (each: string[]): boolean => each.some((name) => group.includes(name));
      return isIn(names) && !listed.some((member) => isIn(member.names));
    });
  });
}
