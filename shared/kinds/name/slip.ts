import { isSlipOf, partsOf, withLettersSwapped } from "../../core/spelling.js";
import type { ProjectFacts } from "../../project/facts.js";
import { factOfPage } from "../../project/setting.js";
import type { Absence, Breakage } from "../kind.js";
import { didYouMean } from "../suggestion.js";
import type { NameReference } from "./find/model.js";
import { type Presence, presenceOf, soleSymbol } from "./presence.js";

/** A name that the project never had is wrong all the same where it is a typing error for one that it has. */

/** A shorter name is a letter away from another by chance. */
const SHORTEST = 8;

const wordsOnPage = factOfPage(({ facts, document }) => [...new Set(facts.pageOf(document).match(/[\w$]{7,}/g))]);

const singular = (word: string): string => word.replace(/s$/, "");

/** `lockFile` is no slip for `lookFile`, since the code has the word "lock". */
function unknownPartsOf(facts: ProjectFacts, text: string): string[] {
  return partsOf(text).filter((part) => /^[a-z]{4,}$/.test(part) && facts.filesMentioning(part).length === 0);
}

function meantBy({ reference: { text }, present }: Absence<NameReference, Presence>): string[] {
  const { facts } = present;
  const onPage = wordsOnPage(present).filter((word) => Math.abs(word.length - text.length) <= 1 && word !== text);
  const isType = /^[A-Z][a-z]/.test(text);
  const recased = onPage.filter(
    (word) => isType && word[0] === text[0] && word.toLowerCase() === text.toLowerCase() && soleSymbol(facts, word),
  );
  if (recased.length > 0 || facts.filesMentioning(text).length > 0) return recased;
  const [parts, unknown] = [partsOf(text), unknownPartsOf(facts, text)];
  const swapped = parts.length > 1 ? unknown.flatMap((part) => withLettersSwapped(text, part)) : [];
  const mendsUnknown = (word: string): boolean => {
    const own = partsOf(word).map(singular);
    return own.length === parts.length && unknown.some((part) => !own.includes(singular(part)));
  };
  return [...new Set([...onPage, ...swapped])].filter(
    (word) =>
      word[0] === text[0] && isSlipOf(text, word) && mendsUnknown(word) && presenceOf(facts, word) === "declared",
  );
}

export function slipOf(absence: Absence<NameReference, Presence>): Breakage | undefined {
  const { reference, absent } = absence;
  const isAnothers = reference.possessor !== undefined || reference.isDeclaredByPage;
  if (absent.detail !== "none" || reference.text.length < SHORTEST || isAnothers) return undefined;
  const [meant, other] = meantBy(absence);
  return meant && !other ? didYouMean(`the project has no \`${reference.text}\``, reference, meant) : undefined;
}
