import { lastName, namesIn } from "../../api/locate.js";
import { groupBy, remember } from "../../core/collections.js";
import { lineNumber } from "../../files/fields.js";
import { nameOf, pathKey } from "../../files/paths.js";
import { isInside } from "../../files/text.js";
import { type NamesBeside, namesBeside } from "../../markdown/citation-names.js";
import { type InlineCitation, likelyExamples } from "../../markdown/citations.js";
import { protectedSpans } from "../../markdown/markers.js";
import { outlineOf } from "../../markdown/outline.js";
import type { MapEntry } from "../map.js";
import { besideHeader } from "./body.js";
import { type CitationJudge, unknown, VERIFIED, type Verdict } from "./judge.js";

/** The key of the entries whose file is not in the source. */
export const NO_FILE = "";
export const AMBIGUOUS = "its line was one symbol's and is another's; write the name beside it";

/** What a citation is about, and how it stands. */
interface Reading {
  name?: string;
  verdict: Verdict;
  /** The line that the map has for the symbol. */
  recorded?: number | null;
  /** The citation has the symbol's new line, and the map its old one. */
  isAhead?: boolean;
  /** The citation is of the symbol's body, or of a range around its header. Any symbol's header is a surer reading. */
  isLoose?: boolean;
  /** The other reading of a citation with no name, which holds if the citation has been mended already. */
  ifMended?: Reading | undefined;
}

export type ReadCitation = Reading & { citation: InlineCitation };

function isVerified({ verdict }: Reading): boolean {
  return verdict.verification === "verified";
}

/**
 * Decides the citations that have two readings by the document's other citations. One is moved only where
 * another is certainly stale. A fix leaves none of those, so a repeated fix moves nothing twice.
 */
function settle(text: string, readings: ReadCitation[]): ReadCitation[] {
  if (!readings.some(({ ifMended }) => ifMended)) return readings;
  const blocks = protectedSpans(text, outlineOf(text)) ?? [];
  const certain = readings.filter(({ citation, ifMended }) => !ifMended && !isInside(blocks, citation.start));
  const hasOld = certain.some((each) => each.verdict.verification === "moved" && each.recorded === each.citation.line);
  const hasNew = certain.some(({ isAhead }) => isAhead);
  return readings.map((reading) => {
    const { citation, ifMended } = reading;
    if (!ifMended) return reading;
    if (hasOld === hasNew) return { citation, verdict: unknown(AMBIGUOUS) };
    return hasOld ? reading : { citation, ...ifMended };
  });
}

/** Finds what each citation in a document is about: the symbol named beside it, else the entry with its line. */
export class InlineJudge {
  private readonly indexes = new Map<string, FileEntries>();

  constructor(
    private readonly judge: CitationJudge,
    private readonly entriesByFile: ReadonlyMap<string, MapEntry[]>,
  ) {}

  read(text: string, citations: readonly InlineCitation[]): ReadCitation[] {
    const examples = new Set(this.citesOurCode(citations) ? [] : likelyExamples(text, citations));
    const readings = [...namesBeside(text, citations)].map(([citation, names]) => ({
      citation,
      ...(examples.has(citation) ? { verdict: unknown("it looks like an example") } : this.readOne(citation, names)),
    }));
    return settle(text, readings);
  }

  /** Whether any citation is of a file that is there, or that the map says was. */
  private citesOurCode(citations: readonly InlineCitation[]): boolean {
    const lost = new Set(this.entriesByFile.get(NO_FILE)?.map(({ source_file }) => nameOf(pathKey(source_file ?? ""))));
    return citations.some(({ path }) => this.judge.filesFor(path).length > 0 || lost.has(nameOf(pathKey(path))));
  }

  private readOne({ path, line, lastLine }: InlineCitation, { stated, hinted, shared }: NamesBeside): Reading {
    const [file, other] = this.judge.filesFor(path);
    if (other !== undefined) return { verdict: unknown(`several files are named ${path}`) };
    if (file === undefined) return { verdict: this.judge.absent(path) };
    const agreeing = (readings: Reading[]): Reading | undefined =>
      readings.find((each) => isVerified(each) && !each.isLoose) ?? readings.find(({ recorded }) => recorded === line);
    for (const names of stated) {
      const readings = this.named(file, names, line, lastLine);
      const [first] = readings;
      if (first === undefined) continue;
      const own = agreeing(readings);
      if (own) return own;
      // Before a citation is called wrong, it may be right of something else that the passage names.
      const others = line === null ? [] : this.named(file, [...hinted, ...shared], line, lastLine);
      const loose = readings.filter(({ isLoose }) => isLoose);
      const inOther = others.find((each) => isVerified(each) && !first.name?.startsWith(`${each.name}.`));
      return loose.find(isVerified) ?? agreeing(others) ?? loose[0] ?? inOther ?? first;
    }
    const unplaced = { verdict: this.judge.place(file, line && Math.max(line, lastLine ?? 0)) };
    if (line === null) return unplaced;
    return (
      agreeing(this.named(file, hinted, line)) ??
      this.byLine(file, line) ??
      agreeing(this.named(file, shared, line)) ??
      unplaced
    );
  }

