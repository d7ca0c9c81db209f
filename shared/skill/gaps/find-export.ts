import { importPathsOf } from "../../api/languages/index.js";
import { namesIn } from "../../api/locate.js";
import { idOf, isPublic, type Located } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { lineNumber } from "../../files/fields.js";
import { globMatcher } from "../../files/globs.js";
import { isMarkdown } from "../../markdown/outline.js";
import type { MapEntry } from "../../provenance/map.js";
import { entryFields } from "../../provenance/record/entries.js";
import { isVisible } from "../../structure/model.js";
import type { Project } from "../../structure/project.js";
import { type Gap, pathsIn } from "../gap-report.js";
import type { Finding } from "./model.js";

export const NOT_LOOKED_UP: Finding = {
  verification: null,
  resolution_source: null,
  files_scanned: 0,
  signature: null,
  parameters: [],
  importable: null,
  import_paths: [],
  entry: null,
};

/** The paths to search. `Source` counts too, since it often has a file and no line. */
export function searchPaths({ remediation_paths, source }: Gap): string[] {
  return [...new Set([...remediation_paths, ...pathsIn(source)])].filter((path) => !isMarkdown(path));
}

/** Only the tree's own files can match, so no path in a report leads outside the source. */
export function filesAt({ tree, registry }: Project, paths: readonly string[]): string[] {
  const matches = globMatcher(paths);
  return tree.paths.filter((path) => registry.isSource(path) && matches(path));
}

function isImportable(api: TreeApi, located: Located): boolean {
  const { file, path, declarations } = located;
  if (api.exportsOf(located).length > 0) return true;
  if (path.length === 1) {
    return (
      !api.isPrivate(located) || (api.code.resolverFor(file).modules.isImportable?.(file, declarations[0]) ?? false)
    );
  }
  const owner = api.locate({ file, path: [path[0]] });
  return declarations.some(isVisible) && owner !== undefined && isImportable(api, owner);
}

function describe(
  api: TreeApi,
  name: string,
  located: Located,
): Omit<Finding, "verification" | "resolution_source" | "files_scanned"> {
  const { declarations } = located;
  const main = declarations.findLast(({ kind }) => kind === "function") ?? declarations[0];
  return {
    signature: main.signature,
    parameters: (main.parameters ?? []).map(({ name, optional, kind }) => ({
      name,
      optional: optional || kind.endsWith("rest"),
    })),
    importable: isImportable(api, located),
    import_paths: importPathsOf(api.exportsOf(located)),
    entry: { export_name: name, ...entryFields(api.project, name, located) },
  };
}

/** A module has no declaration: it is the file or folder of its name. */
function asModule(file: string, name: string): Finding["entry"] {
  const isModule = `/${file.replace(/(?:\/(?:__init__|index|mod))?\.\w+$/, "")}`.endsWith(`/${namesIn(name).at(-1)}`);
  return isModule ? { export_name: name, export_type: "module", source_file: file, source_line: 1 } : null;
}

/** The place that the map or the report gives, held against the source. */
function spotCheck(api: TreeApi, name: string, gap: Gap, mapped: MapEntry | undefined): Finding | undefined {
  const { tree, registry } = api.project;
  const places = [
    { by: "provenance-map" as const, file: mapped?.source_file, line: lineNumber(mapped?.source_line) },
    { by: "source-citation" as const, ...gap.source_citation },
  ].flatMap(({ by, file, line }) => (file && registry.isSource(file) ? [{ by, file: tree.find(file), line }] : []));
  for (const { by, file, line } of places) {
    if (file === undefined) continue;
    const located = api.locator.findEntry(file, mapped ?? { export_name: name });
    const found = { ...NOT_LOOKED_UP, resolution_source: by };
    if (located) {
      const isThere = located.declarations.some((each) => line && line >= each.firstLine && line <= each.line);
      return {
        ...found,
        ...describe(api, name, located),
        verification: located.file === file && isThere ? "verified" : "moved",
      };
    }
    const mayBeModule = /module|namespace|package/i.test(`${mapped?.export_type} ${gap.title}`);
    const entry = mayBeModule ? asModule(file, name) : null;
    if (entry) return { ...found, verification: "verified", entry };
  }
  const isUnread = places.some(({ file }) => file !== undefined && api.doubtAbout(file) !== undefined);
  return places.length > 0 ? { ...NOT_LOOKED_UP, verification: isUnread ? "unknown" : "missing" } : undefined;
}

/** The public symbol of a name, where there is just one. */
function onlyExport(api: TreeApi, name: string): Located | undefined {
  const [first, ...members] = namesIn(name);
  const found = api.exports.flatMap((each) => {
    const isNamed =
      each.name === first ||
      each.importPaths.some((path) => path.name === name || `${path.specifier}.${path.name}` === name);
    if (!isNamed || !isPublic(each)) return [];
    return api.locate({ file: each.file, path: each.name === first ? [...each.path, ...members] : each.path }) ?? [];
  });
  return new Set(found.map(idOf)).size === 1 ? found[0] : undefined;
}

/** Looks for a gap's export: where it is cited, then in the paths that the gap names, and with no such path in the public API. */
export function findExport(api: TreeApi, name: string, gap: Gap, mapped: MapEntry | undefined): Finding {
  const checked = spotCheck(api, name, gap, mapped);
  if (checked?.entry) return checked;
  const paths = searchPaths(gap);
  const files = filesAt(api.project, paths);
  const hits = files.flatMap((file) => api.locator.find(file, name) ?? []);
  const inPaths = hits.find((each) => isImportable(api, each)) ?? hits[0];
  const located = inPaths ?? (paths.length === 0 || checked ? onlyExport(api, name) : undefined);
  const files_scanned = files.length;
  if (located === undefined)
    return { ...NOT_LOOKED_UP, verification: checked?.verification ?? "unknown", files_scanned };
  const resolution_source = inPaths ? "remediation-paths" : "public-api";
  return { verification: "re-extracted", resolution_source, files_scanned, ...describe(api, name, located) };
}
