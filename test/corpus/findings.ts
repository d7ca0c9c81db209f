import { existsSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { fileNameOf, type Repository, readTable } from "./repositories.js";

export const Finding = z.object({
  file: z.string().nullable(),
  line: z.number().nullable(),
  column: z.number().nullable(),
  severity: z.string(),
  code: z.string(),
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** A finding with none of its text. The label is `true` where the document needs an edit. */
const Kept = z.object({
  place: z.string(),
  severity: z.string(),
  code: z.string(),
  label: z.enum(["true", "false", "?"]),
});
export type Kept = z.infer<typeof Kept>;

export interface Difference {
  lost: Kept[];
  added: Finding[];
  /** Kept and found again, but not yet judged. */
  unlabelled: Finding[];
  /** Today's findings, each with the label that it had. */
  current: Kept[];
}

export const placeOf = ({ file, line, column }: Finding): string =>
  [file ?? ".", line, column].filter((part) => part !== null).join(":");

export function compare(kept: readonly Kept[], found: readonly Finding[]): Difference {
  const difference: Difference = { lost: [...kept], added: [], unlabelled: [], current: [] };
  for (const finding of found) {
    const { severity, code } = finding;
    const place = placeOf(finding);
    const at = difference.lost.findIndex(
      (old) => old.place === place && old.severity === severity && old.code === code,
    );
    const [twin] = at < 0 ? [] : difference.lost.splice(at, 1);
    if (!twin) difference.added.push(finding);
    else if (twin.label === "?") difference.unlabelled.push(finding);
    difference.current.push(twin ?? { place, severity, code, label: "?" });
  }
  return difference;
}

const keptFile = (repository: Repository): URL => new URL(`findings/${fileNameOf(repository)}.tsv`, import.meta.url);

export function readKept(repository: Repository): Kept[] {
  const file = keptFile(repository);
  if (!existsSync(file)) return [];
  return readTable(file).map(([place, severity, code, label]) => Kept.parse({ place, severity, code, label }));
}

export function writeKept(repository: Repository, kept: readonly Kept[]): void {
  const rows = kept.map(({ place, severity, code, label }) => `${place}\t${severity}\t${code}\t${label}\n`);
  rows.sort(new Intl.Collator("en", { numeric: true }).compare);
  writeFileSync(keptFile(repository), `place\tseverity\tcode\tlabel\n${rows.join("")}`);
}
