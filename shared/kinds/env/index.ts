import { exceptions, rule } from "../../context/rule.js";
import { PLATFORM_VARIABLE } from "../../conventions/products.js";
import { countWhere, groupBy, remember } from "../../core/collections.js";
import { isSlipOf, looseName, partsOf, successorOf } from "../../core/spelling.js";
import { type Evidence, holds, unknown } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { dependenciesOf } from "../../project/dependencies.js";
import { fact, type ProjectFacts } from "../../project/facts.js";
import { MANIFEST, ownNames } from "../../project/programs.js";
import { roleOf } from "../../project/roles.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import { pathsMatching } from "../../structure/file-facts.js";
import type { Absence, Breakage, Kind } from "../kind.js";
import { FROM_DEPENDENCY, gainedDependencies, wasDelegated, wasHollowed, wentToDependency } from "../name/spin-off.js";
import { soleNeighbour } from "../neighbour.js";
import { didYouMean } from "../suggestion.js";
import { copiesAfter, MOVED_TO_VENDOR } from "../vendored.js";
import { WRITTEN_LATER } from "../written-later.js";
import { findVariables, type VariableReference } from "./find.js";
import { variablesIn } from "./readers.js";

type Case = Absence<VariableReference>;

const CREDENTIAL = /_(?:KEY|KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS|PAT)$/;
/** A file with one of these may read a name that it never spells out. */
const SETTINGS_WORDS = ["SetEnvPrefix", "env_prefix"];
const PREFIX_WORDS = [...SETTINGS_WORDS, "auto_envvar_prefix", "envconfig", "yargs", "figment", "with_prefix", "koanf"];

const isCode = (path: string): boolean => roleOf(path) === "code";

