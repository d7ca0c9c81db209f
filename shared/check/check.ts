import { UNSUPPORTED } from "../context/skipped.js";
import { countWhere } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { plural } from "../core/quoting.js";
import { NO_CONFIG, readConfig } from "./config.js";
import { type Context, readContext } from "./context/context.js";
import { coverageOf } from "./coverage.js";
import type { CheckResult, Finding } from "./findings.js";
import { distinctFindings, report } from "./report.js";
import { workAhead } from "./work-ahead.js";
import type { Workspace } from "./workspace.js";

export interface RunOptions {
  failOn?: "error" | "warning" | "never";
  /** A git revision: the base of a pull request. */
  from?: string | undefined;
}

function nothingToCheck(
  { documents, verdicts, tallies, reading }: Context,
  findings: Finding[],
  notes: string[],
): DriftkitError {
  const obstacle = findings.find(({ code }) => code === "unverifiable");
  const references = tallies.reduce((sum, [holds, unknown]) => sum + holds + unknown, verdicts.length);
  const cause =
    documents.length === 0
      ? "no document was read"
      : references === 0
        ? "the documents refer to nothing in the project"
        : `the project says nothing of the ${plural(references, "reference")} in its documents`;
  const first = reading.skipped.find(({ rule }) => rule === UNSUPPORTED.id) ?? reading.skipped[0];
  const skipped = first && `${first.file} was skipped: ${first.reason}.`;
  const hint = obstacle ? `${obstacle.file}: ${obstacle.message}` : (notes[0] ?? skipped);
  return new DriftkitError("no-baseline", `nothing to check: ${cause}`, hint ?? "Run it at the project's root.");
}

/** Before the first commit there is no `HEAD`, and every finding is new. */
function isBeforeFirstCommit({ project: { disk } }: Workspace, from: string | undefined): boolean {
  return from === "HEAD" && disk.repository !== undefined && disk.repository.commitOf(from) === undefined;
}

export async function checkWorkspace(
  workspace: Workspace,
  { failOn = "error", from }: RunOptions,
): Promise<CheckResult> {
  const config = readConfig(workspace.copies?.folder ?? workspace.root) ?? NO_CONFIG;
  const base = isBeforeFirstCommit(workspace, from) ? undefined : from;
  const endThread = workAhead(workspace);
  const context = await readContext(workspace, config, { from: base, isBrief: true }).finally(endThread);
  const { start } = context;
  const reported = report(context, config);
  const old = new Set(reported.filter(({ draft }) => start !== undefined && draft.wasThere?.(start)));
  const findings = distinctFindings(reported.filter((each) => !old.has(each)));
  const { checked_by_kind, unchecked, notes } = coverageOf(context);
  const checked = Object.values(checked_by_kind).reduce((sum, each) => sum + each, 0);
  const errors = countWhere(findings, ({ severity }) => severity === "error");
  const documents = {
    read: context.documents.length,
    source_files: context.comments.count,
    skipped: context.reading.skipped,
  };
  // A hook names whichever documents changed, and one that refers to nothing is no mistake of its caller.
  const hasReadNamed =
    documents.read + context.reading.sourceFiles.paths.length > 0 && Boolean(workspace.options.path?.length);
  if (checked + errors === 0 && !hasReadNamed) throw nothingToCheck(context, findings, notes);
  const summary = {
    errors,
    warnings: findings.length - errors,
    checked,
    unchecked,
    ...(from !== undefined && { already_broken: distinctFindings([...old]).length }),
    checked_by_kind,
  };
  const failing = { error: errors, warning: findings.length, never: 0 };
  const { folder } = workspace;
  return { ok: failing[failOn] === 0, findings, summary, documents, notes, ...(folder && { folder }) };
}
