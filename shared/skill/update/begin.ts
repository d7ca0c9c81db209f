import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Progress } from "../../core/progress.js";
import { shellWord } from "../../core/quoting.js";
import { measureFile } from "../../files/hash.js";
import { kindOf } from "../../files/input.js";
import { isPlainName } from "../../files/paths.js";
import { writeFile } from "../../files/write.js";
import { readProvenanceMap } from "../../provenance/map.js";
import { inspectGaps } from "../gaps/inspect.js";
import { metadataOf } from "../resolve-skill.js";
import { acquireUpdateLock, releaseUpdateLock } from "../update-lock.js";
import { requireSoundMarkers } from "./authored.js";
import { byDefault, degradedGate, deletionGates, type Gate, scopeGates } from "./gates.js";
import { Halt, resultLine } from "./halt.js";
import type { BeginResult } from "./model.js";
import { contentsOf, copyPackage } from "./package-files.js";
import { requireTestedCommit } from "./repair.js";
import { lockOf, Run, type State } from "./run.js";
import { activeTarget, findSkill, isVersionTaken, type Skill, type SkillOptions } from "./skill.js";
import { openSource, type SourceOptions } from "./source.js";
import { isDocsOnly, survey } from "./survey.js";
import { isHigher, nextVersion } from "./version.js";

export interface BeginOptions extends SkillOptions, SourceOptions {
  allowWorkspaceDrift?: boolean;
  fromTestReport?: boolean;
  headless?: boolean;
  detectOnly?: boolean;
  dryRun?: boolean;
  allowDegraded?: boolean;
  progress?: Progress;
}

/** Takes the lock, and returns its token. */
function takeLock(skill: Skill): string {
  const drafts = () =>
    Run.allOf(skill).flatMap((run) => {
      const state = run.read();
      return state && !state.result ? { state, command: `finish-update ${shellWord(run.draftOf(skill))}` } : [];
    });
  const halt = (reason: string) => new Halt("halted-for-concurrent-run", "init:concurrency-guard", reason);
  const cutShort = drafts().find(({ state }) => state.settled);
  if (cutShort) throw halt(`An update is being published. If it was stopped, complete it with: ${cutShort.command}`);
  const { token, message } = acquireUpdateLock(lockOf(skill));
  if (token !== null) return token;
  const open = drafts().at(-1);
  throw halt(`${message}${open ? `. To go on with its draft, run: ${open.command}` : ""}`);
}

/** Removes what finished runs left, and names the drafts that may still hold edits. */
function clearOldRuns(skill: Skill): string[] {
  return Run.allOf(skill).flatMap((run) => {
    const draft = run.draftOf(skill);
    if (run.read() && kindOf(draft)) return `an earlier draft is still at ${draft}; finish-update --abandon removes it`;
    run.remove();
    return [];
  });
}

function chooseMode(skill: Skill, options: BeginOptions, result: BeginResult): void {
  const { fromTestReport, headless, allowDegraded, detectOnly, dryRun } = options;
  if (detectOnly && dryRun) result.warnings.push("--detect-only wins over --dry-run");
  if (fromTestReport && skill.test_report === null)
    result.warnings.push("no test report was found, so this is a normal update");
  if (fromTestReport && skill.test_report !== null) result.update_mode = "gap-driven";
  else if (skill.map === null) result.update_mode = "degraded";
  if (skill.map === null && headless && !allowDegraded) {
    const reason = "The skill has no provenance map. Give --allow-degraded to update it without one.";
    throw new Halt("blocked", "init:load-provenance-map", reason);
  }
}

function passGates(gates: Gate[], headless: boolean, result: BeginResult): void {
  if (!headless) {
    result.decisions = gates.map(({ ask, headless: { gate } }) => ({ gate, ...ask }));
    return;
  }
  result.headless_decisions = [byDefault("init.update-confirmation", "C"), ...gates.map((gate) => gate.headless)];
  const loss = result.headless_decisions.find(({ gate }) => gate === "detect-changes.deletion-ratio");
  if (loss) result.warnings.push(loss.reason);
}

async function planRepair(skill: Skill, report: string, options: BeginOptions, result: BeginResult): Promise<void> {
  const { gaps, unclassified, warnings, halt } = await inspectGaps(report, result.source_root, skill);
  result.gaps = gaps;
  result.unclassified = unclassified;
  result.warnings.push(...warnings);
  if (halt && !options.detectOnly) throw halt;
}

type Plan = Pick<State, "source" | "counts" | "is_new_release"> & { hasWork: boolean };

