import { type Judge, unknown, unnamed } from "../unnamed.js";
import { breakageOf } from "./breakage.js";
import { isContrasted, isConvincing } from "./doubts.js";
import { isBuiltIn } from "./find/foreign.js";
import { findNames } from "./find/index.js";
import { countParts, type NameReference } from "./find/model.js";
import { formersOf } from "./former.js";
import { holdersOf, isElsewhere, type Presence, presenceOf, soleSymbol } from "./presence.js";
import { isAbout, speaksForProduct } from "./scope.js";
import { successorOf } from "./successor.js";

const SHORTEST = 4;

/** Whether the document says enough of a word for its absence to mean anything. */
function isSpecific({ text, noun, isTopic }: NameReference): boolean {
  return text.length >= SHORTEST && (countParts(text) > 1 || noun !== undefined || isTopic === true);
}

const nameJudge: Judge<NameReference, Presence> = {
  test(reference, { facts }) {
    const { text, origin, qualifier, use } = reference;
    const presence = presenceOf(facts, text);
    if (presence === "declared") {
      const isSymbol = origin === "prose" && qualifier === undefined && use !== "key" && reference.noun !== "option";
      return { state: "holds", reason: "", symbol: isSymbol ? soleSymbol(facts, text) : undefined };
    }
    if (presence === "used") return unknown("the code uses it, but it may be a dependency's");
    if (isBuiltIn(text)) return unknown("the language has this name");
    if (!isSpecific(reference)) return unknown("it is a common word, and the sentence does not say what it names");
    // History counts words, so it sees no loss where a comment or another spelling took the declaration's place.
    const atWriting = origin === "prose" && facts.filesMentioning(text).some(speaksForProduct);
    const trace = { words: [text], within: speaksForProduct, atWriting };
    return { state: "absent", isClosed: false, trace, detail: presence };
  },

  conclude(reference, { detail: presence }, evidence, present) {
    const { text } = reference;
    if (!evidence?.wasDocumented || isElsewhere(present.facts, text)) return undefined;
    const files = holdersOf(evidence.facts, text).filter(
      (file) => speaksForProduct(file) && isAbout(present, evidence.facts, file),
    );
    const convincing = formersOf(evidence.facts, text, files)
      .map((former) => ({ reference, former, presence, evidence, present }))
      .find(isConvincing);
    if (convincing === undefined) return undefined;
    const successor = successorOf(text, convincing.former, evidence, present.facts);
    return successor && isContrasted(convincing, successor.name) ? undefined : breakageOf(convincing, successor);
  },
};

export const NAME_MISSING = {
  code: "name-missing",
  kind: "name",
  severity: "error",
  means: "The document names a symbol, member, option or key that the project had, and no longer has.",
  clear: "Use the name that took its place, or remove the text.",
} as const;

export const nameKind = { form: "name" as const, reports: NAME_MISSING, find: findNames, ...unnamed(nameJudge) };
