import { isInside, lineFinder } from "../../files/text.js";
import { linesOf } from "../../markdown/outline.js";
import { cellsOf } from "../drift-report.js";
import type { Page, Spot } from "./skill-text.js";

type Fault = Spot & { reason: string };

function unclosedFences({ file, text, outline }: Page): Fault[] {
  const lineAt = lineFinder(text);
  return outline.unclosedFences
    .filter(({ start, end }) => text.slice(start, end).trim() !== "")
    .map(({ start }) => ({ file, line: lineAt(start), reason: "close this code fence" }));
}

function unevenRows({ file, text, outline }: Page): Fault[] {
  let width: number | undefined;
  return linesOf(text).flatMap((line, index) => {
    const row = line.text.trim();
    if (!row.startsWith("|") || isInside(outline.fences, line.start)) {
      width = undefined;
      return [];
    }
    const cells = cellsOf(row).length;
    width ??= cells;
    return cells === width
      ? []
      : { file, line: index + 1, reason: `this row has ${cells} cells, and its table ${width}` };
  });
}

const CHECKS = [
  { words: /(?:unbalanced|unclosed)[ _-](?:code\s+)?fence/i, faults: unclosedFences },
  { words: /table[ _-]drift|column\s+count/i, faults: unevenRows },
];

/** The faults of the kind that a gap tells of. Undefined where there is no test for its kind. */
export function structureFaults(gapText: string, pages: readonly Page[]): Fault[] | undefined {
  const checks = CHECKS.filter(({ words }) => words.test(gapText));
  return checks.length > 0 ? checks.flatMap(({ faults }) => pages.flatMap(faults)) : undefined;
}
