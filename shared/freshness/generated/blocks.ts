import * as z from "zod/mini";
import { groupBy, sortBy } from "../../core/collections.js";
import { count } from "../../files/fields.js";
import { contentHash, normalizeHash } from "../../files/hash.js";
import { toLf } from "../../files/text.js";
import { type Block, findBlocks, GENERATED_MARKER, interiorOf } from "../../markdown/markers.js";
import { isMarkdown, outlineOf } from "../../markdown/outline.js";

/** Outside Markdown there are no code spans to tell an example by, so a marker must start its line. */
const ON_ITS_OWN_LINE = new RegExp(`(?=[<#/])(?<=^[ \\t]*)${GENERATED_MARKER.source}`, "gm");
const STAMP = /^(?:sha256:)?[0-9a-f]{64}$/i;

export const blockStatus = z.enum(["intact", "hand-edited", "unstamped"]);
export const blockProblem = z.object({
  kind: z.enum(["nested", "unclosed", "unopened", "repeated", "damaged-hash"]),
  name: z.string(),
  line: count,
});

export interface GeneratedBlock extends Block {
  /** The lines between the markers, with LF line ends. The stamp is the hash of this. */
  body: string;
  status: z.infer<typeof blockStatus>;
}

function describe(text: string, block: Block): GeneratedBlock {
  const body = toLf(interiorOf(text, block))
    .replace(/^[ \t]*\n/, "")
    .replace(/(?<=^|\n)[ \t]+$/, "");
  const { stamp } = block.closing;
  const status =
    stamp === undefined ? "unstamped" : normalizeHash(stamp) === contentHash(body) ? "intact" : "hand-edited";
  return { ...block, body, status };
}

export function readGeneratedBlocks(
  path: string,
  text: string,
): { blocks: GeneratedBlock[]; problems: z.infer<typeof blockProblem>[] } {
  const found = isMarkdown(path)
    ? findBlocks(text, GENERATED_MARKER, outlineOf(text))
    : findBlocks(text, ON_ITS_OWN_LINE);
  const repeated = [...groupBy(found.blocks, ({ name }) => name).values()].flatMap((group) => group.slice(1));
  const damaged = found.blocks.filter(({ closing: { stamp } }) => stamp !== undefined && !STAMP.test(stamp));
  const problems = [
    ...found.problems,
    ...repeated.map(({ name, opening }) => ({ kind: "repeated" as const, name, line: opening.line })),
    ...damaged.map(({ name, closing }) => ({ kind: "damaged-hash" as const, name, line: closing.line })),
  ];
  return { blocks: found.blocks.map((block) => describe(text, block)), problems: sortBy(problems, ({ line }) => line) };
}

/** Text between markers that no generator stamped is a person's. An empty pair only waits to be filled. */
export function isHandEdited({ status, body }: GeneratedBlock): boolean {
  return status === "hand-edited" || (status === "unstamped" && body.trim() !== "");
}
