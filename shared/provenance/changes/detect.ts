import { relative } from "node:path";
import { Codebase, isRelevant } from "../../api/codebase.js";
import { requireEntryPoints } from "../../api/exports.js";
import type { Export } from "../../api/model.js";
import { TreeApi } from "../../api/tree-api.js";
import type { Progress } from "../../core/progress.js";
import type { SymbolDiff } from "../../diff/model.js";
import { type GlobScope, globMatcher } from "../../files/globs.js";
import { kindOf } from "../../files/input.js";
import { isWithin, normalizePath } from "../../files/paths.js";
import { Extractor, Project } from "../../structure/project.js";
import type { LanguageRegistry } from "../../structure/registry.js";
import { isVendored, refuseUnmatched, unmatchedGlobs } from "../../structure/scope.js";
import { Source } from "../../trees/source.js";
import type { SourceTree } from "../../trees/tree.js";
import { type Brief, readBrief } from "../brief.js";
import { type ProvenanceMap, readProvenanceMap } from "../map.js";
import { type RecordedBaseline, storedRecord } from "../record/format.js";
import type { Baseline } from "./baseline.js";
import { type BaselineGroup, chooseBaselines } from "./choose-baselines.js";
import { type Comparison, compareWith } from "./comparison.js";
import { compareWithMap } from "./map-baseline.js";
import type { DeclaredExport } from "./new-exports.js";
import type { ChangeReport } from "./report.js";
import { rowsOf } from "./rows.js";
import { DetectionScope } from "./scope.js";
import { trackedFileChanges, untrackedPaths } from "./tracked-files.js";

export interface DetectOptions extends GlobScope {
  sourceRoot: string;
  provenanceMap?: string | undefined;
  /** A git revision or a folder. */
  from?: string | undefined;
  /** A git revision. Default: the files on disk. */
  to?: string | undefined;
  brief?: string | undefined;
  entryPoint?: readonly string[];
  allowDegraded?: boolean;
  registry?: LanguageRegistry;
  progress?: Progress;
}

/** For the commands that build on a detection. */
export interface DetectionOptions extends DetectOptions {
  /** Default: true. Without it, no script or asset is new. */
  tracksFiles?: boolean;
  /** Default: true. Without it, no source file is reported as added, so that the run need not depend on all paths. */
  listsAdded?: boolean;
  /** Without a map: which of the old side's exports are compared. Default: all. */
  isCompared?: (symbol: Export) => boolean;
  /** Several maps of one root share its files and their parses. */
  shared?: { source: Source; extractor: Extractor };
  /** Stands in for the work tree. */
  project?: Project;
}

/** A report, with what was learnt on the way. */
export interface Detected {
  report: ChangeReport;
  /** The new side. */
  api: TreeApi;
  symbols: SymbolDiff[];
  newExports: DeclaredExport[];
  /** The strongest baseline. It alone says which files and exports are new. */
  baseline: Baseline | undefined;
}

/** One run of change detection. */
export class Detection {
  readonly source: Source;
  readonly scope: DetectionScope;
  readonly warnings: string[] = [];
  /** The scope that a record keeps, so that later runs need not repeat the flags. */
  readonly settings: Pick<RecordedBaseline, "include" | "exclude" | "entry_points">;
  private readonly extractor: Extractor;
  readonly brief: Brief | undefined;
  private readonly record: RecordedBaseline | undefined;
  private whole: Promise<TreeApi> | undefined;

  constructor(
    private readonly options: DetectionOptions,
    map: ProvenanceMap | undefined,
  ) {
    const { sourceRoot, from, to, shared } = options;
    this.brief = options.brief === undefined ? undefined : readBrief(options.brief);
    this.record = map && storedRecord(map);
    const chosen = (given: readonly string[] | undefined, kept: string[] = []): string[] =>
      given?.length ? [...given] : kept;
    this.settings = {
      include: chosen(options.include, this.record?.include),
      exclude: chosen(options.exclude, this.record?.exclude),
      entry_points: chosen(options.entryPoint, this.record?.entry_points),
    };
    this.source = shared?.source ?? new Source(sourceRoot);
    // An old copy that is kept inside the root is no part of the new side.
    const nested = from !== undefined && kindOf(from) === "folder" ? normalizePath(relative(sourceRoot, from)) : "";
    const isOldCopy = nested !== "" && this.source.disk.repository?.commitOf(from ?? "") === undefined;
    if (isOldCopy) this.source.disk.omit((path) => isWithin(path, nested));
    const tree = to === undefined ? this.source.disk : this.source.revision(to);
    this.extractor = shared?.extractor ?? new Extractor(options.registry, options.progress);
    const watched = this.record?.watched ?? { folders: [], entry_points: [] };
    const project = options.project ?? new Project(tree, this.extractor);
    this.scope = new DetectionScope(project, map, this.globs(project.tree), this.settings.entry_points, watched);
  }

