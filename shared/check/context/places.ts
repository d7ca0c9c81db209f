import { sortBy } from "../../core/collections.js";
import { foldersAbove, nameOf } from "../../files/paths.js";
import type { DocumentIndex, DocumentSet, Nameable } from "../../provenance/named-symbols.js";
import type { Naming } from "../../provenance/naming.js";
import type { OpenSource } from "../workspace.js";

export interface Place {
  file: string;
  line: number | null;
}

/** A heading that is about a name introduces it best, then prose, then an example. */
const PLACES: Naming["place"][] = ["topic", "prose", "example"];

export function isReadme(path: string): boolean {
  return /^readme\b/i.test(nameOf(path));
}

/** The line that best introduces a symbol. `line` is where it was declared, for a document that only cites it. */
export function introductionOf(
  documents: DocumentSet,
  symbol: Nameable & { line?: number | null },
  isAbout: (document: DocumentIndex) => boolean = () => true,
): Place | undefined {
  const named = documents
    .naming(symbol.name)
    .filter(isAbout)
    .flatMap((document) =>
      document
        .mentionsOf(symbol)
        .map((each) => ({ file: document.input.name, line: each.line, rank: PLACES.indexOf(each.place) })),
    );
  const [best] = sortBy(
    named,
    ({ rank }) => rank,
    ({ file }) => 2 * foldersAbove(file).length + Number(!isReadme(file)),
    ({ line }) => line,
  );
  if (best) return { file: best.file, line: best.line };
  return symbol.line ? documents.citationsOf(symbol.file, { firstLine: symbol.line, line: symbol.line })[0] : undefined;
}

/** A skill's map may list what its documents never name. The entry is then the place to look. */
export function entryPlace({ map, config }: OpenSource, name: string): Place {
  if (map.own) return { file: config.map, line: null };
  const { content } = map.input;
  const offset = content.indexOf(JSON.stringify(name), content.indexOf('"entries"'));
  return { file: config.map, line: offset === -1 ? null : content.slice(0, offset).split("\n").length };
}
