import { rmSync } from "node:fs";
import { join } from "node:path";
import { today } from "../../core/clock.js";
import { countWhere, valueAt } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import { plural, someOf } from "../../core/quoting.js";
import { kindOf, readOptionalInput } from "../../files/input.js";
import { patchJson } from "../../files/json-patch.js";
import { pathKey } from "../../files/paths.js";
import { discard, rewrite, writeFile, writeFiles } from "../../files/write.js";
import { WORDS } from "../../markdown/common-words.js";
import { compareNames, exportName, readMetadata } from "../../provenance/completeness.js";
import { readProvenanceMap } from "../../provenance/map.js";
import { type AcceptedRecord, acceptProvenance } from "../../provenance/record/accept.js";
import { SkillText } from "../gaps/skill-text.js";
import { MAP_FILE, METADATA_FILE, metadataOf } from "../resolve-skill.js";
import { buildWorklist } from "../worklist/worklist.js";
import { descriptionOf, type Kept, keepAuthored } from "./authored.js";
import { evidenceSection, type Facts } from "./evidence.js";
import { recordSkips } from "./gates.js";
import { judgeDraft, unreviewed, type Verdict } from "./judge.js";
import { contentsOf, copyFile, copyPackage, differingPaths } from "./package-files.js";
import { settleGaps } from "./repair.js";
import type { Run, Settled, State } from "./run.js";
import { briefFor, hasMapBeside } from "./skill.js";

const SNIPPET_FILE = "context-snippet.md";
const UPDATE_TYPES = { normal: "incremental", degraded: "full", "gap-driven": "gap-driven" };

interface Settling extends Verdict {
  settled?: Settled;
  /** Neither the draft nor the record has anything new, as when the only work was to read what no helper can verify. */
  isSame?: boolean;
}

export interface SettleOptions {
  allowDescription?: boolean;
  progress?: Progress;
}

/** Brings the map, the citations and the metadata up to the source. A repair accepts only the exports of its gaps. */
async function accept(run: Run, state: State, repaired: readonly string[]): Promise<AcceptedRecord | undefined> {
  const { source, skill } = state;
  if (source === null) return undefined;
  const metadata = join(run.next, METADATA_FILE);
  const hasMetadata = kindOf(metadata) !== undefined;
  if (!hasMetadata) writeFile(metadata, '{"exports": []}');
  const result = await acceptProvenance({
    sourceRoot: source.root,
    from: source.from ?? undefined,
    provenanceMap: run.nextMap,
    skillPackage: run.next,
    brief: briefFor(skill, run.next),
    fixCitations: true,
    ...(state.update_mode === "gap-driven"
      ? { name: repaired, linesOnly: repaired.length === 0 }
      : { documented: true }),
  });
  if (!hasMetadata) rmSync(metadata);
  return result;
}

/** The old map says what the documents were written from, which is the evidence that a name is gone. */
async function judge(run: Run, { source, skill }: State, { progress }: SettleOptions): Promise<Verdict> {
  if (source === null)
    return { remaining: [], warnings: ["the skill has no source, so none of its lines was checked"] };
  const worklist = await buildWorklist({
    sourceRoot: source.root,
    skillPackage: run.next,
    provenanceMap: run.oldMap,
    brief: briefFor(skill, run.next),
    from: source.from ?? undefined,
    oldVersion: skill.version ?? undefined,
    limit: Number.MAX_SAFE_INTEGER,
    progress,
  });
  // An entry that has just been mended is no longer in doubt.
  const { entries } = readProvenanceMap(run.nextMap);
  const unverifiable = (worklist.unverifiable ?? []).filter(
    ({ name, file }) =>
      name === "*" ||
      entries.some((each) => each.export_name === name && pathKey(each.source_file ?? "") === pathKey(file ?? "")),
  );
  const { remaining, warnings } = judgeDraft({ ...worklist, unverifiable }, skill.package);
  const textOf = (folder: string) => new SkillText(folder, readProvenanceMap(run.oldMap));
  return { remaining, warnings: [...unreviewed(worklist, textOf(run.old), textOf(run.next)), ...warnings] };
}

/** Writes what only the update knows into the map and the metadata. */
function stamp(run: Run, { new_version, update_mode }: State, kept: Kept, tier: string | undefined): void {
  const { input, value, raw } = readProvenanceMap(run.nextMap);
  const map = {
    ...raw,
    ...("skill_version" in raw && new_version !== null && { skill_version: new_version }),
    last_update: raw.last_update ?? today(),
    update_type: UPDATE_TYPES[update_mode],
    ...(tier !== undefined && { confidence_tier: tier }),
    manual_sections_preserved: kept.blocks,
  };
  writeFiles([rewrite(run.nextMap, input, patchJson(input.content, value, map))]);
  const path = join(run.next, METADATA_FILE);
  if (kindOf(path) === undefined) return;
  const metadata = readMetadata(path);
  const description = descriptionOf(run.next);
  const isRedescribed = "description" in metadata.raw && description !== descriptionOf(run.old);
  const next = {
    ...metadata.raw,
    ...(new_version !== null && { version: new_version }),
    ...(isRedescribed && { description }),
  };
  writeFiles([rewrite(path, metadata.input, patchJson(metadata.input.content, metadata.raw, next))]);
}

