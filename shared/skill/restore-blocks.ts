import { join } from "node:path";
import * as z from "zod/mini";
import { groupBy, sortedSet } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { optionalList, optionalString, strings } from "../files/fields.js";
import {
  type Input,
  kindOf,
  readInput,
  requireContent,
  requireFolder,
  requireValidText,
  requireWritable,
} from "../files/input.js";
import { readJson } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { walk } from "../files/walk.js";
import { rewrite, writeFiles } from "../files/write.js";
import { WORDS } from "../markdown/common-words.js";
import { isMarkdown } from "../markdown/outline.js";
import { type RestoredBlock, restoreBlocks } from "../markdown/restore.js";

const affected = z.object({ name: z.string(), change_type: z.string(), old_name: optionalString });
const manifestInput = z.object({
  per_file: z.array(z.object({ exports_affected: optionalList(affected) })),
  exports_without_file: optionalList(affected),
});

export const restoreResult = z.object({
  preserved: strings,
  restored: strings,
  orphaned: strings,
  stale_references: z.array(z.object({ name: z.string(), export: z.string() })),
  replaced: z.array(z.object({ name: z.string(), text: z.string() })),
  written: z.boolean(),
});
export type RestoreResult = z.infer<typeof restoreResult>;

export interface RestoreOptions {
  /** The rewritten document, or a folder of them. */
  markdown: string;
  /** The same before the rewrite. */
  from: string;
  manifest?: string | undefined;
  dryRun?: boolean;
}

/** The names that a change manifest says are gone: deleted exports, and the old names of renamed ones. */
function goneNames(path: string): string[] {
  const { per_file, exports_without_file } = readJson(path, manifestInput);
  const rows = [...per_file.flatMap((row) => row.exports_affected ?? []), ...(exports_without_file ?? [])];
  return rows.flatMap(({ name, change_type, old_name }) =>
    change_type === "DELETED_EXPORT" ? name : change_type === "RENAMED_EXPORT" ? (old_name ?? []) : [],
  );
}

function staleReferences(blocks: RestoredBlock[], gone: string[]): RestoreResult["stale_references"] {
  const byWord = groupBy(gone, (name) => name.slice(name.lastIndexOf(".") + 1));
  return blocks.flatMap(({ name, text }) => {
    const named = [...text.matchAll(WORDS)].flatMap(({ 0: word, index }) =>
      // `Store.get` is named by `store.get` and `get(`, but not by the word "get".
      (byWord.get(word) ?? []).filter(
        (each) => each === word || /[.`]/.test(text.charAt(index - 1)) || text[index + word.length] === "(",
      ),
    );
    return sortedSet(named).map((each) => ({ name, export: each }));
  });
}

/** A document and its earlier version. `label` tells its blocks from those of the folder's other documents. */
interface Pair {
  path: string;
  old: Input;
  label: string;
}

/** Each document of the old folder that has blocks, with its place in the new one. */
function pairsIn(folder: string, oldFolder: string): Pair[] {
  requireFolder(oldFolder);
  const { files, unreadable } = walk(oldFolder);
  const [closed] = unreadable;
  if (closed) {
    const hint = "Give a folder that you may read.";
    throw new DriftkitError("unreadable", `${join(oldFolder, closed.path)}: ${closed.reason}`, hint);
  }
  return files.filter(isMarkdown).flatMap((name): Pair[] => {
    const [path, old] = [join(folder, name), readInput(join(oldFolder, name))];
    if (kindOf(path) !== undefined) return [{ path, old, label: `${name}#` }];
    if (restoreBlocks(old, old).blocks.length === 0) return [];
    const hint = "Make the file again, even empty, and its blocks are put into it. Nothing was written.";
    throw new DriftkitError("not-found", `${path} is gone, and ${old.name} has [MANUAL] blocks`, hint);
  });
}

function restorePairs(pairs: Pair[], gone: string[], dryRun: boolean | undefined): RestoreResult {
  const results = pairs.map((pair) => {
    const target = readInput(pair.path);
    const restored = restoreBlocks(target, pair.old);
    if (restored.blocks.length > 0) requireValidText(pair.old);
    return { ...pair, target, ...restored };
  });
  const changed = dryRun ? [] : results.filter(({ content, target }) => content !== target.content);
  if (changed.length > 0) writeFiles(changed.map(({ path, target, content }) => rewrite(path, target, content)));
  const blocks = results.flatMap(({ blocks, label }) => blocks.map((each) => ({ ...each, name: label + each.name })));
  const names = (outcome: RestoredBlock["outcome"]): string[] =>
    blocks.filter((each) => each.outcome === outcome).map(({ name }) => name);
  return {
    preserved: names("preserved"),
    restored: names("restored"),
    orphaned: names("orphaned"),
    stale_references: staleReferences(blocks, gone),
    replaced: blocks.flatMap(({ name, replaced }) => (replaced === undefined ? [] : [{ name, text: replaced }])),
    written: changed.length > 0,
  };
}

/** Puts every `[MANUAL]` block of an old document, or of a folder of them, back into the rewritten version. */
export function restoreManualBlocks({ markdown, from, manifest, dryRun }: RestoreOptions): RestoreResult {
  const pairs =
    kindOf(markdown) === "folder"
      ? pairsIn(markdown, from)
      : [{ path: markdown, old: requireContent(readInput(from)), label: "" }];
  const gone = manifest === undefined ? [] : goneNames(manifest);
  const restore = (): RestoreResult => restorePairs(pairs, gone, dryRun);
  if (dryRun) return restore();
  return pairs.reduce(
    (inner, { path }) =>
      () =>
        withLock(requireWritable(path), inner),
    restore,
  )();
}
