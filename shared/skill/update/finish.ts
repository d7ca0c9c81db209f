import { renameSync } from "node:fs";
import { join } from "node:path";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { kindOf } from "../../files/input.js";
import { withLockAsync } from "../../files/lock.js";
import { discard, temporaryBeside } from "../../files/write.js";
import { Repository } from "../../git/repository.js";
import { acquireUpdateLock, releaseUpdateLock, renewUpdateLock } from "../update-lock.js";
import { appendEvidence } from "./evidence.js";
import { byDefault, recordSkips } from "./gates.js";
import { Halt, resultLine } from "./halt.js";
import type { FinishResult } from "./model.js";
import { contentsOf, differingPaths, recoverPackage } from "./package-files.js";
import { dismissStandIn, publish, requireUntouched } from "./publish.js";
import { lockOf, Run, type Settled, type State } from "./run.js";
import { type SettleOptions, settle } from "./settle.js";
import { briefFor, packageFor, recordsFor } from "./skill.js";

export interface FinishOptions extends SettleOptions {
  draft: string;
  abandon?: boolean;
  /** A shell command. */
  onComplete?: string | undefined;
}

function resultOf({ skill }: State, status: FinishResult["status"]): FinishResult {
  const version = skill.version;
  return { status, version, skill_package: skill.package, remaining: [], warnings: [], error: null, envelope: null };
}

function outcomeOf({ skill, update_mode, headless_decisions }: State) {
  return { skill_name: skill.name, previous_version: skill.version, update_mode, headless_decisions };
}

function unchanged(state: State, warnings: string[]): FinishResult {
  const { brief, version } = state.skill;
  if (brief !== null) recordSkips(brief, state.headless_decisions);
  const line = resultLine({ result: { ...outcomeOf(state), status: "no-changes", version, warnings } });
  return { ...resultOf(state, "no-changes"), ...line };
}

function abandon(run: Run, state: State): FinishResult {
  const isPartial = state.settled !== undefined && state.result === undefined;
  if (isPartial) dismissStandIn(state);
  releaseUpdateLock({ ...lockOf(state.skill), token: state.token });
  run.remove();
  const warnings = isPartial ? ["publishing had started, and what it wrote was left in place"] : [];
  return { ...resultOf(state, "abandoned"), warnings };
}

/** A lock that has run out or was cleared is taken again, since the skill is checked for changes anyway. */
function holdLock(run: Run, state: State): State {
  const lock = lockOf(state.skill);
  if (renewUpdateLock({ ...lock, token: state.token }).token !== null) return state;
  const { token, message } = acquireUpdateLock(lock);
  if (token === null) throw new Halt("halted-for-concurrent-run", "write:concurrency-guard", message ?? "");
  return run.save({ ...state, token });
}

/** Otherwise changes would be recorded that were on no worklist. */
function requireSameSource({ source }: State): void {
  if (source === null || (Repository.find(source.root)?.commitOf("HEAD") ?? null) === source.commit) return;
  const reason = `The source has left ${source.commit ?? "its state"} since begin-update. Go back to it, or abandon the draft and begin again.`;
  throw new Halt("halted-for-workspace-drift", "write:source-guard", reason, source.root);
}

function record(run: Run, state: State, settled: Settled, onComplete: string | undefined): FinishResult {
  const { skill, new_version: version } = state;
  const skill_package = packageFor(skill, version);
  const files_written = [...settled.files_written.map((path) => join(skill_package, path)), ...publish(run, state)];
  if (briefFor(skill, run.next) === skill.brief) recordSkips(skill.brief, state.headless_decisions);
  const records = recordsFor(skill, version);
  if (records !== undefined) {
    const report = fixedPath(records, "evidence-report.md");
    appendEvidence(report, settled.evidence);
    files_written.push(report);
  }
  const { warnings, exports_affected } = settled;
  const outcome = outcomeOf(state);
  const merged = state.headless ? [byDefault("merge.clean-merge-gate", "C", "headless: nothing was left to edit")] : [];
  const headless_decisions = [...state.headless_decisions, ...merged];
  const line = resultLine({
    result: { ...outcome, status: "success", version, files_written, headless_decisions, warnings, exports_affected },
    outDir: records ?? fixedPath(skill.home, skill.name),
    onComplete,
  });
  return { ...resultOf(state, "success"), version, skill_package, ...line };
}

/** A draft that was edited after it passed is kept, since those edits are not in the skill. */
function close(run: Run, { skill, token, settled }: State, result: FinishResult): FinishResult {
  releaseUpdateLock({ ...lockOf(skill), token });
  run.clear();
  const [draft, aside] = [run.draftOf(skill), temporaryBeside(run.next)];
  if (kindOf(draft) === undefined) return result;
  if (differingPaths(settled?.draft ?? {}, contentsOf(draft)).length > 0)
    return { ...result, warnings: [...result.warnings, `${draft} has later edits, which were not published`] };
  renameSync(draft, aside);
  discard(aside);
  return result;
}

async function finish(run: Run, begun: State, options: FinishOptions): Promise<FinishResult> {
  let state = holdLock(run, begun);
  let { settled } = state;
  requireUntouched(run, state);
  if (settled === undefined) {
    requireSameSource(state);
    const { remaining, warnings, ...passed } = await settle(run, state, options);
    settled = passed.settled;
    if (settled === undefined)
      return { ...resultOf(state, "needs-edit"), version: state.new_version, remaining, warnings };
    if (passed.isSame) {
      const result = unchanged(state, warnings);
      return close(run, run.save({ ...state, settled, result }), result);
    }
    // Settling takes a while.
    requireUntouched(run, state);
    state = run.save({ ...state, settled });
  }
  const result = record(run, state, settled, options.onComplete);
  return close(run, run.save({ ...state, result }), result);
}

function haltOf(error: unknown): Halt {
  if (error instanceof Halt) return error;
  if (!(error instanceof DriftkitError) || error.code !== "write-failed") throw error;
  return new Halt("halted-for-write-failure", "write", `${error.message}. Mend that, and call finish-update again.`);
}

/** Publishes a draft if nothing in it is wrong, and otherwise says what is. It can be called again after any outcome. */
export async function finishUpdate(options: FinishOptions): Promise<FinishResult> {
  const run = Run.ofDraft(options.draft);
  return withLockAsync(run.folder, async () => {
    const state = run.read();
    if (state === undefined) throw new DriftkitError("not-found", `${options.draft}: it was abandoned`, "Begin again.");
    recoverPackage(state.skill.package);
    if (options.abandon) return abandon(run, state);
    if (state.result) return close(run, state, state.result);
    try {
      return await finish(run, state, options);
    } catch (thrown) {
      const { status, error } = haltOf(thrown);
      const line = resultLine({ result: { ...outcomeOf(state), status, version: state.skill.version, error } });
      return { ...resultOf(state, status), error, ...line };
    }
  });
}
