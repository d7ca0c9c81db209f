import { sortBy, uniqueBy } from "../core/collections.js";
import type { Config } from "./config.js";
import type { Context } from "./context/context.js";
import type { Draft } from "./context/draft.js";
import type { Finding } from "./findings.js";
import { Ignores } from "./ignores.js";
import { ignoreUnused, RULES } from "./rules/index.js";

/** Runs the checks, and applies the project's settings and ignore comments to what they find. */

export interface Reported {
  finding: Finding;
  draft: Draft;
}

function reportedBy({ code, severity, clear }: (typeof RULES)[number], draft: Draft): Reported {
  const { message, file, subject, source, line = null, column = null, fix = clear } = draft;
  const { before = null, after = null, suggestion = null } = draft;
  const finding = { code, severity, message, file, line, column, subject, before, after, suggestion, fix };
  return { finding: { ...finding, ...(source && { source }) }, draft };
}

/** In order of file and line. A subject that stands twice on one line is there twice. */
export function report(context: Context, config: Config): Reported[] {
  const ignores = new Ignores(context, config);
  const found = RULES.flatMap((check) => check.find(context).map((draft) => reportedBy(check, draft)));
  const left = found.filter(({ finding }) => context.reading.isAskedFor(finding.file) && !ignores.silence(finding));
  const unused = ignores.unused().map((draft) => reportedBy(ignoreUnused, draft));
  const graded = [...left, ...unused].flatMap(({ finding, draft }) => {
    const severity = config.rules?.[finding.code] ?? finding.severity;
    return severity === "off" ? [] : { finding: { ...finding, severity }, draft };
  });
  return sortBy(
    graded,
    ({ finding }) => finding.file,
    ({ finding }) => finding.line ?? 0,
    ({ finding }) => finding.column ?? 0,
    ({ finding }) => finding.subject,
  );
}

export function distinctFindings(reported: readonly Reported[]): Finding[] {
  return uniqueBy(
    reported.map(({ finding }) => finding),
    ({ code, file, line, subject }) => JSON.stringify([code, file, line, subject]),
  );
}
