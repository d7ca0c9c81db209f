import { DriftkitError } from "../../core/errors.js";
import type { SymbolDiff } from "../../diff/model.js";
import { pathKey } from "../../files/paths.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import type { ChangeReport } from "../changes/report.js";

export interface ChoiceOptions {
  all?: boolean;
  /** As `all`, but of what is new only that gets an entry which the documents name. */
  documented?: boolean;
  /** Exports, by their old or new name, and files, by their path. */
  name?: readonly string[];
  linesOnly?: boolean;
}

function namesOf(diff: SymbolDiff): string[] {
  if (diff.kind === "unverifiable") return [diff.name];
  return [diff.old.name, ...(diff.kind === "found" && diff.newName ? [diff.newName] : [])];
}

/** What the caller says was checked. */
export class Choice {
  readonly mendsLines: boolean;
  readonly isLinesOnly: boolean;
  readonly all: boolean;
  private readonly names: Set<string>;
  private withheld: ReadonlySet<string> = new Set();

  /** `alwaysMendsLines` adds `--lines-only` to any other choice. */
  constructor(
    private readonly options: ChoiceOptions,
    alwaysMendsLines = false,
  ) {
    const { all = false, documented = false, name = [], linesOnly = false } = options;
    if (Number(all) + Number(documented) + Number(name.length > 0) + Number(linesOnly) !== 1) {
      const hint = "Accepting says that the prose was checked, so there is no default.";
      throw new DriftkitError("usage", "give exactly one of --all, --documented, --name and --lines-only", hint);
    }
    this.all = all || documented;
    this.isLinesOnly = linesOnly;
    this.mendsLines = linesOnly || alwaysMendsLines;
    this.names = new Set(name.flatMap((each) => [each, pathKey(each)]));
  }

  /** The same choice, less some symbols that may not be accepted. */
  without(names: readonly string[]): Choice {
    const choice = new Choice(this.options, this.mendsLines);
    choice.withheld = new Set(names);
    return choice;
  }

  takes(name: string): boolean {
    return (this.all || this.names.has(name)) && !this.withheld.has(name);
  }

  takesFile(path: string): boolean {
    return this.takes(pathKey(path));
  }

  takesSymbol(diff: SymbolDiff): boolean {
    const names = namesOf(diff);
    return names.some((name) => this.takes(name)) && !names.some((name) => this.withheld.has(name));
  }

  /** The given names that are no entry, no new export and no file of the report. */
  strangers(
    diffs: readonly SymbolDiff[],
    newExports: readonly DeclaredExport[],
    { category_a, category_c, category_d }: ChangeReport,
  ): string[] {
    const paths = [category_a, category_d].flatMap((category) => Object.values(category).flat());
    const renamed = category_c.renamed_files.flatMap((row) => [row.old_path, row.new_path]);
    const known = new Set([
      ...diffs.flatMap(namesOf),
      ...newExports.map(({ name }) => name),
      ...[...paths, ...renamed].map(pathKey),
    ]);
    return [...this.names].filter((name) => !known.has(name) && !known.has(pathKey(name)));
  }
}
