import { PLATFORM_VARIABLE } from "../../conventions/products.js";
import { countWhere } from "../../core/collections.js";
import { isSlipOf, partsOf } from "../../core/spelling.js";
import { holds, unknown } from "../../evidence/model.js";
import type { ProjectFacts } from "../../project/facts.js";
import { factOfPage } from "../../project/setting.js";
import type { Breakage, Kind } from "../kind.js";
import { soleNeighbour } from "../neighbour.js";
import { didYouMean } from "../suggestion.js";
import { findVariables, type VariableReference } from "./find.js";
import {
  filesNaming,
  heirOf,
  isCode,
  isMentioned,
  isNamedAfterProject,
  mayBeBuilt,
  readersOf,
  SETTINGS_WORDS,
  settingAfterPrefix,
} from "./lookup.js";
import { variablesIn } from "./readers.js";
import { type Case, EXCEPTIONS, NAMED_VARIABLE } from "./rules.js";

/** Where the code spells out nearly all of the project's own variables in a list, it would spell out this one too. */
function isAmongRead(facts: ProjectFacts, { text, peers = [] }: VariableReference): boolean {
  const read = countWhere(peers, (name) => readersOf(facts, name).length > 0 || isMentioned(facts, name));
  return read >= Math.max(3, peers.length * 0.6) && isNamedAfterProject(facts, text);
}

/** The variables in the files that read or name those of a page. */
const namesNearPage = factOfPage(({ facts, document }) => {
  const shown = new Set(document.references.flatMap((each) => (each.form === "env" ? each.text : [])));
  const files = new Set([...shown].flatMap((name) => filesNaming(facts, name)).filter(isCode));
  return [...new Set([...files].flatMap((path) => variablesIn(facts, path).mentioned))];
});

function slipOf({ reference, present }: Case): Breakage | undefined {
  const [{ text }, { facts }] = [reference, present];
  const isOwn = !reference.isReadByPage && !PLATFORM_VARIABLE.test(text) && isNamedAfterProject(facts, text);
  if (!isOwn || mayBeBuilt(facts, text)) return undefined;
  const parts = partsOf(text);
  const lacksOneWord = (name: string): boolean =>
    parts.length > 3 &&
    parts.some((_, at) => parts.toSpliced(at, 1).join("_").toUpperCase() === name && at < parts.length - 1);
  const [meant, other] = namesNearPage(present).filter((name) => isSlipOf(text, name) || lacksOneWord(name));
  return meant && !other ? didYouMean(`the code does not read \`${text}\``, reference, meant) : undefined;
}

export const ENV_MISSING = {
  code: "env-missing",
  kind: "env",
  severity: "error",
  means: "The document names an environment variable that the code does not read.",
  clear: "Use the variable that took its place, or remove the text.",
  example: {
    given: "The code read `LOOM_WIDTH`, and now reads `LOOM_SIZE`.",
    wrong: { text: "Set `LOOM_WIDTH`." },
    mended: { text: "Set `LOOM_SIZE`." },
  },
} as const;

export const envKind = {
  form: "env",
  reports: ENV_MISSING,
  find: findVariables,
  test(reference, { facts }) {
    const { text } = reference;
    const [reader] = readersOf(facts, text);
    if (reader !== undefined) return holds(`${reader} reads it`);
    if (isMentioned(facts, text)) return unknown(NAMED_VARIABLE);
    const settings = settingAfterPrefix(facts, text);
    const words = [text, `$${text}`, ...settings, ...(settings.length > 0 ? SETTINGS_WORDS : [])];
    const isClosed = settings.length === 0 && isAmongRead(facts, reference);
    return { state: "absent", isClosed, trace: { words, within: isCode }, detail: undefined };
  },
  slipOf,
  cases: (absence) => [absence],
  exceptions: EXCEPTIONS,
  describe({ reference, evidence, present: { facts } }) {
    const { text } = reference;
    if (evidence === undefined) {
      const beside = (reference.peers ?? []).flatMap((name) => readersOf(facts, name));
      const names = new Set(beside.flatMap((path) => variablesIn(facts, path).read));
      const unlisted = [...names].filter((name) => !reference.peers?.includes(name));
      return didYouMean(`the code does not read \`${text}\``, reference, soleNeighbour(text, unlisted));
    }
    const suggestion = heirOf(text, evidence, facts);
    return didYouMean(`the code no longer reads \`${text}\` (removed ${evidence.when})`, reference, suggestion);
  },
} satisfies Kind<VariableReference, undefined, Case>;
