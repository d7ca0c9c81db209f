import { exceptions, rule } from "../../context/rule.js";
import { escapeRegExp } from "../../core/quoting.js";
import type { ImportReference } from "../../documents/examples/chain.js";
import { findChains } from "../../documents/examples/index.js";
import type { Document } from "../../documents/model.js";
import { type Absent, type Evidence, holds, type Outcome, type Present, unknown } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { codeOf } from "../../project/code-text.js";
import { isDependency } from "../../project/dependencies.js";
import type { ProjectFacts } from "../../project/facts.js";
import { ownNames } from "../../project/programs.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { evaluate, lookUp, lookUpCalled } from "../../project/usage/evaluate.js";
import { foundBy, type Lookup, lackOf, NO_NAME } from "../../project/usage/model.js";
import { importableAt, loadImported } from "../../project/usage/modules.js";
import { entriesOf, type Root } from "../../project/usage/roots.js";
import { scopeOf } from "../../trees/installed/node.js";
import type { Breakage, Kind } from "../kind.js";
import { didYouMean } from "../suggestion.js";
import { ending, lackMessage, outcomeOf } from "../usage/absence.js";
import { homeOf, movedStatement } from "../usage/homes.js";
import { renamedBreakage } from "../usage/renamed.js";
import { type Missing, NAME_EXCEPTIONS, STOPS, type Usage } from "../usage/rules.js";
import { suggestionFor } from "../usage/successor.js";
import { MISREAD_OWNER, wrongOwnerTest } from "../usage/wrong-owner.js";

const UNSEEN_MODULE = rule({
  id: "unseen-module",
  principle: "unsupplied",
  reason: "the project names its module but has no plain source for it, so a build probably makes it",
  example: "`import kit.fast`, where `kit/fast.pyx` is compiled into that module",
});

