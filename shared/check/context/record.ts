import type { Place } from "../../api/model.js";
import { groupBy } from "../../core/collections.js";
import { wordsIn } from "../../core/spelling.js";
import type { Found, Gone } from "../../diff/model.js";
import type { Reference } from "../../documents/reference.js";
import type { Question } from "../../evidence/model.js";
import { type Recorded, recordEvidence } from "../../evidence/record.js";
import { joinPath } from "../../files/paths.js";
import { ProjectFacts } from "../../project/facts.js";
import { recordedExports } from "../../provenance/record/exports.js";
import { storedRecord } from "../../provenance/record/format.js";
import { judgeAgainst, type Verdict, type VerdictOptions } from "../../references/verdicts.js";
import { Project } from "../../structure/project.js";
import { isChange } from "./changes.js";
import type { ComparedSource } from "./sources.js";
import { isAbout } from "./wrong-lines.js";

/** Asks a source's record about the references for which there was no other evidence. */

function hasLoss(diff: Found | Gone): boolean {
  return diff.kind !== "found" || diff.newName !== undefined || diff.changes.some(({ isBreaking }) => isBreaking);
}

export function lossesOf({ comparison }: ComparedSource): (Found | Gone)[] {
  return comparison?.symbols.filter(isChange).filter(hasLoss) ?? [];
}

/** The types in which a symbol changed, as they were. */
function changedTypes({ old, changes }: Found, { map }: ComparedSource): Recorded[] {
  const names = new Set(changes.flatMap(({ via = "" }) => wordsIn(via)));
  return Object.keys(storedRecord(map)?.types ?? {}).flatMap((id) => {
    const [file, name] = [id.slice(0, id.lastIndexOf("#")), id.slice(id.lastIndexOf("#") + 1)];
    const type = old.likeness && names.has(name) && old.symbols.source.definitionAt({ file, path: [name] });
    return type ? { ...type, entries: [] } : [];
  });
}

function recordedOf(diff: Found | Gone, source: ComparedSource): Recorded[] {
  const { old } = diff;
  const [top = old.name, ...members] = old.likeness ? old.path : wordsIn(old.name);
  const place: Place = { file: old.file, path: [top, ...members] };
  if (diff.kind !== "found") {
    const offers = recordedExports(source.map).filter(({ file, name }) => file === old.file && name === old.name);
    const entries = offers.flatMap(({ importPaths }) => importPaths.flatMap(({ entry }) => entry || []));
    return [{ ...place, shapes: old.shapes, entries }];
  }
  const today = { file: diff.now.file, path: diff.now.path, shapes: old.shapes, entries: [] };
  const [oldName, name] = [old.name, diff.newName ?? ""].map((each) => wordsIn(each).at(-1));
  if (oldName && name) return [{ ...today, rename: { oldName, name } }];
  // A map with no record lists parameters loosely, which shows no call to be wrong.
  return old.likeness ? [today, ...changedTypes(diff, source)] : [];
}

function placeOf({ document, reference }: Verdict): string {
  return `${document.file}:${reference.line}:${reference.column}`;
}

/** The names, however plain, for which the record has a symbol that is gone. */
function namesOfGone(verdicts: readonly Verdict[], losses: readonly (Found | Gone)[], source: ComparedSource) {
  const gone = groupBy(
    losses.filter((diff) => diff.kind !== "found" || diff.newName !== undefined),
    ({ old }) => old.name,
  );
  return verdicts.filter(({ verdict, document, reference: { form, text, line } }) => {
    const [diff] = (verdict === "unknown" && form === "name" && gone.get(text)) || [];
    const page = diff && source.documents.naming(text).find(({ input }) => input.name === document.file);
    return diff && page?.mentionsOf(diff.old).some((each) => each.line === line);
  });
}

/** Only a document that may be wrong about what the record has lost is judged again, so most runs do nothing here. */
export async function withRecord(
  verdicts: Verdict[],
  source: ComparedSource,
  options: VerdictOptions,
): Promise<Verdict[]> {
  const losses = lossesOf(source);
  if (losses.length === 0 || source.code === undefined) return verdicts;
  const doubtful = verdicts.filter(
    (each) => losses.some((diff) => isAbout(each, diff)) && source.paths.includes(each.document.file),
  );
  if (doubtful.length === 0) return verdicts;
  const { disk } = options.source;
  const root = disk.folder.relative(source.code.disk.folder.realPath);
  const recorded = losses
    .flatMap((diff) => recordedOf(diff, source))
    .map((each) => ({
      ...each,
      file: joinPath(root, each.file),
      entries: each.entries.map((entry) => joinPath(root, entry)),
    }));
  const facts = new ProjectFacts(new Project(disk, options.extractor));
  const evidenceFor = recordEvidence(recorded, facts, options.extractor);
  const answered = new Set<Reference>();
  const record = (question: Question) => {
    const evidence = evidenceFor(question);
    if (evidence) answered.add(question.reference);
    return evidence;
  };
  const isNamed = new Set(namesOfGone(doubtful, losses, source).map(({ reference }) => reference));
  const documents = [...new Set(doubtful.map(({ document }) => document))].map((document) => ({
    ...document,
    references: document.references.map((each) => (isNamed.has(each) ? { ...each, isRecorded: true } : each)),
  }));
  const again = (await judgeAgainst(facts, documents, { ...options, record })).verdicts.filter(
    ({ reference }) => answered.has(reference) || "isRecorded" in reference,
  );
  const better = new Map(again.map((each) => [placeOf(each), each]));
  return verdicts.map((each) => ({ ...(better.get(placeOf(each)) ?? each), document: each.document }));
}
