import { groupBy, remember } from "../../core/collections.js";
import type { Reference } from "../../documents/reference.js";
import { commitsThatLoseNothing } from "../../evidence/history/new-commits.js";
import type { HistoryUse } from "../../evidence/history/search.js";
import { historyStamp } from "../../git/history-stamp.js";
import { ProjectFacts } from "../../project/facts.js";
import type { JudgedDocument } from "../../project/setting.js";
import { Project } from "../../structure/project.js";
import type { Inventory } from "../../trees/inventory.js";
import { mayLeadToFinding, type Tally, talliesOf } from "../brief.js";
import { type Judgement, judgeAgainst, type Ruling, type Verdict, type VerdictOptions } from "../verdicts.js";
import { type Inputs, inputsIn, inputsOf, keyOf, layoutOf, wasSteady } from "./inputs.js";
import { KeptWork } from "./kept-work.js";
import { Reads, WatchedFacts } from "./watch.js";

/** Keeps verdicts together with their inputs, and uses them again for as long as those are the same. */

interface KeptDocument extends Partial<HistoryUse> {
  path: string | undefined;
  /** Each with the places, among the document's references, of those that got it. Most are given many times. */
  rulings: [Ruling, number[]][];
  /** The references that may lead to a finding, each with its place in `rulings`. */
  notable: [Reference, number][];
  /** Of all the others. */
  tallies: Tally[];
}

interface Kept {
  /** Names all that a test may know of a project besides its files and `head`. */
  setting: string;
  head: string;
  /** Undefined where they could not be written down. */
  inputs: Inputs | undefined;
  documents: [key: string, KeptDocument][];
  /** As `HistorySearch` has them. */
  wordsAsked: number[];
  room: number;
}

function settingOf(disk: Inventory): Pick<Kept, "setting" | "head"> {
  const { head, rest } = disk.repository ? historyStamp(disk.repository) : { head: "", rest: "" };
  return { setting: layoutOf(disk) + rest, head };
}

function wordsTracedIn({ documents }: Kept): Set<number> {
  return new Set(documents.flatMap(([, { words = [] }]) => words));
}

/** A test reads its document's own page unwatched, so the key names that too. */
function documentKey({ file, path, digest }: JudgedDocument, disk: Inventory): string {
  return JSON.stringify([file, path, digest, path !== undefined && disk.has(path) && keyOf(disk, path)]);
}

function keptOf(document: JudgedDocument, verdicts: readonly Verdict[], { history }: Judgement): KeptDocument {
  const places = new Map(document.references.map((reference, index) => [reference, index]));
  const [known, rulings, notable]: [Map<string, number>, KeptDocument["rulings"], KeptDocument["notable"]] = [
    new Map(),
    [],
    [],
  ];
  for (const { document: _, reference, ...ruling } of verdicts) {
    const at = remember(known, JSON.stringify(ruling), () => rulings.push([ruling, []]) - 1);
    rulings[at]?.[1].push(places.get(reference) ?? -1);
    if (mayLeadToFinding(ruling)) notable.push([reference, at]);
  }
  const tallies = talliesOf(verdicts.filter((each) => !mayLeadToFinding(each)));
  return { ...history.uses.get(document), path: document.path, rulings, notable, tallies };
}

function verdictsOf(document: JudgedDocument, { rulings }: KeptDocument): Verdict[] {
  const byPlace = new Array<Ruling | undefined>(document.references.length);
  for (const [ruling, places] of rulings) for (const place of places) byPlace[place] = ruling;
  return document.references.flatMap((reference, place) => {
    const ruling = byPlace[place];
    return ruling ? { document, reference, ...ruling } : [];
  });
}

function notableOf(document: JudgedDocument, { rulings, notable }: KeptDocument): Verdict[] {
  return notable.flatMap(([reference, at]) => (rulings[at] ? { document, reference, ...rulings[at][0] } : []));
}

export interface Verdicts extends Pick<Judgement, "verdicts" | "notes"> {
  /** Of those that were left out for brevity. */
  tallies: Tally[];
}

/** Judges documents against one tree. While it lives, nothing but documents may change in that tree. */
class Judge {
  private readonly disk: Inventory;
  private readonly index: ProjectFacts;
  private plain: ProjectFacts;
  /** Good only together with `kept`, whose inputs have what they read. */
  private watched: { facts: ProjectFacts; reads: Reads } | undefined;
  private kept: Kept | undefined;

  constructor(private readonly options: VerdictOptions) {
    this.disk = options.source.disk;
    this.index = new ProjectFacts(new Project(this.disk, options.extractor));
    this.plain = this.index;
  }