const STAND_IN =
  /\b(?:(?:[mM]y|[yY]our)[-_A-Z]|(?<=\/)my(?!sql|py\b)[a-z]{3,}["'/]|(?:new|old|some)[-_](?:location|module|package)\b|(?<=\.)new_[a-z]+(?= import))/;

function segmentsOf(specifier: string): string[] {
  return specifier.split(/[./]|::/);
}

/** The module, or the namespace in it, from which a name is imported. */
function ownerOf({ family, module, names }: ImportReference, setting: Setting): Root {
  return evaluate(setting, { family, root: { module }, steps: names.slice(0, -1).map((member) => ({ member })) });
}

function missingModule({ module }: ImportReference, isClosed: boolean): Absent<undefined> {
  const last = segmentsOf(module).at(-1) ?? module;
  const tail = new RegExp(`(?:^|/)${segmentsOf(module).slice(-2).map(escapeRegExp).join("/")}(?:\\.\\w+)?$`);
  // A manifest that lists subpaths loses the word, and elsewhere a file or a folder goes.
  const within = (path: string): boolean => roleOf(path) === "config" || segmentsOf(module).includes(nameOf(path));
  const trace = { words: [last], within, paths: (path: string) => tail.test(path), atWriting: true };
  return { state: "absent", isClosed, trace, detail: undefined };
}

function isOfOwnScope(facts: ProjectFacts, module: string): boolean {
  const scope = scopeOf(module);
  return scope !== undefined && !facts.tree.installed && ownNames(facts).some((name) => name.startsWith(scope));
}

/** Only history can show that a name in the project's npm scope was that of one of its packages. */
function formerPackage(module: string): Absent<undefined> {
  const trace = { words: [module.split("/")[1] ?? ""], within: (path: string) => nameOf(path) === "package.json" };
  return { state: "absent", isClosed: false, whyOpen: STOPS.foreign, trace, detail: undefined };
}

/** What an import that is no longer of any package here is called now. A package that left may be published elsewhere. */
function renamedPackage({ family, module }: ImportReference, evidence: Evidence | undefined, { facts }: Present) {
  const entry = evidence && entriesOf(evidence.facts, family).find(({ specifier }) => specifier === module);
  const heir = entry && entriesOf(facts, family).find(({ file }) => file === entry.file);
  return heir && !isDependency(facts, module) ? heir.specifier : undefined;
}

function isBuilt(facts: ProjectFacts, { module }: ImportReference): boolean {
  const statement = new RegExp(
    `^[ \\t]*(?:(?:from|import) +|(?:import )?(?:\\w+ )?")${escapeRegExp(module)}(?![\\w./-])`,
    "m",
  );
  const files = facts.filesMentioning(segmentsOf(module).at(-1) ?? module);
  return files.some((file) => {
    const text = roleOf(file) === "code" ? codeOf(facts, file) : undefined;
    return text !== undefined && (statement.test(text.code) || text.strings.some(({ value }) => value === module));
  });
}

function isStandIn({ line, module }: ImportReference, { facts, document }: Present): boolean {
  const lines = facts.linesOfPage(document);
  if (lines.includes(`package ${nameOf(module)}`)) return true;
  const written = lines[line - 1] ?? "";
  return STAND_IN.test(written.split(/#|\/\/| as /)[0] ?? "");
}

function isChosenVersion({ family, module }: ImportReference, { facts, document }: Present): boolean {
  const importable = importableAt(facts, family, module);
  if (importable?.kind !== "missing" || importable.successor === undefined) return false;
  const major = /[/.]v(\d+)(?:\/|$)/.exec(module)?.[1] ?? "1";
  const named = new RegExp(`(?<![\\w/.@])(?:v|version )${major}\\b`, "i");
  const page = facts.pageOf(document);
  return named.test(page) || page.includes(`"${importable.successor}"`);
}

function moduleBreakage(reference: ImportReference, evidence: Evidence | undefined, present: Present): Breakage {
  const { family, module } = reference;
  const importable = importableAt(present.facts, family, module);
  if (importable?.kind === "missing" && importable.successor !== undefined) {
    const { line, column } = reference;
    const message = `\`${module}\` is the path of an earlier major version; did you mean \`${importable.successor}\`?`;
    const guess = { line, column, text: module, by: importable.successor };
    return { message, subject: module, suggestion: importable.successor, guess };
  }
  const heir = importable ? undefined : renamedPackage(reference, evidence, present);
  if (heir && evidence)
    return { ...didYouMean(`\`${module}\` was renamed ${evidence.when}`, reference, heir), subject: module };
  const { home, replacement } = movedStatement(reference, evidence, present);
  const others = entriesOf(present.facts, family).map(({ specifier }) => specifier);
  const suggestion = home ?? others.find((each) => each.toLowerCase() === module.toLowerCase());
  const fault = evidence ? "can no longer be imported" : "cannot be imported";
  return { message: `\`${module}\` ${fault}${ending(evidence, suggestion)}`, subject: module, suggestion, replacement };
}

function nameBreakage(
  reference: ImportReference,
  missing: Missing,
  evidence: Evidence | undefined,
  present: Present,
): Breakage {
  const { name, label, names } = missing;
  const home = reference.names.length === 1 ? homeOf(reference, evidence, present.facts) : undefined;
  if (home !== undefined) {
    const message = evidence
      ? `\`${name}\` moved from ${label} to ${home.specifier} ${evidence.when}`
      : `${lackMessage(missing, undefined, undefined, present.facts.tree.installed)}; ${home.specifier} has${missing.isModule ? " one that can" : ""}`;
    return {
      message,
      suggestion: home.specifier,
      replacement: movedStatement(reference, evidence, present).replacement,
    };
  }
  const before = (other: string): Lookup =>
    evidence && lookUp(evidence.facts, ownerOf(reference, { ...present, facts: evidence.facts }).values, other);
  const renamed = renamedBreakage(reference, missing, foundBy(before(name))[0], evidence, present);
  if (renamed) return renamed;
  const suggestion = suggestionFor(name, names, lackOf(before(NO_NAME)));
  return { message: lackMessage(missing, evidence, suggestion, present.facts.tree.installed), suggestion };
}

function test(reference: ImportReference, setting: Setting): Outcome<Missing | undefined> {
  const { family, module, names } = reference;
  const importable = importableAt(setting.facts, family, module);
  const name = names.at(-1);
  if (importable === undefined)
    return name === undefined && isOfOwnScope(setting.facts, module) ? formerPackage(module) : unknown(STOPS.foreign);
  if (importable.kind === "unknown") return unknown({ ...UNSEEN_MODULE, reason: importable.reason });
  if (importable.kind === "opaque" && importable.cause === "unreadable") return unknown(STOPS.unreadable);
  if (name === undefined && importable.kind === "missing") return missingModule(reference, !importable.isDoubtful);
  if (name === undefined) return holds(`the project offers ${module}`);
  const owner = ownerOf(reference, setting);
  const lookup = (reference.isCalled ? lookUpCalled : lookUp)(setting.facts, owner.values, name);
  return outcomeOf(setting.facts, lookup, { name, owner });
}

const hasWrongOwner = wrongOwnerTest(
  (each) => (each.form === "import" && each.names.length > 0 ? `${each.family} ${each.module}` : undefined),
  test,
);

const EXCEPTIONS = [
  ...exceptions<Usage<ImportReference>>([
    {
      id: "sample-import",
      principle: "asserted",
      reason:
        "its statement has a name such as `my_plugin`, or that of a package which the page writes, so it only shows the form of an import",
      example: "`from kit.plugins.my_plugin import MyPlugin`",
      applies: ({ reference, evidence, present }) => evidence === undefined && isStandIn(reference, present),
    },
    {
      id: "chosen-version",
      principle: "asserted",
      reason: "it imports an earlier major version, and the page names that version or shows the current one too",
      example: '`import "example.org/kit/v2"` under the heading "Using v2"',
      applies: ({ reference, present }) => isChosenVersion(reference, present),
    },
  ]),
  {
    ...STOPS.foreign,
    applies: ({ reference, evidence, present }: Usage<ImportReference>) =>
      !importableAt(present.facts, reference.family, reference.module) && !renamedPackage(reference, evidence, present),
  },
  {
    ...UNSEEN_MODULE,
    applies: ({ reference, missing, evidence, present }: Usage<ImportReference>) =>
      !missing && evidence === undefined && isBuilt(present.facts, reference),
  },
  {
    ...MISREAD_OWNER,
    applies: ({ reference, missing, evidence, present }: Usage<ImportReference>) =>
      !!missing && !evidence && !homeOf(reference, evidence, present.facts) && hasWrongOwner(reference, present),
  },
  ...NAME_EXCEPTIONS,
];

export const IMPORT_BROKEN = {
  code: "import-broken",
  kind: "import",
  severity: "error",
  means: "An example imports a path or a name that its package does not offer.",
  clear: "Correct the import.",
  example: {
    given: "The package `loom` no longer exports `splitYarn`. It still exports `dye`.",
    wrong: { text: '```ts\nimport { splitYarn } from "loom";\n```' },
    mended: { text: '```ts\nimport { dye } from "loom";\n```' },
  },
} as const;

export const importKind = {
  form: "import" as const,
  reports: IMPORT_BROKEN,
  find: (document: Document) => findChains(document).filter((each) => each.form === "import"),
  load: (references, facts) => loadImported(facts, references),
  test,
  cases: (absence) => [{ ...absence, missing: absence.absent.detail }],
  exceptions: EXCEPTIONS,
  describe: ({ reference, missing, evidence, present }) =>
    missing ? nameBreakage(reference, missing, evidence, present) : moduleBreakage(reference, evidence, present),
} satisfies Kind<ImportReference, Missing | undefined, Usage<ImportReference>>;
