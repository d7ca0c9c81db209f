import { compareFingerprints, extractFileFingerprint } from "../../shared/index.js";
import { applyEdit, type Edit, findEdits } from "./edits.js";
import type { Language } from "./languages.js";
import { countSyntaxErrors, parseSource } from "./syntax.js";

/** One edit, and what the fingerprints made of it. */
export interface Trial {
  kind: string;
  expected: Edit["expected"];
  correct: boolean;
  line: number;
  before: string;
  after: string;
  details: string[];
}

export interface FileTrials {
  parsesCleanly: boolean;
  trials: Trial[];
}

function linesAround(source: string, start: number, end: number): string {
  const stop = source.indexOf("\n", end);
  const lines = source.slice(source.lastIndexOf("\n", start - 1) + 1, stop < 0 ? undefined : stop);
  return lines.slice(0, 200);
}

/** Tries the chosen edits one at a time. An edit that adds a syntax error has no known class and is left out. */
export async function runTrials(
  path: string,
  content: string,
  language: Language,
  choose: (edits: Edit[]) => Edit[] = (edits) => edits,
): Promise<FileTrials> {
  const source = content.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const root = parseSource(language, source);
  const errors = countSyntaxErrors(root);
  const original = await extractFileFingerprint(path, source);
  const trials: Trial[] = [];
  for (const edit of choose(findEdits(source, root, language))) {
    const edited = applyEdit(source, edit);
    if (edited === source || countSyntaxErrors(parseSource(language, edited)) > errors) continue;
    const { changeLevel, details } = compareFingerprints(original, await extractFileFingerprint(path, edited));
    trials.push({
      kind: edit.kind,
      expected: edit.expected,
      correct: (changeLevel === "STRUCTURAL") === (edit.expected === "STRUCTURAL"),
      line: source.slice(0, edit.start).split("\n").length,
      before: linesAround(source, edit.start, edit.end),
      after: linesAround(edited, edit.start, edit.start + edit.text.length),
      details,
    });
  }
  return { parsesCleanly: errors === 0, trials };
}
