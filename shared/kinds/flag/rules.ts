import { isStandIn } from "../../context/illustrations.js";
import { type Exception, exceptions, rule } from "../../context/rule.js";
import { countWhere } from "../../core/collections.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import { codeOf } from "../../project/code-text.js";
import { commandTrees } from "../../project/commands/index.js";
import { commandsBelow } from "../../project/commands/model.js";
import type { ProjectFacts } from "../../project/facts.js";
import { ownCommands } from "../../project/programs.js";
import type { Absence, Loss } from "../kind.js";
import { holdersOf, presenceOf, spellingsOf } from "../name/presence.js";
import { FROM_DEPENDENCY, wasDelegated, wasHollowed, wentToDependency } from "../name/spin-off.js";
import { OTHER_EDITION } from "../other-edition.js";
import { copiesAfter, MOVED_TO_VENDOR } from "../vendored.js";
import { WRITTEN_LATER } from "../written-later.js";
import type { Refusal } from "./declared.js";
import { type Defined, flagsIn, isCode, namesOf } from "./definitions.js";
import type { FlagReference } from "./find.js";

export interface Detail {
  /** Whether only other subcommands have it. */
  isElsewhere: boolean;
  refusal?: Refusal | undefined;
}

/** `defined` are its definitions in the state in which it held. */
export type Case = Loss<FlagReference, Detail> & { defined: Defined[]; first: Defined };

/** A flag that a closed parser does not take needs no history. */
export type Refused = Absence<FlagReference, Detail> & { refusal: Refusal };

const FEWEST_REWRITTEN = 3;
const PLACEHOLDER = /^--(?:(?:new|other)-)?(?:option|flag|arg|param)(?:-?name|-?\d)?$/;

/** A flag that stands alone may be any tool's, so the page must speak of the program, unless the flag has three words. */
function isAboutProgram(text: string, defined: readonly Defined[], { facts, document }: Present): boolean {
  if (document.path === undefined || text.split("-").filter(Boolean).length > 2) return true;
  const page = facts.pageOf(document).toLowerCase();
  const names = [...ownCommands(facts), ...defined.map(({ path }) => nameOf(path))];
  return names.some((name) => page.includes(name.toLowerCase()));
}

/** A parser that takes any start of a flag still takes the old name of one that grew longer. */
function isAbbreviation(facts: ProjectFacts, path: string, text: string): boolean {
  const { abbreviates, definitions: all } = flagsIn(facts, path);
  return abbreviates && all.some(({ name }) => name.startsWith(text.slice(2)));
}

/** Whether a file gained the name as a string just as the flag went: it may be defined there in a way of its own. */
function hasMoved(text: string, { facts: before, factsAfter }: Evidence, now: ProjectFacts): boolean {
  const [name = ""] = namesOf(text);
  const has = (facts: ProjectFacts, path: string): boolean =>
    codeOf(facts, path).strings.some(({ value }) => value === name);
  const earlier = new Set(before.filesMentioning(name));
  return factsAfter.filesMentioning(name).some((path) => isCode(path) && !earlier.has(path) && has(now, path));
}

/** A file that lost most of its flags or computes some, while the project kept the name, may declare it in another way. */
function wasRewritten(path: string, text: string, { facts: before, factsAfter }: Evidence, now: ProjectFacts): boolean {
  const [had = 0, ...kept] = [before, factsAfter, now].map((facts) => flagsIn(facts, path).definitions.length);
  const { computes } = flagsIn(now, path);
  if (!computes && (had < FEWEST_REWRITTEN || Math.min(...kept) * 2 >= had)) return false;
  const name = namesOf(text).at(-1) ?? "";
  // Computed names may come from a schema.
  return [...holdersOf(now, name), ...spellingsOf(now, name).map(({ file }) => file)].some(
    (file) => computes || isCode(file),
  );
}

/** An installer at the top is a program of its own. Where it has gone, it may be published elsewhere. */
function wasOfInstaller({ path }: Defined, { tree }: ProjectFacts): boolean {
  return !path.includes("/") && /install|^get-/.test(path) && !tree.has(path);
}

/** A script of the project's tooling took its flags along when it went, so only a page that names it means them. */
function wasOfOtherScript({ path }: Defined, { facts, document }: Present): boolean {
  const isTooling = /(?:^|\/)(?:scripts|hack)\/[^/]+$/.test(path) && !facts.tree.has(path);
  return isTooling && !facts.pageOf(document).includes(nameOf(path).replace(/\.\w+$/, ""));
}

function isDefinedByCopy({ first: { path, name }, evidence, present: { facts } }: Case): boolean {
  return copiesAfter(path, evidence, facts).some((copy) =>
    flagsIn(facts, copy).definitions.some((each) => each.name === name),
  );
}

