import type { Progress } from "../core/progress.js";
import type { Input } from "../files/input.js";
import { type VerifiedReferences, verifyReferences } from "../references/verify.js";

export type ReferenceRow = VerifiedReferences["references"][number];

/** Judges every reference in a skill's documents. With no document named, the source's own would be judged. */
export async function verifyDocuments(
  { sourceRoot: root, progress }: { sourceRoot: string; progress?: Progress },
  documents: readonly Input[],
  from: string | undefined,
): Promise<Pick<VerifiedReferences, "references" | "notes">> {
  const doc = documents.map(({ name }) => name);
  if (doc.length === 0) return { references: [], notes: [] };
  const { references, notes } = await verifyReferences({ root, doc, from, all: true, progress });
  // A doubt must not hold up an update.
  return { references: references.filter((row) => !row.is_warning), notes };
}

/** The pieces of code that a broken reference is about, the likeliest first. */
export function subjectsOf({ kind, text, reason }: ReferenceRow): string[] {
  if (kind === "path" || kind === "link") return [];
  const [finding = ""] = (reason ?? "").split("did you mean", 1);
  // An argument's reason starts with what takes it.
  const taker = kind === "argument" ? finding.split(" ", 1) : [];
  return [...taker, text, ...(finding.match(/`[^`]+`/g) ?? [])];
}