/** Fills in the result as it goes, so that a halt reports what was known by then. */
async function plan(skill: Skill, run: Run, options: BeginOptions, result: BeginResult): Promise<Plan> {
  const metadata = metadataOf(skill.package);
  if (metadata.skill_type === "stack")
    throw new Halt("blocked", "init:validate-skill", "A stack skill is composed from other skills. Update those.");
  chooseMode(skill, options, result);
  requireSoundMarkers(skill.package);
  const report = options.fromTestReport ? skill.test_report : null;
  const isRepair = report !== null;
  const map = skill.map === null ? undefined : readProvenanceMap(skill.map);
  const source = isDocsOnly(skill) ? undefined : openSource(options, map, metadata, isRepair);
  const root = source?.source_root;
  result.source_root = root ?? null;
  result.warnings.push(...(source?.warnings ?? []));
  if (isRepair) {
    const pin = map?.source_commit ?? metadata.source_commit;
    if (root !== undefined && !options.detectOnly)
      result.warnings.push(...requireTestedCommit(root, pin, options.allowWorkspaceDrift ?? false));
    await planRepair(skill, report, options, result);
  }
  const found = await survey(skill, root, run, options.progress);
  result.worklist = found.worklist;
  const draft = options.detectOnly || options.dryRun ? skill.package : run.draftOf(skill);
  const gates = skill.map === null ? [degradedGate(draft)] : [];
  const offered = source?.source_version && isPlainName(source.source_version) ? source.source_version : null;
  if (!isRepair) {
    if (root !== undefined)
      gates.push(...scopeGates(skill, draft, root, found.map), ...deletionGates(found.worklist, draft));
    result.version = skill.version && nextVersion(skill.version, offered, (each) => isVersionTaken(skill, each));
  }
  passGates(gates, options.headless ?? false, result);
  const isNewRelease = offered !== null && skill.version !== null && isHigher(offered, skill.version);
  const hasWork = isRepair
    ? result.gaps.length + result.unclassified.length > 0
    : found.hasChanges || isNewRelease || skill.map === null || result.decisions.length > 0;
  return {
    hasWork,
    counts: found.counts,
    is_new_release: isNewRelease,
    source: source ? { root: source.source_root, commit: source.commit, from: found.from ?? null } : null,
  };
}

/** `--detect-only` and `--dry-run` work in a temporary folder. */
async function preview(skill: Skill, options: BeginOptions, result: BeginResult): Promise<void> {
  const run = new Run(mkdtempSync(join(tmpdir(), "driftkit-update-")));
  try {
    const { hasWork } = await plan(skill, run, options, result);
    result.status = options.detectOnly ? "detect-only" : hasWork ? "dry-run" : "no-changes";
    // With no draft there is nothing to abandon.
    result.decisions = result.decisions.filter(({ answers }) => answers.every(({ command }) => command !== null));
  } finally {
    run.remove();
  }
}

async function start(skill: Skill, options: BeginOptions, result: BeginResult): Promise<void> {
  const token = takeLock(skill);
  let run: Run | undefined;
  try {
    const oldDrafts = clearOldRuns(skill);
    run = Run.fresh(skill);
    writeFile(join(run.folder, ".gitignore"), "*\n");
    copyPackage(skill.package, run.old);
    const before = {
      package: contentsOf(run.old),
      map: skill.map && measureFile(skill.map).content_hash,
      active: activeTarget(skill.group),
    };
    const { hasWork, ...planned } = await plan(skill, run, options, result);
    if (hasWork) {
      const { update_mode, version, gaps, unclassified, headless_decisions, warnings } = result;
      const draft = run.draftOf(skill);
      copyPackage(run.old, draft);
      const known = { update_mode, new_version: version, gaps, unclassified, headless_decisions, warnings };
      run.save({ skill, token, before, headless: options.headless ?? false, ...planned, ...known });
      result.draft = draft;
    }
    result.status = hasWork ? "ready" : "no-changes";
    result.warnings.push(...oldDrafts);
  } finally {
    if (result.status !== "ready") {
      run?.remove();
      releaseUpdateLock({ ...lockOf(skill), token });
    }
  }
}

/** Finds what an update of a skill has to do, and makes a draft to do it in. The skill itself is not touched. */
export async function beginUpdate(options: BeginOptions): Promise<BeginResult> {
  const skill = findSkill(options);
  const result: BeginResult = {
    status: "blocked",
    update_mode: "normal",
    skill_name: skill.name,
    previous_version: skill.version,
    version: skill.version,
    source_root: null,
    draft: null,
    worklist: null,
    gaps: [],
    unclassified: [],
    decisions: [],
    headless_decisions: [],
    warnings: [],
    error: null,
    envelope: null,
  };
  try {
    await (options.detectOnly || options.dryRun ? preview : start)(skill, options, result);
  } catch (halt) {
    if (!(halt instanceof Halt)) throw halt;
    result.status = halt.status;
    result.error = halt.error;
  }
  const { status, skill_name, previous_version, update_mode, headless_decisions, warnings, error } = result;
  if (status === "ready") return result;
  const version = status === "dry-run" ? result.version : previous_version;
  const outcome = { status, skill_name, version, previous_version, update_mode, headless_decisions, warnings, error };
  return { ...result, version, ...resultLine({ result: outcome }) };
}
