import * as z from "zod/mini";
import { groupBy, sortedSet } from "../core/collections.js";
import { optionalList, optionalString, strings } from "../files/fields.js";
import { readInput, requireContent, requireWritable } from "../files/input.js";
import { readJson } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { rewrite, writeFiles } from "../files/write.js";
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
  /** The rewritten document. */
  markdown: string;
  /** The document before the rewrite. */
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
    const named = [...text.matchAll(/[\p{L}\p{N}_$]+/gu)].flatMap(({ 0: word, index }) =>
      // `Store.get` is named by `store.get` and `get(`, but not by the word "get".
      (byWord.get(word) ?? []).filter(
        (each) => each === word || /[.`]/.test(text.charAt(index - 1)) || text[index + word.length] === "(",
      ),
    );
    return sortedSet(named).map((each) => ({ name, export: each }));
  });
}

/** Puts every `[MANUAL]` block of an old document back into its rewritten version. */
export function restoreManualBlocks({ markdown, from, manifest, dryRun }: RestoreOptions): RestoreResult {
  const old = requireContent(readInput(from));
  const gone = manifest === undefined ? [] : goneNames(manifest);
  const restore = (): RestoreResult => {
    const target = readInput(markdown);
    const { content, blocks } = restoreBlocks(target, old);
    const written = !dryRun && content !== target.content;
    if (written) writeFiles([rewrite(markdown, target, content)]);
    const names = (outcome: RestoredBlock["outcome"]): string[] =>
      blocks.filter((each) => each.outcome === outcome).map(({ name }) => name);
    return {
      preserved: names("preserved"),
      restored: names("restored"),
      orphaned: names("orphaned"),
      stale_references: staleReferences(blocks, gone),
      replaced: blocks.flatMap(({ name, replaced }) => (replaced === undefined ? [] : [{ name, text: replaced }])),
      written,
    };
  };
  return dryRun ? restore() : withLock(requireWritable(markdown), restore);
}
