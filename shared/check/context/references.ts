import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy, uniqueBy } from "../../core/collections.js";
import type { Input } from "../../files/input.js";
import { joinPath } from "../../files/paths.js";
import { toLf } from "../../files/text.js";
import type { JudgedDocument } from "../../project/setting.js";
import { documentFrom, documentInTree, isRead } from "../../references/documents.js";
import { foreignVerdicts, withInstalled } from "../../references/installed/installed.js";
import { judgeDocuments, type Verdicts } from "../../references/reuse/reuse.js";
import { isOutOfScope } from "../../structure/scope.js";
import { Source } from "../../trees/source.js";
import type { Reading } from "../reading.js";
import { readSourceFiles, type SourceFiles } from "../source-files.js";
import type { ListedSource, Workspace } from "../workspace.js";
import { isBorrowed } from "./borrowed-skills.js";
import { lossesOf, withRecord } from "./record.js";
import type { ComparedSource } from "./sources.js";

export interface Judged extends Verdicts {
  judged: JudgedDocument[];
}

export interface Question {
  from?: string | undefined;
  /** Whether the verdicts that lead to no finding need only be counted. */
  isBrief?: boolean | undefined;
}

/** The code that some documents are judged against, and the project's folder in it where it holds the project. */
interface Ground {
  source: Source;
  folder: string | undefined;
}

/** A package's documents lean on the repository around it. An example or a fixture is a project of its own. */
function groundOf({ project, folder }: Workspace): Ground {
  const top = project.disk.repository?.top;
  const standsAlone = top === undefined || folder === "" || isOutOfScope(joinPath(folder, "README.md"));
  return standsAlone ? { source: project, folder: "" } : { source: new Source(top, project), folder };
}

/** The documents of code outside the project, each with that code, or with null where it is not at hand. */
function describingOthers({ project }: Workspace, sources: readonly ListedSource[]): Map<string, Ground | null> {
  const isInside = ({ code }: ListedSource): boolean =>
    code !== undefined && project.disk.folder.owns(code.disk.folder.realPath);
  const ours = new Set(sources.filter(isInside).flatMap(({ paths }) => paths));
  return new Map(
    sources.flatMap(({ paths, code }) => {
      const ground = code ? { source: code, folder: undefined } : null;
      return paths.filter((path) => !ours.has(path)).map((path) => [path, ground] as const);
    }),
  );
}

function open({ name, content }: Input, { source: { disk }, folder }: Ground): JudgedDocument {
  const path = folder === undefined ? undefined : joinPath(folder, name);
  const listed = path !== undefined && disk.has(path) ? documentInTree(disk, path) : undefined;
  return listed && isRead(listed)
    ? { ...listed, file: name }
    : documentFrom({ name, content: toLf(content) }, undefined);
}

async function openAll(workspace: Workspace, inputs: readonly Input[], ground: Ground): Promise<JudgedDocument[]> {
  const judged: JudgedDocument[] = [];
  for (const input of inputs) {
    workspace.options.progress?.("Reading documents", judged.length + 1, inputs.length);
    const known = ground.source === workspace.project ? workspace.opened.get(input.name) : undefined;
    judged.push(known && isRead(known) ? known : open(input, ground));
    // The syntax trees of examples are freed only between turns of the event loop.
    await nextTurn();
  }
  return judged;
}

/** A document with only its links, or with all but those. */
function withLinks(document: JudgedDocument, areLinks: boolean): JudgedDocument {
  const references = document.references.filter(({ kind }) => (kind === "link") === areLinks);
  return { ...document, references, digest: `${document.digest} ${areLinks}` };
}

/** Gives each reference of the documents its verdict. */
export async function judgeReferences(
  workspace: Workspace,
  documents: readonly Input[],
  sources: readonly ListedSource[],
  compared: readonly ComparedSource[],
  reading: Reading,
  { from, isBrief = false }: Question,
): Promise<Judged & { comments: SourceFiles }> {
  const { extractor } = workspace;
  const { progress, allowOutside } = workspace.options;
  const [home, others] = [groundOf(workspace), describingOthers(workspace, sources)];
  const comments = await readSourceFiles(workspace, reading.sourceFiles, home.folder ?? "");
  const borrowed = reading.skipped.flatMap((each) => (isBorrowed(workspace, each) ? each.file : []));
  // A record may turn any verdict into a finding.
  const hasLosses = compared.some((each) => lossesOf(each).length > 0);
  const results: Judged[] = [];
  const groups = groupBy(documents, ({ name }) => others.get(name) ?? home);
  // Whatever code a document describes, its links lead to files of this project.
  const atHome = documents.filter(({ name }) => !others.get(name) || workspace.project.disk.has(name));
  for (const [ground, inputs] of new Map([...groups, [home, atHome]])) {
    const judged = (await openAll(workspace, inputs, ground)).map((each) =>
      others.has(each.file) ? withLinks(each, ground === home) : each,
    );
    if (ground === home) for (const each of comments.judged) judged.push(each);
    const { source } = ground;
    const setting = { source, extractor, progress, allowOutside, from: ground === home ? from : undefined };
    let { verdicts, tallies, notes } = await judgeDocuments(judged, setting, isBrief && !hasLosses);
    for (const each of compared) verdicts = await withRecord(verdicts, each, setting);
    if (ground === home) {
      const skills = await openAll(workspace, workspace.readable(borrowed), ground);
      const installed = await withInstalled([...verdicts, ...skills.flatMap(foreignVerdicts)], setting);
      [verdicts, notes] = [installed.verdicts, [...notes, ...installed.notes]];
      const said = new Set(verdicts.flatMap(({ verdict, document }) => (verdict === "unknown" ? [] : document)));
      const unread = new Set(skills.filter((each) => !said.has(each)));
      verdicts = verdicts.filter(({ document }) => !unread.has(document));
      judged.push(...skills.filter((each) => said.has(each)));
    }
    results.push({ judged, verdicts, tallies, notes });
  }
  return {
    judged: uniqueBy(
      results.flatMap(({ judged }) => judged),
      ({ file }) => file,
    ),
    verdicts: results.flatMap(({ verdicts }) => verdicts),
    tallies: results.flatMap(({ tallies }) => tallies),
    notes: [...results.flatMap(({ notes }) => notes), ...comments.notes],
    comments,
  };
}
