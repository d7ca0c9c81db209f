import type { SymbolDiff } from "../../diff/model.js";
import { type Detected, Detection, type DetectionOptions } from "../../provenance/changes/detect.js";
import type { DeclaredExport } from "../../provenance/changes/new-exports.js";
import { type CheckedDocument, CitationChecker } from "../../provenance/citations/checker.js";
import { CitationJudge } from "../../provenance/citations/judge.js";
import type { Project } from "../../structure/project.js";
import type { OpenSource } from "../workspace.js";

/** What the rules are told of a source's code. */
export interface SourceComparison {
  project: Project;
  /** Those that are as they were may be left out. */
  symbols: SymbolDiff[];
  newExports: DeclaredExport[];
  /** By the lists of category D. */
  trackedFiles: Record<string, string[]>;
  warnings: string[];
  isAgainstRecord: boolean;
  citations: CheckedDocument[];
}

/** With all that a new record is made from. */
export interface FullComparison extends SourceComparison {
  detection: Detection;
  detected: Detected;
}

/** A configured source. It has no `comparison` where its code is not at hand. */
export interface ComparedSource<C extends SourceComparison = SourceComparison> extends OpenSource {
  comparison: C | undefined;
}

export function citationChecker({ map }: OpenSource, project: Project): CitationChecker {
  return new CitationChecker(new CitationJudge(project), map.entries);
}

export function citationsOf(source: OpenSource, project: Project): CheckedDocument[] {
  const checker = citationChecker(source, project);
  return source.documents.all.map(({ input, citations }) => checker.checkDocument(input, citations));
}

/** Compares a source's code with `from`, or else with its record. */
export async function compareSource(
  source: OpenSource,
  options: Pick<DetectionOptions, "from" | "project" | "listsAdded"> = {},
): Promise<ComparedSource<FullComparison>> {
  if (source.detection === undefined) return { ...source, comparison: undefined };
  const detection = new Detection({ ...source.detection, ...options }, source.map);
  const detected = await detection.run();
  const { symbols, newExports, report, baseline } = detected;
  const { project } = detection.scope;
  const comparison = {
    ...{ detection, detected, project, symbols, newExports },
    trackedFiles: report.category_d,
    warnings: report.warnings,
    isAgainstRecord: baseline?.kind === "recorded",
    citations: citationsOf(source, project),
  };
  return { ...source, comparison };
}

/** The sources whose code was at hand, each with what its comparison found. */
export function comparisonsOf<C extends SourceComparison>(
  sources: readonly ComparedSource<C>[],
): (C & { source: ComparedSource<C> })[] {
  return sources.flatMap((source) => (source.comparison ? { ...source.comparison, source } : []));
}
