import { isBuiltIn, isStandardOwner } from "../../conventions/standard-names.js";
import type { SymbolMention, Written } from "../../documents/model.js";
import { type Absent, holds, type Outcome, unknown } from "../../evidence/model.js";
import { isDependency } from "../../project/dependencies.js";
import type { ProjectFacts } from "../../project/facts.js";
import { isCode } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { lookUp } from "../../project/usage/evaluate.js";
import { foundBy, type Lack } from "../../project/usage/model.js";
import { importableAt, moduleValues, symbolsInScope } from "../../project/usage/modules.js";
import { type Root, rootNamed } from "../../project/usage/roots.js";
import { isInCode } from "../../project/usage/words.js";
import { outcomeOf } from "../usage/absence.js";
import { offersOf } from "../usage/homes.js";
import { type Missing, STOPS } from "../usage/rules.js";

export interface SymbolReference extends Written<"symbol", "name">, Pick<SymbolMention, "role" | "use" | "scope"> {}

declare module "../../documents/reference.js" {
  interface Forms {
    symbol: SymbolReference;
  }
}

/** `rest` counts the names that follow the missing one. */
export interface Gap extends Missing {
  rest: number;
}

export function namesIn(text = ""): string[] {
  return text.split(/\.|::|#/).filter(Boolean);
}

function follow(facts: ProjectFacts, root: Root, names: readonly string[]): Outcome<Gap> {
  let owner = root;
  for (const [index, name] of names.entries()) {
    const lookup = lookUp(facts, owner.values, name);
    const rest = names.length - index - 1;
    if (rest > 0 && lookup && "found" in lookup) {
      owner = { values: foundBy(lookup), isGuess: root.isGuess };
      continue;
    }
    const outcome = outcomeOf(facts, lookup, { name, owner });
    if (outcome.state !== "absent") return outcome;
    // A module goes with its file, and then no file need lose the word.
    const paths = (path: string): boolean => path.endsWith(`/${name}.py`) || path.endsWith(`/${name}/__init__.py`);
    return { ...outcome, trace: { ...outcome.trace, paths }, detail: { ...outcome.detail, rest } };
  }
  const [first] = root.values;
  if (first === undefined) return unknown(STOPS[root.stop ?? "type"]);
  if (first.kind === "module") return holds(`the project offers ${first.name}`);
  return holds(`${first.place.file} declares it`, { symbol: first.place });
}

/** Follows a dotted path from the longest start of it that is a Python module of the project. Undefined if none is. */
function imported(facts: ProjectFacts, names: readonly string[]): Outcome<Gap> | undefined {
  for (let count = names.length; count > 0; count--) {
    const specifier = names.slice(0, count).join(".");
    const importable = importableAt(facts, "python", specifier);
    if (importable === undefined) return undefined;
    if (importable.kind !== "code") continue;
    const values = moduleValues("python", specifier, importable.modules);
    const outcome = follow(facts, { values, isGuess: importable.isDoubtful === true }, names.slice(count));
    const next = importableAt(facts, "python", names.slice(0, count + 1).join("."));
    const mayBeBuilt = next?.kind === "unknown" || (next?.kind === "missing" && next.isDoubtful);
    const isModuleMissing = outcome.state === "absent" && outcome.detail.rest === names.length - count - 1;
    if (!isModuleMissing || !mayBeBuilt) return outcome;
    return next.kind === "unknown" ? unknown(STOPS.type) : { ...outcome, isClosed: false };
  }
  return undefined;
}

/** What each scope makes of a name, in Sphinx's order: as it stands, in the class, and in the module. */
function readingsInPage({ text, use, scope }: SymbolReference, names: string[], facts: ProjectFacts) {
  const [module, owner] = [namesIn(scope?.module), namesIn(scope?.owner)];
  const prefixes = new Set(
    [[], owner, [...module, ...owner], module, owner.slice(0, -1)].map((each) => each.join(".")),
  );
  // `json.dumps` is Python's, even where the current module has a `json` of its own.
  const [first = ""] = names;
  const mayBeForeign = use === "refers" && (/^[a-z]/.test(text) || isBuiltIn(first));
  const isForeign = (): boolean => isBuiltIn(first) || isStandardOwner(first) || isDependency(facts, first);
  return [...prefixes].map((prefix) => {
    const outcome = imported(facts, [...namesIn(prefix), ...names]);
    if (outcome?.state !== "absent" || prefix === "" || !mayBeForeign) return outcome;
    return isForeign() ? unknown(STOPS.foreign) : { ...outcome, isClosed: false, whyOpen: STOPS.foreign };
  });
}

/** A leading dot has Sphinx look in every module, and many pages name no module at all. */
function readingAnywhere({ text }: SymbolReference, names: string[], family: string, setting: Setting): Outcome<Gap> {
  const { facts } = setting;
  const [name = "", ...rest] = names;
  const isOwn = text.startsWith(".");
  const offered = isOwn || /^[A-Z]/.test(name) ? offersOf(facts, family, name).map(({ symbol }) => symbol) : [];
  const values = offered.length > 0 ? offered : rootNamed(setting, family, name).values;
  if (values.length > 0) return follow(facts, { values, isGuess: !isOwn }, rest);
  if (!isOwn || isInCode(facts, name)) return unknown(rest.length > 0 && !isOwn ? STOPS.foreign : STOPS.unbound);
  const lack: Lack = { label: "the project", names: [], certainty: "listed", files: [] };
  const detail = { ...lack, name, isGuess: false, rest: rest.length };
  return { state: "absent", isClosed: false, trace: { words: [name] }, detail };
}

/** A doc comment sees the members of the type that it is on, and the names of its file. */
function readingsInFile({ scope }: SymbolReference, names: string[], facts: ProjectFacts, file: string) {
  const inFile = ([first = "", ...rest]: string[]): Outcome<Gap> | undefined => {
    const values = symbolsInScope(facts, file, first);
    return values.length > 0 ? follow(facts, { values, isGuess: false }, rest) : undefined;
  };
  return [inFile(names), scope?.owner ? inFile([...namesIn(scope.owner), ...names]) : undefined];
}

/** A short name that its scope lacks may be a built-in one, or another project's. Only `autodoc` must find it there. */
function weighed(absent: Absent<Gap>, { use }: SymbolReference, names: readonly string[]): Outcome<Gap> {
  if (absent.detail.rest >= names.length) return unknown(STOPS.missing);
  const isFirst = absent.detail.rest === names.length - 1;
  const isClosed = use !== "defines" && (!isFirst || (use === "includes" && names.length === 1));
  return isClosed ? absent : { ...absent, isClosed, whyOpen: undefined };
}

export function test(reference: SymbolReference, setting: Setting): Outcome<Gap> {
  const { facts, document } = setting;
  const names = namesIn(reference.text);
  const file = document.path !== undefined && isCode(document.path) ? document.path : undefined;
  const family = file === undefined ? "python" : facts.code.familyOf(file);
  const readings = [
    ...(file === undefined ? [] : readingsInFile(reference, names, facts, file)),
    ...(family === "python" ? readingsInPage(reference, names, facts) : []),
  ].flatMap((each) => each ?? []);
  const held = readings.find(({ state }) => state === "holds");
  if (held) return held;
  // The reading that gets furthest is the one that was meant.
  const absences = readings.filter((each) => each.state === "absent");
  const nearest = absences.find(({ detail }) => absences.every((other) => detail.rest <= other.detail.rest));
  const doubt = readings.find(({ state }) => state === "unknown");
  if (nearest && nearest.detail.rest < names.length - 1) return weighed(nearest, reference, names);
  if (reference.use === "refers" && (nearest === undefined || reference.text.startsWith("."))) {
    const outcome = readingAnywhere(reference, names, family, setting);
    return outcome.state === "holds" ? outcome : (doubt ?? outcome);
  }
  return doubt ?? (nearest ? weighed(nearest, reference, names) : unknown(STOPS.foreign));
}
