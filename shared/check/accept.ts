import { dirname } from "node:path";
import * as z from "zod/mini";
import { sortedSet, uniqueBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { fixedPath } from "../files/confine.js";
import { count, fieldsFor, strings } from "../files/fields.js";
import { withLockAsync } from "../files/lock.js";
import { type FileWrite, type SeenFile, writeFiles } from "../files/write.js";
import { fixDocument, mergeChecks } from "../provenance/citations/fix.js";
import type { AcceptPlan } from "../provenance/record/accept-plan.js";
import { Choice } from "../provenance/record/choice.js";
import { planAccept } from "../provenance/record/plan-accept.js";
import { namedSymbols } from "../provenance/record/recordable.js";
import { planSkillPackage } from "../provenance/record/skill-package.js";
import { planOwnAccept } from "./accept-own.js";
import { type Config, readConfig } from "./config.js";
import { isChange } from "./context/changes.js";
import { type Context, contextOf, listSources } from "./context/context.js";
import { type ComparedSource, compareSource, comparisonsOf, type FullComparison } from "./context/sources.js";
import { CONFIG_FILE, projectRoot } from "./project.js";
import { report } from "./report.js";
import { Workspace, type WorkspaceOptions } from "./workspace.js";

export const acceptDocsResult = z.object({
  ...fieldsFor(["updated", "added", "removed", "renamed", "pending"], strings),
  citations_fixed: count,
  files_written: count,
  notes: strings,
});
export type AcceptDocsResult = z.infer<typeof acceptDocsResult>;

export interface AcceptDocsOptions extends WorkspaceOptions {
  root?: string;
  symbol?: readonly string[];
  all?: boolean;
  linesOnly?: boolean;
}

interface SourcePlan {
  result: AcceptPlan["result"];
  strangers: string[];
  writes: FileWrite[];
  /** Files to delete once all is written. */
  removals: SeenFile[];
  afterwards: (() => void) | undefined;
}

interface Run {
  workspace: Workspace;
  choice: Choice;
}

async function planSource(source: ComparedSource, comparison: FullComparison, run: Run): Promise<SourcePlan> {
  const { map, config } = source;
  const { detection, detected } = comparison;
  const { workspace, choice } = run;
  // Our own maps follow the documents: what these name gets an entry, whether or not it is a new export.
  const named = source.isOwn
    ? (await namedSymbols(detection.scope, await detection.wholeApi(), source.documents)).symbols
    : undefined;
  const lost = new Set(detected.symbols.flatMap((diff) => (diff.kind === "removed" ? diff.old.entry : [])));
  const known = new Set(map.entries.filter((entry) => !lost.has(entry)).map(({ export_name }) => export_name));
  const additions = named?.filter(({ name }) => choice.takes(name) && !known.has(name));
  const plan = await planAccept(detection, detected, map, choice, { symbols: additions });
  const copies =
    config.metadata === undefined
      ? undefined
      : planSkillPackage(dirname(workspace.locate(config.metadata)), detection, map, plan);
  const { result, writes, removals } = source.isOwn
    ? planOwnAccept(source, comparison, plan, { root: workspace.root, choice })
    : { ...plan, removals: [] };
  return {
    result,
    strangers: choice.strangers(detected.symbols, [...detected.newExports, ...(named ?? [])], detected.report),
    writes: [...(copies?.writes ?? []), ...writes],
    removals,
    afterwards: copies?.removeOldCopies,
  };
}

/** For each recorded symbol, the first line that is still wrong about it. The record may be all the evidence of that. */
async function stillWrong(workspace: Workspace, config: Config, parts: Pick<Context, "listed" | "sources">) {
  if (!comparisonsOf(parts.sources).some(({ symbols }) => symbols.some(isChange))) return [];
  const context = await contextOf(workspace, config, { ...parts, start: undefined });
  const changesOf = new Map(context.wrongLines.map(({ draft, changes }) => [draft, changes]));
  const lines = report(context, config).flatMap(({ draft, finding: { file, line } }) =>
    (changesOf.get(draft) ?? []).map(({ diff }) => ({ file, line, subject: diff.old.name })),
  );
  return uniqueBy(lines, ({ subject }) => subject);
}

function requireConfig(root: string): Config {
  const config = readConfig(root);
  if (config?.sources?.some(({ map }) => map !== undefined)) return config;
  const cause = config ? `${CONFIG_FILE} has no source with a map` : `there is no ${CONFIG_FILE}`;
  throw new DriftkitError("not-found", `${cause}, so nothing is recorded`, "Run driftkit init first.");
}

async function acceptIn(root: string, options: AcceptDocsOptions, given: Choice): Promise<AcceptDocsResult> {
  const workspace = new Workspace(root, options);
  const config = requireConfig(root);
  const listed = await listSources(workspace, config);
  const sources: ComparedSource<FullComparison>[] = [];
  for (const each of workspace.withMaps(listed)) sources.push(await compareSource(each));
  const wrong = await stillWrong(workspace, config, { listed, sources });
  const choice = given.without(wrong.map(({ subject }) => subject));
  const notes = [
    ...sources.flatMap((each) =>
      each.comparison ? [] : `${each.config.map} was left as it is: its code is not in the project`,
    ),
    ...wrong
      .filter(({ subject }) => given.takes(subject))
      .map(({ file, line, subject }) => `${file}:${line} is still wrong about ${subject}; mend it first`),
  ];
  const comparisons = comparisonsOf(sources);
  const plans: SourcePlan[] = [];
  for (const each of comparisons) plans.push(await planSource(each.source, each, { workspace, choice }));
  const stranger = options.symbol?.find((name) => plans.every(({ strangers }) => strangers.includes(name)));
  if (stranger !== undefined) {
    throw new DriftkitError(
      "not-found",
      `"${stranger}" is no recorded symbol, new export or changed file`,
      "Use the names that driftkit check gives.",
    );
  }
  const documents = mergeChecks(comparisons.flatMap(({ citations }) => citations));
  const fixes = documents.flatMap((document) => fixDocument(document, notes));
  // Every document goes before any map: a citation with no name beside it needs the map's old line until it is mended.
  const writes = [
    ...fixes.map((write) => ({ ...write, path: workspace.locate(write.path) })),
    ...plans.flatMap((each) => each.writes),
  ];
  const removals = plans.flatMap((each) => each.removals);
  writeFiles(writes, removals);
  for (const { afterwards } of plans) afterwards?.();
  const names = (key: Exclude<keyof AcceptPlan["result"], "files">): string[] =>
    sortedSet(plans.flatMap(({ result }) => result[key]));
  return {
    updated: sortedSet([...names("updated"), ...plans.flatMap(({ result }) => result.files)]),
    added: names("added"),
    removed: names("removed"),
    renamed: names("renamed"),
    pending: names("pending"),
    citations_fixed: documents.flatMap(({ checked }) => checked).filter(({ row }) => row.fixed).length,
    files_written: writes.length + removals.length,
    notes,
  };
}

/** Records that the documents were brought up to date, and mends their citations. */
export async function acceptDocs(options: AcceptDocsOptions): Promise<AcceptDocsResult> {
  const { symbol = [], all = false, linesOnly = false } = options;
  if (Number(all) + Number(linesOnly) + Number(symbol.length > 0) !== 1) {
    throw new DriftkitError(
      "usage",
      "give the symbols whose text you updated, or one of --all and --lines-only",
      "Accepting says that the text was checked, so there is no default.",
    );
  }
  const root = projectRoot(options.root ?? ".");
  requireConfig(root);
  // The documents' citations are all mended, so the maps' lines must all follow.
  const choice = new Choice({ all, linesOnly, name: symbol }, true);
  return withLockAsync(fixedPath(root, CONFIG_FILE), () => acceptIn(root, options, choice));
}
