import { lastName } from "../../api/locate.js";
import { groupBy } from "../../core/collections.js";
import { lineNumber } from "../../files/fields.js";
import { nameOf, pathKey } from "../../files/paths.js";
import { type NamesBeside, namesBeside } from "../../markdown/citation-names.js";
import type { MapEntry } from "../map.js";
import type { CheckedDocument } from "./checker.js";
import type { CitationJudge } from "./judge.js";

/** An entry whose symbol has another name or file than the map says. */
export interface Departure {
  entry: MapEntry;
  name: string;
  file: string;
  line: number;
}

interface Place {
  file: string;
  line: number | undefined;
}

type Checked = CheckedDocument["checked"][number];

/** A citation may give only a file's name. */
function cites(path: string, file: string): boolean {
  return [pathKey(file), nameOf(pathKey(file))].includes(pathKey(path));
}

/** Leads citations to another file, or to a renamed symbol. The source alone cannot: that takes a comparison. */
export class CitationFollower {
  private readonly departures: Map<string, Departure[]>;
  private readonly renamedFiles: Map<string, { old_path: string; new_path: string }[]>;

  constructor(
    private readonly judge: CitationJudge,
    departures: readonly Departure[],
    renamedFiles: readonly { old_path: string; new_path: string }[],
  ) {
    this.departures = groupBy(departures, ({ entry }) => nameOf(pathKey(entry.source_file ?? "")));
    this.renamedFiles = groupBy(renamedFiles, ({ old_path }) => nameOf(pathKey(old_path)));
  }

  follow({ input, checked }: CheckedDocument): CheckedDocument {
    const beside = namesBeside(
      input.content,
      checked.map(({ citation }) => citation),
    );
    const followed = checked.map((each): Checked => {
      const { citation, row } = each;
      const names = beside.get(citation);
      if (names === undefined || row.verification === "verified") return each;
      const place = this.bySymbol(each, names) ?? this.byFile(each, names);
      if (place === undefined) return each;
      const new_line = citation.line === null || place.line === citation.line ? null : (place.line ?? null);
      const isThere = this.judge.filesFor(citation.path).join() === place.file;
      if (isThere && new_line === null) return { citation, row: { ...row, verification: "verified", new_line } };
      return { citation, row: { ...row, verification: "moved", new_line }, ...(!isThere && { newPath: place.file }) };
    });
    return { input, checked: followed };
  }

  private bySymbol({ citation: { path, line }, row }: Checked, { stated }: NamesBeside): Place | undefined {
    const left = (this.departures.get(nameOf(pathKey(path))) ?? []).filter(({ entry }) =>
      cites(path, entry.source_file ?? ""),
    );
    const called = (names: readonly string[]): Departure[] =>
      left.filter(({ entry, name }) =>
        names.some((each) => [entry.export_name, name].map(lastName).includes(lastName(each))),
      );
    const isOnLine = ({ entry }: Departure): boolean => line !== null && lineNumber(entry.source_line) === line;
    const readings =
      row.export_name === null ? [...stated.map(called), left.filter(isOnLine)] : [called([row.export_name])];
    const found = readings.find((each) => each.length > 0) ?? [];
    return found.length === 1 ? found[0] : found.find(isOnLine);
  }

  private byFile({ citation: { path, line } }: Checked, { stated }: NamesBeside): Place | undefined {
    const [renamed, twin] = (this.renamedFiles.get(nameOf(pathKey(path))) ?? []).filter(({ old_path }) =>
      cites(path, old_path),
    );
    if (renamed === undefined || twin !== undefined || this.judge.filesFor(path).length > 0) return undefined;
    const file = renamed.new_path;
    const export_name = stated.flat().find((name) => this.judge.has(file, name));
    return {
      file,
      line: export_name === undefined ? undefined : this.judge.symbol(file, { export_name }, line).newLine,
    };
  }
}