function snippetOf(run: Run, { skill, new_version }: State, changed: readonly string[]): Facts["snippet"] {
  const [before, now] = [run.old, run.next].map((folder) => readOptionalInput(join(folder, SNIPPET_FILE))?.content);
  if (before === undefined) return { triggers: [], isRewritten: false };
  const words = new Set(before.match(WORDS));
  const triggers = [
    ...(changed.some((name) => words.has(name.slice(name.lastIndexOf(".") + 1))) ? ["headline-exports"] : []),
    ...(new_version === skill.version ? [] : ["version"]),
  ];
  return { triggers, isRewritten: before !== now };
}

function factsOf(run: Run, state: State, kept: Kept, tier: string | undefined, accepted?: AcceptedRecord): Facts {
  const { updated = [], renamed = [], added = [], removed = [], pending = [], not_copied } = accepted ?? {};
  const map = readProvenanceMap(run.nextMap);
  const path = join(run.next, METADATA_FILE);
  const listed = kindOf(path) === undefined ? undefined : readMetadata(path).exports.map(exportName);
  const { missing = [], orphaned = [] } = listed ? compareNames(listed, map) : {};
  const tiers = tier?.toLowerCase() === "quick" ? /^t1-low$/i : /^t[1-3]/i;
  const rows: unknown[] = Array.isArray(map.raw.entries) ? map.raw.entries : [];
  const isLabelled = (row: unknown): boolean =>
    tiers.test(String(valueAt(row, ["confidence"]) ?? valueAt(row, ["signature_source"])));
  const wrongTiers = tier === undefined ? 0 : countWhere(rows, (row) => !isLabelled(row));
  const snippet = snippetOf(run, state, [...updated, ...removed]);
  const warnings = [
    ...(accepted?.warnings ?? []),
    ...(not_copied?.first.map((each) => `not copied: ${each}`) ?? []),
    state.update_mode !== "gap-driven" && pending.length > 0 && `not recorded: ${someOf(pending, 10)}`,
    missing.length > 0 && `${METADATA_FILE} lists exports that the map lacks: ${someOf(missing, 10)}`,
    wrongTiers > 0 && `the confidence of ${plural(wrongTiers, "export")} in the map does not fit the tier ${tier}`,
    snippet.triggers.length > 0 &&
      !snippet.isRewritten &&
      `${SNIPPET_FILE} needs rewriting: ${snippet.triggers.join(", ")}`,
  ].filter((each) => each !== false);
  const exports = { updated: updated.length + renamed.length, added: added.length, removed: removed.length };
  return { tier, kept, exports, wrongTiers, unmatched: missing.length + orphaned.length, snippet, warnings };
}

/** Makes the next version out of the draft, inside the run's folder. It is `settled` if nothing remains to be edited. */
export async function settle(run: Run, state: State, options: SettleOptions): Promise<Settling> {
  const draft = run.draftOf(state.skill);
  const kept = keepAuthored(draft, run.old, options.allowDescription ?? false);
  discard(run.next);
  copyPackage(draft, run.next);
  const edited = contentsOf(run.next);
  copyFile(run.oldMap, run.nextMap);
  const brief = briefFor(state.skill, run.next);
  if (brief !== undefined && brief !== state.skill.brief) recordSkips(brief, state.headless_decisions);
  const gaps = settleGaps(run, state);
  const accepted = await accept(run, state, gaps.recorded);
  const verdict = await judge(run, state, options);
  const remaining = [...verdict.remaining, ...gaps.remaining];
  if (remaining.length > 0) return { remaining, warnings: [...kept.warnings, ...verdict.warnings] };
  const isEdited = differingPaths(state.before.package, contentsOf(run.next)).length > 0;
  const isSame = state.update_mode === "normal" && !state.is_new_release && accepted?.written === false && !isEdited;
  const { confidence_tier } = metadataOf(run.next);
  const tier = typeof confidence_tier === "string" ? confidence_tier : undefined;
  stamp(run, state, kept, tier);
  if (hasMapBeside(state.skill)) copyFile(run.nextMap, join(run.next, MAP_FILE));
  const facts = factsOf(run, state, kept, tier, accepted);
  const warnings = [
    ...new Set([...state.warnings, ...kept.warnings, ...gaps.warnings, ...verdict.warnings, ...facts.warnings]),
  ];
  const files_written = differingPaths(state.before.package, contentsOf(run.next));
  const evidence = evidenceSection(state, { ...facts, warnings });
  const exports_affected = facts.exports.updated + facts.exports.added + facts.exports.removed;
  return {
    remaining,
    warnings,
    isSame,
    settled: { draft: edited, exports_affected, files_written, warnings, evidence },
  };
}
