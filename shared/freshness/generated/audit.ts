import { statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { sortBy, uniqueBy } from "../../core/collections.js";
import { causeOf } from "../../core/errors.js";
import { count } from "../../files/fields.js";
import { digestFile } from "../../files/hash.js";
import { hashedText } from "../../files/hashed-text.js";
import { kindOf, readInput } from "../../files/input.js";
import { joinPath, normalizePath } from "../../files/paths.js";
import { decode, isBinary, isUtf16, type Text } from "../../files/text.js";
import { isMarkdown } from "../../markdown/outline.js";
import { isVendored } from "../../structure/scope.js";
import { deriveFromBytes } from "../../trees/derived.js";
import { Inventory } from "../../trees/inventory.js";
import { MAX_SOURCE_BYTES, type SourceTree, TOO_LARGE } from "../../trees/tree.js";
import { blockProblem, blockStatus, isHandEdited, readGeneratedBlocks } from "./blocks.js";

const MARK = "GENERATED:";

const file = z.string();

export const auditResult = z.object({
  blocks: z.array(
    z.object({ file, name: z.string(), line: count, status: blockStatus, empty: z.optional(z.literal(true)) }),
  ),
  problems: z.array(z.object({ file, ...blockProblem.shape })),
  unreadable: z.array(z.object({ file, reason: z.string() })),
  ok: z.boolean(),
  warnings: z.optional(z.array(z.string())),
});
export type AuditResult = z.infer<typeof auditResult>;

type FileText = { file: string } & ({ text: string } | { reason: string });

function mayHoldBlock(bytes: Buffer): boolean {
  return (bytes.includes(MARK) || isUtf16(bytes)) && !isBinary(bytes);
}

function auditedText({ content, invalid }: Text): string {
  return invalid ? hashedText(invalid) : content;
}

/** The files of a tree that may hold a block. One over 4 MiB is data, unless it is Markdown. */
export function markedFiles(tree: SourceTree, paths: readonly string[]): FileText[] {
  const files = paths.flatMap((path): FileText[] => {
    if (deriveFromBytes(tree, "may hold a block", path, mayHoldBlock) === false) return [];
    const bytes = tree.read(path);
    if (!Buffer.isBuffer(bytes))
      return bytes.reason === TOO_LARGE && !isMarkdown(path) ? [] : [{ file: path, reason: bytes.reason }];
    return [{ file: path, text: auditedText(decode(bytes)) }];
  });
  return [...files, ...tree.unreadableFolders.map(({ path, reason }) => ({ file: path, reason }))];
}

/** The large files that `markedFiles` takes for data, and that hold a marker all the same. They are searched in chunks. */
function largeMarkedFiles(tree: Inventory, paths: readonly string[]): FileText[] {
  return paths.flatMap((file): FileText[] => {
    const path = tree.folder.absolute(file);
    try {
      if (isMarkdown(file) || (statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= MAX_SOURCE_BYTES) return [];
      if (isBinary(tree.head(file))) return [];
      let [tail, isMarked] = ["", false];
      digestFile(path, (chunk) => {
        const text = tail + chunk.toString("latin1").replaceAll("\0", "");
        isMarked ||= text.includes(MARK);
        tail = text.slice(-MARK.length);
      });
      return isMarked ? [{ file, text: auditedText(readInput(path)) }] : [];
    } catch (error) {
      return [{ file, reason: causeOf(error) }];
    }
  });
}

export function auditTexts(texts: readonly FileText[]): AuditResult {
  const result: AuditResult = { blocks: [], problems: [], unreadable: [], ok: true };
  const byFile = (text: FileText): string => text.file;
  for (const each of sortBy(uniqueBy(texts, byFile), byFile)) {
    if ("reason" in each) {
      result.unreadable.push(each);
      continue;
    }
    const { blocks, problems } = readGeneratedBlocks(each.file, each.text);
    for (const problem of problems) result.problems.push({ file: each.file, ...problem });
    for (const block of blocks) {
      const isWaiting = block.status === "unstamped" && !isHandEdited(block);
      result.blocks.push({
        file: each.file,
        name: block.name,
        line: block.opening.line,
        status: block.status,
        ...(isWaiting && { empty: true }),
      });
    }
  }
  const isSound = result.blocks.every(({ status, empty }) => status === "intact" || empty);
  const faults = result.problems.length + result.unreadable.length;
  const isEmpty = result.blocks.length + faults === 0;
  return { ...result, ok: isSound && faults === 0, ...(isEmpty && { warnings: ["no generated block was found"] }) };
}

/** Says of each generated block whether it still holds what its generator wrote. */
export function auditGeneratedBlocks({
  root = ".",
  path: given = [],
}: {
  root?: string;
  path?: readonly string[];
}): AuditResult {
  return auditTexts(
    (given.length > 0 ? given : ["."]).flatMap((written): FileText[] => {
      const path = isAbsolute(written) || root === "." ? written : join(root, written);
      if (kindOf(path) !== "folder") return [{ file: written, text: auditedText(readInput(path)) }];
      const tree = new Inventory(path);
      const paths = tree.paths.filter((each) => !isVendored(each));
      const files = [...markedFiles(tree, paths), ...largeMarkedFiles(tree, paths)];
      return files.map((each) => ({ ...each, file: joinPath(normalizePath(written), each.file) }));
    }),
  );
}
