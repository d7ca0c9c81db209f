import { today } from "../../core/clock.js";
import { markdownText } from "../../core/quoting.js";
import { readOptionalInput } from "../../files/input.js";
import { withLock } from "../../files/lock.js";
import { lineEndOf, withLineEnds } from "../../files/text.js";
import { rewrite, writeFiles } from "../../files/write.js";
import { figureList, warningsSection } from "../update-result.js";
import type { Kept } from "./authored.js";
import type { State } from "./run.js";

export interface Facts {
  tier: string | undefined;
  kept: Kept;
  exports: { updated: number; added: number; removed: number };
  /** The map's entries whose tier is missing or above the skill's. */
  wrongTiers: number;
  /** The exports that only one of the map and the metadata has. */
  unmatched: number;
  snippet: { triggers: string[]; isRewritten: boolean };
  warnings: string[];
}

/** The "Update Operation" section of Skill Forge's evidence report. */
export function evidenceSection({ skill, new_version, update_mode, counts }: State, facts: Facts): string {
  const { tier, kept, exports, snippet, warnings } = facts;
  const grade = (isSound: boolean): string => (isSound ? "PASS" : "WARN");
  const head = {
    Trigger: update_mode === "gap-driven" ? "test report" : "manual",
    "Forge Tier": tier ?? "none",
    Mode: update_mode,
    Version: `${skill.version ?? "none"} to ${new_version ?? "none"}`,
  };
  return [
    `## Update Operation — ${today()}`,
    Object.entries(head)
      .map(([label, value]) => `**${label}:** ${markdownText(value)}`)
      .join("\n"),
    "### Changes Detected",
    figureList({
      "Files modified": counts.files_changed,
      "Files added": counts.files_added,
      "Files deleted": counts.files_deleted,
      "Exports affected": exports.updated + exports.added + exports.removed,
    }),
    "### Merge Results",
    figureList({
      "Exports updated": exports.updated,
      "Exports added": exports.added,
      "Exports removed": exports.removed,
      "[MANUAL] sections preserved": kept.blocks,
    }),
    "### Validation Summary",
    figureList({
      "Spec compliance": "not checked",
      "[MANUAL] integrity": grade(kept.isClean),
      "Confidence tiers": grade(facts.wrongTiers === 0),
      Provenance: grade(facts.unmatched === 0),
    }),
    "### Description Guard",
    figureList({ Restored: kept.isDescriptionRestored }),
    "### Context Snippet",
    figureList({ Regenerated: snippet.isRewritten, "Triggers fired": snippet.triggers.join(", ") || "—" }),
    ...warningsSection(warnings),
  ].join("\n\n");
}

/** A report that ends in the section has it from a run that was killed afterwards. */
export function appendEvidence(path: string, section: string): void {
  withLock(path, () => {
    const report = readOptionalInput(path);
    const content = report?.content ?? "# Evidence Report\n";
    const text = withLineEnds(`${/[\r\n]$/.test(content) ? "" : "\n"}\n${section}\n`, lineEndOf(content));
    if (!content.endsWith(text)) writeFiles([rewrite(path, report, content + text)]);
  });
}
