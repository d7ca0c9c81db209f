import { exceptions } from "../../context/rule.js";
import { looseName } from "../../core/spelling.js";
import type { MemberReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import type { Outcome, Present } from "../../evidence/model.js";
import { hasWord } from "../../project/name-sites.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { evaluate, lookUp, lookUpCalled } from "../../project/usage/evaluate.js";
import { foundBy, type Lookup, lackOf, NO_NAME } from "../../project/usage/model.js";
import type { Breakage, Kind } from "../kind.js";
import { NAME_MISSING } from "../name/index.js";
import { holdersOf } from "../name/presence.js";
import { lackMessage, outcomeOf } from "../usage/absence.js";
import {
  hasGainedBase,
  hasOpened,
  holdsForSibling,
  OPENED_TYPE,
  SIBLING_ENTRY_POINT,
  siblingsOffering,
} from "../usage/elsewhere.js";
import { renamedBreakage } from "../usage/renamed.js";
import { type Missing, NAME_EXCEPTIONS, type Usage } from "../usage/rules.js";
import { mayBeShown } from "../usage/shown-owner.js";
import { hasKin, suggestionFor } from "../usage/successor.js";
import { isMemberInCode, WRITTEN_IN_CODE } from "../usage/witness.js";
import { MISREAD_OWNER, wrongOwnerTest } from "../usage/wrong-owner.js";

type Case = Usage<MemberReference, Missing>;

function test({ text: name, owner: chain, isCalled }: MemberReference, setting: Setting): Outcome<Missing> {
  const owner = evaluate(setting, chain);
  const lookup = (isCalled ? lookUpCalled : lookUp)(setting.facts, owner.values, name);
  return outcomeOf(setting.facts, lookup, { name, owner, chain, mayBeShown: mayBeShown(setting, chain) });
}

/** Rust reaches into a module with `::`, so `gateway.port` in prose is a setting or a file, whatever modules there are. */
function isMeant({ owner, line, column }: MemberReference, setting: Setting): boolean {
  const isDotted = (): boolean => setting.facts.linesOfPage(setting.document)[line - 1]?.[column - 2] === ".";
  if (owner.family !== "" || !isDotted()) return true;
  const [value] = evaluate(setting, owner).values;
  return value?.kind !== "module" || value.family !== "rust";
}

/** What the owner had under a name while the reference held. */
function before({ reference, evidence, present }: Case, name: string): Lookup {
  if (evidence === undefined) return undefined;
  return lookUp(evidence.facts, evaluate({ ...present, facts: evidence.facts }, reference.owner).values, name);
}

function isOfSibling({ owner, text }: MemberReference, present: Present): boolean {
  const [module] = evaluate(present, owner).values;
  return (
    module?.kind === "module" && siblingsOffering(present, module.family, text).some(({ entry }) => !entry.isUnlisted)
  );
}

function isInOtherLanguage({ reference: { owner, text }, absent, evidence, present }: Case): boolean {
  const { facts } = present;
  const family = evaluate(present, owner).values[0]?.family;
  if (owner.family !== "" || !("name" in owner.root)) return false;
  const isCamel = (name: string): boolean => /^[a-z]+[A-Z]/.test(name);
  const { names } = absent.detail;
  const isRespelt = names.some((name) => looseName(name) === looseName(text));
  if (family === "python" && !evidence && isCamel(text) && !names.some(isCamel) && !isRespelt) return true;
  const owners = new Set(holdersOf(facts, owner.root.name));
  return holdersOf(facts, text).some(
    (file) => roleOf(file) === "code" && owners.has(file) && facts.code.familyOf(file) !== family,
  );
}

/** Settings, template variables, loggers and events are often named after the package too. */
function mayBeKey({ reference: { owner, text, isCalled }, absent, evidence, present }: Case): boolean {
  if (evidence || isCalled || owner.family !== "" || !("name" in owner.root) || /^[A-Z][a-z]/.test(text)) return false;
  const isOfPackage = owner.steps.length === 0 && evaluate(present, owner).values[0]?.kind === "module";
  if (!isOfPackage || hasKin(text, absent.detail.names)) return false;
  const { name } = owner.root;
  const imports = (line: string): boolean => /^\W*(?:import |use |from \S+ import )/.test(line) && hasWord(line, name);
  return !present.facts.linesOfPage(present.document).some(imports);
}

/** What a plain Python module imports is reachable through it, but no page would tell its readers so. */
function wasOnlyImported(each: Case): boolean {
  const { reference, absent, evidence, present } = each;
  const { files, name } = absent.detail;
  if (!evidence || reference.isCalled || reference.owner.family !== "" || name !== name.toLowerCase()) return false;
  const [owner] = evaluate(present, reference.owner).values;
  const isPackage = files.length === 0 || files.some((file) => file.includes("__init__."));
  if (owner?.kind !== "module" || owner.family !== "python" || isPackage) return false;
  const [old] = foundBy(before(each, name));
  return old?.kind !== "symbol" || !files.includes(old.place.file);
}

const hasWrongOwner = wrongOwnerTest((each) => (each.form === "member" ? JSON.stringify(each.owner) : undefined), test);

const EXCEPTIONS = [
  ...exceptions<Case>([
    {
      id: "added-attribute",
      principle: "unsupplied",
      reason: "the page assigns it, and its module is the project's own, or the page goes on to use it",
      example: "`kit.cache = {}` and then `kit.cache.clear()`, where `kit` declares no `cache`",
      applies: ({ reference: { isAssigned, text }, present: { facts, document } }) =>
        isAssigned === true &&
        (!facts.tree.installed ||
          text.startsWith("_") ||
          [...".([),"].some((use) => facts.pageOf(document).includes(`.${text}${use}`))),
    },
  ]),
  {
    ...OPENED_TYPE,
    applies: (each: Case) =>
      hasOpened(each.absent.detail, lackOf(before(each, NO_NAME))) ||
      hasGainedBase(each.absent.detail.owner, each.evidence),
  },
  {
    ...MISREAD_OWNER,
    applies: ({ reference, evidence, present }: Case) => evidence === undefined && hasWrongOwner(reference, present),
  },
  ...exceptions<Case>([
    {
      id: "other-language",
      principle: "unsupplied",
      reason:
        "prose does not say which language it means, and the name is spelt as in another one, or the project's code in another one has both names",
      example: "`Client.close()`, which went from the Python package but is still in the TypeScript one",
      applies: isInOtherLanguage,
    },
  ]),
  {
    ...SIBLING_ENTRY_POINT,
    applies: ({ reference, evidence, present }: Case) =>
      !evidence?.wasDocumented &&
      (isOfSibling(reference, present) ||
        holdsForSibling(reference, present, (owner) => test({ ...reference, owner }, present))),
  },
  ...NAME_EXCEPTIONS,
  ...exceptions<Case>([
    {
      id: "dotted-key",
      principle: "ours",
      reason:
        "it may be a key that is named after the package: prose does not call it, the page does not import the package, and no member is or was spelt like it",
      example: "`kit.author`, a variable in the templates that `kit` fills",
      applies: mayBeKey,
    },
    {
      id: "former-import",
      principle: "same-use",
      reason: "its module only imported that name, and prose does not call it, so it is probably a key",
      example: "The setting `kit.oven.logging`, where kit/oven.py once had `import logging`",
      applies: wasOnlyImported,
    },
  ]),
  { ...WRITTEN_IN_CODE, applies: ({ reference, present }: Case) => isMemberInCode(reference, present) },
];

function describe(each: Case): Breakage {
  const { reference, absent, evidence, present } = each;
  const { name, names } = absent.detail;
  const suggestion = suggestionFor(name, names, lackOf(before(each, NO_NAME)));
  const [old] = foundBy(before(each, name));
  return {
    message: lackMessage(absent.detail, evidence, suggestion, present.facts.tree.installed),
    suggestion,
    ...renamedBreakage(reference, absent.detail, old, evidence, present),
    before: old?.kind === "symbol" ? old.shapes[0]?.written?.signature : undefined,
  };
}

export const memberKind = {
  form: "member" as const,
  reports: NAME_MISSING,
  find: (document: Document) => findChains(document).filter((each) => each.form === "member"),
  isMeant,
  test,
  cases: (absence) => [{ ...absence, missing: absence.absent.detail }],
  exceptions: EXCEPTIONS,
  describe,
} satisfies Kind<MemberReference, Missing, Case>;
