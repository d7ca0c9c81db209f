import { isPublic } from "../../api/model.js";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import type { Input } from "../../files/input.js";
import { pathKey } from "../../files/paths.js";
import { promotedPaths } from "../brief.js";
import type { Detection } from "../changes/detect.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import { exportName, readMetadata } from "../completeness.js";
import { documentedIn, namesFile, nearest } from "./documents.js";
import type { Additions } from "./plan-accept.js";
import { recordableSymbols } from "./recordable.js";

/** What gets an entry, besides the new exports and files that a detection reports. */

export async function documentedAdditions(
  folder: string,
  documents: readonly Input[],
  detection: Detection,
  warnings: string[],
): Promise<Additions> {
  const listed = new Set(readMetadata(fixedPath(folder, "metadata.json")).exports.map(exportName));
  const { symbols, ambiguous } = await documentedIn(documents, listed, detection);
  const known = new Set(detection.scope.map?.entries.map(({ export_name }) => export_name));
  const unclear = ambiguous.filter((name) => !known.has(name));
  if (unclear.length > 0)
    warnings.push(
      `several symbols have each of these names, so none was recorded; cite the one that is meant: ${unclear.join(", ")}`,
    );
  return { symbols, isOncePerName: true, takesFile: (path) => namesFile(documents, path) };
}

/** The export behind each name that the source had before and the map lacks. Of several, the documents choose. */
export async function olderExports(
  names: readonly string[],
  documents: readonly Input[],
  detection: Detection,
): Promise<DeclaredExport[]> {
  if (names.length === 0) return [];
  const api = await detection.wholeApi();
  const { symbols: documented } = await documentedIn(documents, new Set(), detection);
  const called = api.exports.filter((each) => isPublic(each) && names.includes(each.name));
  const candidates = await recordableSymbols(detection.scope, api, called);
  const choices = [...nearest(documented), ...nearest(candidates)];
  return names.map((name) => {
    const symbol = choices.find((each) => each.name === name);
    if (symbol) return symbol;
    const files = candidates.filter((each) => each.name === name).map(({ file }) => file);
    if (files.length > 0)
      throw new DriftkitError(
        "usage",
        `"${name}" is exported by ${files.join(" and ")}`,
        "Cite the one that is meant in the skill, and give --skill-package.",
      );
    throw new DriftkitError(
      "not-found",
      `"${name}" is no entry, export in scope or changed file`,
      "Use the names that detect-changes or extract-exports reports.",
    );
  });
}

/** The documents that the brief has promoted, that the source has, and that the map does not track yet. */
export function untrackedPromotions({ scope, brief }: Detection): string[] {
  const { tree, registry } = scope.project;
  const tracked = new Set(scope.map?.file_entries.map(({ source_file }) => pathKey(source_file)));
  const paths = brief === undefined ? [] : promotedPaths(brief);
  return paths
    .filter((path) => !tracked.has(path) && !registry.isSource(path))
    .flatMap((path) => tree.find(path) ?? []);
}
