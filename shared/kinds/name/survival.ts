import { type Exception, exceptions, rule } from "../../context/rule.js";
import { countWhere } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { partsOf } from "../../core/spelling.js";
import { openerBefore, textBefore } from "../../project/brackets.js";
import { codeOf } from "../../project/code-text.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord, occurrenceOf, offsetsOf } from "../../project/name-sites.js";
import { roleOf } from "../../project/roles.js";
import type { Declaration, Link } from "../../structure/model.js";
import { hasGainedBase, isForReexport, OPENED_TYPE } from "../usage/elsewhere.js";
import { STOPS } from "../usage/rules.js";
import { copiesAfter, MOVED_TO_VENDOR } from "../vendored.js";
import type { Case } from "./case.js";
import { declarationsAt, type FormerDeclaration, wasDeclared } from "./former.js";
import { isElsewhere, isHeld, isKeyInTests, presenceOf, spellingsOf } from "./presence.js";
import {
  FROM_DEPENDENCY,
  isPublishedApart,
  isSpunOff,
  wasDelegated,
  wasHollowed,
  wentToDependency,
} from "./spin-off.js";
import { successorOf } from "./successor.js";

const CONVERTS_CASE =
  /rename_all|alias_generator|to_?camel|camelize|JsonNaming|#\[napi|wasm_bindgen|derive\([^)]*\b(?:Parser|Args)\b/i;