  async judge(documents: readonly JudgedDocument[], name: string, isBrief: boolean): Promise<Verdicts> {
    const { disk, index, kept: live } = this;
    const stored = new KeptWork<Kept["documents"], Omit<Kept, "documents" | "inputs">>(disk.cache, name);
    const work = live ? undefined : stored.read();
    const known = live ?? (work && { ...work.state, documents: work.result, inputs: work.inputs[0] });
    if (live) this.plain = new ProjectFacts(index.project.of(disk), (word) => index.filesWith(word));
    const keys = new Map(documents.map((document) => [documentKey(document, disk), document]));
    const now = live ?? settingOf(disk);
    const standing = known?.setting === now.setting ? this.standing(known, now.head) : undefined;
    this.kept = undefined;
    const kept = (standing && (await this.extended(standing, keys))) ?? (await this.afresh(now, keys));
    const { documents: result, inputs, ...state } = kept;
    if (kept !== known && inputs && !live && wasSteady(disk)) stored.write({ result, state, inputs: [inputs] });
    this.kept = kept;
    const byKey = new Map(kept.documents);
    const all = documents.flatMap((document) => {
      const own = byKey.get(documentKey(document, disk));
      return own ? { document, own } : [];
    });
    return {
      verdicts: all.flatMap(({ document, own }) => (isBrief ? notableOf : verdictsOf)(document, own)),
      tallies: isBrief ? all.flatMap(({ own }) => own.tallies) : [],
      notes: [...new Set(all.flatMap(({ own }) => own.notes ?? []))],
    };
  }

  /** What still holds of earlier verdicts, in the work tree and under today's `HEAD`. */
  private standing(known: Kept, head: string): Kept | undefined {
    const { disk, plain, options } = this;
    const inputs = known.inputs && inputsIn(plain.project, known.inputs);
    if (inputs === undefined) return undefined;
    if (head === known.head) return inputs === known.inputs ? known : { ...known, inputs };
    const commits = commitsThatLoseNothing(disk, known.head, head, wordsTracedIn(known));
    const tree = commits && commits.bytes <= known.room && options.source.atCommit(head);
    // Where the new `HEAD` gives the work tree's answers, nothing holds in it that is absent now.
    if (!commits || !tree || !inputsIn(plain.project.of(tree), inputs)) return undefined;
    const isUntouched = ({ path, isTiedToHead }: KeptDocument): boolean =>
      !isTiedToHead && (path === undefined || (!commits.paths.has(path) && tree.blobId(path) === keyOf(disk, path)));
    const documents = known.documents.every(([, each]) => isUntouched(each))
      ? known.documents
      : known.documents.map(([key, each]): Kept["documents"][number] => [isUntouched(each) ? key : "", each]);
    return { ...known, inputs, head, documents, room: known.room - commits.bytes };
  }

  /** A test of the past finds the words that any document traces. Undefined where one would now find others. */
  private async extended(known: Kept, keys: Map<string, JudgedDocument>): Promise<Kept | undefined> {
    const documents = known.documents.filter(([key]) => keys.has(key));
    if (documents.length === keys.size && documents.length === known.documents.length) return known;
    const kept = await this.completed({ ...known, documents }, keys);
    const [before, after] = [wordsTracedIn(known), wordsTracedIn(kept)];
    return known.wordsAsked.every((word) => before.has(word) === after.has(word)) ? kept : undefined;
  }

  private afresh({ setting, head }: Pick<Kept, "setting" | "head">, keys: Map<string, JudgedDocument>): Promise<Kept> {
    this.watched = undefined;
    const room = Number.MAX_SAFE_INTEGER;
    return this.completed({ setting, head, inputs: undefined, documents: [], wordsAsked: [], room }, keys);
  }

  /** Judges the documents that `earlier` lacks. */
  private async completed(earlier: Kept, keys: Map<string, JudgedDocument>): Promise<Kept> {
    const { facts, reads } = this.watch();
    const known = new Map(earlier.documents);
    const fresh = [...keys].filter(([key]) => !known.has(key));
    const documents = fresh.map(([, document]) => document);
    const judgement = await judgeAgainst(facts, documents, this.options, [...wordsTracedIn(earlier)]);
    const verdicts = groupBy(judgement.verdicts, ({ document }) => document);
    for (const [key, document] of fresh) known.set(key, keptOf(document, verdicts.get(document) ?? [], judgement));
    const inputs = inputsOf(reads, this.disk, earlier.inputs);
    reads.answers.clear();
    const { wordsAsked, room } = judgement.history;
    return {
      ...{ ...earlier, inputs, documents: [...known] },
      wordsAsked: [...new Set([...earlier.wordsAsked, ...wordsAsked])],
      room: Math.min(earlier.room, room),
    };
  }

  private watch(): { facts: ProjectFacts; reads: Reads } {
    const reads = new Reads();
    this.watched ??= { reads, facts: new WatchedFacts(this.disk, this.options.extractor, () => this.plain, reads) };
    return this.watched;
  }
}

const judges = new WeakMap<Inventory, Judge>();

/**
 * Judges each reference of some documents against a project. The cache changes nothing but the time.
 * With `isBrief`, the verdicts that lead to no finding may be only counted.
 */
export async function judgeDocuments(
  documents: readonly JudgedDocument[],
  options: VerdictOptions,
  isBrief = false,
): Promise<Verdicts> {
  const { source, extractor, from } = options;
  // An installed package reads the files of others, which are not listed.
  const name = from === undefined && !source.disk.installed ? extractor.qualified("verdicts") : undefined;
  if (name !== undefined)
    return remember(judges, source.disk, () => new Judge(options)).judge(documents, name, isBrief);
  const facts = new ProjectFacts(new Project(source.disk, extractor));
  return { ...(await judgeAgainst(facts, documents, options)), tallies: [] };
}
