import { type Exception, exceptions, type Rule, ruleNamed } from "../../context/rule.js";
import { escapeRegExp } from "../../core/quoting.js";
import { type Document, indexAt } from "../../documents/model.js";
import type { Reference } from "../../documents/reference.js";
import type { Deprecation } from "../../evidence/model.js";
import { formatOf } from "../../formats/index.js";
import { roleOf } from "../../project/roles.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import type { Breakage } from "../kind.js";
import { PAGES_OWN_NAME } from "../name/doubts.js";
import { OTHER_PRODUCT } from "../name/find/foreign.js";
import { countParts } from "../name/find/model.js";
import { linksElsewhere } from "../name/other-product.js";

export const NAME_DEPRECATED = {
  code: "name-deprecated",
  kind: "name",
  severity: "warning",
  means: "The text teaches something that the code marks as deprecated, and does not say so.",
  clear: "Teach what took its place, or say that it is deprecated.",
  example: {
    given: "The code now marks `splitYarn` with `@deprecated`.",
    wrong: { text: '```ts\nimport { splitYarn } from "loom";\n```' },
    mended: { text: '```ts\nimport { dye } from "loom";\n```' },
  },
} as const;

interface Case extends Deprecation {
  reference: Reference;
  setting: Setting;
}

const SAYS_SO =
  /deprecat|\b(?:obsolete|legacy|superseded|discouraged|no longer|not recommended|will be removed|backwards?[ -]compat|replaced (?:by|with)|in favou?r of)/i;
/** A source file has no sections, so this many lines around a reference stand for its comment. */
const COMMENT_REACH = 25;

const pageIn = factOfPage(({ facts, document }): Document => formatOf(document.file).parse(facts.pageOf(document)));
const linesThatSaySo = factOfPage((setting) =>
  pageIn(setting).lines.flatMap((line, index) => (SAYS_SO.test(line) ? index + 1 : [])),
);

function isSaidBetween(setting: Setting, first: number, end = Infinity): boolean {
  const lines = linesThatSaySo(setting);
  return (lines[indexAt(lines, (line) => line >= end)] ?? -Infinity) >= first;
}

/** From a heading to the next of any level. The index -1 is what stands before the first. */
function isSaidUnder(setting: Setting, index: number): boolean {
  const { headings } = pageIn(setting);
  return isSaidBetween(setting, headings[index]?.line ?? 1, headings[index + 1]?.line);
}

/** The opening of a section above counts too. */
function isSaidInSection({ reference: { line }, setting }: Case): boolean {
  if (roleOf(setting.document.file) === "code")
    return isSaidBetween(setting, line - COMMENT_REACH, line + COMMENT_REACH);
  const { headings } = pageIn(setting);
  let level = Infinity;
  for (let index = indexAt(headings, (heading) => heading.line > line); index >= 0; index--) {
    const own = headings[index]?.level ?? 0;
    if (own < level && isSaidUnder(setting, index)) return true;
    level = Math.min(level, own);
  }
  return isSaidUnder(setting, -1);
}

function isSaidInEntry({ name, file, setting }: Case): boolean {
  const { headings, blocks } = pageIn(setting);
  const word = new RegExp(`(?<![\\w$-])${escapeRegExp(name)}(?![\\w$-])`);
  return (
    (file !== undefined && file === setting.document.path) ||
    headings.some(({ text }, index) => word.test(text) && isSaidUnder(setting, index)) ||
    blocks.some(({ text, line, lastLine }) => word.test(text) && isSaidBetween(setting, line, lastLine + 1))
  );
}

/** Whether the prose of a reference's own section names what the advice names. */
function isBesideSuccessor({ name, advice, reference, setting }: Case): boolean {
  const { headings, blocks } = pageIn(setting);
  const index = indexAt(headings, ({ line }) => line > reference.line);
  const [first, end] = [headings[index]?.line ?? 1, headings[index + 1]?.line ?? Infinity];
  const successors =
    advice.match(/[\w$]+(?![\w$]|[./]\w)/g)?.filter((word) => word !== name && countParts(word) > 1) ?? [];
  return blocks
    .filter(({ line }) => line >= first && line < end)
    .some(({ spans }) => spans.some(({ text }) => text.split(/[^\w$]+/).some((word) => successors.includes(word))));
}

function isEntry(reference: Reference): boolean {
  return reference.form === "symbol" && reference.use === "includes";
}

/** A bare name that the code marks may still be another's. */
const OTHER_MEANINGS: Exception<Case>[] = [
  { ...PAGES_OWN_NAME, applies: ({ reference }) => reference.form === "name" && reference.isDeclaredByPage === true },
  {
    ...OTHER_PRODUCT,
    applies: ({ reference, setting }) => reference.form === "name" && linksElsewhere(reference, setting.facts),
  },
];

const EXCEPTIONS = exceptions<Case>([
  {
    id: "generated-entry",
    principle: "asserted",
    reason: "the code marks it as deprecated, but the page has a generator print its entry from that code",
    example: "`.. autofunction:: loom.spin_yarn`, on the page that lists the API",
    applies: ({ name, reference, setting }) =>
      isEntry(reference) ||
      setting.document.references.some((each) => isEntry(each) && each.text.split(".").at(-1) === name),
  },
  {
    id: "said-deprecated",
    principle: "asserted",
    reason: "the code marks it as deprecated, and its section says so",
    example: '`spin()`, in a section that starts with "This API is deprecated."',
    applies: isSaidInSection,
  },
  {
    id: "entry-says-deprecated",
    principle: "asserted",
    reason: "the code marks it as deprecated, and its own entry on the page says so",
    example: '`spin()` in an overview, where the section `spin` further down says "Deprecated"',
    applies: isSaidInEntry,
  },
  {
    id: "beside-successor",
    principle: "asserted",
    reason: "the code marks it as deprecated, and its section sets it beside what the code advises",
    example: '"Try `weaveCloth()`, and fall back to `spinYarn()` for an old loom."',
    applies: isBesideSuccessor,
  },
  {
    id: "use-remains",
    principle: "same-use",
    reason: "the code marks it as deprecated, but its advice keeps it for some uses",
    example: "`@deprecated Prefer Loom. Only use Frame for advanced cases.`",
    applies: ({ advice }) =>
      /\b(?:only use|use \S+ only|advanced (?:use|case)|(?:may|might) (?:still )?need|unless you)/i.test(advice),
  },
]);

/** The warning about something deprecated, or the rule by which there is none. */
export function warningAbout(deprecation: Deprecation, reference: Reference, setting: Setting): Breakage | Rule {
  const { name } = deprecation;
  const advice = deprecation.advice.replace(/^(?:\S+ is deprecated(?:[.,;:]| and)|[.,;:–—-]) /, "");
  const excuse = reference.excuse === undefined ? undefined : ruleNamed(reference.excuse);
  const silence =
    excuse ?? [...OTHER_MEANINGS, ...EXCEPTIONS].find(({ applies }) => applies({ ...deprecation, reference, setting }));
  return silence ?? { subject: name, message: `\`${name}\` is deprecated${advice && `: ${advice}`}` };
}

/** The first line of the example, the table, the list or the paragraph that a reference stands in. */
export function passageOf({ line }: Reference, setting: Setting): number {
  const { examples, blocks } = pageIn(setting);
  const example = examples[indexAt(examples, (each) => each.line > line)];
  if (example && line <= example.lastLine) return example.lead?.line ?? example.line;
  const block = blocks[indexAt(blocks, (each) => each.line > line)];
  return block?.lead?.line ?? block?.line ?? line;
}
