import { rule } from "../../context/rule.js";
import { isBuiltIn } from "../../conventions/standard-names.js";
import { holds, unknown } from "../../evidence/model.js";
import type { Kind } from "../kind.js";
import { WRITTEN_LATER } from "../written-later.js";
import { breakageOf } from "./breakage.js";
import type { Case } from "./case.js";
import { COMMON_WORD, DOUBTS, PAGES_OWN_NAME } from "./doubts.js";
import { OTHER_PRODUCT } from "./find/foreign.js";
import { findNames } from "./find/index.js";
import { countParts, type NameReference } from "./find/model.js";
import { formerDeclarationsOf } from "./former.js";
import { isOfOtherProduct, linksElsewhere } from "./other-product.js";
import { firstHolderOf, holdersOf, type Presence, presenceOf, soleSymbol } from "./presence.js";
import { isAbout, speaksForProduct } from "./scope.js";
import { slipOf } from "./slip.js";
import { STILL_USED, SURVIVALS } from "./survival.js";

const SHORTEST = 4;

/** Whether the document says enough of a word for its absence to mean anything. */
function isSpecific({ text, noun, isTopic, isRecorded }: NameReference): boolean {
  if (isRecorded) return true;
  return text.length >= SHORTEST && (countParts(text) > 1 || noun !== undefined || isTopic === true);
}

const BUILT_IN_NAME = rule({
  id: "built-in-name",
  principle: "unsupplied",
  reason: "a language or its standard library has this name",
  example: "`TimeoutError`, where the project removed its own class of that name",
});

export const NAME_MISSING = {
  code: "name-missing",
  kind: "name",
  severity: "error",
  means: "The document names a symbol, member, option or key that the project no longer has, or misspells one.",
  clear: "Use the name that took its place, or remove the text.",
  example: {
    given: "The function `splitYarn` was renamed to `cutYarn`.",
    wrong: { text: "Call `splitYarn()`." },
    mended: { text: "Call `cutYarn()`." },
  },
} as const;

export const nameKind = {
  form: "name",
  reports: NAME_MISSING,
  find: findNames,
  test(reference, { facts }) {
    const { text, origin, qualifier, use } = reference;
    const presence = presenceOf(facts, text);
    if (presence === "declared") {
      const isSymbol = origin === "prose" && qualifier === undefined && use !== "key" && reference.noun !== "option";
      const symbol = isSymbol ? soleSymbol(facts, text) : undefined;
      return holds(symbol ? `${symbol.file} declares it` : `${firstHolderOf(facts, text)} has it`, { symbol });
    }
    if (linksElsewhere(reference, facts)) return unknown(OTHER_PRODUCT);
    if (presence === "used") return unknown(STILL_USED);
    if (isBuiltIn(text)) return unknown(BUILT_IN_NAME);
    if (!isSpecific(reference)) return unknown(COMMON_WORD);
    // History counts words, so it sees no loss where a comment or another spelling took the declaration's place.
    const atWriting = origin === "prose" && facts.filesMentioning(text).some(speaksForProduct);
    const trace = { words: [text], within: speaksForProduct, atWriting };
    const whyOpen = reference.isDeclaredByPage && PAGES_OWN_NAME;
    return { state: "absent", isClosed: false, whyOpen, trace, detail: presence };
  },
  slipOf,
  cases({ reference, absent, evidence, present }) {
    if (evidence === undefined) return [];
    const holders = holdersOf(evidence.facts, reference.text);
    const meant = holders.filter((file) => isAbout(present, evidence.facts, file));
    const formers = formerDeclarationsOf(
      evidence.facts,
      reference.text,
      meant.length > 0 ? meant : holders.slice(0, 1),
    );
    return formers.map((former) => ({ reference, absent, evidence, present, former, formers }));
  },
  exceptions: [
    PAGES_OWN_NAME,
    WRITTEN_LATER,
    STILL_USED,
    COMMON_WORD,
    { ...OTHER_PRODUCT, applies: isOfOtherProduct },
    ...DOUBTS,
    ...SURVIVALS,
  ],
  describe: breakageOf,
} satisfies Kind<NameReference, Presence, Case>;
