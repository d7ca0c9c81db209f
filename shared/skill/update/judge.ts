import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { sortedSet } from "../../core/collections.js";
import { plural, someOf } from "../../core/quoting.js";
import type { SkillText } from "../gaps/skill-text.js";
import type { Worklist } from "../worklist/model.js";
import type { Remaining } from "./model.js";

const MAX_PLACES = 12;
/** A report says how things stood when it was written, and a `[MANUAL]` folder is its author's. */
const NOT_OURS = /(?:^|\/)(?:\[MANUAL\]\/|(?:test|drift|evidence)-report\b[^/]*$)/;

export interface Verdict {
  remaining: Remaining[];
  warnings: string[];
}

type Document = Worklist["documents"][number];

/** The draft lies elsewhere than the skill, so a link that leaves the package is followed from the skill. */
function holdsInPlace(reference: string, file: string, skillPackage: string): boolean {
  return (
    join(dirname(file), reference).startsWith("..") &&
    existsSync(join(skillPackage, dirname(file), reference.replace(/[#?].*/s, "")))
  );
}

function faultsOf({ file, broken = [], citations = [] }: Document, skillPackage: string) {
  const fault = (manualBlock: string | undefined, row: Remaining) => ({
    row,
    isOurs: !manualBlock && !NOT_OURS.test(file),
  });
  const references = broken
    .filter(({ reference }) => !holdsInPlace(reference, file, skillPackage))
    .map(({ line, reference: subject, reason, suggestion, manual_block }) =>
      fault(manual_block, { kind: "reference", file, line, subject, reason, ...(suggestion && { suggestion }) }),
    );
  const lost = citations.map(({ line, cites: subject, reason = "it is gone", manual_block }) =>
    fault(manual_block, { kind: "citation", file, line, subject, reason }),
  );
  return [...references, ...lost];
}

function listed(words: string, items: string[], limit = MAX_PLACES): string[] {
  return items.length > 0 ? [`${words}: ${someOf(items, limit)}`] : [];
}

/** Lines that no check can call wrong, since they may tell history. */
function doubtsOf({ documents, old_version, also, unverifiable = [] }: Worklist): string[] {
  const ours = documents.filter(({ file }) => !NOT_OURS.test(file));
  const gone = ours.flatMap(({ file, review = [] }) =>
    review.flatMap(({ symbol, status, lines }) =>
      status === "modified" ? [] : `${symbol} (${file}:${lines.join(",")})`,
    ),
  );
  const dated = ours.flatMap(({ file, version_lines = [] }) => version_lines.map(({ line }) => `${file}:${line}`));
  const described = ours.flatMap(({ description }) => description?.names_gone ?? []);
  const unverified = unverifiable.map(
    ({ name, file, reason }) => `${name === "*" ? (file ?? "all") : name} (${reason})`,
  );
  const counted = (total: number, noun: string, words: string): string[] =>
    total > 0 ? [`${plural(total, noun)} ${words}`] : [];
  return [
    ...listed("still named, though gone from the source", gone),
    ...listed("the description names what is gone, and changes only with --allow-description", described),
    ...listed(`still naming version ${old_version}`, dated),
    ...listed("could not be verified", unverified, 3),
    ...counted(also.citations_moved, "citation", "moved, and could not be mended; verify-citations lists them"),
    ...counted(also.references_unknown, "reference", "could not be judged"),
    ...counted(also.citations_unknown, "citation", "could not be judged"),
  ];
}

/** A change need not make a line wrong, but an export whose text is all as it was may have been overlooked. */
export function unreviewed({ documents }: Worklist, before: SkillText, after: SkillText): string[] {
  const rows = documents.flatMap(({ review = [] }) => review).filter(({ status }) => status === "modified");
  const textOn = (name: string, text: SkillText): string =>
    JSON.stringify(text.namings(name).map(({ passage }) => passage));
  const names = sortedSet(rows.map(({ symbol }) => symbol)).filter(
    (name) => textOn(name, before) === textOn(name, after),
  );
  return listed("changed in the source, while the text on it is as it was", names);
}

/** Sorts a draft's whole worklist into what stops it from being published, and what the user is only told. */
export function judgeDraft(worklist: Worklist, skillPackage: string): Verdict {
  const faults = worklist.documents.flatMap((document) => faultsOf(document, skillPackage));
  const theirs = faults.flatMap(({ row: { file, line, reason }, isOurs }) =>
    isOurs ? [] : `${file}:${line} is wrong, but only its author may mend a [MANUAL] block or a report: ${reason}`,
  );
  return {
    remaining: faults.flatMap(({ row, isOurs }) => (isOurs ? row : [])),
    warnings: [...theirs, ...doubtsOf(worklist)],
  };
}
