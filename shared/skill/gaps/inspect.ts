import { openProject } from "../../api/extract-exports.js";
import { namesIn } from "../../api/locate.js";
import { TreeApi } from "../../api/tree-api.js";
import { globMatcher } from "../../files/globs.js";
import { pathKey } from "../../files/paths.js";
import { type Brief, readBrief } from "../../provenance/brief.js";
import { type MapEntry, readProvenanceMap } from "../../provenance/map.js";
import { sourceScope } from "../../structure/scope.js";
import { Source } from "../../trees/source.js";
import { lastDecisions } from "../decisions.js";
import { type Gap, translateGapReport } from "../gap-report.js";
import { Halt } from "../update/halt.js";
import type { Skill } from "../update/skill.js";
import { filesAt, findExport, NOT_LOOKED_UP, searchPaths } from "./find-export.js";
import { type InspectedGap, isBlocking } from "./model.js";

const isAboutExport = ({ change_category }: Gap): boolean => change_category.endsWith("_EXPORT");

/** Of several entries with the gap's name, the one in a file that it names. */
function entryOf(entries: readonly MapEntry[], gap: Gap): MapEntry | undefined {
  const exact = entries.filter((each) => each.export_name === gap.name || each.reexported_as === gap.name);
  const named =
    exact.length > 0
      ? exact
      : entries.filter((each) => namesIn(each.export_name).join() === namesIn(gap.name ?? "").join());
  const isNamedFile = globMatcher(searchPaths(gap));
  return named.find(({ source_file }) => isNamedFile(pathKey(source_file ?? ""))) ?? named[0];
}

async function apiFor(sourceRoot: string | null, gaps: readonly Gap[], entries: readonly MapEntry[]) {
  if (!sourceRoot || gaps.length === 0) return undefined;
  const project = openProject(new Source(sourceRoot).disk, {});
  const scope = sourceScope({});
  const paths = gaps.flatMap((gap) => [...searchPaths(gap), entryOf(entries, gap)?.source_file || []].flat());
  const named = new Set(filesAt(project, paths));
  const files = project.tree.paths.filter(
    (path) => named.has(path) || (project.registry.isSource(path) && scope.holds(path)),
  );
  await project.load(named);
  return TreeApi.of(project, { files });
}

/** Whether the brief both excludes the export's file and records that decision. */
function isAmended(brief: Brief | undefined, paths: readonly string[]): boolean {
  if (brief === undefined) return false;
  const decisionOn = lastDecisions(brief.amendments);
  const decided = brief.amendments.flatMap(({ path }) => (path && decisionOn(path)?.action === "excluded" ? path : []));
  const [isDecided, isExcluded] = [globMatcher(decided), globMatcher(brief.exclude)];
  return paths.map(pathKey).some((path) => isDecided(path) && isExcluded(path));
}

/** Where a rescoped export is, as nearly as that is known. */
function homesOf(gap: Gap & Pick<InspectedGap, "entry" | "mapped">): string[] {
  const file = gap.entry?.source_file ?? gap.mapped?.source_file;
  return file ? [file] : searchPaths(gap);
}

function inspect(
  gap: Gap,
  api: TreeApi | undefined,
  entries: readonly MapEntry[],
  brief: Brief | undefined,
): InspectedGap {
  const plain = { ...gap, ...NOT_LOOKED_UP, reclassified: null, has_amendment: null, mapped: null };
  if (!isAboutExport(gap)) return plain;
  const row = gap.name === null ? undefined : entryOf(entries, gap);
  const found: InspectedGap = {
    ...plain,
    ...(api && gap.name ? findExport(api, gap.name, gap, row) : { verification: "unknown" }),
    mapped: row ? { export_name: row.export_name, source_file: row.source_file ?? null } : null,
  };
  if (gap.change_category === "DELETED_EXPORT") {
    return { ...found, verification: "rescoped", has_amendment: isAmended(brief, homesOf(found)) };
  }
  const isInternal = gap.change_category === "NEW_EXPORT" && found.importable === false;
  return isInternal ? { ...found, change_category: "metadata update", reclassified: "internal-unreachable" } : found;
}

/** A serious gap that the source does not bear out. One whose mapped export is gone is mended by removing it. */
function isUnresolved(gap: InspectedGap): boolean {
  if (!isBlocking(gap) || gap.name === null) return false;
  return (
    gap.verification === "unknown" ||
    (gap.verification === "missing" && gap.change_category === "NEW_EXPORT" && !gap.mapped)
  );
}

function haltFor(gaps: readonly InspectedGap[], report: string, hasSource: boolean): Halt | undefined {
  const unamended = gaps.filter(({ has_amendment }) => has_amendment === false);
  if (unamended.length > 0) {
    const list = unamended.map((gap) => `${gap.id} (${homesOf(gap).join(", ") || "its file is not known"})`).join("; ");
    const reason = `the brief does not exclude the file of a rescoped export: ${list}. Run amend-brief BRIEF --action excluded --category scope-expansion --path FILE --reason WHY, or change the remediation.`;
    return new Halt("blocked", "re-extract:rescope", reason, report);
  }
  const unresolved = hasSource ? gaps.filter(isUnresolved) : [];
  if (unresolved.length === 0) return undefined;
  const list = unresolved
    .map(
      (gap) =>
        `${gap.id} ${gap.name} (${gap.severity}; paths: ${searchPaths(gap).join(", ") || "none"}; files scanned: ${gap.files_scanned})`,
    )
    .join("; ");
  const reason = `not found in the source: ${list}. Give each a file:line as its Source, name its file in its Remediation, or lower its severity.`;
  return new Halt("halted-for-remediation-path", "re-extract:targeted-reextraction", reason, report);
}

function warningsFor({ id, name, reclassified, verification }: InspectedGap): string[] {
  if (reclassified) return [`${id}: users cannot import ${name}, so it is not to be documented`];
  if (verification === "missing") return [`${id}: the source no longer has ${name}`];
  return verification === "unknown" ? [`${id}: ${name ?? "its export"} could not be checked against the source`] : [];
}

/**
 * Holds each gap of a test report against the source, the map and the brief. It writes nothing. Without a source, as for
 * a skill made from documents, nothing is looked up.
 */
export async function inspectGaps(report: string, sourceRoot: string | null, skill: Pick<Skill, "map" | "brief">) {
  const { gaps: stated, unclassified } = translateGapReport({ report });
  const entries = skill.map ? readProvenanceMap(skill.map).entries : [];
  const brief = skill.brief ? readBrief(skill.brief) : undefined;
  const api = await apiFor(sourceRoot, stated.filter(isAboutExport), entries);
  const gaps = stated.map((gap) => inspect(gap, api, entries, brief));
  return { gaps, unclassified, warnings: gaps.flatMap(warningsFor), halt: haltFor(gaps, report, api !== undefined) };
}
