import { Codebase } from "../../api/codebase.js";
import { Locator, lastName, namesIn } from "../../api/locate.js";
import { groupBy, remember } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { nameOf, pathKey } from "../../files/paths.js";
import { splitLines } from "../../files/text.js";
import { pointedHash } from "../../git/lfs.js";
import { doubtAbout, type FileStructure } from "../../structure/model.js";
import type { Project } from "../../structure/project.js";
import { whyHidden } from "../../trees/hidden.js";
import { readText } from "../../trees/tree.js";
import { isDeclarationEntry, type MapEntry } from "../map.js";

/** In a language with no extractor, how far from the cited line the name may stand. */
const NEARBY_LINES = 5;

export interface Verdict {
  verification: "verified" | "moved" | "missing" | "unknown";
  newLine?: number;
  reason?: string;
}

export const VERIFIED: Verdict = { verification: "verified" };

function missing(reason: string): Verdict {
  return { verification: "missing", reason };
}

export function unknown(reason: string): Verdict {
  return { verification: "unknown", reason };
}

/** Judges citations against one source tree. */
export class CitationJudge {
  private readonly locator: Locator;
  private readonly lines = new Map<string, string[] | null>();
  private byName: Map<string, string[]> | undefined;

  constructor(readonly project: Project) {
    this.locator = new Locator(new Codebase(project));
  }

  /** The files that a cited path may mean: itself, or for a bare name each file that has it. */
  filesFor(written: string): string[] {
    const { tree } = this.project;
    const found = tree.find(written);
    if (found !== undefined || pathKey(written).includes("/")) return found === undefined ? [] : [found];
    this.byName ??= groupBy(tree.paths, (path) => nameOf(path).normalize("NFC"));
    return this.byName.get(pathKey(written)) ?? [];
  }

  /** The verdict on a cited path that leads to no file. */
  absent(written: string): Verdict {
    const reason = whyHidden(this.project.tree, written);
    return reason === undefined ? missing("no such file") : unknown(reason);
  }

  /** With no symbol to look for, a citation can be found wrong, but never right. */
  place(file: string, line: number | null): Verdict {
    const lines = line === null ? [] : this.linesOf(file);
    if (lines === null) return unknown("the file cannot be read");
    return line !== null && (line < 1 || line > lines.length)
      ? missing(`the file has ${lines.length} lines`)
      : unknown("no symbol of the file is named beside it, and no entry has its line");
  }

  /** Whether a file declares or passes on a name. */
  has(file: string, name: string): boolean {
    return this.locator.find(file, name)?.file === file;
  }

  /** The lines that each declaration of a symbol takes up in a file. */
  extentsOf(file: string, entry: MapEntry): { line: number; lastLine: number }[] {
    const found = "reason" in this.project.structureOf(file) ? undefined : this.locator.findEntry(file, entry);
    return found?.file === file ? found.declarations.filter(({ kind }) => kind !== "reexport") : [];
  }

  symbol(file: string, entry: MapEntry, line: number | null): Verdict {
    const name = entry.export_name;
    const result = this.project.structureOf(file);
    if ("reason" in result)
      return this.project.registry.forPath(file) && !result.reason.includes("grammar")
        ? unknown(result.reason)
        : this.byText(file, name, line);
    const found = this.locator.findEntry(file, entry);
    const spans =
      found?.file === file && found.declarations[0].kind !== "reexport" ? found.declarations : linkLines(result, name);
    const [first] = spans;
    if (first)
      return spans.some((each) => line !== null && line >= each.firstLine && line <= each.line)
        ? VERIFIED
        : { verification: "moved", newLine: first.line };
    const doubt =
      doubtAbout(result) ??
      (found ? `it is defined in ${found.file}` : isDeclarationEntry(entry) ? undefined : "it is not a declaration");
    if (doubt === undefined) return missing("no such symbol in the file");
    const place = this.place(file, line);
    return place.verification === "missing" ? place : unknown(doubt);
  }

  private linesOf(file: string): string[] | null {
    return remember(this.lines, file, () => {
      const text = readText(this.project.tree, file);
      return text === undefined || pointedHash(this.project.tree.head(file)) ? null : splitLines(text);
    });
  }

  private byText(file: string, name: string, line: number | null): Verdict {
    const lines = this.linesOf(file);
    if (lines === null) return unknown("the file cannot be read");
    const word = new RegExp(`(?<![\\w$])${escapeRegExp(lastName(name))}(?![\\w$])`);
    const isInRange = line !== null && line <= lines.length;
    if (
      isInRange &&
      lines.slice(Math.max(0, line - 1 - NEARBY_LINES), line + NEARBY_LINES).some((text) => word.test(text))
    )
      return VERIFIED;
    const index = lines.findIndex((text) => word.test(text));
    return index === -1 ? missing("the name is not in the file") : { verification: "moved", newLine: index + 1 };
  }
}

/** The lines on which a file imports or re-exports a name. */
function linkLines({ exports, imports }: FileStructure, name: string): { firstLine: number; line: number }[] {
  const names = namesIn(name);
  return [...exports, ...imports]
    .filter((link) => link.from !== undefined && link.name === names.at(-1))
    .map(({ line }) => ({ firstLine: line, line }));
}
