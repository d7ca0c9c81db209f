import { idOf } from "../../api/model.js";
import type { EntryPoint } from "../../api/modules.js";
import { isStandardOwner } from "../../conventions/standard-names.js";
import { remember, uniqueBy } from "../../core/collections.js";
import { upperFirst } from "../../core/spelling.js";
import { isWithin } from "../../files/paths.js";
import { isVisible } from "../../structure/model.js";
import { isDependency } from "../dependencies.js";
import { fact, type ProjectFacts } from "../facts.js";
import { roleOf } from "../roles.js";
import type { JudgedDocument, Setting } from "../setting.js";
import { DIALECTS, dialectOf } from "./dialects/index.js";
import type { ModuleValue, SymbolValue, Value } from "./model.js";
import { commonestOf, importableAt, moduleValues, resolverOf, valuesInModule } from "./modules.js";

/** Where a chain starts. `isGuess` says that the page does not show it to be the project's. */
export interface Root {
  values: Value[];
  isGuess: boolean;
  /** Why it has no values, unless it is that a type cannot be followed. */
  stop?: "foreign" | "passedOn" | "unbound" | "missing" | "undeclared" | "unreadable" | undefined;
}

const entries = fact(() => new Map<string, EntryPoint[]>());
const languages = new WeakMap<JudgedDocument["references"], string[]>();
const imports = new WeakMap<JudgedDocument["references"], Set<string>>();

export function entriesOf(facts: ProjectFacts, family: string): EntryPoint[] {
  return remember(entries(facts), family, () =>
    (resolverOf(facts, family)?.modules.entryPoints() ?? []).filter(({ file }) => roleOf(file) !== "example"),
  );
}

function importsOf({ references }: JudgedDocument): Set<string> {
  const modules = () => references.flatMap((each) => (each.form === "import" ? each.module : []));
  return remember(imports, references, () => new Set(modules()));
}

/** Declarations say more than the untyped code beside them. */
export function typedFirst(values: Value[]): Value[] {
  const declared = values.filter((each) => each.kind !== "module" && /\.d\.[cm]?ts$/.test(each.place.file));
  return declared.length > 0 ? declared : values;
}

function moduleOf(family: string, { specifier, module }: EntryPoint): ModuleValue {
  return { kind: "module", family, name: specifier, module };
}

/** The packages that a document imports or lies in, or else the project's main ones. */
function subjectsOf({ facts, document }: Setting, family: string): EntryPoint[] {
  const all = entriesOf(facts, family);
  const around = all.filter(({ root, isUnlisted }) => !isUnlisted && isWithin(document.path ?? "", root));
  const depth = Math.max(0, ...around.map(({ root }) => root.length));
  const near = [
    ...all.filter(({ specifier }) => importsOf(document).has(specifier)),
    ...around.filter(({ root }) => root.length === depth),
  ];
  return near.length > 0 ? near : all.filter(({ isSubpath, isUnlisted }) => !isSubpath && !isUnlisted);
}

/** Without any package, each file's own visibility says what is public. */
function looseSymbols({ facts }: Setting, family: string, name: string): SymbolValue[] {
  const files = facts
    .filesMentioning(name)
    .filter((file) => roleOf(file) === "code" && facts.code.familyOf(file) === family);
  return files.flatMap((file): SymbolValue[] => {
    const located = facts.code.locate({ file, path: [name] });
    const symbol = located?.declarations.some(isVisible) ? facts.packages.symbols.at(located) : undefined;
    return symbol ? [{ kind: "symbol", family, place: { file, path: [name] }, shapes: symbol.shapes }] : [];
  });
}

