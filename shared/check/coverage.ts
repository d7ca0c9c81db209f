import { countWhere } from "../core/collections.js";
import { plural } from "../core/quoting.js";
import { talliesOf } from "../references/brief.js";
import type { Context } from "./context/context.js";
import type { ComparedSource } from "./context/sources.js";
import { CONFIG_FILE } from "./project.js";

/** Says how much a run checked, and what it left out. */

interface Part {
  /** A noun in the singular, and how many of it were checked. */
  checked?: [string, number];
  unchecked?: number;
  notes?: string[];
}

const OUTSIDE = "outside the project; give --allow-outside to check";

function skipped(unchecked: number, note: string): Part {
  return { unchecked, notes: unchecked > 0 ? [note] : [] };
}

function symbolsOf({ config, map, comparison }: ComparedSource): Part[] {
  const total = map.entries.length;
  if (comparison === undefined) {
    const cause =
      config.root === null
        ? `has no root in ${CONFIG_FILE}`
        : `needs ${config.root}, outside the project; with that folder at hand, give --allow-outside`;
    return [skipped(total, `${config.map} (${plural(total, "symbol")}) ${cause}`)];
  }
  const { symbols, warnings } = comparison;
  const unverifiable = countWhere(symbols, (diff) => diff.kind === "unverifiable" && diff.entry !== undefined);
  const citations = comparison.citations.flatMap(({ checked }) => checked);
  const unknown = countWhere(citations, ({ row }) => row.verification === "unknown");
  return [
    { checked: ["symbol", total - unverifiable], unchecked: unverifiable },
    { checked: ["tracked file", map.file_entries.length] },
    { checked: ["citation", citations.length - unknown], unchecked: unknown },
    { notes: warnings.map((warning) => `${config.map}: ${warning}`) },
  ];
}

/** A reference to a recorded symbol is counted as that symbol. */
function referencesOf({ verdicts, tallies, sources, notes, comments }: Context): Part {
  const recorded = new Set<unknown>(sources.flatMap(({ map }) => map.entries.map(({ export_name }) => export_name)));
  let [checked, unchecked] = [comments.holds, comments.unknown];
  for (const tally of [...tallies, ...talliesOf(verdicts)]) {
    if (tally.some((word) => recorded.has(word))) continue;
    checked += tally[0];
    unchecked += tally[1];
  }
  return { checked: ["reference", checked], unchecked, notes };
}

function storesOf({ stores: { claims, copies, environment, requirements } }: Context): Part[] {
  const unavailable = countWhere(copies?.items ?? [], ({ status }) => status === "unavailable");
  const [far, unseen] = [copies?.unchecked ?? [], requirements?.unchecked ?? []];
  const uncompared = environment?.not_compared.length ?? 0;
  return [
    { checked: ["claim", claims.length] },
    { checked: ["synced file", (copies?.items.length ?? 0) - unavailable], unchecked: unavailable },
    skipped(far.length, `the source of ${far.join(", ")} is ${OUTSIDE} it`),
    { checked: ["environment snapshot", Number(environment !== undefined)] },
    skipped(
      uncompared,
      `${plural(uncompared, "part")} of the agent's environment could not be compared; env-fingerprint compare lists them`,
    ),
    { checked: ["requirement list", Number(requirements !== undefined && requirements.warnings === undefined)] },
    skipped(unseen.length, `${unseen.map(({ name }) => name).join(", ")} may be installed ${OUTSIDE}`),
  ];
}

function partsOf(context: Context): Part[] {
  const { listed, sources, markers, generated, unread } = context;
  const said = new Set(unread.map(({ file }) => file));
  return [
    referencesOf(context),
    ...sources.flatMap(symbolsOf),
    { unchecked: unread.length + listed.flatMap(({ unmatched }) => unmatched).length },
    { checked: ["metadata file", countWhere(sources, ({ config }) => config.metadata !== undefined)] },
    { checked: ["manual block", markers.flatMap(({ blocks }) => blocks).length] },
    { checked: ["generated block", generated.blocks.length] },
    ...generated.unreadable
      .filter(({ file }) => !said.has(file))
      .map(({ file, reason }) => skipped(1, `${file} was not searched for generated blocks: ${reason}`)),
    ...storesOf(context),
  ];
}

export function coverageOf(context: Context) {
  const parts = partsOf(context);
  const checked_by_kind: Record<string, number> = {};
  for (const [kind, total] of parts.flatMap(({ checked }) => (checked ? [checked] : [])))
    if (total > 0) checked_by_kind[kind] = (checked_by_kind[kind] ?? 0) + total;
  return {
    checked_by_kind,
    unchecked: parts.reduce((sum, { unchecked = 0 }) => sum + unchecked, 0),
    notes: [...new Set(parts.flatMap(({ notes = [] }) => notes))],
  };
}
