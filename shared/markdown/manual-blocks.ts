import * as z from "zod/mini";
import { pairInRounds } from "../core/pairing.js";
import { count, nullableString, optionalString, strings } from "../files/fields.js";
import { contentHash, LineEndHasher, normalizeHash } from "../files/hash.js";
import { readInput } from "../files/input.js";
import { readJson } from "../files/json.js";
import { encode, lastBefore, type Text } from "../files/text.js";
import { nearMarker, nearMarkers } from "./doubtful-markers.js";
import { type Block, findBlocks, interiorOf, MANUAL_MARKER, markerProblem } from "./markers.js";
import { outlineOf } from "./outline.js";

export const manualInventoryResult = z.object({
  blocks: z.array(
    z.object({ name: z.string(), content_hash: z.string(), byte_offset: count, parent_heading: nullableString }),
  ),
  count,
  problems: z.array(markerProblem),
  near_markers: z.optional(z.array(nearMarker)),
});
export type ManualInventory = z.infer<typeof manualInventoryResult>;

export const manualVerifyResult = z.object({
  preserved: strings,
  modified: strings,
  missing: strings,
  moved: strings,
  eol_only: strings,
  problems: z.array(markerProblem),
  ok: z.boolean(),
});
export type ManualVerifyResult = z.infer<typeof manualVerifyResult>;

const listedBlocks = z.array(z.object({ name: z.string(), content_hash: z.string(), parent_heading: optionalString }));
export const inventoryInput = z.union([z.object({ blocks: listedBlocks }), listedBlocks]);
type ListedBlock = z.infer<typeof listedBlocks>[number];

/** Returns a function from each block, in order, to its place and bytes. UTF-16 is hashed as its clean form, UTF-8. */
function bytesFinder({ content, encoding, bom, invalid }: Text): (block: Block) => [offset: number, bytes: Buffer] {
  if (invalid && encoding === "utf-8") {
    // Markers are ASCII, and decoding keeps every ASCII byte, in order.
    const places = (text: string): number[] => Array.from(text.matchAll(/\p{ASCII}/gu), ({ index }) => index);
    const inBytes = places(invalid.toString("latin1"));
    const byteAt = new Map(places(content).map((place, index) => [place, inBytes[index]]));
    const at = (place: number): number => byteAt.get(place) ?? 0;
    return ({ start, opening, closing }) => [at(start), invalid.subarray(at(opening.end - 1) + 1, at(closing.start))];
  }
  let [place, offset] = [0, encode({ content: "", encoding, bom }).length];
  return (block) => {
    offset += encode({ content: content.slice(place, block.start), encoding, bom: false }).length;
    place = block.start;
    return [offset, Buffer.from(interiorOf(content, block))];
  };
}

function readBlocks(document: Text) {
  const outline = outlineOf(document.content);
  const { blocks, problems } = findBlocks(document.content, MANUAL_MARKER, outline);
  const bytesOf = bytesFinder(document);
  const described = blocks.map((block) => {
    const [byte_offset, bytes] = bytesOf(block);
    const parent_heading = lastBefore(outline.headings, block.start)?.text ?? null;
    return { name: block.name, content_hash: contentHash(bytes), byte_offset, parent_heading, bytes };
  });
  return { blocks: described, problems, outline };
}

export function inventoryOf(document: Text): ManualInventory {
  const { blocks, problems, outline } = readBlocks(document);
  const near_markers = nearMarkers(document.content, outline);
  return {
    blocks: blocks.map(({ bytes: _, ...block }) => block),
    count: blocks.length,
    problems,
    ...(near_markers.length > 0 && { near_markers }),
  };
}

/** Lists the `[MANUAL]` blocks of a Markdown file, each with the hash of its bytes. */
export function manualInventory({ markdown }: { markdown: string }): ManualInventory {
  return inventoryOf(readInput(markdown));
}

type FoundBlock = ReturnType<typeof readBlocks>["blocks"][number];

function round(verdict: "preserved" | "moved" | "modified", bytes: "same" | "eol" | "any", sameHeading: boolean) {
  const key = (block: ListedBlock, hash: string): string =>
    JSON.stringify([block.name, bytes === "any" || normalizeHash(hash), sameHeading && (block.parent_heading ?? null)]);
  const hashes = (block: FoundBlock): string[] =>
    bytes === "eol" ? new LineEndHasher().update(block.bytes).hashes() : [block.content_hash];
  return {
    verdict,
    bytes,
    wanted: (block: ListedBlock) => key(block, block.content_hash),
    offered: (block: FoundBlock) => hashes(block).map((hash) => key(block, hash)),
  };
}

export function verifyBlocks(document: Text, listed: readonly ListedBlock[]): ManualVerifyResult {
  const { blocks, problems } = readBlocks(document);
  const pairs = pairInRounds(listed, blocks, [
    round("preserved", "same", true),
    round("preserved", "eol", true),
    round("moved", "same", false),
    round("moved", "eol", false),
    round("modified", "any", true),
    round("modified", "any", false),
  ]);
  const verdictOf = (block: ListedBlock): string => {
    const verdict = pairs.get(block)?.round.verdict ?? "missing";
    return verdict === "moved" && block.parent_heading === undefined ? "preserved" : verdict;
  };
  const names = (verdict: string) => listed.filter((block) => verdictOf(block) === verdict).map(({ name }) => name);
  const [modified, missing] = [names("modified"), names("missing")];
  return {
    preserved: names("preserved"),
    modified,
    missing,
    moved: names("moved"),
    eol_only: listed.filter((block) => pairs.get(block)?.round.bytes === "eol").map(({ name }) => name),
    problems,
    ok: modified.length + missing.length === 0 && problems.every(({ kind }) => kind !== "nested"),
  };
}

/** Checks that the blocks of an earlier inventory still stand in a Markdown file. */
export function manualVerify({ markdown, inventory }: { markdown: string; inventory: string }): ManualVerifyResult {
  const listed = readJson(inventory, inventoryInput);
  return verifyBlocks(readInput(markdown), Array.isArray(listed) ? listed : listed.blocks);
}
