import { groupBy } from "../../core/collections.js";
import { kindOf } from "../../kinds/index.js";
import type { Verdict } from "../../references/verdicts.js";
import type { ConfigVersion } from "../project.js";
import { describe, type SymbolChange } from "./changes.js";
import type { Draft } from "./draft.js";
import { type Tie, Ties } from "./ties.js";
import { acceptCommand } from "./wording.js";

export type ExportCode = "export-removed" | "export-renamed" | "export-changed";

/** A line that needs an edit. */
export interface WrongLine {
  code: string;
  draft: Draft;
  /** The changes that explain it. */
  changes: SymbolChange[];
}

interface Absence {
  verdict: Exclude<Verdict, { verdict: "holds" }>;
  ties: Tie[];
}

function codeOf({ diff }: SymbolChange): ExportCode {
  return diff.kind !== "found" ? "export-removed" : diff.newName === undefined ? "export-changed" : "export-renamed";
}

function fixFor({ diff }: SymbolChange): string {
  return `Update the text, then run: ${acceptCommand(diff.old.name)}`;
}

function plainLine({ verdict, ties }: Absence): WrongLine[] {
  if (verdict.verdict !== "broken") return [];
  const { document, reference, message, before, after, suggestion, replacement, wasBroken } = verdict;
  const draft: Draft = {
    ...{ file: document.file, line: reference.line, column: reference.column },
    ...{ subject: verdict.subject ?? reference.text, message, before, after, suggestion, replacement },
    fix: replacement && "Run: driftkit fix",
    wasThere: () => wasBroken,
  };
  return [{ code: kindOf(reference).reports.code, draft, changes: wasBroken ? [] : ties.map(({ change }) => change) }];
}

/** Where history says nothing, the record is the evidence. */
function recordedLine({ verdict, ties }: Absence, { change, member }: Tie): WrongLine {
  const { document, reference } = verdict;
  const words = describe(change, member);
  const broken = verdict.verdict === "broken" ? verdict : undefined;
  const draft: Draft = {
    ...words,
    ...{ file: document.file, line: reference.line, column: reference.column },
    message: broken?.message ?? words.message,
    suggestion: broken?.suggestion ?? words.suggestion,
    replacement: broken?.replacement,
    fix: fixFor(change),
    standsFor: kindOf(reference).reports.code,
    wasThere: (start) => broken?.wasBroken ?? (change.isOld && start.textOf(document.file).includes(reference.text)),
  };
  return { code: codeOf(change), draft, changes: ties.map((each) => each.change) };
}

/** Version 1 has an error for each recorded symbol that broke, whether or not a line shows it. */
function releasedErrors(changes: readonly SymbolChange[], lines: readonly WrongLine[]): WrongLine[] {
  const shown = new Set(lines.flatMap(({ code, changes }) => (code.startsWith("export-") ? changes : [])));
  return changes.flatMap((change) => {
    const { diff, place, source } = change;
    const isCompatible =
      codeOf(change) === "export-changed" && "changes" in diff && !diff.changes.some((each) => each.isBreaking);
    if (source === undefined || place === undefined || isCompatible || shown.has(change)) return [];
    return { code: codeOf(change), draft: { ...describe(change), ...place, fix: fixFor(change) }, changes: [change] };
  });
}

/** The broken references. For a symbol in a record, the symbol's code stands in for the reference's. */
export function wrongLines(
  verdicts: readonly Verdict[],
  changes: readonly SymbolChange[],
  version: ConfigVersion,
): WrongLine[] {
  const ties = new Ties(changes);
  const absences = verdicts.flatMap((verdict): Absence[] => {
    if (verdict.verdict === "holds") return [];
    const {
      document: { file },
      reference,
      absent,
    } = verdict;
    return [{ verdict, ties: absent ? ties.of(file, reference, absent.owner) : ties.ofPlainName(file, reference) }];
  });
  const recordedTie = (absence: Absence): Tie | undefined => absence.ties.find(({ change }) => change.source);
  const lines = [...groupBy(absences, (each) => recordedTie(each)?.change)].flatMap(([change, group]) =>
    group.flatMap((absence, index) => {
      const tie = recordedTie(absence);
      const isRepeat = version === 1 && index > 0 && change !== undefined && codeOf(change) === "export-changed";
      return tie && !isRepeat ? recordedLine(absence, tie) : plainLine(absence);
    }),
  );
  return version === 1 ? [...lines, ...releasedErrors(changes, lines)] : lines;
}