/** To the index of words, the shell's `$NAME` is a word of its own. */
function filesNaming(facts: ProjectFacts, name: string): string[] {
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

function readersOf(facts: ProjectFacts, name: string): string[] {
  return remember(readers(facts), name, () => {
    const paths = new Set([
      ...filesNaming(facts, name),
      ...SETTINGS_WORDS.flatMap((word) => facts.filesMentioning(word)),
    ]);
    return [...paths].filter((path) => isCode(path) && variablesIn(facts, path).read.includes(name));
  });
}

/** A test that only sets it, and a template of settings, are as likely to be stale as the document. */
function isMentioned(facts: ProjectFacts, name: string): boolean {
  return filesNaming(facts, name).some((path) => {
    if (/^\.env|\.env$/.test(nameOf(path))) return false;
    const { read, mentioned } = variablesIn(facts, path);
    return read.includes(name) || (roleOf(path) !== "test" && mentioned.includes(name));
  });
}

function settingAfterPrefix(facts: ProjectFacts, name: string): string[] {
  return prefixes(facts).flatMap((prefix) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
}

/** Whether the code has one part of the name as a fragment or a prefix, and the rest as a word. */
function mayBeBuilt(facts: ProjectFacts, name: string): boolean {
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
function isNamedAfterProject(facts: ProjectFacts, name: string): boolean {
  const starts = partsOf(name).map((_, index, parts) => parts.slice(0, index + 1).join(""));
  return ownNames(facts).some((own) => starts.includes(looseName(own.replace(/^@|\/.*/g, ""))));
}

/** Whether something else may well read it: a platform, a dependency that is named like it, or the page's own example. */
function mayBeForeign(facts: ProjectFacts, { text, isReadByPage }: VariableReference): boolean {
  if (isReadByPage || PLATFORM_VARIABLE.test(text) || CREDENTIAL.test(text)) return true;
  const first = text.split("_", 1)[0]?.toLowerCase() ?? "";
  // What setup.py and setup.cfg ask for is not read, so any of their words may be a dependency.
  const asksFor = (path: string): boolean =>
    (/setup\.\w+$/.test(path) ? facts.textOf(path) : dependenciesOf(facts, path).join())
      .toLowerCase()
      .split(/[^a-z\d]/)
      .includes(first);
  return pathsMatching(facts.tree, MANIFEST).some(asksFor);
}

function hasOwnPrefix({ reference: { text }, evidence, present: { facts } }: Case): boolean {
  return (
    [facts, evidence?.facts].some((state) => state && isNamedAfterProject(state, text)) ||
    settingAfterPrefix(facts, text).length > 0
  );
}

/** A page's variables, by their first word. */
const shownOnPage = factOfPage(({ document }) => {
  const shown = new Set(document.references.flatMap((each) => (each.form === "env" ? each.text : [])));
  return groupBy(shown, (name) => partsOf(name)[0]);
});

/** Where the code spells out most of the project's own variables in a list or on a page, it would spell out this one too. */
function isAmongRead({ text, peers = [], isReadByPage }: VariableReference, setting: Setting): boolean {
  const { facts } = setting;
  if (!isNamedAfterProject(facts, text)) return false;
  const isSpeltOut = (name: string): boolean => readersOf(facts, name).length > 0 || isMentioned(facts, name);
  const areMost = (names: readonly string[]): boolean =>
    countWhere(names, isSpeltOut) >= Math.max(3, names.length * 0.6);
  return areMost(peers) || (!isReadByPage && areMost(shownOnPage(setting).get(partsOf(text)[0]) ?? []));
}

/** The variables in the files that read or name those of a page. */
const namesNearPage = factOfPage((setting) => {
  const [{ facts }, shown] = [setting, [...shownOnPage(setting).values()].flat()];
  const files = new Set(shown.flatMap((name) => filesNaming(facts, name)).filter(isCode));
  return [...new Set([...files].flatMap((path) => variablesIn(facts, path).mentioned))];
});

function slipOf({ reference, present }: Case): Breakage | undefined {
  const [{ text }, { facts }] = [reference, present];
  const isOwn = !reference.isReadByPage && !PLATFORM_VARIABLE.test(text) && isNamedAfterProject(facts, text);
  if (!isOwn || mayBeBuilt(facts, text)) return undefined;
  const parts = partsOf(text);
  const lacksOneWord = (name: string): boolean =>
    parts.length > 3 &&
    parts.some((_, at) => parts.toSpliced(at, 1).join("_").toUpperCase() === name && at < parts.length - 1);
  const [meant, other] = namesNearPage(present).filter((name) => isSlipOf(text, name) || lacksOneWord(name));
  return meant && !other ? didYouMean(`the code does not read \`${text}\``, reference, meant) : undefined;
}

function isReadByCopy({ reference: { text }, evidence, present: { facts } }: Case): boolean {
  if (evidence === undefined) return false;
  const copies = readersOf(evidence.facts, text).flatMap((file) => copiesAfter(file, evidence, facts));
  return copies.some((path) => variablesIn(facts, path).read.includes(text));
}

/**
 * A dependency knows no variable that is named after the project, unless it took over the whole file, or is itself named
 * for what the variable sets: a logging library may read `<PROGRAM>_LOG`.
 */
function wentWithItsReader(each: Case): boolean {
  const { reference, evidence } = each;
  if (evidence === undefined) return false;
  const topic = partsOf(reference.text).at(-1) ?? "";
  const mayBeKnown = (path: string): boolean => !evidence.factsAfter.tree.has(path) || !hasOwnPrefix(each);
  return readersOf(evidence.facts, reference.text).some(
    (path) =>
      wasHollowed(path, evidence) ||
      gainedDependencies(path, evidence).some((name) => partsOf(name).includes(topic)) ||
      (mayBeKnown(path) && (wentToDependency(path, evidence) || wasDelegated(path, evidence))),
  );
}

/** Code that looks at a variable and also sets it is only a go-between. */
function wasPassedOn({ reference: { text }, evidence }: Case): boolean {
  if (evidence === undefined) return false;
  return readersOf(evidence.facts, text).every((path) => variablesIn(evidence.facts, path).written.includes(text));
}

/** The variable that its readers took up in its place, if the code still reads that one. */
function heirOf(name: string, { facts, factsAfter }: Evidence, now: ProjectFacts): string | undefined {
  const paths = readersOf(facts, name);
  const namesIn = (state: ProjectFacts): string[] => paths.flatMap((path) => variablesIn(state, path).read);
  const successor = successorOf(name, namesIn(facts), namesIn(factsAfter));
  return successor && readersOf(now, successor).length > 0 ? successor : undefined;
}

/** A variable with the same first word in its place shows that the code chose the name. */
function wasRenamed({ reference: { text }, evidence, present }: Case): boolean {
  const heir = evidence && heirOf(text, evidence, present.facts);
  return heir !== undefined && partsOf(heir)[0] === partsOf(text)[0];
}

const NAMED_VARIABLE = rule({
  id: "variable-still-named",
  principle: "unsupplied",
  reason: "the project is not seen to read it, but has its name, or the parts to put the name together",
  example: "`PRUNE_AGE`, which a Dockerfile sets, or where the code reads `process.env['PRUNE_' + key]`",
});

export const ENV_MISSING = {
  code: "env-missing",
  kind: "env",
  severity: "error",
  means: "The document names an environment variable that the code does not read.",
  clear: "Use the variable that took its place, or remove the text.",
  example: {
    given: "The code read `LOOM_WIDTH`, and now reads `LOOM_SIZE`.",
    wrong: { text: "Set `LOOM_WIDTH`." },
    mended: { text: "Set `LOOM_SIZE`." },
  },
} as const;

export const envKind = {
  form: "env",
  reports: ENV_MISSING,
  find: findVariables,
  test(reference, setting) {
    const [{ text }, { facts }] = [reference, setting];
    const [reader] = readersOf(facts, text);
    if (reader !== undefined) return holds(`${reader} reads it`);
    if (isMentioned(facts, text)) return unknown(NAMED_VARIABLE);
    const settings = settingAfterPrefix(facts, text);
    const words = [text, `$${text}`, ...settings, ...(settings.length > 0 ? SETTINGS_WORDS : [])];
    const isClosed = settings.length === 0 && isAmongRead(reference, setting);
    return { state: "absent", isClosed, trace: { words, within: isCode }, detail: undefined };
  },
  slipOf,
  cases: (absence) => [absence],
  exceptions: [
    { ...WRITTEN_LATER, applies: (each) => !each.evidence?.wasDocumented && !hasOwnPrefix(each) },
    { ...NAMED_VARIABLE, applies: ({ reference, present }) => mayBeBuilt(present.facts, reference.text) },
    ...exceptions<Case>([
      {
        id: "shared-variable",
        principle: "unsupplied",
        reason: "something else may read it: a platform, a service, a dependency or the page's own example",
        example: "`HTTPS_PROXY`, `ACME_API_KEY`, or `REDIS_URL` in a project that depends on redis",
        applies: (each) =>
          !hasOwnPrefix(each) &&
          (mayBeForeign(each.present.facts, each.reference) || wasPassedOn(each)) &&
          !wasRenamed(each),
      },
    ]),
    { ...FROM_DEPENDENCY, applies: wentWithItsReader },
    { ...MOVED_TO_VENDOR, applies: isReadByCopy },
  ],
  describe(each) {
    const [{ reference, evidence }, { facts }] = [each, each.present];
    const { text } = reference;
    if (evidence === undefined) {
      const beside = (reference.peers ?? []).flatMap((name) => readersOf(facts, name));
      const names = new Set(beside.flatMap((path) => variablesIn(facts, path).read));
      const unlisted = [...names].filter((name) => !reference.peers?.includes(name));
      return slipOf(each) ?? didYouMean(`the code does not read \`${text}\``, reference, soleNeighbour(text, unlisted));
    }
    const suggestion = heirOf(text, evidence, facts);
    return didYouMean(`the code no longer reads \`${text}\` (removed ${evidence.when})`, reference, suggestion);
  },
} satisfies Kind<VariableReference, undefined, Case>;
