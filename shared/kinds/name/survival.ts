import { type Exception, exceptions, rule } from "../../context/rule.js";
import { countWhere } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { partsOf } from "../../core/spelling.js";
import { codeOf } from "../../project/code-text.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord, occurrenceOf } from "../../project/name-sites.js";
import { roleOf } from "../../project/roles.js";
import { isForReexport, OPENED_TYPE } from "../usage/elsewhere.js";
import { STOPS } from "../usage/rules.js";
import { copiesAfter, MOVED_TO_VENDOR } from "../vendored.js";
import type { Case } from "./case.js";
import { type FormerDeclaration, wasDeclared } from "./former.js";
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
import {
  onlyExtended,
  onlyWrapped,
  wentToAlias,
  wentToBase,
  wentToImportedType,
  wentToKeywords,
  wentToOpenSchema,
} from "./suppliers.js";

const CONVERTS_CASE =
  /rename_all|alias_generator|to_?camel|camelize|JsonNaming|#\[napi|wasm_bindgen|derive\([^)]*\b(?:Parser|Args)\b/i;
/** As many lines as this are read on each side of a name. */
const NEAR = 10;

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
