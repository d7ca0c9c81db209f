import { isPackageManifest } from "../api/manifest-faults.js";
import { nameAt } from "../api/model.js";
import { pointedHash } from "../git/lfs.js";
import { isParsed } from "../structure/model.js";
import { type Match, type OldSymbol, type Sides, type SymbolDiff, unverifiable } from "./model.js";

/** Whether a name may stand in the part of a file that could not be parsed. */
function mayHide({ after: { project } }: Sides, file: string, name: string): boolean {
  const result = project.structureOf(file);
  if (isParsed(result)) return result.damage.some(({ start, end }) => result.source.slice(start, end).includes(name));
  const content = project.tree.read(file);
  return !Buffer.isBuffer(content) || pointedHash(content) !== undefined || content.includes(name);
}

/** Turns a loss into `unverifiable` where something that could not be read may explain it. */
export function doubtAboutLoss(sides: Sides): (result: Match | SymbolDiff) => SymbolDiff | undefined {
  const { after, files } = sides;
  let suspects: { manifests: string[]; sources: string[] } | undefined;
  const suspectsOf = (): NonNullable<typeof suspects> => {
    const changed = [...files.changedPaths()].filter((file) => !files.isUnchanged(file));
    return {
      manifests: changed.filter(isPackageManifest),
      sources: changed.filter((file) => after.reached.has(file) && after.doubtAbout(file) !== undefined),
    };
  };
  const movedOutOfSight = (old: OldSymbol, sources: string[], hadPaths: boolean): string | undefined => {
    // A member goes where its type goes, so one that is missing from a type that stayed is gone.
    if (old.path.length > 1 && after.locate({ file: old.file, path: [old.path[0]] })) return undefined;
    const file = sources.find((each) => after.code.familyOf(each) === old.family && mayHide(sides, each, nameAt(old)));
    if (file !== undefined) return `it may be in ${file}: ${after.doubtAbout(file)}`;
    // An import path that leads nowhere is lost, wherever the code went.
    const submodule = hadPaths ? undefined : files.newSubmodule?.();
    return submodule && `it may have moved into the submodule ${submodule}`;
  };
  return (result) => {
    const kind = "kind" in result ? result.kind : result.lostPaths?.length && "unexported";
    if (!("old" in result && "path" in result.old) || (kind !== "removed" && kind !== "unexported")) return undefined;
    const old = result.old;
    suspects ??= suspectsOf();
    const reason =
      kind === "removed"
        ? movedOutOfSight(old, suspects.sources, Boolean(result.lostPaths?.length))
        : after.doubtAboutPaths(files.pathNow(old.file) ?? old.file, suspects.manifests);
    return reason === undefined ? undefined : unverifiable(old, reason);
  };
}
