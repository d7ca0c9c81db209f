import { openerBefore, textBefore } from "../../project/brackets.js";
import { codeOf } from "../../project/code-text.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord, offsetsOf } from "../../project/name-sites.js";
import type { Declaration, Link } from "../../structure/model.js";
import { hasGainedBase } from "../usage/elsewhere.js";
import type { Case } from "./case.js";
import { declarationsAt } from "./former.js";
import { presenceOf } from "./presence.js";

/** What took the place of a name's declaration, and may still supply the name. */

const TAKES_UNKNOWN = /\ballowUnknown: true|\.(?:passthrough|looseObject|catchall)\(/g;

/** A type that became another package's alias, or flattens one of its types, has its members from there. */
export function wentToAlias({ former: { sort, trail, file }, evidence }: Case): boolean {
  if (sort !== "symbol" || trail.length < 2) return false;
  const isQualified = (type: Declaration["type"]): boolean =>
    /^(?!crate|self|super)\w+(?:\.|::)\w/.test(type?.text ?? "");
  const path = trail.slice(0, -1).map(({ name }) => name);
  const owners = declarationsAt(evidence.factsAfter, file, path);
  const isLent = ({ modifiers, type }: Declaration): boolean =>
    /\bflatten\b/.test(modifiers.join()) && isQualified(type);
  if (owners.some(({ members }) => members.some(isLent))) return !trail.at(-2)?.members.some(isLent);
  return owners.some(({ members, type }) => members.length === 0 && isQualified(type));
}

/** Whether it was a key of a type in braces, in whose place stands one that is imported from another package. */
export function wentToImportedType({ reference: { text }, former: { file }, evidence }: Case): boolean {
  const [before, after] = [codeOf(evidence.facts, file).bare, codeOf(evidence.factsAfter, file)];
  return [...offsetsOf(before, text)].some((at) => {
    const [, owner] = /(\w+)\??: $/.exec(textBefore(before, openerBefore(before, at))) ?? [];
    const type = owner && new RegExp(`\\b${owner}\\??: ([A-Z]\\w*)`).exec(after.bare)?.[1];
    return !!type && new RegExp(`^import [^;"']*\\b${type}\\b[^;"']*from ["'][@a-z](?!/)`, "m").test(after.code);
  });
}

/** Whether the type that had it, or one that held that type until it went, took a base from another package in its place. */
export function wentToBase({ former: { sort, trail, file }, reference, evidence, present }: Case): boolean {
  if (sort === "parameter" && !/^(?:__init__|constructor)$/.test(trail.at(-1)?.name ?? "")) return false;
  const { source = "", declarations = [] } = evidence.facts.project.parsed(file) ?? {};
  const around = (word: string) => declarations.filter(({ start, end }) => hasWord(source.slice(start, end), word));
  const first = trail[0] ?? around(reference.text)[0];
  const type = first?.owner ?? first?.name;
  if (type === undefined) return false;
  const holders = type === reference.text || presenceOf(present.facts, type) === "declared" ? [] : around(type);
  return [type, ...holders.map(({ name }) => name)].some((name) => hasGainedBase({ file, path: [name] }, evidence));
}

/** Whether a parameter gave way to `**kwargs`, which takes it too. */
export function wentToKeywords({ former: { sort, trail, file }, evidence }: Case): boolean {
  const takesAny = ({ parameters = [] }: Declaration): boolean =>
    parameters.some(({ kind }) => kind === "keyword-rest");
  const path = trail.map(({ name }) => name);
  return (
    sort === "parameter" && !trail.some(takesAny) && declarationsAt(evidence.factsAfter, file, path).some(takesAny)
  );
}

/** Whether the schema that listed a key came to let others through, as Joi's and zod's can. */
export function wentToOpenSchema({ former: { sort, file }, evidence }: Case): boolean {
  const count = (facts: ProjectFacts): number => codeOf(facts, file).bare.match(TAKES_UNKNOWN)?.length ?? 0;
  return sort === "key" && count(evidence.factsAfter) > count(evidence.facts);
}

/** A class that extended another package's of the same name leaves that one behind. */
export function onlyExtended({ former: { trail }, reference: { text } }: Case): boolean {
  const declaration = trail.at(-1);
  return (
    declaration?.kind === "class" &&
    declaration.name === text &&
    hasWord(declaration.signature.replace(text, ""), text) &&
    declaration.signature.includes(`.${text}`)
  );
}

/** So does a wrapper, whose file imported the original under another name. */
export function onlyWrapped({ former: { trail, file }, reference: { text, module }, evidence }: Case): boolean {
  const imports = evidence.facts.project.parsed(file)?.imports ?? [];
  const isOriginal = ({ target, name }: Link): boolean => target === text && name !== text;
  return module === undefined && trail.length === 1 && trail[0]?.name === text && imports.some(isOriginal);
}