  async run(): Promise<Detected> {
    const { source, scope, extractor, record } = this;
    const warn = (warning: string): void => void this.warnings.push(warning);
    const code = new Codebase(scope.project);
    const groups = await chooseBaselines(this.options, {
      source,
      scope,
      extractor,
      record,
      warn,
      announce: (old) => this.requestBlobs(old),
      familyOf: (file) => code.familyOf(file),
    });
    const [{ baseline }] = groups;
    const { tree } = scope.project;
    this.requireIncluded(baseline?.paths);
    requireEntryPoints(this.options.entryPoint ?? [], [tree, ...(baseline ? [baseline] : [])]);
    this.requestBlobs(baseline);
    const api = await TreeApi.of(scope.project, {
      entryPoints: scope.entryPoints,
      files: (isFolderGoverned) => (baseline ? scope.ungovernedFiles(isFolderGoverned) : []),
    });
    const comparisons: Comparison[] = [];
    for (const group of groups) comparisons.push(await this.compare(api, group, group === groups[0]));
    const { unverifiable, ...categories } = rowsOf(comparisons);
    const { tracksFiles = true } = this.options;
    const weakest = groups.at(-1)?.baseline;
    const kind = weakest?.kind ?? (scope.map ? "map" : "none");
    const report: ChangeReport = {
      ...categories,
      category_d: trackedFileChanges(scope, baseline, this.brief?.wants ?? { script: tracksFiles, asset: tracksFiles }),
      degraded_mode: kind === "none",
      update_mode: "normal",
      baseline: { kind, commit: weakest?.commit ?? null },
      unverifiable,
      warnings: [...new Set([...this.warnings, ...comparisons.flatMap(({ warnings }) => warnings)])],
    };
    return {
      report,
      baseline,
      api,
      symbols: comparisons.flatMap(({ symbols }) => symbols),
      newExports: comparisons[0]?.newExports ?? [],
    };
  }

  /** Refuses a given `include` that matches no file on either side. One that a record keeps is only warned of. */
  requireIncluded(oldPaths: readonly string[] = []): void {
    const { include = [] } = this.options;
    if (include.length > 0)
      refuseUnmatched(unmatchedGlobs("--include", include, [...this.scope.project.tree.paths, ...oldPaths]));
  }

  /** The new side with every file in scope, as a record needs it. */
  wholeApi(): Promise<TreeApi> {
    const { project, entryPoints } = this.scope;
    const files = [
      ...project.tree.paths.filter((path) => this.scope.isSource(path)),
      ...this.scope.citedIn(project.tree),
    ];
    this.whole ??= TreeApi.of(project, { entryPoints, files: [...new Set(files)] });
    return this.whole;
  }

  private async compare(api: TreeApi, { baseline, entries }: BaselineGroup, isStrongest: boolean): Promise<Comparison> {
    if (baseline === undefined) return this.scope.map ? compareWithMap(api, this.scope, entries) : this.degraded();
    const comparison = await compareWith(baseline, api, this.scope, entries, this.options);
    return isStrongest ? comparison : { ...comparison, newExports: [], files: { ...comparison.files, added: [] } };
  }

  /** A brief's `include` is sometimes prose. Taken as globs, that would hide every new file. */
  private globs(tree: SourceTree): GlobScope {
    const { include, exclude } = this.settings;
    const { brief } = this;
    const matchesNothing = (globs: readonly string[]): boolean =>
      globs.length > 0 && !tree.paths.some(globMatcher(globs));
    const isProse = matchesNothing(brief?.include ?? []);
    if (isProse) this.warnings.push(`the scope.include of ${brief?.input.name} matches no file, and was not used`);
    if (include.length > 0) this.warnings.push(...unmatchedGlobs("--include", include, tree.paths));
    return {
      include: [...(isProse ? [] : (brief?.include ?? [])), ...include],
      exclude: [...(brief?.exclude ?? []), ...exclude],
    };
  }

  /** Announces all that a revision on the new side may be asked for, so that a partial clone fetches once. */
  private requestBlobs(baseline: Pick<Baseline, "find"> | undefined): void {
    if (this.options.to === undefined) return;
    const { project, map } = this.scope;
    const { tree } = project;
    const sources = tree.paths.filter(isRelevant(project.registry)).filter((path) => !isVendored(path));
    const tracked = map?.file_entries.flatMap(({ source_file }) => tree.find(source_file) ?? []) ?? [];
    tree.request([
      ...sources,
      ...tracked,
      ...this.scope.citedIn(tree),
      ...untrackedPaths(this.scope, baseline),
      "pyproject.toml",
    ]);
  }

  private degraded(): Comparison {
    const modified = this.scope.project.tree.paths.filter((path) => this.scope.isSource(path));
    const warnings = [
      "nothing was compared, so every source file is listed as modified; give --from or a provenance map",
    ];
    return { files: { modified, added: [], deleted: [], renamed_files: [] }, symbols: [], newExports: [], warnings };
  }
}

/** Says what changed in a source tree: files, exports, renames, and tracked scripts and assets. */
export async function detectChanges(options: DetectOptions): Promise<ChangeReport> {
  const map = options.provenanceMap === undefined ? undefined : readProvenanceMap(options.provenanceMap);
  return (await new Detection(options, map).run()).report;
}
