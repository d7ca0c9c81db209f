import type { PublicSymbol, Surface } from "../../structure/surface/surface.js";
import { symbolKey } from "../../structure/surface/surface.js";
import type { OldOffer } from "../changes/baseline.js";
import type { Findings } from "../changes/detect.js";
import { offersOf } from "../changes/tree-baseline.js";
import type { Choice } from "./choice.js";
import { encodeSketch, type FileRecord } from "./format.js";
import type { Settlement } from "./settle-entries.js";
import { BLANK_FILE } from "./snapshot.js";

/** The record is the source as it is now, wound back wherever a change was not accepted. */

export interface Outcome {
  settlements: Settlement[];
  takenExports: PublicSymbol[];
  pendingExports: PublicSymbol[];
}

export function settleOffers(
  surface: Surface,
  oldOffers: readonly OldOffer[],
  { settlements, pendingExports }: Outcome,
): OldOffer[] {
  const pending = settlements.filter(({ isPending, old }) => isPending && old);
  const withdrawn = new Set(pending.flatMap(({ now }) => (now ? symbolKey(now.file, now.path[0]) : [])));
  const restored = new Set(pending.flatMap(({ old }) => (old ? symbolKey(old.file, old.path[0]) : [])));
  const unaccepted = new Set(pendingExports.map(({ definition, name }) => symbolKey(definition.file, name)));
  const kept = oldOffers.filter(({ file, declared }) => restored.has(symbolKey(file, declared)));
  const current = offersOf(surface).filter(({ file, declared, name }) => {
    // A symbol whose move alone was accepted has no old offer at its new place, and keeps the one that it has now.
    const isWoundBack =
      withdrawn.has(symbolKey(file, declared)) &&
      (!restored.has(symbolKey(file, declared)) ||
        kept.some((each) => each.file === file && each.declared === declared));
    return !isWoundBack && !unaccepted.has(symbolKey(file, name));
  });
  return [...current, ...kept];
}

/** Winds `files` back for each reported file that is not settled. Returns whether there was any. */
export async function settleFiles(
  files: Map<string, FileRecord>,
  { report, baseline }: Findings,
  outcome: Outcome,
  choice: Choice,
): Promise<boolean> {
  const filesOf = (list: Settlement[], symbols: PublicSymbol[]) =>
    new Set([
      ...list.flatMap(({ old, now }) => [old?.file, now?.file]),
      ...symbols.map(({ definition }) => definition.file),
    ]);
  const pending = filesOf(
    outcome.settlements.filter(({ isPending }) => isPending),
    outcome.pendingExports,
  );
  const taken = filesOf(
    outcome.settlements.filter(({ isTaken }) => isTaken),
    outcome.takenExports,
  );
  const isSettled = (...paths: string[]): boolean =>
    !paths.some((path) => pending.has(path)) && paths.some((path) => taken.has(path) || choice.takesFile(path));
  const asBefore = async (path: string): Promise<FileRecord> => {
    const likeness = baseline?.fileLikeness(path);
    // Once a symbol of it is recorded anew, the file matches no earlier content, not even if it is changed back.
    const content = taken.has(path) ? "" : (likeness?.digest ?? "");
    return {
      ...BLANK_FILE,
      content,
      damage: (await baseline?.damageOf(path)) ?? "",
      sketch: likeness ? encodeSketch(likeness) : "",
    };
  };
  const { category_a, category_c, category_d } = report;
  const renamed = category_c.renamed_files.filter((row) => !isSettled(row.old_path, row.new_path));
  const changed = [...category_a.modified, ...category_a.deleted].filter((path) => !isSettled(path));
  const added = [
    ...category_a.added.filter((path) => !isSettled(path)),
    ...[...category_d.scripts_added, ...category_d.assets_added].filter((path) => !choice.takesFile(path)),
  ];
  for (const path of [...added, ...renamed.map((row) => row.new_path)]) files.delete(path);
  const oldFiles = outcome.settlements.flatMap(({ isPending, old }) =>
    isPending && old && baseline?.has(old.file) ? old.file : [],
  );
  for (const path of new Set([...changed, ...renamed.map((row) => row.old_path), ...oldFiles]))
    files.set(path, await asBefore(path));
  return renamed.length + changed.length + added.length > 0;
}