  private named(
    file: string,
    names: readonly string[],
    line: number | null,
    lastLine: number | null = null,
  ): Reading[] {
    const readings: Reading[] = [];
    for (const name of new Set(names)) {
      const entries = this.symbolsCalled(file, name);
      readings.push(...entries.map((entry) => this.readLoosely(file, entry, line, lastLine)));
    }
    return readings;
  }

  private readLoosely(file: string, entry: MapEntry, line: number | null, lastLine: number | null): Reading {
    const reading = this.readAs(file, entry, line);
    const { verdict, recorded } = reading;
    if (line === null || verdict.verification !== "moved" || recorded === line) return reading;
    const loose = besideHeader({ line, lastLine }, this.judge.extentsOf(file, entry), this.shiftOf(file, entry));
    return loose ? { ...reading, verdict: loose, isLoose: true } : reading;
  }

  /** By how many lines a symbol has moved. For one with no line in the map, the file's entries tell, if they agree. */
  private shiftOf(file: string, entry: MapEntry): number | undefined {
    const own = (each: MapEntry): number[] => {
      const recorded = lineNumber(each.source_line);
      if (recorded === null) return [];
      const { verification, newLine } = this.judge.symbol(file, each, recorded);
      return verification === "verified" ? [0] : newLine === undefined ? [] : [newLine - recorded];
    };
    const index = this.entriesOf(file);
    index.shifts ??= [...new Set(this.entriesByFile.get(file)?.flatMap(own))];
    return own(entry)[0] ?? (index.shifts.length === 1 ? index.shifts[0] : undefined);
  }

  /** A member may be written without its owner, and any name after a package or a variable. */
  private symbolsCalled(file: string, name: string): MapEntry[] {
    const last = lastName(name);
    const alike = this.entriesOf(file).byLastName.get(last) ?? [];
    const exact = alike.filter(({ export_name }) => namesIn(export_name).join(".") === name);
    if (exact.length > 0) return name === last ? [...new Set([...exact, ...alike])] : exact;
    if (this.judge.has(file, name)) return name === last ? [{ export_name: name }, ...alike] : [{ export_name: name }];
    return alike.length > 0 || name === last || !this.judge.has(file, last) ? alike : [{ export_name: last }];
  }

  private byLine(file: string, line: number): Reading | undefined {
    const index = this.entriesOf(file);
    const recorded = (index.byLine.get(line) ?? []).map((entry) => this.readAs(file, entry, line));
    const [first] = recorded;
    if (first && recorded.every(isVerified)) return first;
    index.arrivals ??= this.arrivalsIn(file);
    const arrived = index.arrivals.get(line);
    const ifMended = recorded.find(isVerified) ?? (arrived && this.readAs(file, arrived, line));
    const stale = recorded.find((each) => !isVerified(each));
    return stale ? { ...stale, ifMended } : ifMended;
  }

  /** The entries that moved, by their new line. */
  private arrivalsIn(file: string): Map<number | undefined, MapEntry> {
    const moves = (this.entriesByFile.get(file) ?? []).map((entry) => {
      const { verdict } = this.readAs(file, entry, lineNumber(entry.source_line) ?? 0);
      return [verdict.newLine, entry] as const;
    });
    return new Map(moves);
  }

  private readAs(file: string, entry: MapEntry, line: number | null): Reading {
    const recorded = lineNumber(entry.source_line);
    const at = (each: number | null): Verdict => this.judge.symbol(file, entry, each);
    const verdict = at(line);
    const name = entry.export_name;
    // A citation with no line says only that the file has the symbol.
    if (line === null) return { name, verdict: verdict.verification === "moved" ? VERIFIED : verdict };
    const isAhead =
      verdict.verification === "verified" &&
      recorded !== null &&
      recorded !== line &&
      at(recorded).verification === "moved";
    return { name, verdict, recorded, isAhead };
  }

  private entriesOf(file: string): FileEntries {
    return remember(this.indexes, file, () => {
      const entries = this.entriesByFile.get(file) ?? [];
      return {
        byLastName: groupBy(entries, ({ export_name }) => lastName(export_name)),
        byLine: groupBy(entries, ({ source_line }) => lineNumber(source_line)),
      };
    });
  }
}

interface FileEntries {
  byLastName: Map<string, MapEntry[]>;
  byLine: Map<number | null, MapEntry[]>;
  shifts?: number[];
  arrivals?: Map<number | undefined, MapEntry>;
}
