import { sortedSet } from "../core/collections.js";
import { lineNumber } from "../files/fields.js";
import { normalizePath } from "../files/paths.js";
import type { AcceptPlan } from "../provenance/record/accept-plan.js";
import type { Choice } from "../provenance/record/choice.js";
import { type OwnPlan, planOwnRecord } from "../provenance/record/own-plan.js";
import { isUneventful } from "../provenance/record/settle-entries.js";
import { citedBy } from "./citing.js";
import type { ComparedSource, FullComparison } from "./context/sources.js";

interface Setting {
  root: string;
  choice: Choice;
}

/** Narrows a plan for a project's own record to what was really accepted, so that nothing else in it churns. */
export function planOwnAccept(
  { config, map }: ComparedSource,
  { detected, citations }: FullComparison,
  plan: AcceptPlan,
  { root, choice }: Setting,
): OwnPlan & Pick<AcceptPlan, "result"> {
  const { next, record } = plan;
  const isCited = citedBy(
    citations
      .flatMap(({ checked }) => checked)
      .map(({ citation, row }) => ({ ...citation, line: row.new_line ?? citation.line })),
  );
  const lines = new Set(map.entries.map((entry) => `${entry.export_name}:${lineNumber(entry.source_line)}`));
  const moved = next.entries
    .filter((entry) => isCited(entry) && !lines.has(`${entry.export_name}:${lineNumber(String(entry.source_line))}`))
    .map((entry) => String(entry.export_name));
  const taken = detected.symbols.filter((diff) => !isUneventful(diff) && choice.takesSymbol(diff));
  const updated = taken.flatMap((diff) => (diff.kind === "found" && !diff.newName ? diff.old.name : []));
  const result = { ...plan.result, updated: sortedSet(updated) };
  const accepted = [
    ...taken.flatMap((diff) => ("old" in diff ? diff.old.name : diff.name === "*" && map.own ? [] : diff.name)),
    ...detected.newExports.map(({ name }) => name).filter((name) => choice.takes(name)),
    ...[moved, result.added, result.renamed, result.files].flat(),
  ];
  if (accepted.length === 0) return { result, writes: [], removals: [] };
  // A map that tracks files stays in one piece, with their hashes.
  if (!map.own && map.file_entries.length > 0) return { result, writes: plan.writes, removals: [] };
  const content = { raw: map.raw, entries: next.entries, record, isCited };
  const renewed = new Set([...accepted, ...result.pending]);
  return {
    result,
    ...planOwnRecord({ root, map: normalizePath(config.map), text: map.input }, content, map.own, renewed),
  };
}
