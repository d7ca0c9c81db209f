import { DriftkitError } from "../../core/errors.js";
import { pathKey } from "../../files/paths.js";
import type { PublicSymbol } from "../../structure/surface/surface.js";
import type { ChangeReport } from "../changes/report.js";
import type { Fate } from "../changes/symbols.js";

export interface ChoiceOptions {
  all?: boolean;
  /** Exports, by their old or new name, and files, by their path. */
  name?: readonly string[];
  linesOnly?: boolean;
}

function namesOf(fate: Fate): string[] {
  if (fate.kind === "unverifiable") return [fate.name];
  return [fate.old.name, ...(fate.kind === "found" && fate.newName ? [fate.newName] : [])];
}

/** What the caller says was checked. */
export class Choice {
  readonly mendsLines: boolean;
  private readonly all: boolean;
  private readonly names: Set<string>;

  /** `alwaysMendsLines` adds `--lines-only` to any other choice. */
  constructor({ all = false, name = [], linesOnly = false }: ChoiceOptions, alwaysMendsLines = false) {
    if (Number(all) + Number(name.length > 0) + Number(linesOnly) !== 1) {
      const hint = "Accepting says that the prose was checked, so there is no default.";
      throw new DriftkitError("usage", "give exactly one of --all, --name and --lines-only", hint);
    }
    this.all = all;
    this.mendsLines = linesOnly || alwaysMendsLines;
    this.names = new Set(name.flatMap((each) => [each, pathKey(each)]));
  }

  takes(name: string): boolean {
    return this.all || this.names.has(name);
  }

  takesFile(path: string): boolean {
    return this.takes(pathKey(path));
  }

  takesFate(fate: Fate): boolean {
    return namesOf(fate).some((name) => this.takes(name));
  }

  /** The given names that are no entry, no new export and no file of the report. */
  strangers(
    fates: readonly Fate[],
    newExports: readonly PublicSymbol[],
    { category_a, category_c, category_d }: ChangeReport,
  ): string[] {
    const paths = [category_a, category_d].flatMap((category) => Object.values(category).flat());
    const renamed = category_c.renamed_files.flatMap((row) => [row.old_path, row.new_path]);
    const known = new Set([
      ...fates.flatMap(namesOf),
      ...newExports.map(({ name }) => name),
      ...[...paths, ...renamed].map(pathKey),
    ]);
    return [...this.names].filter((name) => !known.has(name) && !known.has(pathKey(name)));
  }
}
