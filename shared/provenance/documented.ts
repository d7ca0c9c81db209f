import { groupBy } from "../core/collections.js";
import type { Input } from "../files/input.js";
import { pathKey } from "../files/paths.js";
import { findCitations, type InlineCitation } from "../markdown/citations.js";
import { findMentions, isDistinctive, type Mention } from "../markdown/mentions.js";
import { outlineOf } from "../markdown/outline.js";

const IMPORT_ALIAS =
  /\bimport\s+(?:\*\s+as\s+|\{\s*)?([\w$]+)\s*\}?(?:\s*,\s*\{[^}]*\})?\s+from\s+["']([^"']+)|\b(?:const|let|var)\s+([\w$]+)\s*=\s*require\(["']([^"']+)|\bimport\s+([\w.]+)\s+as\s+(\w+)/g;

/** A symbol as far as a document can know it. */
export interface Nameable {
  name: string;
  file: string;
}

/** What one document says about code. */
export class DocumentIndex {
  readonly citations: InlineCitation[];
  private readonly mentions: Map<string, Mention[]>;
  private readonly qualifiers: Set<string>;

  /** `packages` are the names that the code is imported by. */
  constructor(
    readonly input: Pick<Input, "name" | "content">,
    packages: readonly string[],
  ) {
    const { content } = input;
    this.citations = findCitations(content);
    this.mentions = groupBy(findMentions(content, outlineOf(content)), ({ word }) => word);
    const isOurs = (module: string): boolean =>
      module.startsWith(".") ||
      packages.some((name) => module === name || module.startsWith(`${name}/`) || module.startsWith(`${name}.`));
    const aliases = [...content.matchAll(IMPORT_ALIAS)].flatMap((match) =>
      isOurs(match[2] ?? match[4] ?? match[5] ?? "") ? (match[1] ?? match[3] ?? match[6] ?? []) : [],
    );
    this.qualifiers = new Set([...aliases, ...packages.map((name) => name.replace(/^.*\//, "").replaceAll("-", "_"))]);
  }

  /** Every use of a word, whatever it belongs to. */
  wordsLike(word: string): readonly Mention[] {
    return this.mentions.get(word) ?? [];
  }

  /** The places that name a symbol. `items.add(1)` does not name `add`, nor does the heading "Add a user" name `Add`. */
  mentionsOf({ name, file }: Nameable): Mention[] {
    const names = name.split(".");
    const word = names.at(-1) ?? name;
    const owners = [...file.replace(/\.\w+$/, "").split("/"), ...names.slice(0, -1)].map((each) => each.toLowerCase());
    return this.wordsLike(word).filter(({ qualifier, place, isAlone, isCalled }) => {
      if (place === "heading" && !isAlone && !isCalled && !qualifier && !isDistinctive(word)) return false;
      if (qualifier === undefined) return true;
      return (
        this.qualifiers.has(qualifier) || owners.includes(qualifier.toLowerCase()) || (names.length > 1 && isCalled)
      );
    });
  }

  /** Whether a citation points into a declaration's header. */
  cites(file: string, { firstLine, line }: { firstLine: number; line: number }): boolean {
    return this.citations.some((citation) => {
      const isInHeader = citation.line !== null && citation.line >= firstLine && citation.line <= line;
      return isInHeader && `/${file.normalize("NFC")}`.endsWith(`/${pathKey(citation.path)}`);
    });
  }
}
