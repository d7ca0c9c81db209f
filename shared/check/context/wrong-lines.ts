import { remember } from "../../core/collections.js";
import { wordsIn } from "../../core/spelling.js";
import type { Found, Gone } from "../../diff/model.js";
import { SYMBOL_CODES } from "../../documents/former-codes.js";
import { kindOf } from "../../kinds/index.js";
import type { Verdict } from "../../references/verdicts.js";
import type { Caveat } from "../../references/warnings.js";
import type { SymbolChange } from "./changes.js";
import type { Draft } from "./draft.js";

/** A line that needs an edit. */
export interface WrongLine {
  code: string;
  draft: Draft;
  /** The changed symbols that it is wrong about. */
  changes: SymbolChange[];
}

const names = new WeakMap<Found | Gone, string[]>();

/** The symbol's own name, the types that it changed through, and the members and parameters that it lost. */
function namesOf(diff: Found | Gone): string[] {
  const breaking = diff.kind === "found" ? diff.changes.filter(({ isBreaking }) => isBreaking) : [];
  const parts = breaking.flatMap(({ via = "", detail }) => [...wordsIn(via), wordsIn(detail.path.at(-1) ?? "")[0]]);
  return [wordsIn(diff.old.name).at(-1), ...parts].filter((name) => name !== undefined);
}

/** Whether a reference has a name that a change bears on, or was not found in what has one. */
export function isAbout(verdict: Verdict, diff: Found | Gone): boolean {
  const { reference } = verdict;
  const owner = verdict.verdict === "holds" ? undefined : verdict.absent?.owner;
  const words = SYMBOL_CODES.includes(kindOf(reference).reports.code) ? [reference.text, ...(owner?.path ?? [])] : [];
  return words.length > 0 && remember(names, diff, () => namesOf(diff)).some((name) => words.includes(name));
}

function faultOf(verdict: Verdict): Caveat["warning"] {
  if (verdict.verdict === "broken") return { ...verdict, code: kindOf(verdict.reference).reports.code };
  return verdict.verdict === "holds" ? verdict.warning : undefined;
}

export function wrongLines(verdicts: readonly Verdict[], changes: readonly SymbolChange[]): WrongLine[] {
  return verdicts.flatMap((verdict): WrongLine[] => {
    const { document, reference } = verdict;
    const fault = faultOf(verdict);
    if (fault === undefined) return [];
    const { code, message, before, after, suggestion, replacement, wasBroken } = fault;
    const draft: Draft = {
      ...{ file: document.file, line: reference.line, column: reference.column },
      ...{ subject: fault.subject ?? reference.text, message, before, after, suggestion, replacement },
      fix: replacement && "Run: driftkit fix",
      wasThere: () => wasBroken,
    };
    const about = changes.filter(
      ({ source, diff }) => isAbout(verdict, diff) && (source?.paths.includes(document.file) ?? true),
    );
    return [{ code, draft, changes: verdict.verdict === "broken" ? about : [] }];
  });
}
