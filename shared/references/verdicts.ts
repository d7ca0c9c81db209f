import type { Place } from "../api/model.js";
import { groupBy } from "../core/collections.js";
import type { Progress } from "../core/progress.js";
import type { Reference } from "./find.js";
import type { Extractor } from "../structure/project.js";
import type { Source } from "../trees/source.js";
import { Base } from "../evidence/base.js";
import type { ProjectFacts } from "../project/facts.js";
import { isOwnImport, type UnreadFile, unreadHolder } from "./unread.js";
import { type Question, Witness, wordsTracedBy } from "../evidence/history/search.js";
import type { Absent, Breakage, Evidence, JudgedDocument, Outcome } from "../evidence/model.js";
import { judgeOf } from "../kinds/index.js";

/** Plain JSON. */
export type Ruling =
  | { verdict: "holds"; symbol?: Place | undefined; page?: string | undefined }
  /** `absent` is set where it was not found, though that proves nothing, and `unread` where it may lie in that file. */
  | { verdict: "unknown"; reason: string; absent?: Pick<Absent, "owner">; unread?: UnreadFile }
  /** `wasBroken` says that it was broken at `from` already, in the same document. */
  | ({ verdict: "broken"; absent: Pick<Absent, "owner">; wasBroken: boolean } & Breakage);

export type Verdict = { document: JudgedDocument; reference: Reference } & Ruling;

export interface Judgement {
  verdicts: Verdict[];
  notes: string[];
  /** The words that history was asked about. */
  traced: Map<JudgedDocument, number[]>;
}

export interface VerdictOptions {
  source: Source;
  extractor: Extractor;
  /** A revision: the base of a pull request. */
  from?: string | undefined;
  progress?: Progress | undefined;
}

interface Tested {
  document: JudgedDocument;
  reference: Reference;
  outcome: Outcome;
}

const NO_EVIDENCE = "it was not found, but nothing shows that the project ever had it";

/** The readings of each place in a document, up to the first that holds. */
function testPlaces(document: JudgedDocument, facts: ProjectFacts): Tested[][] {
  return [...groupBy(document.references, ({ line, column }) => `${line}:${column}`).values()].map((readings) => {
    const tested: Tested[] = [];
    for (const reference of readings) {
      const outcome = judgeOf(reference.form).test(reference, { facts, document });
      const isExcused = outcome.state === "absent" && reference.excuse !== undefined;
      tested.push({
        document,
        reference,
        outcome: isExcused ? { state: "unknown", reason: reference.excuse ?? "" } : outcome,
      });
      if (outcome.state === "holds") break;
    }
    return tested;
  });
}

function isQuestion(tested: Tested): tested is Tested & Question {
  return tested.outcome.state === "absent";
}

/** Judges each reference of some documents against a project. History is asked only about what does not hold now. */
export async function judgeAgainst(
  facts: ProjectFacts,
  documents: readonly JudgedDocument[],
  options: VerdictOptions,
  alsoTraced: readonly number[] = [],
): Promise<Judgement> {
  const { source, extractor, from, progress } = options;
  const base = from === undefined ? undefined : new Base(from, source, extractor, facts);
  for (const [form, references] of groupBy(
    documents.flatMap((each) => each.references),
    (each) => each.form,
  ))
    await judgeOf(form).load?.(references, facts);
  const places = documents.flatMap((document, index) => {
    progress?.("Checking documents", index + 1, documents.length);
    return testPlaces(document, facts);
  });
  const questions = places.flat().filter(isQuestion);
  const heldAtBase = new Map(questions.map((question) => [question, base?.evidenceFor(question)]));
  const witness = new Witness(options, facts);
  const heldBefore = await witness.answer(
    questions.filter((question) => !heldAtBase.get(question)),
    alsoTraced,
  );
  const { repository } = source.disk;

  const verdictOn = (tested: Tested): Verdict => {
    const { document, reference, outcome } = tested;
    if (outcome.state === "holds")
      return { document, reference, verdict: "holds", symbol: outcome.symbol, page: outcome.page };
    if (!isQuestion(tested) || outcome.state === "unknown")
      return { document, reference, verdict: "unknown", reason: "reason" in outcome ? outcome.reason : NO_EVIDENCE };
    const evidence: Evidence | undefined = heldAtBase.get(tested) ?? heldBefore.get(tested);
    const present = { facts, document, repository, timeline: () => witness.timeline() };
    const breakage =
      evidence || outcome.isClosed
        ? judgeOf(reference.form).conclude(reference, outcome, evidence, present)
        : undefined;
    const absent = { owner: outcome.owner };
    if (breakage === undefined) return { document, reference, verdict: "unknown", reason: NO_EVIDENCE, absent };
    const wasBroken = base !== undefined && !heldAtBase.get(tested) && base.hadReference(document, reference);
    return { document, reference, verdict: "broken", absent, wasBroken, ...breakage };
  };
  const unlessUnread = (tested: Tested): Verdict => {
    const [verdict, { document, reference, outcome }] = [verdictOn(tested), tested];
    if (outcome.state === "holds" || reference.excuse !== undefined) return verdict;
    if (outcome.state === "unknown" && !isOwnImport(reference, facts)) return verdict;
    const loss = isQuestion(tested) ? (heldAtBase.get(tested) ?? heldBefore.get(tested)) : undefined;
    const words = outcome.state === "absent" ? outcome.trace?.words : undefined;
    const sought = { words, loss, isBroken: verdict.verdict === "broken" };
    const unread = unreadHolder(reference, sought, facts, source.disk.listing.repositories);
    if (unread === undefined) return verdict;
    const absent = outcome.state === "absent" && { absent: { owner: outcome.owner } };
    return {
      document,
      reference,
      verdict: "unknown",
      reason: `it may be in ${unread.file}: ${unread.reason}`,
      unread,
      ...absent,
    };
  };
  const verdicts = places.flatMap((readings) => {
    const all = readings.map(unlessUnread);
    return all.find(({ verdict }) => verdict !== "unknown") ?? all.find((each) => "unread" in each) ?? all.slice(0, 1);
  });
  const asked = [...groupBy(questions, ({ document }) => document)];
  const traced = new Map(asked.map(([document, own]) => [document, [...new Set(own.flatMap(wordsTracedBy))]]));
  return { verdicts, notes: witness.notes, traced };
}
