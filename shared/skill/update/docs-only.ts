import { isRecord } from "../../core/collections.js";
import { parseYaml } from "../../files/yaml.js";
import { readBrief } from "../../provenance/brief.js";
import type { Worklist } from "../worklist/model.js";
import { pageOf } from "../worklist/page.js";
import { urlsIn } from "../worklist/versions.js";
import { metadataOf, type Skill } from "./skill.js";

/** The metadata and the brief, either of which may say where a skill came from. */
function originsOf(skill: Skill): Record<string, unknown>[] {
  const brief = skill.brief === null ? undefined : parseYaml(readBrief(skill.brief).input);
  return [metadataOf(skill.package), ...(isRecord(brief) ? [brief] : [])];
}

export function isDocsOnly(skill: Skill): boolean {
  return originsOf(skill).some(({ source_type }) => source_type === "docs-only");
}

/** No page is fetched, so such a skill is never known to be up to date. */
export function docsOnlyWorklist(skill: Skill): Worklist {
  const urls = [...new Set(originsOf(skill).flatMap((origin) => urlsIn(origin, skill.name)))];
  const unverifiable = (urls.length > 0 ? urls : ["the pages that it cites"]).map((page) => ({
    name: "*",
    file: null,
    reason: `the skill is docs-only: read ${page} again`,
  }));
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
