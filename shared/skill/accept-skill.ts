import * as z from "zod/mini";
import { uniqueBy } from "../core/collections.js";
import type { Input } from "../files/input.js";
import { findBlocks, MANUAL_MARKER } from "../markdown/markers.js";
import { outlineOf } from "../markdown/outline.js";
import { type AcceptOptions, acceptProvenance, acceptResult, excerpt, excerptOf } from "../provenance/record/accept.js";
import { verifyReferences } from "../references/verify.js";

const WORD = /[\p{L}\p{N}_$]+/gu;

export const acceptSkillResult = z.extend(acceptResult, {
  /** The lines of the skill's documents that the source does not bear out, each with its reason. */
  broken: z.optional(excerpt),
});
export type AcceptResult = z.infer<typeof acceptSkillResult>;

async function brokenLines({ sourceRoot, progress }: AcceptOptions, documents: readonly Input[], from?: string) {
  const doc = documents.map(({ name }) => name);
  const { references } = await verifyReferences({
    root: sourceRoot,
    doc,
    from,
    all: true,
    ...(progress && { progress }),
  });
  const blocks = new Map(
    documents.map(({ name, content }) => [name, findBlocks(content, MANUAL_MARKER, outlineOf(content)).blocks]),
  );
  const rows = references
    .filter(({ verdict }) => verdict === "broken")
    .map(({ file, line, kind, text, reason }) => {
      const isManual = blocks.get(file)?.some(({ opening, closing }) => opening.line <= line && line <= closing.line);
      const [finding = ""] = (reason ?? "").split("did you mean", 1);
      // An argument's reason starts with what takes it.
      const subjects = [
        text,
        ...(kind === "argument" ? finding.split(" ", 1) : []),
        ...(finding.match(/`[^`]+`/g) ?? []),
      ];
      const holdsBack = !isManual && kind !== "path" && kind !== "link";
      return {
        text: `${file}:${line}: ${reason}${isManual ? " (in a [MANUAL] block)" : ""}`,
        names: holdsBack ? (subjects.join(" ").match(WORD) ?? []) : [],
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
