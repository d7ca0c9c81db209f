import * as z from "zod/mini";
import { uniqueBy } from "../core/collections.js";
import type { Input } from "../files/input.js";
import { WORDS } from "../markdown/common-words.js";
import { findBlocks, MANUAL_MARKER } from "../markdown/markers.js";
import { outlineOf } from "../markdown/outline.js";
import { type AcceptOptions, acceptProvenance, acceptResult, excerpt, excerptOf } from "../provenance/record/accept.js";
import { subjectsOf, verifyDocuments } from "./broken-lines.js";

export const acceptSkillResult = z.extend(acceptResult, {
  /** The lines of the skill's documents that the source does not bear out, each with its reason. */
  broken: z.optional(excerpt),
});
export type AcceptResult = z.infer<typeof acceptSkillResult>;

async function brokenLines(options: AcceptOptions, documents: readonly Input[], from?: string) {
  const { references } = await verifyDocuments(options, documents, from);
  const blocks = new Map(
    documents.map(({ name, content }) => [name, findBlocks(content, MANUAL_MARKER, outlineOf(content)).blocks]),
  );
  const rows = references
    .filter(({ verdict }) => verdict === "broken")
    .map((reference) => {
      const { file, line, reason } = reference;
      const isManual = blocks.get(file)?.some(({ opening, closing }) => opening.line <= line && line <= closing.line);
      return {
        text: `${file}:${line}: ${reason}${isManual ? " (in a [MANUAL] block)" : ""}`,
        names: isManual ? [] : (subjectsOf(reference).join(" ").match(WORDS) ?? []),
      };
    });
  return uniqueBy(rows, ({ text }) => text);
}

/** Brings a map up to the source, and says which lines of the skill's documents are still wrong. */
export async function acceptSkill(options: AcceptOptions): Promise<AcceptResult> {
  let judge = async (): ReturnType<typeof brokenLines> => [];
  let lines = await judge();
  const result = await acceptProvenance(options, async (documents, from) => {
    judge = () => brokenLines(options, documents, from);
    lines = await judge();
    return lines;
  });
  // A copy that came or went can mend or break a link.
  if (result.written && (result.copied || result.deleted)) lines = await judge();
  return { ...result, ...(lines.length > 0 && { broken: excerptOf(lines.map(({ text }) => text)) }) };
}
