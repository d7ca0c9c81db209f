import * as z from "zod/mini";
import { optionalList, optionalString } from "../../files/fields.js";
import { Folder } from "../../files/folder.js";
import { readJson } from "../../files/json.js";
import { validate } from "../../files/validate.js";
import { type ProvenanceMap, pinOf } from "../../provenance/map.js";
import { storedRecord } from "../../provenance/record/format.js";
import { Source } from "../../trees/source.js";

const metadata = z.looseObject({ version: z.nullish(z.union([z.string(), z.number()])), source_type: optionalString });
const pages = z.object({ doc_urls: optionalList(z.union([z.string(), z.object({ url: z.string() })])) });

/** The `doc_urls` of a skill's metadata or brief. */
export function urlsIn(document: unknown, name: string): string[] {
  return (validate(pages, document, name).doc_urls ?? []).map((each) => (typeof each === "string" ? each : each.url));
}

/** No page is fetched, so a skill that was made from pages is never known to be up to date. */
export function pagesToRead(urls: readonly string[], otherwise: string) {
  const pages = urls.length > 0 ? urls : [otherwise];
  return pages.map((page) => ({ name: "*", file: null, reason: `the skill is docs-only: read ${page} again` }));
}

/** What `metadata.json` says: the skill's version, and the pages to read again if it was not made from code. */
export function readOrigin(skillPackage: string) {
  const path = new Folder(skillPackage).locate("metadata.json");
  if (!path) return { version: null, pages: [] };
  const stated = readJson(path, metadata);
  return {
    version: stated.version?.toString() || null,
    pages: stated.source_type === "docs-only" ? pagesToRead(urlsIn(stated, path), "the doc_urls of its brief") : [],
  };
}

/** For a map that keeps no baseline: the source's tag of the skill's version. */
export function standInTag(sourceRoot: string, map: ProvenanceMap, version: string | null): string | undefined {
  if (version === null || pinOf(map.source_commit) !== undefined || storedRecord(map) !== undefined) return undefined;
  const source = new Source(sourceRoot);
  return [`v${version}`, version].map((tag) => `refs/tags/${tag}`).find((ref) => source.findRevision(ref));
}
