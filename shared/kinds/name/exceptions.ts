import { type Exception, exceptions, rule } from "../../context/rule.js";
import { isForReexport, OPENED_TYPE } from "../usage/elsewhere.js";
import { STOPS } from "../usage/rules.js";
import { WRITTEN_LATER } from "../written-later.js";
import type { Case } from "./case.js";
import {
  couldBeKnown,
  fitsUse,
  isContrasted,
  isDistinctiveName,
  isOfOtherProduct,
  isSameLanguage,
  isUntiedKey,
  wasDeclared,
} from "./doubts.js";
import { isElsewhere } from "./presence.js";
import { isAbout } from "./scope.js";
import { successorOf } from "./successor.js";
import { isRespelled, livesInDependency, wasOnlyPosition, wentToBase } from "./survival.js";

export const COMMON_WORD = rule({
  id: "common-word",
  principle: "distinctive",
  reason: "its name is too short or common a word to mean one thing here",
  example: '"Keep it `warm`", where a function `warm` was removed',
  applies: (each: Case) => !isDistinctiveName(each),
});

export const STILL_USED = rule({
  id: "name-still-used",
  principle: "unsupplied",
  reason:
    "no declaration of it was found, but the project still has the name: in a use, a test, an example, a template or a path",
  example: "`fire_once`, where the code has `from gas import fire_once`",
  applies: ({ reference, absent, former, present }: Case) =>
    isElsewhere(present.facts, reference.text) ||
    (absent.detail === "word" && !(wasDeclared(former) && former.isPublic)),
});

export const NAME_EXCEPTIONS: Exception<Case>[] = [
  WRITTEN_LATER,
  STILL_USED,
  COMMON_WORD,
  ...exceptions<Case>([
    {
      id: "other-part",
      principle: "ours",
      reason:
        "it was in a part of the repository that the document is not about: another package, the site or the tooling",
      example: "`fireOnce` in packages/a/README.md, where packages/b lost it and the page does not name that package",
      applies: ({ former, evidence, present }) => !isAbout(present, evidence.facts, former.file),
    },
    {
      id: "other-use",
      principle: "same-use",
      reason: "what went was another sort of thing, or in another language, than the text uses it as",
      example: "The call `max_heat()`, where a parameter `max_heat` was removed",
      applies: (each) => !fitsUse(each) || !isSameLanguage(each),
    },
    {
      id: "private-name",
      principle: "ours",
      reason: "what went was private, so a page for users means something else by it",
      example: "`fireOnce`, where a function that was never exported was removed",
      applies: (each) => !couldBeKnown(each),
    },
    {
      id: "other-product",
      principle: "ours",
      reason: "the page gives it to another product, package or module",
      example: '"Call httpx\'s `raise_for_status`", or `burner.fire_once()` after `burner = gas.Burner()`',
      applies: isOfOtherProduct,
    },
    {
      id: "untied-key",
      principle: "ours",
      reason: "it is a key or a string, and nothing shows that it is the project's rather than another tool's",
      example: '`"pageSize"` in a JSON example, where the code only read `reply["pageSize"]`',
      applies: isUntiedKey,
    },
    {
      id: "other-spelling",
      principle: "unsupplied",
      reason: "the code still has it in another case or spelling",
      example: '`maxHeat`, where a struct with `rename_all = "camelCase"` has `max_heat`',
      applies: isRespelled,
    },
    {
      id: "positional-parameter",
      principle: "same-use",
      reason: "it named a positional parameter, which callers never write",
      example: "`maxHeat`, where `fire(maxHeat)` became `fire(limit)` in JavaScript",
      applies: wasOnlyPosition,
    },
    {
      id: "from-dependency",
      principle: "unsupplied",
      reason: "another package seems to supply it now",
      example: '`fireOnce`, where its declaration gave way to `export * from "gas"`',
      applies: livesInDependency,
    },
    {
      id: "beside-new-name",
      principle: "asserted",
      reason: "the name that took its place is written beside it, so the old one is there on purpose",
      example: '"`fire_once` is `fire_load` today."',
      applies: (each) =>
        each.formers.some((former) => {
          const successor = successorOf(each.reference.text, former, each.evidence, each.present.facts);
          return successor !== undefined && isContrasted(each, successor.name);
        }),
    },
  ]),
  { ...STOPS.passedOn, applies: ({ reference, present }) => isForReexport(reference, present) },
  { ...OPENED_TYPE, applies: wentToBase },
];
