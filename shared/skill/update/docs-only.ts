import * as z from "zod/mini";
import { isRecord } from "../../core/collections.js";
import { optionalList } from "../../files/fields.js";
import { validate } from "../../files/validate.js";
import { parseYaml } from "../../files/yaml.js";
import { readBrief } from "../../provenance/brief.js";
import type { Worklist } from "../worklist/model.js";
import { pageOf } from "../worklist/page.js";
import { metadataOf, type Skill } from "./skill.js";

const pages = z.object({ doc_urls: optionalList(z.union([z.string(), z.object({ url: z.string() })])) });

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
  const rows = originsOf(skill).flatMap((origin) => validate(pages, origin, skill.name).doc_urls ?? []);
  const urls = [...new Set(rows.map((row) => (typeof row === "string" ? row : row.url)))];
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
