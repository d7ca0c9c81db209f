import { shellWord } from "../../core/quoting.js";
import { amendBrief } from "../amend-brief.js";
import { detectAuthoritativeFiles } from "../authoritative-files.js";
import { dispatchProvenanceGaps } from "../gap-dispatch.js";
import type { Worklist } from "../worklist/model.js";
import type { HeadlessDecision, Question } from "./model.js";
import { briefFor, type Skill } from "./skill.js";

const NOBODY = "headless: no user to prompt";
const PROMOTED_DOC = "detect-changes.promoted-doc-prompt";
const SCOPE_EXPANSION = "detect-changes.scope-expansion";

/** A place where the workflow asks the user, and what it does when there is none. */
export interface Gate {
  ask: Omit<Question, "gate">;
  headless: HeadlessDecision;
}

export function byDefault(gate: HeadlessDecision["gate"], action: string, reason = NOBODY): HeadlessDecision {
  return { gate, default_action: action, taken_action: action, reason };
}

function goOnOrStop(question: string, draft: string): Gate["ask"] {
  const stop = { answer: "stop", command: `finish-update ${shellWord(draft)} --abandon` };
  return { question, answers: [{ answer: "go on", command: null }, stop] };
}

export function degradedGate(draft: string): Gate {
  const reason = "headless: --allow-degraded was given";
  return {
    ask: goOnOrStop(
      "The skill has no provenance map, so only what is wrong now can be found, not what changed. Go on?",
      draft,
    ),
    headless: { ...byDefault("init.degraded-rebuild", "X", reason), taken_action: "D" },
  };
}

export function deletionGates({ deletion }: Worklist, draft: string): Gate[] {
  const { should_trigger, deleted_export_count, total_provenance_exports } = deletion;
  if (!should_trigger) return [];
  const loss = `${deleted_export_count} of ${total_provenance_exports} documented exports are gone`;
  const deletion_ratio = deleted_export_count / total_provenance_exports;
  return [
    {
      ask: goOnOrStop(`${loss}, so the source may have moved, or the skill may need writing anew. Go on?`, draft),
      headless: {
        ...byDefault("detect-changes.deletion-ratio", "C", `headless: ${loss}`),
        evidence: { deletion_ratio, deleted_export_count, total_provenance_exports },
      },
    },
  ];
}

function categoryOf(gate: string): string {
  return gate === SCOPE_EXPANSION ? "scope-expansion" : "auth-doc";
}

function pathGate(gate: HeadlessDecision["gate"], path: string, question: string, brief: string): Gate {
  const answers = ["promoted", "skipped"].map((action) => ({
    answer: action,
    command: `amend-brief ${shellWord(brief)} --action ${action} --path=${shellWord(path)} --category ${categoryOf(gate)} --reason 'the user chose so'`,
  }));
  return { ask: { question, answers }, headless: { ...byDefault(gate, "S"), evidence: { path } } };
}

/** The files that the brief has no decision on. Without a brief there is nowhere to record one. */
export function scopeGates(skill: Skill, draft: string, sourceRoot: string, provenanceMap: string): Gate[] {
  const { name, version, forge, brief } = skill;
  if (brief === null) return [];
  const amended = briefFor(skill, draft) ?? brief;
  const documents = detectAuthoritativeFiles({ sourceRoot, provenanceMap, brief }).candidates;
  const audited =
    forge === null || version === null
      ? []
      : dispatchProvenanceGaps({ skillName: name, baselineVersion: version, forgeDataFolder: forge, brief }).classified;
  const open = (rows: { path: string; status: string }[]): string[] =>
    rows.flatMap(({ path, status }) => (status === "unresolved" ? path : []));
  return [
    ...open(documents).map((path) =>
      pathGate(PROMOTED_DOC, path, `The source wrote ${path} for AI tools. Should the skill draw on it?`, amended),
    ),
    ...open(audited).map((path) =>
      pathGate(SCOPE_EXPANSION, path, `An audit found new API in ${path}. Should the skill cover it?`, amended),
    ),
  ];
}

/** Writes into the brief each file that a headless run passed over. */
export function recordSkips(brief: string, decisions: readonly HeadlessDecision[]): void {
  for (const { gate, reason, evidence } of decisions) {
    const path = evidence?.path;
    if (typeof path === "string") amendBrief({ brief, action: "skipped", path, reason, category: categoryOf(gate) });
  }
}
