import * as z from "zod/mini";
import { optionalList, optionalString } from "../../files/fields.js";
import { Folder } from "../../files/folder.js";
import { readJson } from "../../files/json.js";
import { validate } from "../../files/validate.js";
import { type ProvenanceMap, pinOf } from "../../provenance/map.js";
import { storedRecord } from "../../provenance/record/format.js";
import { Source } from "../../trees/source.js";

const metadata = z.object({ version: z.nullish(z.union([z.string(), z.number()])) });
const origin = z.object({ source_type: optionalString });
const pages = z.object({ doc_urls: optionalList(z.union([z.string(), z.object({ url: z.string() })])) });

/** The `doc_urls` of a skill's metadata or brief. */
export function urlsIn(document: unknown, name: string): string[] {
  return (validate(pages, document, name).doc_urls ?? []).map((each) => (typeof each === "string" ? each : each.url));
}

/** For a skill that was made from documentation and not from code: the pages that it was made from. */
export function docsOnlyUrls(skillPackage: string): string[] | undefined {
  const path = new Folder(skillPackage).locate("metadata.json");
  if (!path || readJson(path, origin).source_type !== "docs-only") return undefined;
  return urlsIn(readJson(path, z.unknown()), path);
}

/** The version in the skill's `metadata.json`. */
export function skillVersion(skillPackage: string): string | null {
  const path = new Folder(skillPackage).locate("metadata.json");
  return (path && readJson(path, metadata).version?.toString()) || null;
}

/** For a map that keeps no baseline: the source's tag of the skill's version. */
export function standInTag(sourceRoot: string, map: ProvenanceMap, version: string | null): string | undefined {
  if (version === null || pinOf(map.source_commit) !== undefined || storedRecord(map) !== undefined) return undefined;
  const source = new Source(sourceRoot);
  return [`v${version}`, version].map((tag) => `refs/tags/${tag}`).find((ref) => source.findRevision(ref));
}
