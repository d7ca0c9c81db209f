import { relative } from "node:path";
import { DriftkitError } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { type GlobScope, globMatcher } from "../../files/globs.js";
import { kindOf } from "../../files/input.js";
import { isWithin, normalizePath } from "../../files/paths.js";
import { Extractor, isRelevant, Project } from "../../structure/project.js";
import type { LanguageRegistry } from "../../structure/registry.js";
import { isVendored } from "../../structure/scope.js";
import { requireEntryPoints } from "../../structure/surface/surface.js";
import { DiskTree } from "../../trees/disk-tree.js";
import { Source } from "../../trees/source.js";
import type { SourceTree } from "../../trees/tree.js";
import { type Brief, readBrief } from "../brief.js";
import { type ProvenanceMap, pinOf, readProvenanceMap } from "../map.js";
import type { Baseline } from "./baseline.js";
import { type Comparison, compareWith } from "./comparison.js";
import { compareWithMap } from "./map-baseline.js";
import type { ChangeReport } from "./report.js";
import { rowsOf } from "./rows.js";
import { Survey } from "./survey.js";
import { trackedFileChanges, untrackedPaths } from "./tracked-files.js";
import { TreeBaseline } from "./tree-baseline.js";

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

/** One run of change detection, with what it learnt on the way. Recording and checking build on it. */
export class Detection {
  readonly source: Source;
  readonly survey: Survey;
  private readonly extractor: Extractor;
  private readonly brief: Brief | undefined;
  private readonly warnings: string[] = [];

  constructor(
    private readonly options: DetectOptions,
    map: ProvenanceMap | undefined,
  ) {
    const { sourceRoot, from, to } = options;
    const nested = from !== undefined && kindOf(from) === "folder" ? normalizePath(relative(sourceRoot, from)) : "";
    this.brief = options.brief === undefined ? undefined : readBrief(options.brief);
    this.source = new Source(sourceRoot);
    // An old copy that is kept inside the root is no part of the new side.
    const isOldCopy = nested !== "" && this.source.disk.repository?.commitOf(from ?? "") === undefined;
    if (isOldCopy) this.source.disk.omit((path) => isWithin(path, nested));
    const tree = to === undefined ? this.source.disk : this.source.revision(to);
    this.extractor = new Extractor(options.registry, options.progress);
    this.survey = new Survey(new Project(tree, this.extractor), map, this.globs(tree), options.entryPoint ?? []);
  }

  async run(): Promise<{ report: ChangeReport; comparisons: Comparison[]; baseline: Baseline | undefined }> {
    const { survey } = this;
    const baseline = this.chooseBaseline();
    if (baseline === undefined && survey.map === undefined && !this.options.allowDegraded) {
      const hint = "Give --from REV, --from DIR or --provenance-map; or --allow-degraded to call every file modified.";
      throw new DriftkitError("no-baseline", "nothing to compare with: no --from and no provenance map", hint);
    }
    requireEntryPoints(survey.entryPoints, [survey.project, ...(baseline ? [baseline.project] : [])]);
    this.requestBlobs(baseline);
    const entries = survey.map?.entries ?? [];
    const comparison = baseline
      ? await compareWith(baseline, survey, entries)
      : survey.map
        ? await compareWithMap(survey, entries)
        : this.degraded();
    const { unverifiable, ...categories } = rowsOf([comparison]);
    const kind = baseline?.kind ?? (survey.map ? "map" : "none");
    const report: ChangeReport = {
      ...categories,
      category_d: trackedFileChanges(survey, baseline, this.brief?.wants ?? { script: true, asset: true }),
      degraded_mode: kind === "none",
      update_mode: "normal",
      baseline: { kind, commit: baseline?.commit ?? null },
      unverifiable,
      warnings: [...this.warnings, ...comparison.warnings],
    };
    return { report, comparisons: [comparison], baseline };
  }

  /** A brief's `include` is sometimes prose. Taken as globs, that would hide every new file. */
  private globs({ paths }: SourceTree): GlobScope {
    const { include = [], exclude = [] } = this.options;
    const { brief } = this;
    const matchesNothing = (globs: readonly string[]): boolean => globs.length > 0 && !paths.some(globMatcher(globs));
    const isProse = matchesNothing(brief?.include ?? []);
    if (isProse) this.warnings.push(`the scope.include of ${brief?.input.name} matches no file, and was not used`);
    if (matchesNothing(include)) this.warnings.push(`--include ${include.join(", ")} matches no file`);
    return {
      include: [...(isProse ? [] : (brief?.include ?? [])), ...include],
      exclude: [...(brief?.exclude ?? []), ...exclude],
    };
  }

  private chooseBaseline(): TreeBaseline | undefined {
    const { from } = this.options;
    if (from !== undefined) return this.given(from);
    if (this.survey.map === undefined) return undefined;
    const pin = pinOf(this.survey.map.source_commit);
    const revision = pin === undefined ? undefined : this.source.findRevision(pin);
    if (revision) return new TreeBaseline("git", revision.commit, revision, this.survey, this.extractor);
    const fetch = this.source.disk.repository?.isShallow
      ? "deepen this clone (git fetch --unshallow)"
      : "use a clone that has it";
    const cause = pin === undefined ? "the map has no source_commit" : `the source has no commit ${pin}`;
    this.warnings.push(
      `${cause}, so only the map itself was compared; ${pin === undefined ? "" : `${fetch}, or `}give --from`,
    );
    return undefined;
  }

  private given(from: string): TreeBaseline {
    const isFolder = kindOf(from) === "folder";
    const revision = isFolder ? this.source.findRevision(from) : this.source.revision(from);
    if (revision === undefined)
      return new TreeBaseline("directory", null, new DiskTree(from), this.survey, this.extractor);
    if (isFolder) this.warnings.push(`--from ${from} was taken as a revision; write ./${from} for the folder`);
    return new TreeBaseline("git", revision.commit, revision, this.survey, this.extractor);
  }

  /** Announces all that a revision on the new side may be asked for, so that a partial clone fetches once. */
  private requestBlobs(baseline: Baseline | undefined): void {
    if (this.options.to === undefined) return;
    const { project, map } = this.survey;
    const { tree } = project;
    const sources = tree.paths.filter(isRelevant(project.registry)).filter((path) => !isVendored(path));
    const tracked = map?.file_entries.flatMap(({ source_file }) => tree.find(source_file) ?? []) ?? [];
    tree.request([
      ...sources,
      ...tracked,
      ...this.survey.citedIn(tree),
      ...untrackedPaths(this.survey, baseline),
      "pyproject.toml",
    ]);
  }

  private degraded(): Comparison {
    const modified = this.survey.project.tree.paths.filter((path) => this.survey.isSource(path));
    const warnings = [
      "nothing was compared, so every source file is listed as modified; give --from or a provenance map",
    ];
    return { files: { modified, added: [], deleted: [], renamed_files: [] }, fates: [], newExports: [], warnings };
  }
}

/** Says what changed in a source tree: files, exports, renames, and tracked scripts and assets. */
export async function detectChanges(options: DetectOptions): Promise<ChangeReport> {
  const map = options.provenanceMap === undefined ? undefined : readProvenanceMap(options.provenanceMap);
  return (await new Detection(options, map).run()).report;
}
