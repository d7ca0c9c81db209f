import { hasWord, occurrenceOf } from "../../project/name-sites.js";
import { hasGainedBase } from "../usage/elsewhere.js";
import type { Case } from "./case.js";
import { declarationsAt } from "./former.js";
import { isHeld, spellingsOf } from "./presence.js";
import { isSpunOff, wentToDependency } from "./spin-off.js";

const CONVERTS_CASE =
  /rename_all|alias_generator|to_?camel|camelize|JsonNaming|#\[napi|wasm_bindgen|derive\([^)]*\b(?:Parser|Args)\b/i;
const POSITIONAL = /^(?:javascript|go|rust|java|c|cpp)$/;

/** It stands for something that is still there: a type named as its value is, or a key whose case is converted. */
export function isRespelled({ reference: { text }, former, evidence, present: { facts } }: Case): boolean {
  const spellings = spellingsOf(facts, text);
  if (spellings.some(({ file }) => CONVERTS_CASE.test(facts.textOf(file)))) return true;
  const isNew = ({ spelling, file }: (typeof spellings)[number]): boolean =>
    file === former.file && !isHeld(occurrenceOf(evidence.facts, file, spelling));
  if (spellings.some(isNew)) return false;
  return spellings.some(({ spelling }) =>
    former.sort === "symbol" ? spelling.slice(1) === text.slice(1) : spelling[0] === text[0],
  );
}

/** Callers never write the name of a positional parameter, so it matters only where the parameter itself has gone. */
export function wasOnlyPosition({ former: { sort, trail, file }, reference, evidence }: Case): boolean {
  if (sort !== "parameter" || reference.use === "key" || !POSITIONAL.test(evidence.facts.code.familyOf(file)))
    return false;
  const had = trail.at(-1)?.parameters?.length ?? 0;
  const heirs = declarationsAt(
    evidence.factsAfter,
    file,
    trail.map(({ name }) => name),
  );
  return heirs.length === 0 || heirs.some(({ parameters = [] }) => parameters.length >= had);
}

/** A type that lost all its members and is still there has become another's alias, and has them from there. */
function wentToAlias({ former: { sort, trail, file }, evidence }: Case): boolean {
  if (sort !== "symbol" || trail.length < 2) return false;
  const owners = declarationsAt(
    evidence.factsAfter,
    file,
    trail.slice(0, -1).map(({ name }) => name),
  );
  return owners.some(({ members, type }) => members.length === 0 && /^\w+(?:\.|::)\w/.test(type?.text ?? ""));
}

/** Whether the type that had it, as a member or in a field's tag, took a base from another package in its place. */
export function wentToBase({ former: { sort, trail, file }, reference, evidence }: Case): boolean {
  if (sort === "parameter" && !/^(?:__init__|constructor)$/.test(trail.at(-1)?.name ?? "")) return false;
  const { source = "", declarations = [] } = evidence.facts.project.parsed(file) ?? {};
  const around = trail[0] ?? declarations.find(({ start, end }) => hasWord(source.slice(start, end), reference.text));
  return around !== undefined && hasGainedBase({ file, path: [around.owner ?? around.name] }, evidence);
}

/** A class that extended another package's of the same name leaves that one behind. */
function onlyExtended({ former: { trail }, reference: { text } }: Case): boolean {
  const declaration = trail.at(-1);
  return (
    declaration?.kind === "class" &&
    declaration.name === text &&
    hasWord(declaration.signature.replace(text, ""), text) &&
    declaration.signature.includes(`.${text}`)
  );
}

/** Whether another package now gives what the project used to declare. */
export function livesInDependency(each: Case): boolean {
  const { reference, former, evidence, present } = each;
  return (
    wentToAlias(each) ||
    onlyExtended(each) ||
    wentToDependency(former, evidence) ||
    isSpunOff(reference, former, evidence, present)
  );
}