/** A function that adds flags to a parser, or a struct of flags that clap flattens into one. */
const ADDS_FLAGS =
  /(?<=\.)(?:(?:Add|Bind|Init|Register)\w*Flags|add_\w+_(?:args|arguments|options))(?=\()|(?<=\(flatten\)\]\s{1,20}(?:pub\S{0,9} )?\w{1,40}: (?:\w{1,40}::){0,3})\w+\b(?!::)/g;

/** Whether its file began to take in flags that the project does not declare. In Go, any type may have an `AddFlags`. */
function tookInOthers(path: string, { facts, factsAfter }: Evidence, now: ProjectFacts): boolean {
  const uses = (state: ProjectFacts): string[] => state.textOf(path).match(ADDS_FLAGS) ?? [];
  const [before, after] = [uses(facts), uses(factsAfter)];
  const isGained = (name: string): boolean =>
    countWhere(after, (each) => each === name) > countWhere(before, (each) => each === name);
  return after.some((name) => isGained(name) && (name === "AddFlags" || presenceOf(now, name) !== "declared"));
}

/** Whether a program has a subcommand of which nothing is known, as when its type is a dependency's. */
function hasForeignPart(facts: ProjectFacts): boolean {
  const commands = [...commandTrees(facts).values()].flatMap(({ commands }) => commands.flatMap(commandsBelow));
  return commands.some(({ hasAllFlags, flags }) => !hasAllFlags && flags.every(({ isBuiltIn }) => isBuiltIn));
}

export const NAMED_FLAG = rule({
  id: "flag-still-named",
  principle: "unsupplied",
  reason: "the code still has its name, and may define the flag in a way that is not understood",
  example: '`--max-age`, where the code has `for (const name of ["max-age"]) add(name)`',
  applies: ({ reference: { text }, absent, evidence, present: { facts }, first }: Case) =>
    (!absent.detail.isElsewhere && hasMoved(text, evidence, facts)) || wasRewritten(first.path, text, evidence, facts),
});

const ANY_FLAG = rule({
  id: "any-flag",
  principle: "asserted",
  reason: "it stands for any flag, and the project is not known to have had it",
  example: "`kiln --option-name`",
  applies: ({ reference, evidence }: Case | Refused) =>
    !evidence && (PLACEHOLDER.test(reference.text) || isStandIn(reference.text)),
});

/** The exceptions to what history shows do not hold against a closed parser. */
function ofHistory(all: Exception<Case>[]): Exception<Case | Refused>[] {
  return all.map((each) => ({ ...each, applies: (given) => !("refusal" in given) && each.applies(given) }));
}

export const EXCEPTIONS: Exception<Case | Refused>[] = [
  ANY_FLAG,
  OTHER_EDITION,
  ...ofHistory([
    { ...WRITTEN_LATER, applies: ({ reference, evidence }) => reference.isAlone && !evidence.wasDocumented },
    ...exceptions<Case>([
      {
        id: "lone-flag",
        principle: "ours",
        reason: "it stands alone, and the page names no program of the project that had it",
        example: '"Pass `--max-age` to your proxy."',
        applies: ({ reference, defined, present }) =>
          reference.isAlone &&
          (!isAboutProgram(reference.text, defined, present) ||
            defined.every((each) => wasOfInstaller(each, present.facts))),
      },
      {
        id: "flag-of-removed-script",
        principle: "same-use",
        reason: "only a script that has gone defined it, and the page does not name that script",
        example: "`npm run eval -- --repeat 3`, where scripts/try.js had `--repeat`",
        applies: ({ defined, present }) => defined.every((each) => wasOfOtherScript(each, present)),
      },
      {
        id: "abbreviated-flag",
        principle: "unsupplied",
        reason: "the parser takes it as the start of a longer flag",
        example: "`--max`, where argparse defines `--maximum`",
        applies: ({ reference, defined, present }) =>
          defined.some(({ path }) => isAbbreviation(present.facts, path, reference.text)),
      },
    ]),
    NAMED_FLAG,
    {
      ...FROM_DEPENDENCY,
      applies: ({ first: { path }, evidence, present }) =>
        wasHollowed(path, evidence) ||
        (wentToDependency(path, evidence) && hasForeignPart(present.facts)) ||
        tookInOthers(path, evidence, present.facts) ||
        (flagsIn(evidence.factsAfter, path).definitions.length === 0 && wasDelegated(path, evidence)),
    },
    { ...MOVED_TO_VENDOR, applies: isDefinedByCopy },
  ]),
];
