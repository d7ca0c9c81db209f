import { normalizePath } from "../../files/paths.js";
import { holdsSecret, isSecretFileName } from "../../files/secrets.js";
import { readText, type SourceTree } from "../../trees/tree.js";
import type { Detected } from "../changes/detect.js";
import type { ProvenanceMap } from "../map.js";
import type { Choice } from "./choice.js";
import { newFileEntry, promotedEntry } from "./entries.js";

type Row = Record<string, unknown>;

interface Context {
  choice: Choice;
  tree: SourceTree;
  /** Gets each changed row, with the row that it was made from. */
  origins: Map<unknown, unknown>;
  /** Whether a new file that is accepted also gets an entry. */
  takesNew: (path: string) => boolean;
  /** The promoted documents that get an entry. */
  promoted: readonly string[];
}

/** The map's `file_entries` after the accepted changes of category D, and the paths of those changes. */
export function settleFileEntries(
  map: ProvenanceMap,
  rows: Row[],
  { report }: Detected,
  { choice, tree, origins, takesNew, promoted }: Context,
) {
  const reported = Object.values(report.category_d).flat();
  const taken = new Set(reported.filter((path) => choice.takesFile(path)));
  const kept = rows.flatMap((row, index) => {
    const written = map.file_entries[index]?.source_file ?? "";
    if (!taken.has(normalizePath(written))) return [row];
    const path = tree.find(written);
    if (path === undefined) return [];
    const next = { ...row, content_hash: tree.hashes(path)[0] ?? row.content_hash };
    origins.set(next, row);
    return [next];
  });
  const names = new Set(kept.map(({ file_name }) => String(file_name).toLowerCase()));
  const fresh = (["script", "asset"] as const).flatMap((kind) =>
    report.category_d[`${kind}s_added`]
      .filter((path) => taken.has(path) && !promoted.includes(path))
      .map((path) => ({ path, kind })),
  );
  const wanted = fresh.filter(({ path }) => takesNew(path));
  const secrets = wanted
    .map(({ path }) => path)
    .filter((path) => isSecretFileName(path) || holdsSecret(readText(tree, path) ?? ""));
  const added = wanted.filter(({ path }) => !secrets.includes(path));
  const isFresh = new Set(fresh.map(({ path }) => path));
  return {
    rows: [
      ...kept,
      ...added.map((file) => newFileEntry(tree, file, names)),
      ...promoted.map((path) => promotedEntry(tree, path)),
    ],
    paths: [...[...taken].filter((path) => !isFresh.has(path)), ...added.map(({ path }) => path), ...promoted],
    hasPending: reported.some((path) => !taken.has(path)),
    passedOver: fresh.length - wanted.length,
    secrets,
  };
}
