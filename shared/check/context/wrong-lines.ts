import type { Found, Gone } from "../../diff/model.js";
import { SYMBOL_CODES } from "../../documents/former-codes.js";
import { kindOf } from "../../kinds/index.js";
import type { Verdict } from "../../references/verdicts.js";
import type { SymbolChange } from "./changes.js";
import type { Draft } from "./draft.js";

/** A line that needs an edit. */
export interface WrongLine {
  code: string;
  draft: Draft;
  /** The changed symbols that it is wrong about. */
  changes: SymbolChange[];
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

/** The symbol's own name, the types that it changed through, and the members and parameters that it lost. */
function namesOf(diff: Found | Gone): string[] {
  const breaking = diff.kind === "found" ? diff.changes.filter(({ isBreaking }) => isBreaking) : [];
  const parts = breaking.flatMap(({ via = "", detail }) => [...wordsIn(via), wordsIn(detail.path.at(-1) ?? "")[0]]);
  return [wordsIn(diff.old.name).at(-1), ...parts].filter((name) => name !== undefined);
}

export function wrongLines(verdicts: readonly Verdict[], changes: readonly SymbolChange[]): WrongLine[] {
  const named = changes.map((change) => ({ change, names: namesOf(change.diff) }));
  return verdicts.flatMap((verdict): WrongLine[] => {
    if (verdict.verdict !== "broken") return [];
    const { document, reference, absent, message, before, after, suggestion, replacement, wasBroken } = verdict;
    const { code } = kindOf(reference).reports;
    const draft: Draft = {
      ...{ file: document.file, line: reference.line, column: reference.column },
      ...{ subject: verdict.subject ?? reference.text, message, before, after, suggestion, replacement },
      fix: replacement && "Run: driftkit fix",
      wasThere: () => wasBroken,
    };
    const words = SYMBOL_CODES.includes(code) ? [reference.text, ...(absent.owner?.path ?? [])] : [];
    const about = named.filter(
      ({ change: { source }, names }) =>
        words.some((word) => names.includes(word)) && (source?.paths.includes(document.file) ?? true),
    );
    return [{ code, draft, changes: about.map(({ change }) => change) }];
  });
}