const TAKES_UNKNOWN = /\ballowUnknown: true|\.(?:passthrough|looseObject|catchall)\(/g;
/** As many lines as this are read on each side of a name. */
const NEAR = 10;

/** A type that became another package's alias, or flattens one of its types, has its members from there. */
function wentToAlias({ former: { sort, trail, file }, evidence }: Case): boolean {
  if (sort !== "symbol" || trail.length < 2) return false;
  const isQualified = (type: Declaration["type"]): boolean =>
    /^(?!crate|self|super)\w+(?:\.|::)\w/.test(type?.text ?? "");
  const path = trail.slice(0, -1).map(({ name }) => name);
  const owners = declarationsAt(evidence.factsAfter, file, path);
  const isLent = ({ modifiers, type }: Declaration): boolean =>
    /\bflatten\b/.test(modifiers.join()) && isQualified(type);
  if (owners.some(({ members }) => members.some(isLent))) return !trail.at(-2)?.members.some(isLent);
  return owners.some(({ members, type }) => members.length === 0 && isQualified(type));
}

/** Whether it was a key of a type in braces, in whose place stands one that is imported from another package. */
function wentToImportedType({ reference: { text }, former: { file }, evidence }: Case): boolean {
  const [before, after] = [codeOf(evidence.facts, file).bare, codeOf(evidence.factsAfter, file)];
  return [...offsetsOf(before, text)].some((at) => {
    const [, owner] = /(\w+)\??: $/.exec(textBefore(before, openerBefore(before, at))) ?? [];
    const type = owner && new RegExp(`\\b${owner}\\??: ([A-Z]\\w*)`).exec(after.bare)?.[1];
    return !!type && new RegExp(`^import [^;"']*\\b${type}\\b[^;"']*from ["'][@a-z](?!/)`, "m").test(after.code);
  });
}

/** Whether the type that had it, or one that held that type until it went, took a base from another package in its place. */
function wentToBase({ former: { sort, trail, file }, reference, evidence, present }: Case): boolean {
  if (sort === "parameter" && !/^(?:__init__|constructor)$/.test(trail.at(-1)?.name ?? "")) return false;
  const { source = "", declarations = [] } = evidence.facts.project.parsed(file) ?? {};
  const around = (word: string) => declarations.filter(({ start, end }) => hasWord(source.slice(start, end), word));
  const first = trail[0] ?? around(reference.text)[0];
  const type = first?.owner ?? first?.name;
  if (type === undefined) return false;
  const holders = type === reference.text || presenceOf(present.facts, type) === "declared" ? [] : around(type);
  return [type, ...holders.map(({ name }) => name)].some((name) => hasGainedBase({ file, path: [name] }, evidence));
}

/** Whether a parameter gave way to `**kwargs`, which takes it too. */
function wentToKeywords({ former: { sort, trail, file }, evidence }: Case): boolean {
  const takesAny = ({ parameters = [] }: Declaration): boolean =>
    parameters.some(({ kind }) => kind === "keyword-rest");
  const path = trail.map(({ name }) => name);
  return (
    sort === "parameter" && !trail.some(takesAny) && declarationsAt(evidence.factsAfter, file, path).some(takesAny)
  );
}

/** Whether the schema that listed a key came to let others through, as Joi's and zod's can. */
function wentToOpenSchema({ former: { sort, file }, evidence }: Case): boolean {
  const count = (facts: ProjectFacts): number => codeOf(facts, file).bare.match(TAKES_UNKNOWN)?.length ?? 0;
  return sort === "key" && count(evidence.factsAfter) > count(evidence.facts);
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

/** So does a wrapper, whose file imported the original under another name. */
function onlyWrapped({ former: { trail, file }, reference: { text, module }, evidence }: Case): boolean {
  const imports = evidence.facts.project.parsed(file)?.imports ?? [];
  const isOriginal = ({ target, name }: Link): boolean => target === text && name !== text;
  return module === undefined && trail.length === 1 && trail[0]?.name === text && imports.some(isOriginal);
}

/** A setting outlives the type that held it where the code now hands it to a program, as `--max-heat=9`. */
function isPassedAsFlag(text: string, { trail: [owner, member] }: FormerDeclaration, facts: ProjectFacts): boolean {
  if (owner === undefined || member === undefined || presenceOf(facts, owner.name) === "declared") return false;
  const name = text.replaceAll("_", "-");
  const passes = (file: string) => codeOf(facts, file).strings.some(({ value }) => value.startsWith(`--${name}=`));
  return facts.filesMentioning(name).some((file) => roleOf(file) === "code" && passes(file));
}

/** Whether the code matched it as a string, which is how it meets what users write. A field may have had the name too. */
function wasString({ reference: { text }, former, evidence }: Case): boolean {
  return former.sort === "string" || codeOf(evidence.facts, former.file).strings.some(({ value }) => value === text);
}

/** Whether the code now builds a string of several words from its start and a variable, as `max_heat_${unit}`. */
function isPutTogether(text: string, { sort }: FormerDeclaration, facts: ProjectFacts): boolean {
  const start = /^.+[_-]/.exec(text)?.[0] ?? "";
  if (sort !== "string" || partsOf(start).length < 2) return false;
  const builds = new RegExp(`["'\`]${escapeRegExp(start)}(?:\\$?\\{|%[sv]|["'] ?\\+)`);
  return ["", "$"]
    .flatMap((sign) => facts.filesMentioning(start + sign))
    .some((file) => roleOf(file) === "code" && builds.test(codeOf(facts, file).code));
}

/** A table outlives the type that described it. */
function isTable(facts: ProjectFacts, name: string): boolean {
  const creates = new RegExp(`\\btable (?:if not exists )?["\`]?${escapeRegExp(name)}\\b["\`]? ?(?:\\(|using\\b)`, "i");
  return facts.filesMentioning(name).some((file) => roleOf(file) === "code" && creates.test(codeOf(facts, file).code));
}

export const STILL_USED = rule({
  id: "name-still-used",
  principle: "unsupplied",
  reason:
    "no declaration of it was found, but the project still has the name: in a use, a test, an example, a template or a path",
  example: "`fire_once`, where the code has `from gas import fire_once`",
  applies: ({ reference, absent, former, present }: Case) =>
    isElsewhere(present.facts, reference.text, wasDeclared(former)) ||
    (former.sort === "string" && isKeyInTests(present.facts, reference.text)) ||
    (absent.detail === "word" && (!(wasDeclared(former) && former.isPublic) || isTable(present.facts, reference.text))),
});

/** The ways in which the text is still right, though the declaration has left the code. */
export const SURVIVALS: Exception<Case>[] = [
  ...exceptions<Case>([
    {
      id: "other-spelling",
      principle: "unsupplied",
      reason: "the code still has it in another case or spelling",
      example: '`maxHeat`, where a struct with `rename_all = "camelCase"` has `max_heat`',
      // It stands for something that is still there: a type named as its value is, or a key whose case is converted.
      applies({ reference: { text }, former, evidence, present: { facts } }) {
        if (isPassedAsFlag(text, former, facts) || isPutTogether(text, former, facts)) return true;
        const spellings = spellingsOf(facts, text);
        if (spellings.some(({ file }) => CONVERTS_CASE.test(facts.textOf(file)))) return true;
        const isNew = ({ spelling, file }: (typeof spellings)[number]): boolean =>
          file === former.file && !isHeld(occurrenceOf(evidence.facts, file, spelling));
        if (spellings.some(isNew)) return false;
        // Where case does not count, as in a header, the code keeps the name in lower case.
        const isFolded = ({ spelling }: (typeof spellings)[number]): boolean => spelling === text.toLowerCase();
        if (former.sort === "string" && /[a-z][A-Z]/.test(text) && spellings.some(isFolded)) return true;
        return spellings.some(({ spelling }) =>
          former.sort === "symbol" ? spelling.slice(1) === text.slice(1) : spelling[0] === text[0],
        );
      },
    },
  ]),
  {
    ...FROM_DEPENDENCY,
    applies(each) {
      const { reference, former, evidence, present } = each;
      return (
        wentToAlias(each) ||
        wentToImportedType(each) ||
        onlyExtended(each) ||
        onlyWrapped(each) ||
        wentToDependency(former.file, evidence) ||
        (wasString(each) && wasDelegated(former.file, evidence)) ||
        wasHollowed(former.file, evidence) ||
        isPublishedApart(former, evidence, present) ||
        isSpunOff(reference, former, evidence, present)
      );
    },
  },
  ...exceptions<Case>([
    {
      id: "family-name",
      principle: "unsupplied",
      reason:
        "several classes had that name and extended a base that is named after them, so prose means any of its sort",
      example: '"Each backend has a `Query`", where the backends each had a `class Query(BaseQuery)`',
      applies: ({ reference: { text, origin, use }, formers, present }) =>
        origin === "prose" &&
        use === "plain" &&
        [`Base${text}`, `Abstract${text}`].some(
          (base) =>
            countWhere(formers, ({ trail }) => hasWord(trail.at(-1)?.signature ?? "", base)) > 1 &&
            presenceOf(present.facts, base) === "declared",
        ),
    },
    {
      id: "beside-new-name",
      principle: "asserted",
      reason: "the name that took its place is written beside it, so the old one is there on purpose",
      example: '"`fire_once` is `fire_load` today."',
      applies({ reference: { text, line }, formers, evidence, present: { facts, document } }) {
        const lines = facts.linesOfPage(document);
        const own = lines[line - 1] ?? "";
        // The lines near it count only where its own was written since.
        const isOld = evidence.facts.textOf(document.path ?? "").includes(own);
        const read = isOld ? [own] : lines.slice(Math.max(0, line - 1 - NEAR), line + NEAR);
        const inCode = read.join("\n").match(/`[^`\n]+`|[\w$]+ ?[=:(]/g) ?? [];
        const successors = formers.flatMap((former) => successorOf(text, former, evidence, facts) ?? []);
        return successors.some(({ name }) => inCode.some((code) => hasWord(code, name)));
      },
    },
  ]),
  { ...STOPS.passedOn, applies: ({ reference, present }) => isForReexport(reference, present) },
  { ...OPENED_TYPE, applies: (each) => [wentToBase, wentToKeywords, wentToOpenSchema].some((test) => test(each)) },
  {
    ...MOVED_TO_VENDOR,
    applies: ({ reference: { text }, former, evidence, present: { facts } }) =>
      copiesAfter(former.file, evidence, facts).some((path) => isHeld(occurrenceOf(facts, path, text))),
  },
];
