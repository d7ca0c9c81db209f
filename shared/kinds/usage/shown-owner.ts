import { idOf } from "../../api/model.js";
import { isIllustration } from "../../context/illustrations.js";
import { looseName } from "../../core/spelling.js";
import { membersOf } from "../../documents/examples/bindings.js";
import { type Chain, chainOf } from "../../documents/examples/chain.js";
import type { Reference } from "../../documents/reference.js";
import { folderOf } from "../../files/paths.js";
import { search } from "../../project/facts.js";
import { isCode } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { evaluate, lookUp } from "../../project/usage/evaluate.js";
import { foundBy, lackOf, type ModuleValue, NO_NAME, type SymbolValue, type Value } from "../../project/usage/model.js";
import { importableAt } from "../../project/usage/modules.js";
import { isType } from "../../project/usage/type-members.js";
import { isInCode, wordPattern } from "../../project/usage/words.js";
import { countParts } from "../name/find/model.js";
import { shownImportsOf } from "./shown-imports.js";

/** By custom these are functions of a Go package, and no methods. */
const GO_MAKER = /^(?:New|With)(?:[A-Z]|$)/;

const isSpeltInProject = search("dotted name", (facts, path, text) => wordPattern(text).test(facts.textOf(path))).any;

function modulesOf({ facts }: Setting, family: string, name: string): string[] {
  return shownImportsOf(facts, name).flatMap((each) => (each.family === family ? each.module : []));
}

function startOf(setting: Setting, chain: Chain): Value | undefined {
  return "name" in chain.root ? evaluate(setting, { ...chain, steps: [] }).values[0] : undefined;
}

/** Whether a chain starts at a name that the page never binds, but of which `isOwnerShown` may be true. */
export function mayBeShown(setting: Setting, chain: Chain): boolean {
  const start = startOf(setting, chain);
  if (start?.kind === "module") return start.family !== "javascript";
  return start !== undefined && (chain.family !== "" || (start.kind === "symbol" && start.shapes.some(isType)));
}

function comesThroughGlob(setting: Setting, name: string, { place }: SymbolValue): boolean {
  return setting.document.references.some((each) => {
    if (each.form !== "import" || !each.isGlob) return false;
    const steps = [...each.names, name].map((member) => ({ member }));
    const { values } = evaluate(setting, { family: each.family, root: { module: each.module }, steps });
    return values.some((value) => value.kind === "symbol" && idOf(value.place) === idOf(place));
  });
}

/** Whether a comment beside its declaration, or the imports on other pages, show an export's name to be the project's. */
function isOwnExport(setting: Setting, name: string, { family, place }: SymbolValue, isOwner: boolean): boolean {
  const { facts, document } = setting;
  // A plain word before a dot, such as `logger`, is as often the reader's variable.
  if (facts.tree.installed || (/^[a-z]+$/.test(name) && isOwner)) return false;
  if (place.file === document.path) return true;
  const modules = modulesOf(setting, family, name);
  const isOwn = (module: string): boolean => importableAt(facts, family, module) !== undefined;
  return modules.every(isOwn) && (countParts(name) > 1 || (modules.length > 0 && !isCode(document.file)));
}

/** A variable is often called like its package, as `server` is, so the page must use the name as a package. */
function isPackage(setting: Setting, module: ModuleValue, root: string, [first = "", ...rest]: string[]): boolean {
  const { facts, document } = setting;
  const has = (name: string): boolean => foundBy(lookUp(facts, [module], name)).length > 0;
  const isUsed = (): boolean =>
    document.references.some((each) => {
      if (each.form !== "member" || each.owner.steps.length > 0 || !("name" in each.owner.root)) return false;
      return each.owner.root.name === root && has(each.text);
    });
  // Such a variable comes from a plain `New`, or is of a type that is named like the package too.
  const mayBeOfVariable = (): boolean =>
    isInCode(facts, first) &&
    (lackOf(lookUp(facts, [module], NO_NAME))?.names ?? []).some(
      (name) => name === "New" || looseName(name).endsWith(looseName(root)),
    );
  const isExported = module.family !== "go" || /^[A-Z]/.test(first);
  const isMember = has(first) || (rest.length === 0 && isExported && !mayBeOfVariable());
  if (!isMember || !(GO_MAKER.test(first) || isUsed())) return false;
  const namesakes = modulesOf(setting, module.family, root);
  const isInside = isCode(document.file) && folderOf(document.file).split("/").includes(root);
  // A page on upgrading imports another major version of a Go package, which is no namesake.
  const unversioned = (path: string): string => path.replace(/\/v\d+(?=\/|$)/, "");
  const isOwn = (path: string): boolean =>
    unversioned(path) === unversioned(module.name) || `${path}.${root}` === module.name;
  return (isInside || namesakes.length > 0) && namesakes.every(isOwn);
}

/** A logger, a setting or an event may have a dotted name too, and then the project spells it out. */
function isPythonPath(setting: Setting, chain: Chain, path: string[]): boolean {
  return (
    evaluate(setting, chain).values.every(({ kind }) => kind === "module") &&
    !isSpeltInProject(setting.facts, path.join("."))
  );
}

/** A name in prose that "e.g." or "For example, if" brings in may be made up. */
function isIllustrated({ line, column }: Reference, { facts, document }: Setting): boolean {
  const text = facts.linesOfPage(document)[line - 1] ?? "";
  const start = Math.max(0, text.lastIndexOf("`", column - 1));
  return (
    /(?:^|\. )For (?:example|instance),? if [^.]*$/.test(text.slice(0, start)) || isIllustration({ text }, { start })
  );
}

/** Whether the page, or the other pages, show that a name with no import is the project's. */
export function isOwnerShown(reference: Reference, setting: Setting): boolean {
  if (reference.form !== "member" && reference.form !== "argument") return false;
  const chain = chainOf(reference);
  const start = startOf(setting, chain);
  if (start === undefined || !("name" in chain.root) || !mayBeShown(setting, chain)) return false;
  if (chain.family === "" && isIllustrated(reference, setting)) return false;
  const { name } = chain.root;
  const members = [...membersOf(chain), ...(reference.form === "member" ? [reference.text] : [])];
  if (start.kind === "typed") return false;
  if (start.kind === "symbol") {
    // In prose, `Kiln.ready` may be an event, a setting or a file.
    if (chain.family === "" && !(reference.form === "member" && reference.isCalled)) return false;
    if (chain.family === "rust") return comesThroughGlob(setting, name, start);
    const [step] = chain.steps;
    return isOwnExport(setting, name, start, step === undefined ? reference.form === "member" : step !== "call");
  }
  if (start.family === "go" || chain.family === "python") return isPackage(setting, start, name, members);
  // The last part of a module's path, such as `db`, may start any dotted name.
  if (start.family === "python") return start.name === name && isPythonPath(setting, chain, [name, ...members]);
  const isPath = setting.facts.pageOf(setting.document).includes(`${name}::${members[0]}`);
  return isPath && modulesOf(setting, "rust", name).length > 0;
}
