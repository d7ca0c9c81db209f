import { groupBy } from "../../core/collections.js";
import { shortDigest } from "../../files/hash.js";
import { historyStamp } from "../../git/history-stamp.js";
import { ProjectFacts } from "../../project/facts.js";
import type { JudgedDocument } from "../../project/setting.js";
import { Project } from "../../structure/project.js";
import type { Inventory } from "../../trees/inventory.js";
import { type Judgement, judgeAgainst, type Ruling, type Verdict, type VerdictOptions } from "../verdicts.js";
import { type Grounds, groundsWith, keyOf, listingOf, NO_GROUNDS, stillStand, wasSteady } from "./grounds.js";
import { Reads, watchedFacts } from "./watch.js";

/** Keeps verdicts together with all that they rest on, and uses them again for as long as that stands. */

interface KeptDocument {
  /** Each with its reference's place among the document's. */
  rulings: [number, Ruling][];
  /** The words that history was asked about for it. */
  traced: number[];
}

interface Kept {
  grounds: Grounds;
  documents: Record<string, KeptDocument>;
  notes: string[];
}

const NOTHING_KEPT: Kept = { grounds: NO_GROUNDS, documents: {}, notes: [] };

/** Names all that judges may know of a project besides its files' content. */
function settingOf(disk: Inventory): string {
  return shortDigest(JSON.stringify([listingOf(disk), disk.repository && historyStamp(disk.repository)]));
}

/** A judge reads a document's own page unwatched, so its key names that too. */
function documentKey({ file, path, digest }: JudgedDocument, disk: Inventory): string {
  return JSON.stringify([file, path, digest, path !== undefined && disk.has(path) && keyOf(disk, path)]);
}

function keptOf(document: JudgedDocument, verdicts: readonly Verdict[], { traced }: Judgement): KeptDocument {
  const places = new Map(document.references.map((reference, index) => [reference, index]));
  return {
    rulings: verdicts.map(({ document: _, reference, ...ruling }) => [places.get(reference) ?? -1, ruling]),
    traced: traced.get(document) ?? [],
  };
}

function verdictsOf(document: JudgedDocument, kept: KeptDocument | undefined): Verdict[] {
  return (kept?.rulings ?? []).flatMap(([index, ruling]) => {
    const reference = document.references[index];
    return reference ? { document, reference, ...ruling } : [];
  });
}

function vocabularyOf(documents: Kept["documents"]): string {
  return [...new Set(Object.values(documents).flatMap(({ traced }) => traced))].sort().join();
}

class Judging {
  private readonly disk: Inventory;
  private readonly keys: Map<JudgedDocument, string>;

  constructor(
    documents: readonly JudgedDocument[],
    private readonly options: VerdictOptions,
    private readonly plain: ProjectFacts,
    private readonly keep: (kept: Kept) => void,
  ) {
    this.disk = options.source.disk;
    this.keys = new Map(documents.map((document) => [document, documentKey(document, this.disk)]));
  }

  async from(known: Kept | undefined): Promise<Pick<Judgement, "verdicts" | "notes">> {
    const reused = known && stillStand(known.grounds, this.disk, this.plain) ? await this.reuse(known) : undefined;
    const { documents, notes } = reused ?? (await this.complete(NOTHING_KEPT));
    return { verdicts: [...this.keys].flatMap(([document, key]) => verdictsOf(document, documents[key])), notes };
  }

  /**
   * Documents bear on each other in two ways: a test of the past knows the words that any of them traces, and a note
   * speaks for all. Undefined where either may differ.
   */
  private async reuse(known: Kept): Promise<Kept | undefined> {
    const keys = new Set(this.keys.values());
    const stay = Object.entries(known.documents).filter(([key]) => keys.has(key));
    if (stay.length === keys.size && stay.length === Object.keys(known.documents).length) return known;
    if (known.notes.length > 0 || stay.length === 0) return undefined;
    const documents = Object.fromEntries(stay);
    return this.complete({ ...known, documents }, vocabularyOf(known.documents));
  }

  /** Judges the documents that `earlier` lacks. */
  private async complete(earlier: Kept, vocabulary?: string): Promise<Kept> {
    const { disk, options, plain } = this;
    const fresh = [...this.keys].filter(([, key]) => !(key in earlier.documents));
    const reads = new Reads();
    const facts = watchedFacts(disk, options.extractor, plain, reads);
    const alsoTraced = Object.values(earlier.documents).flatMap(({ traced }) => traced);
    const judgement = await judgeAgainst(
      facts,
      fresh.map(([document]) => document),
      options,
      alsoTraced,
    );
    const byDocument = groupBy(judgement.verdicts, ({ document }) => document);
    const documents = { ...earlier.documents };
    for (const [document, key] of fresh) documents[key] = keptOf(document, byDocument.get(document) ?? [], judgement);
    if (vocabulary !== undefined && vocabulary !== vocabularyOf(documents)) return this.complete(NOTHING_KEPT);
    const grounds = groundsWith(earlier.grounds, reads, disk);
    const kept = { grounds: grounds ?? NO_GROUNDS, documents, notes: judgement.notes };
    if (grounds && wasSteady(disk)) this.keep(kept);
    return kept;
  }
}

/** Judges each reference of some documents against a project. The cache changes nothing but the time. */
export async function judgeDocuments(
  documents: readonly JudgedDocument[],
  options: VerdictOptions,
): Promise<Pick<Judgement, "verdicts" | "notes">> {
  const {
    source: { disk },
    extractor,
    from,
  } = options;
  const plain = new ProjectFacts(new Project(disk, extractor));
  const name = from === undefined && disk.cache.isKept ? extractor.qualified("verdicts") : undefined;
  if (name === undefined) return judgeAgainst(plain, documents, options);
  const table = disk.cache.table(name, settingOf(disk));
  return new Judging(documents, options, plain, (kept) => table.set("", kept)).from(table.get<Kept>("")?.value);
}
