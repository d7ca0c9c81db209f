import { isConstrained } from "../../api/languages/go/files.js";
import { narrowedBuild } from "../../api/languages/rust/conditions.js";
import { TreeApi } from "../../api/tree-api.js";
import { countWhere } from "../../core/collections.js";
import { type Found, type Sides, type SymbolDiff, unverifiable } from "../../diff/model.js";
import { folderOf, isWithin } from "../../files/paths.js";
import type { Shape } from "../../structure/model.js";

/** Build conditions are not evaluated, so what one build may have lost while another keeps it is `unverifiable`. */

function doubt(file: string, cause: string): SymbolDiff {
  return unverifiable({ name: "*", entry: undefined, file }, `${cause}, so some build may have lost something`);
}

function withMethods(shapes: readonly Shape[]): Shape[] {
  return shapes.flatMap((shape) => [shape, ...shape.members.filter(({ kind }) => kind === "function")]);
}

/** A Go name with fewer declarations than before, of which none serves every build. */
function thinnedName({ old, now, shapes }: Found, { project }: TreeApi): string | undefined {
  const [before, after] = [withMethods(old.shapes), withMethods(shapes)];
  if (before.length <= after.length) return undefined;
  const isPartial = ({ file = now.file }: Shape): boolean => isConstrained(file, project.parsed(file)?.source ?? "");
  return after.find(({ name }) => {
    const left = after.filter((each) => each.name === name);
    const isFewer = left.length < countWhere(before, (each) => each.name === name);
    return isFewer && /^\p{Lu}/u.test(name) && left.every(isPartial);
  })?.name;
}

export function doubtsAboutBuilds({ before, after, files }: Sides, symbols: readonly SymbolDiff[]): SymbolDiff[] {
  const rows = symbols.flatMap((diff): SymbolDiff | [] => {
    if (diff.kind !== "found" || !diff.now.file.endsWith(".go") || diff.changes.length > 0) return [];
    const name = thinnedName(diff, after);
    return name ? doubt(diff.now.file, `${name} lost a declaration`) : [];
  });
  // A record keeps neither conditions nor features.
  if (!(before instanceof TreeApi)) return rows;
  const isCompared = (file: string): boolean =>
    after.reached.has(file) ||
    (!file.endsWith(".rs") && after.entryPoints.some((entry) => isWithin(entry.file, folderOf(file))));
  for (const file of files.changedPaths()) {
    const stays = before.project.tree.has(file) && after.project.tree.has(file);
    const cause = stays && isCompared(file) && narrowedBuild(before.project, after.project, file);
    if (cause) rows.push(doubt(file, cause));
  }
  return rows;
}
