import { exceptions, rule } from "../../context/rule.js";
import { looseName } from "../../core/spelling.js";
import { codeOf } from "../../project/code-text.js";
import { hasWord, occurrenceOf, offsetsOf } from "../../project/name-sites.js";
import { isValue, type Kind } from "../../structure/model.js";
import type { Case } from "./case.js";
import { countParts } from "./find/model.js";
import { declarationsAt, type FormerDeclaration, wasDeclared } from "./former.js";
import { isPlainlyOurs } from "./other-product.js";
import { isOwnSetting, wasGivenAsName, wasRenamed } from "./own-signs.js";
import { holdersOf, presenceOf } from "./presence.js";
import { isAbout } from "./scope.js";

const TYPES = new Set<Kind | undefined>(["class", "interface", "type", "enum"]);
const FOR_CONTRIBUTORS = /agents|claude|gemini|copilot|contribut|architect|develop|internal|hacking|maintain/i;
const POSITIONAL = /^(?:javascript|go|rust|java|c|cpp)$/;
const LOOKUP = /(?:[\w)\]]\[|\.[gG]et\()["']$/;
const OWN_LOOKUP = /(?:opt(?:ion)?s|conf(?:ig)?|cfg|settings|params|args|arguments)(?:\[|\.[gG]et\()["']$/i;
/** A library in one of these is often called from another language. */
const NATIVE = /^(?:rust|c|cpp)$/;

function kindOf({ sort, trail }: FormerDeclaration): Kind | undefined {
  return sort === "symbol" ? trail.at(-1)?.kind : undefined;
}

/** Whether a name that is written beside it stood in the same file. */
function hasPeer({ reference: { peers = [], origin }, former, evidence, present }: Case): boolean {
  // Data may be for any program. It is the project's where the file that knew this key still knows the others.
  const { code } = codeOf(origin === "data" ? present.facts : evidence.facts, former.file);
  return peers.some((peer) => hasWord(code, peer));
}

/** Whether what it was is what the document uses it as. */
function fitsUse(each: Case): boolean {
  const [{ origin, use, qualifier, text }, { sort, trail }] = [each.reference, each.former];
  if (/^[A-Z\d_]+$/.test(text)) return sort === "symbol" || isOwnSetting(each);
  if (origin === "prose") return use !== "call" || sort !== "parameter";
  if (use === "key") return sort !== "symbol" || trail.some(isValue);
  if (qualifier !== undefined) return sort === "symbol" || (sort === "key" && (use !== "call" || countParts(text) > 2));
  return sort === "symbol" && trail.length === 1;
}

/** Whether the word before a name's dot could be its owner, as `client` could be an `AsyncClient`. */
function mayStandFor(qualifier: string | undefined, { trail }: FormerDeclaration): boolean {
  const owner = trail.at(-2)?.name ?? trail.at(-1)?.owner;
  return !qualifier || owner === undefined || looseName(owner).includes(looseName(qualifier));
}

/** Whether what it belonged to is still there, or the page names that or another of that one's members or parameters. */
function isOwnerInView({ former: { sort, trail }, reference: { text }, present: { facts, document } }: Case): boolean {
  const owner = trail.at(sort === "parameter" ? -1 : -2);
  if (owner === undefined || document.path === undefined || presenceOf(facts, owner.name) === "declared") return true;
  const page = facts.pageOf(document);
  const others = [...owner.members, ...(owner.parameters ?? [])].filter(({ name }) => name !== text);
  return (
    others.length === 0 ||
    trail.some(({ name }) => name !== text && hasWord(page, name)) ||
    others.some(({ name }) => page.includes(`\`${name}\``))
  );
}

/** A single word is in every project's past, so the sentence must say what it is, and it must have been that. */
function isDistinctiveName(each: Case): boolean {
  const {
    reference: { text, noun, use, isTopic, qualifier },
    former,
  } = each;
  if (countParts(text) > 1 || (each.reference.isRecorded && former.sort === "symbol")) return true;
  const kind = kindOf(former);
  if (!former.isPublic || (noun === undefined && !mayStandFor(qualifier, former))) return false;
  if (noun === "option" || noun === "member")
    return (kind === "field" || (former.sort === "parameter" && noun === "option")) && isOwnerInView(each);
  if (noun === "callable" || (use === "call" && isTopic)) return kind === "function";
  return TYPES.has(kind) && (noun === "type" || isTopic === true);
}

function isTiedToProject(each: Case): boolean {
  const { reference, former } = each;
  if (reference.origin !== "prose") return (wasDeclared(former) && reference.use !== "key") || hasPeer(each);
  if (wasDeclared(former) || isOwnSetting(each) || wasGivenAsName(each)) return true;
  const isLoneKey = former.sort === "key" && reference.qualifier === undefined;
  return (reference.isTopic === true || reference.noun !== undefined || isLoneKey) && hasPeer(each);
}

function isSameLanguage({ reference: { family }, former, evidence }: Case): boolean {
  const theirs = evidence.facts.code.familyOf(former.file);
  return family === undefined || theirs === family || NATIVE.test(theirs);
}

/** A key that the code only looked up belongs to whatever wrote the data, unless that data is its own options. */
function wasOnlyRead({ reference: { text }, former, evidence }: Case): boolean {
  if (former.sort !== "string") return false;
  const { code } = codeOf(evidence.facts, former.file);
  const leads = [...offsetsOf(code, text)].map((at) => code.slice(Math.max(0, at - 40), at));
  return leads.some((lead) => LOOKUP.test(lead)) && !leads.some((lead) => OWN_LOOKUP.test(lead));
}

/** Rust keeps its tests at the end of the file that they test, and their data may be any program's. */
function wasOnlyTestData({ reference: { text }, former, evidence }: Case): boolean {
  if (wasDeclared(former) || !former.file.endsWith(".rs")) return false;
  const { code } = codeOf(evidence.facts, former.file);
  const tests = code.search(/^#\[cfg\(test\)\]\s*mod \w+ \{/m);
  return tests !== -1 && !hasWord(code.slice(0, tests), text);
}

/** Where a key's type or function has gone too, the example's key is now that of something else. */
function lostItsOwner({ reference: { origin, use }, former: { sort, trail }, present }: Case): boolean {
  const owners = sort === "parameter" ? trail : trail.slice(0, -1);
  return (
    origin !== "prose" && use === "key" && owners.some(({ name }) => presenceOf(present.facts, name) !== "declared")
  );
}

/** `GasConfig.limit` is not the `limit` that another type lost, where the project has never named `GasConfig` as its own. */
function isOfUnknownType({ reference: { qualifier = "" }, former, evidence, present }: Case): boolean {
  if (!/^[A-Z][a-z\d]+[A-Z]/.test(qualifier) || mayStandFor(qualifier, former)) return false;
  return !hasWord(evidence.facts.textOf(former.file), qualifier) && presenceOf(present.facts, qualifier) !== "declared";
}

/** `redis.from_url()` is no member of a class that has gone too, and that the page does not name. */
function isOfOtherOwner(each: Case): boolean {
  const { reference, former, present } = each;
  const { origin, qualifier, text } = reference;
  if (origin === "prose")
    return isOfUnknownType(each) || (countParts(text) === 2 && kindOf(former) === "field" && !isOwnerInView(each));
  const owner = former.sort === "symbol" ? (former.trail.at(-2)?.name ?? former.trail.at(-1)?.owner) : undefined;
  // `Route.Args` is in a namespace, which a name at the top of a file is not.
  if (origin === "code" && owner === undefined && /^[A-Z][a-z]{2}/.test(qualifier ?? "")) return !isPlainlyOurs(each);
  if (origin !== "code" || owner === undefined || mayStandFor(qualifier, former)) return false;
  return presenceOf(present.facts, owner) !== "declared" && !hasWord(present.facts.pageOf(present.document), owner);
}

/** A key that the code only wrote down is not the one that an example passes to a function which the project does not declare. */
function isForOtherCallee({ reference: { callee }, former: { sort }, present: { facts } }: Case): boolean {
  if (callee === undefined || (sort !== "key" && sort !== "string")) return false;
  return holdersOf(facts, callee).every((file) => occurrenceOf(facts, file, callee) === "string");
}

/** Callers never write the name of a positional parameter, so it matters only where the parameter itself has gone. */
function wasOnlyPosition({ former: { sort, trail, file }, reference, evidence }: Case): boolean {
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

export const COMMON_WORD = rule({
  id: "common-word",
  principle: "distinctive",
  reason: "its name is too short or common a word to mean one thing here",
  example: '"Keep it `warm`", where a function `warm` was removed',
  applies: (each: Case) => !isDistinctiveName(each),
});

export const PAGES_OWN_NAME = rule({
  id: "name-from-example",
  principle: "unsupplied",
  reason: "an example on the page declares it",
  example: '"Then call `make_kiln`", below an example with `def make_kiln():`',
  applies(each: Case) {
    const { reference, former } = each;
    // An example also declares a method that it overrides, a setting that it gives, and a signature that it restates.
    const isOffered =
      former.isPublic &&
      former.sort === "symbol" &&
      countParts(reference.text) > 1 &&
      (former.trail.length > 1 || reference.isTopic === true);
    return reference.isDeclaredByPage === true && !isOffered && !isOwnSetting(each) && !wasRenamed(each);
  },
});

/** The doubts that the document meant this thing by the name. */
export const DOUBTS = exceptions<Case>([
  {
    id: "other-part",
    principle: "ours",
    reason:
      "it was in a part of the repository that the document is not about: another package, the site, the tooling or a bundle",
    example: "`fireOnce` in packages/a/README.md, where packages/b lost it and the page does not name that package",
    applies: ({ former, evidence, present }) => !isAbout(present, evidence.facts, former.file),
  },
  {
    id: "other-use",
    principle: "same-use",
    reason:
      "what went is not what the text uses: it was another sort of thing, in another language, another type's member, or only a positional parameter's name",
    example: "The call `max_heat()`, where a parameter `max_heat` was removed",
    applies: (each) =>
      !isSameLanguage(each) || wasOnlyPosition(each) || ((!fitsUse(each) || isOfOtherOwner(each)) && !wasRenamed(each)),
  },
  {
    id: "private-name",
    principle: "ours",
    reason: "what went was private, so a page for users means something else by it",
    example: "`fireOnce`, where a function that was never exported was removed",
    applies({ reference: { text, origin }, former, present: { document } }) {
      if (former.isPublic) return false;
      if (origin !== "prose" || former.sort !== "symbol") return true;
      // No two would think of a long name, though a private type's fields often mirror another package's options.
      const isDistinct = countParts(text) > 2 && kindOf(former) !== "field";
      return !text.startsWith("_") && !isDistinct && !FOR_CONTRIBUTORS.test(document.file);
    },
  },
  {
    id: "untied-key",
    principle: "ours",
    reason: "it is a key or a string, and nothing shows that it is the project's rather than another tool's",
    example: '`"pageSize"` in a JSON example, where the code only read `reply["pageSize"]`',
    // A key or a string may have been one that the project passed to another tool, or got from one.
    applies: (each) =>
      !(isTiedToProject(each) || wasRenamed(each)) ||
      [wasOnlyRead, wasOnlyTestData, isForOtherCallee, lostItsOwner].some((test) => test(each)),
  },
]);
