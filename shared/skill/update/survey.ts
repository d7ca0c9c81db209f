import { isRecord } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import { writeFile } from "../../files/write.js";
import { parseYaml } from "../../files/yaml.js";
import { buildChangeManifest } from "../../manifest/manifest.js";
import { readBrief } from "../../provenance/brief.js";
import { detectChanges } from "../../provenance/changes/detect.js";
import { readProvenanceMap } from "../../provenance/map.js";
import { initProvenance } from "../../provenance/record/init.js";
import { metadataOf } from "../resolve-skill.js";
import { pagesToRead, standInTag, urlsIn } from "../worklist/metadata.js";
import type { Worklist } from "../worklist/model.js";
import { pageOf } from "../worklist/page.js";
import { buildWorklist } from "../worklist/worklist.js";
import { copyFile } from "./package-files.js";
import type { Run, State } from "./run.js";
import type { Skill } from "./skill.js";

export interface Survey {
  worklist: Worklist;
  /** The skill's own, or the one that was made for it. */
  map: string;
  from: string | undefined;
  counts: State["counts"];
  hasChanges: boolean;
}

/** The metadata and the brief, either of which may say where a skill came from. */
function originsOf(skill: Skill): Record<string, unknown>[] {
  const brief = skill.brief === null ? undefined : parseYaml(readBrief(skill.brief).input);
  return [metadataOf(skill.package), ...(isRecord(brief) ? [brief] : [])];
}

export function isDocsOnly(skill: Skill): boolean {
  return originsOf(skill).some(({ source_type }) => source_type === "docs-only");
}

function docsOnlyWorklist(skill: Skill): Worklist {
  const urls = [...new Set(originsOf(skill).flatMap((origin) => urlsIn(origin, skill.name)))];
  const unverifiable = pagesToRead(urls, "the pages that it cites");
  const none = { documents: [], changed_symbols: [], authoritative_files: [], new_exports: [], tracked_files: [] };
  return {
    no_changes: false,
    old_version: skill.version,
    new_version: null,
    baseline: { kind: "none", commit: null },
    deletion: { deleted_export_count: 0, total_provenance_exports: 0, should_trigger: false },
    also: { files_changed: 0, citations_moved: 0, citations_unknown: 0, references_unknown: 0 },
    ...pageOf({ ...none, unverifiable }, { limit: unverifiable.length }, ""),
    warnings: [],
  };
}

/** Gives the run its own copy of the map. A skill that has none gets one, of the symbols that it names. */
async function startMap(skill: Skill, sourceRoot: string | undefined, { oldMap }: Run): Promise<void> {
  if (skill.map !== null) copyFile(skill.map, oldMap);
  else if (sourceRoot === undefined) writeFile(oldMap, '{\n  "entries": []\n}\n');
  else await initProvenance({ sourceRoot, provenanceMap: oldMap, skillName: skill.name, doc: [skill.package] });
}

/** Compares a skill with its source. One that was made from documentation alone has no `root`. */
export async function survey(skill: Skill, root: string | undefined, run: Run, progress?: Progress): Promise<Survey> {
  await startMap(skill, root, run);
  const map = skill.map ?? run.oldMap;
  if (root === undefined)
    return { worklist: docsOnlyWorklist(skill), map, from: undefined, counts: {}, hasChanges: true };
  const from = standInTag(root, readProvenanceMap(map), skill.version);
  const options = { sourceRoot: root, provenanceMap: map, brief: skill.brief ?? undefined, progress };
  const worklist = await buildWorklist({ ...options, skillPackage: skill.package });
  const { counts, no_changes } = buildChangeManifest({ documents: [await detectChanges({ ...options, from })] });
  const { authoritative_files: _, ...toDo } = worklist.totals;
  const hasWork = Object.values(toDo).some(Boolean) || worklist.also.citations_moved > 0;
  return { worklist, map, from, counts, hasChanges: hasWork || !no_changes };
}