function exportsNamed(setting: Setting, family: string, name: string): Value[] {
  const { facts, document } = setting;
  if (resolverOf(facts, family) === undefined) return [];
  if (entriesOf(facts, family).length === 0) return looseSymbols(setting, family, name);
  const offered = (word: string): Value[] =>
    subjectsOf(setting, family).flatMap((entry) => valuesInModule(facts, moduleOf(family, entry), word));
  // `typing.Optional` is Python's, though the package has a module `typing` too.
  const isForeign = (): boolean => isStandardOwner(name) || isDependency(facts, name) || importsOf(document).has(name);
  // `api` is more often an `Api` than the module that declares one.
  const mayBeInstance = (): boolean => offered(upperFirst(name)).some(({ kind }) => kind !== "module");
  return typedFirst(offered(name).filter(({ kind }) => kind !== "module" || !(isForeign() || mayBeInstance())));
}

function packagesNamed({ facts, document }: Setting, family: string, name: string): Value[] {
  const { packageName = (specifier: string) => specifier } = dialectOf(family);
  const all = entriesOf(facts, family).filter(
    ({ specifier, isUnlisted }) => !isUnlisted && packageName(specifier) === name,
  );
  const near = all.filter(
    ({ root, specifier }) => isWithin(document.path ?? "", root) || importsOf(document).has(specifier),
  );
  const chosen = near.length > 0 ? near : all;
  const [specifier, ...others] = new Set(chosen.map((each) => each.specifier));
  if (specifier === undefined || others.length > 0) return [];
  // An import of it may get a second package, as where users rename one crate to another's name.
  const imported = rootImported({ facts, document }, family, specifier).values;
  return imported.length > chosen.length ? imported : chosen.map((each) => moduleOf(family, each));
}

/** Prose is about the languages of the page's examples, and the project's main one. */
function familiesOfProse({ facts, document }: Setting): string[] {
  const shown = remember(languages, document.references, () => {
    const families = document.references.map((each) => {
      if (each.form === "import") return each.family;
      return each.form === "argument" ? each.callee.family : "";
    });
    return [...new Set(families)].filter(Boolean);
  });
  return [...new Set([...shown, ...commonestOf(facts, DIALECTS.keys())])];
}

/** What a name that the page never binds means: the project's package or export of that name, if there is just one. */
export function rootNamed(setting: Setting, family: string, name: string): Root {
  const families = family === "" ? familiesOfProse(setting) : [family];
  const packages = families.flatMap((each) => packagesNamed(setting, each, name));
  const all = packages.length > 0 ? packages : families.flatMap((each) => exportsNamed(setting, each, name));
  const values = uniqueBy(all, (each) => (each.kind === "module" ? each.module : idOf(each.place)));
  const isPlain = packages.length > 0 ? new Set(all.map((each) => each.family)).size === 1 : values.length === 1;
  // A page that imports an installed package often leaves out the import of one more of its functions.
  const isLeftOut = setting.facts.tree.installed !== undefined && family === "python" && /^[a-z]+_[a-z]/.test(name);
  return isPlain ? { values, isGuess: !isLeftOut } : { values: [], isGuess: true, stop: "unbound" };
}

/** The type that a heading names. It may leave out the package's name, as "Reply" does of `KitReply`. */
export function rootTitled(setting: Setting, title: string): Root {
  const own = rootNamed(setting, "", title);
  if (own.values.length > 0) return own;
  const packages = familiesOfProse(setting).flatMap((family) => subjectsOf(setting, family));
  const prefixes = new Set(packages.flatMap(({ specifier }) => /^[a-z][a-z\d]*$/.exec(specifier) ?? []));
  const roots = [...prefixes].map((each) => rootNamed(setting, "", upperFirst(each) + title));
  return roots.find(({ values }) => values.length > 0) ?? own;
}

export function rootImported({ facts }: Setting, family: string, specifier: string): Root {
  const importable = importableAt(facts, family, specifier);
  if (importable === undefined) return { values: [], isGuess: true, stop: "foreign" };
  if (importable.kind === "missing") return { values: [], isGuess: true, stop: "missing" };
  if (importable.kind === "opaque") return { values: [], isGuess: true, stop: importable.cause };
  if (importable.kind !== "code") return { values: [], isGuess: true };
  return { values: moduleValues(family, specifier, importable.modules), isGuess: importable.isDoubtful === true };
}
