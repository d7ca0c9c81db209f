import { relative } from "node:path";
import * as z from "zod/mini";
import { countWhere, sortedSet } from "../core/collections.js";
import { usageError } from "../core/errors.js";
import { fixedPath } from "../files/confine.js";
import { count, fieldsFor, nullableString, strings } from "../files/fields.js";
import { kindOf, readInput, requireContent, requireFolder } from "../files/input.js";
import { isPlainName } from "../files/paths.js";
import { readBrief } from "../provenance/brief.js";
import { DEMOTIONS, lastDecisions } from "./decisions.js";
import { readOutOfScope } from "./drift-report.js";
import { namesInFolder } from "./test-report.js";

const candidateStatus = z.enum(["already-in-scope", "pre-decided-skipped", "pre-decided-demoted", "unresolved"]);

export const dispatchResult = z.object({
  status: z.enum(["no-report", "no-candidates", "candidates-found"]),
  report_path: nullableString,
  candidates_total: count,
  classified: z.array(
    z.object({ path: z.string(), evidence: z.string(), status: candidateStatus, prior_action: nullableString }),
  ),
  summary: z.object(fieldsFor(["pre_decided_count", "unresolved_count"], count)),
  unparsed: strings,
});
export type DispatchResult = z.infer<typeof dispatchResult>;

export interface DispatchOptions {
  skillName: string;
  baselineVersion: string;
  forgeDataFolder: string;
  brief: string;
}

function folderName(flag: string, name: string): string {
  if (isPlainName(name)) return name;
  throw usageError(`${flag} is "${name}", which is not the name of a folder`, "Give one name, with no slash.");
}

function latestReport({ forgeDataFolder, skillName, baselineVersion }: DispatchOptions): string | undefined {
  const folder = fixedPath(
    forgeDataFolder,
    folderName("--skill-name", skillName),
    folderName("--baseline-version", baselineVersion),
  );
  return sortedSet(namesInFolder(folder).filter((name) => /^drift-report-.*\.md$/s.test(name)))
    .map((name) => fixedPath(forgeDataFolder, relative(forgeDataFolder, folder), name))
    .findLast((path) => kindOf(path) === "file");
}

function statusAfter(action: string): z.infer<typeof candidateStatus> {
  if (action === "promoted") return "already-in-scope";
  if (action === "skipped") return "pre-decided-skipped";
  return DEMOTIONS.includes(action) ? "pre-decided-demoted" : "unresolved";
}

/** Sorts the out-of-scope paths of the latest drift report by what the brief has decided on them. */
export function dispatchProvenanceGaps(options: DispatchOptions): DispatchResult {
  requireFolder(options.forgeDataFolder);
  const report = latestReport(options);
  const decisionOn = lastDecisions(readBrief(options.brief).amendments);
  const { candidates, unparsed } = readOutOfScope(report ? requireContent(readInput(report)).content : "");
  const classified = candidates.map((candidate) => {
    const action = decisionOn(candidate.path)?.action;
    return { ...candidate, status: statusAfter(action ?? ""), prior_action: action ?? null };
  });
  const unresolved = countWhere(classified, ({ status }) => status === "unresolved");
  const found = classified.length > 0 ? "candidates-found" : "no-candidates";
  return {
    status: report ? found : "no-report",
    report_path: report ?? null,
    candidates_total: classified.length,
    classified,
    summary: { pre_decided_count: classified.length - unresolved, unresolved_count: unresolved },
    unparsed,
  };
}
