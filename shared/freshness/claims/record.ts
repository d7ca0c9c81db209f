import { constants } from "node:os";
import * as z from "zod/mini";
import { timestamp } from "../../core/clock.js";
import { causeOf, DriftkitError, usageError } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { runProgram } from "../../core/run-program.js";
import { requireFolder } from "../../files/input.js";
import { type ClaimState, changesSince, stateOf } from "./check.js";
import { claimableContents } from "./contents.js";
import { bind, type Claim, defaultText, ledgerOf, requireClaimId, saveClaim } from "./ledger.js";

const KEPT_CHANGES = 100;

interface ClaimOptions {
  root?: string;
  id: string;
  /** Globs. Default: the whole project. */
  path?: readonly string[];
  progress?: Progress;
}

export interface RecordClaimOptions extends ClaimOptions {
  text: string;
  /** `YYYY-MM-DD` */
  expires?: string | undefined;
}

export interface RunClaimOptions extends ClaimOptions {
  text?: string | undefined;
  command: readonly string[];
}

/** Records a claim, bound to the content in its scope or good through a day. */
export function recordClaim({ root = ".", id, text, path = [], expires, progress }: RecordClaimOptions): ClaimState {
  requireClaimId(id);
  requireFolder(root);
  if (expires !== undefined && !z.iso.date().safeParse(expires).success)
    throw usageError(`--expires "${expires}" is no date`, "Write it as YYYY-MM-DD.");
  if (expires !== undefined && path.length > 0)
    throw usageError(
      "--expires and --path exclude each other",
      "A claim is about either the tree or the outside world.",
    );
  const project = expires === undefined ? claimableContents(root, progress) : undefined;
  const basis = project ? { content: bind(project, path) } : { expires: expires ?? "" };
  const claim: Claim = { text, recorded_at: timestamp(), ...basis };
  saveClaim(root, id, claim);
  return stateOf(id, claim, () => project ?? claimableContents(root));
}

/** As a shell reports it. The command's output goes to stderr, which leaves stdout to the result. */
function exitStatusOf([program, ...args]: readonly string[], cwd: string): number {
  if (program === undefined)
    throw usageError("no command was given", "Put it after --, as in: claim-ledger run tests -- npm test");
  const { status, signal, error } = runProgram(program, args, { cwd, stdio: ["inherit", 2, 2] });
  if (error)
    throw new DriftkitError(
      "not-found",
      `cannot run ${program}: ${causeOf(error)}`,
      "Check the command. Nothing was recorded.",
    );
  return status ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** Runs a command, and records its outcome as a claim about the content that it ran on. */
export function runClaim({ root = ".", id, text, path = [], command, progress }: RunClaimOptions): ClaimState {
  requireClaimId(id);
  // A ledger that cannot take the result is refused before the command has spent its time.
  ledgerOf(root).read();
  const content = bind(claimableContents(root, progress), path);
  const exit_status = exitStatusOf(command, root);
  const after = claimableContents(root, progress);
  const changed = changesSince(after, content)?.files;
  const changed_meanwhile = changed === undefined ? [] : changed.length > 0 ? changed.slice(0, KEPT_CHANGES) : ["*"];
  const run = { command: [...command], exit_status, changed_meanwhile };
  const claim = { text: text ?? defaultText(command), recorded_at: timestamp(), run, content };
  saveClaim(root, id, claim);
  return stateOf(id, claim, () => after);
}
