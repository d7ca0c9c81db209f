import { isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { DriftkitError, usageError } from "../../core/errors.js";
import { contentHash, normalizeHash } from "../../files/hash.js";
import { readOptionalInput, requireWritable } from "../../files/input.js";
import { withLock } from "../../files/lock.js";
import { extensionOf } from "../../files/paths.js";
import { applyEdits, lineEndOf, plainText, toLf, withLineEnds } from "../../files/text.js";
import { rewrite, writeFiles } from "../../files/write.js";
import { isMarkdown } from "../../markdown/outline.js";
import { closingText, type GeneratedBlock, holds, isHandEdited, readGeneratedBlocks } from "./blocks.js";

const MARKUP = /^(?:x?html?|xml|svg|vue|svelte|astro)$/;
const SLASHES =
  /^(?:[cm]?[jt]sx?|jsonc|json5|go|rs|java|kts?|swift|scala|dart|c|h|cc|cpp|hpp|cs|php|proto|scss|less|groovy|gradle|zig)$/;
const NO_SUCH_COMMENT = /^(?:json|css|sql|lua|csv)$/;

export const writeBlockResult = z.object({
  status: z.enum(["created", "unchanged", "rewritten", "hand-edited", "overwritten"]),
  /** The text that a person left in the block. */
  current: z.optional(z.string()),
});
export type WriteBlockResult = z.infer<typeof writeBlockResult>;

export interface WriteBlockOptions {
  root?: string;
  file: string;
  name: string;
  body: string;
  force?: boolean;
}

function comment(file: string, text: string): string {
  const extension = extensionOf(file);
  if (NO_SUCH_COMMENT.test(extension)) {
    throw usageError(
      `${file}: a .${extension} file has no <!-- -->, # or // comments`,
      "Generate the whole file instead.",
    );
  }
  if (extension === "mdx") return `{/* ${text} */}`;
  return isMarkdown(file) || MARKUP.test(extension)
    ? `<!-- ${text} -->`
    : `${SLASHES.test(extension) ? "//" : "#"} ${text}`;
}

/** An MDX comment does not end a list or a table as an HTML one does, so blank lines set the body apart. */
function padded(marker: string, body: string): string {
  return marker.startsWith("{") ? `\n${body}\n` : body;
}

function appended(content: string, { file, name }: WriteBlockOptions, body: string): string {
  const gap =
    content === "" || /(?:\r\n?|\n){2}$/.test(toLf(content.slice(-4))) ? "" : /[\r\n]$/.test(content) ? "\n" : "\n\n";
  const opening = comment(file, `[GENERATED:${name}]`);
  const block = `${opening}\n${padded(opening, body)}${comment(file, closingText(file, name, body))}\n`;
  return content + withLineEnds(gap + block, lineEndOf(content));
}

/** The markers keep their own comment style and indentation. */
function refilled(file: string, content: string, { name, opening, closing }: GeneratedBlock, body: string): string {
  const indent = /[\r\n]([ \t]*)$/.exec(content.slice(opening.end, closing.start))?.[1] ?? "";
  const marker = content
    .slice(closing.start, closing.end)
    .replace(/\[.*\](?: form:\w+)?/, () => closingText(file, name, body));
  return applyEdits(content, [
    {
      start: opening.end,
      end: closing.end,
      text: withLineEnds(`\n${padded(marker, body)}${indent}`, lineEndOf(content)) + marker,
    },
  ]);
}

function blockIn(path: string, content: string, name: string, hint: string): GeneratedBlock | undefined {
  const { blocks, problems } = readGeneratedBlocks(path, content);
  const [problem] = problems;
  if (problem)
    throw new DriftkitError(
      "markers-broken",
      `${path}: line ${problem.line}: block "${problem.name}": ${problem.kind}`,
      hint,
    );
  return blocks.find((block) => block.name === name);
}

function statusOf(file: string, block: GeneratedBlock | undefined, body: string, force: boolean): WriteBlockResult {
  if (block === undefined || (block.status === "unstamped" && !isHandEdited(block))) return { status: "created" };
  const hash = contentHash(body);
  const isSameText = normalizeHash(block.closing.stamp ?? "") === hash && holds(file, block, hash);
  if (isSameText) return { status: "unchanged" };
  // An edit that the generator now agrees with loses nothing, and only needs its stamp.
  if (block.body === body) return { status: "rewritten" };
  return isHandEdited(block)
    ? { status: force ? "overwritten" : "hand-edited", current: block.body }
    : { status: "rewritten" };
}

/** Writes a generated block into a file, unless a person has edited what stands there. */
export function writeGeneratedBlock(options: WriteBlockOptions): WriteBlockResult {
  const { root = ".", file, name, force = false } = options;
  if (!/^[^\]\s]{1,200}$/.test(name) || /-->|\*\//.test(name)) {
    throw usageError(`--name "${name}" cannot stand in a marker`, "Use a name without spaces or brackets.");
  }
  const path = isAbsolute(file) || root === "." ? requireWritable(file) : join(root, file);
  const body = toLf(options.body).replace(/(?<=[^\n])$/, "\n");
  return withLock(path, () => {
    const existing = readOptionalInput(path);
    const text = existing ?? plainText("");
    const block = blockIn(path, text.content, name, "Mend the markers. Nothing was written.");
    const result = statusOf(file, block, body, force);
    if (result.status === "unchanged" || result.status === "hand-edited") return result;
    const content = block ? refilled(file, text.content, block, body) : appended(text.content, options, body);
    const hint = "The new text holds a marker, or leaves a code fence open. Nothing was written.";
    if (blockIn(path, content, name, hint)?.status !== "intact")
      throw new DriftkitError("markers-broken", `${path}: block "${name}" could not be read back`, hint);
    writeFiles([rewrite(path, existing, content)]);
    return result;
  });
}
