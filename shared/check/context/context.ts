import type { Input } from "../../files/input.js";
import type { AuditResult } from "../../freshness/generated/audit.js";
import type { UnreadDocument } from "../../references/documents.js";
import type { SourceConfig } from "../project.js";
import { type Reading, readingOf } from "../reading.js";
import type { SourceFiles } from "../source-files.js";
import type { ListedSource, OpenSource, Workspace } from "../workspace.js";
import { compareWithRecord } from "./agreement.js";
import { compareSinceStart, type SinceStart, type SymbolChange, symbolChanges } from "./changes.js";
import { type ManualMarkers, manualMarkersOf } from "./markers.js";
import { type Judged, judgeReferences, type Question } from "./references.js";
import { type ComparedSource, compareSource } from "./sources.js";
import { Start } from "./start.js";
import { auditBlocks, readStores, type Stores } from "./stores.js";
import { type WrongLine, wrongLines } from "./wrong-lines.js";

/** All that was read of a project. The rules make their findings from it. */
export interface Context extends Judged {
  workspace: Workspace;
  /** With `--from`. */
  start: Start | undefined;
  since: SinceStart | undefined;
  reading: Reading;
  documents: Input[];
  comments: SourceFiles;
  unread: UnreadDocument[];
  listed: ListedSource[];
  /** Those of them that have a map. */
  sources: ComparedSource[];
  changes: SymbolChange[];
  wrongLines: WrongLine[];
  markers: ManualMarkers[];
  generated: AuditResult;
  stores: Stores;
}

interface Settings {
  docs?: string[] | undefined;
  notes?: string[];
  sources?: SourceConfig[] | undefined;
  exclude?: string[] | undefined;
}

/** For a source that is compared with it, `from` may also be a folder, or a revision of that source's own repository. */
function startOf({ project }: Workspace, from: string | undefined, isForSources: boolean): Start | undefined {
  return from === undefined || (isForSources && !project.findRevision(from)) ? undefined : new Start(project, from);
}

function revisionFor({ detection }: OpenSource, { project }: Workspace, start: Start | undefined): string | undefined {
  const isSameRepository = detection?.shared.source.disk.repository?.top === project.disk.repository?.top;
  return isSameRepository ? start?.tree.commit : undefined;
}

export async function listSources(workspace: Workspace, { sources = [] }: Settings): Promise<ListedSource[]> {
  const listed: ListedSource[] = [];
  for (const each of sources) listed.push(await workspace.list(each));
  return listed;
}

export async function readContext(
  workspace: Workspace,
  settings: Settings,
  { from, isBrief }: Question = {},
): Promise<Context> {
  const listed = await listSources(workspace, settings);
  const opened = workspace.withMaps(listed);
  const start = startOf(
    workspace,
    from,
    opened.some(({ isOwn }) => !isOwn),
  );
  const sources: ComparedSource[] = [];
  for (const each of opened) {
    // A skill's map is compared with `--from` in place of its record.
    const revision = each.isOwn ? undefined : (revisionFor(each, workspace, start) ?? from);
    sources.push(await (revision === undefined ? compareWithRecord(each) : compareSource(each, { from: revision })));
  }
  return contextOf(workspace, settings, { listed, sources, start }, isBrief);
}

/** For a caller that has compared the sources already. */
export async function contextOf(
  workspace: Workspace,
  settings: Settings,
  { listed, sources, start }: Pick<Context, "listed" | "sources" | "start">,
  isBrief = false,
): Promise<Context> {
  const { disk } = workspace.project;
  const { exclude = [], notes = [] } = settings;
  const chosen = await readingOf(workspace, settings, listed);
  const { paths } = chosen;
  const own = workspace.readable(paths);
  const judged = await judgeReferences(workspace, own, listed, sources, chosen, { from: start?.from, isBrief });
  // A skill from elsewhere counts as read once an installed package has said something of it.
  const files = new Set(judged.judged.map(({ file }) => file));
  const borrowed = chosen.skipped.flatMap(({ file }) => (files.has(file) ? file : []));
  const reading = { ...chosen, skipped: chosen.skipped.filter(({ file }) => !files.has(file)) };
  const documents = [...own, ...workspace.readable(borrowed)];
  const ofSkills = new Set(sources.flatMap((each) => (each.isOwn ? [] : each.paths)));
  const reviewed = paths.filter((path) => !ofSkills.has(path));
  const since = start && reviewed.length > 0 ? await compareSinceStart(workspace, reviewed, start) : undefined;
  const changes = symbolChanges(disk, sources, since);
  return {
    ...{ workspace, start, since, reading, documents, listed, sources, changes, ...judged },
    notes: [...notes, ...judged.notes],
    unread: paths.map((path) => workspace.read(path)).filter((each) => "reason" in each),
    wrongLines: wrongLines(judged.verdicts, changes),
    markers: own.map(manualMarkersOf),
    generated: auditBlocks(disk, exclude),
    stores: readStores(workspace.root, workspace.options.allowOutside ?? false),
  };
}
