import { codeOf } from "../../project/code-text.js";
import { isDependency } from "../../project/dependencies.js";
import { hasWord, offsetsOf } from "../../project/name-sites.js";
import { ownNames } from "../../project/programs.js";
import { looseName } from "../../project/spelling.js";
import { isValue, type Kind } from "../../structure/model.js";
import type { Case } from "./case.js";
import { countParts } from "./find/model.js";
import type { FormerDeclaration } from "./former.js";
import { presenceOf } from "./presence.js";
import { isOwnModule } from "./scope.js";

const TYPES = new Set<Kind | undefined>(["class", "interface", "type", "enum"]);
const FOR_CONTRIBUTORS = /agents|claude|gemini|copilot|contribut|architect|develop|internal|hacking|maintain/i;
const ABOUT_PARTNER = /(?:^|\/)(?:integrations?|ecosystem|third-party|partners)\/(?!index\.|readme\.)([^/.]+)\.mdx?$/i;
const LOOKUP = /(?:[\w)\]]\[|\.[gG]et\()["']$/;
const OWN_LOOKUP = /(?:opt(?:ion)?s|conf(?:ig)?|cfg|settings|params|args|arguments)(?:\[|\.[gG]et\()["']$/i;
/** As many lines as this are read on each side of a name. */
const NEAR = 10;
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
export function fitsUse({ reference: { origin, use, qualifier, text }, former }: Case): boolean {
  const { sort, trail } = former;
  if (/^[A-Z\d_]+$/.test(text)) return sort === "symbol";
  if (origin === "prose") return use !== "call" || sort !== "parameter";
  if (use === "key") return sort !== "symbol" || trail.some(isValue);
  if (qualifier !== undefined) return sort === "symbol" || (sort === "key" && use !== "call");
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
export function isDistinctiveName(each: Case): boolean {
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

export function wasDeclared({ sort }: FormerDeclaration): boolean {
  return sort === "symbol" || sort === "parameter";
}

function isTiedToProject(each: Case): boolean {
  const { reference, former } = each;
  if (reference.origin !== "prose") return (wasDeclared(former) && reference.use !== "key") || hasPeer(each);
  return wasDeclared(former) || ((reference.isTopic === true || reference.noun !== undefined) && hasPeer(each));
}

/** A user's page that has a private name means something else by it, unless no two would think of that name. */
export function couldBeKnown({ reference: { text, origin }, former, present: { document } }: Case): boolean {
  if (former.isPublic) return true;
  if (origin !== "prose" || former.sort !== "symbol") return false;
  // A private type's fields often mirror another package's options.
  const isDistinct = countParts(text) > 2 && kindOf(former) !== "field";
  return text.startsWith("_") || isDistinct || FOR_CONTRIBUTORS.test(document.file);
}

export function isSameLanguage({ reference: { family }, former, evidence }: Case): boolean {
  const theirs = evidence.facts.code.familyOf(former.file);
  return family === undefined || theirs === family || NATIVE.test(theirs);
}

function isFromProject({ reference: { module }, former, evidence, present }: Case): boolean {
  return (
    module === undefined || [present.facts, evidence.facts].some((facts) => isOwnModule(facts, module, former.file))
  );
}

/** A page on working with another tool is full of that tool's names. It means ours where their file is named for the tool. */
function isOfPartner({ reference: { module }, former, present: { document } }: Case): boolean {
  const partner = ABOUT_PARTNER.exec(document.file)?.[1];
  return partner !== undefined && module === undefined && !looseName(former.file).includes(looseName(partner));
}

/** A key that the code only looked up belongs to whatever wrote the data, unless that data is its own options. */
function wasOnlyRead({ reference: { text }, former, evidence }: Case): boolean {
  if (former.sort !== "string") return false;
  const { code } = codeOf(evidence.facts, former.file);
  const leads = [...offsetsOf(code, text)].map((at) => code.slice(Math.max(0, at - 40), at));
  return leads.some((lead) => LOOKUP.test(lead)) && !leads.some((lead) => OWN_LOOKUP.test(lead));
}

/** Where a key's type or function has gone too, the example's key is now that of something else. */
function lostItsOwner({ reference: { origin, use }, former: { sort, trail }, present }: Case): boolean {
  const owners = sort === "parameter" ? trail : trail.slice(0, -1);
  return (
    origin !== "prose" && use === "key" && owners.some(({ name }) => presenceOf(present.facts, name) !== "declared")
  );
}

/** A key that the code only wrote down is not the one that an example passes to a function which the project does not declare. */
function isForOtherCallee({ reference: { callee }, former: { sort }, present }: Case): boolean {
  return (
    callee !== undefined && (sort === "key" || sort === "string") && presenceOf(present.facts, callee) !== "declared"
  );
}

/** The sentence, or the word before its dot, gives it to a package that the project depends on. */
function isOfDependency({ reference: { possessor, qualifier }, present }: Case): boolean {
  return [possessor, qualifier].some((word) => word && isDependency(present.facts, word));
}

/** Whether nothing in the text gives the name to another owner than the one that it had. */
export function isPlainlyOurs({ reference: { possessor, qualifier, module }, former, present }: Case): boolean {
  const owners = [
    former.trail.at(-2)?.name ?? former.trail.at(-1)?.owner ?? "",
    former.file,
    ...ownNames(present.facts),
  ];
  const isOurs = (word: string): boolean =>
    /^(?:self|this|cls)$/.test(word) ||
    (looseName(word) !== "" && owners.some((each) => looseName(each).includes(looseName(word))));
  return module !== undefined || [possessor, qualifier].every((word) => !word || isOurs(word));
}

/** Whether the text gives it to something other than the project. */
export function isOfOtherProduct(each: Case): boolean {
  return !isFromProject(each) || isOfDependency(each) || isOfPartner(each);
}

/** A key or a string may have been one that the project passed to another tool, or got from one. */
export function isUntiedKey(each: Case): boolean {
  return !isTiedToProject(each) || wasOnlyRead(each) || isForOtherCallee(each) || lostItsOwner(each);
}

/** Whether the old name is there on purpose: the new one is on its line, or near a line that was written since. */
export function isContrasted(
  { reference: { line }, evidence, present: { facts, document } }: Case,
  successor: string,
): boolean {
  const { path = "" } = document;
  const lines = facts.linesOfPage(document);
  const own = lines[line - 1] ?? "";
  const read = evidence.facts.textOf(path).includes(own)
    ? [own]
    : lines.slice(Math.max(0, line - 1 - NEAR), line + NEAR);
  const inCode = read.join("\n").match(/`[^`\n]+`|[\w$]+ ?[=:(]/g) ?? [];
  return inCode.some((code) => hasWord(code, successor));
}
