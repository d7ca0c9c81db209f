import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { requireEntryPoints } from "../../api/exports.js";
import { isPublic } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { timestamp } from "../../core/clock.js";
import { DriftkitError } from "../../core/errors.js";
import { count, strings } from "../../files/fields.js";
import { type Input, kindOf, readInput, requireWritable } from "../../files/input.js";
import { patchJson } from "../../files/json-patch.js";
import { withLock } from "../../files/lock.js";
import { nameOf } from "../../files/paths.js";
import { writeFiles } from "../../files/write.js";
import { Detection, type DetectOptions } from "../changes/detect.js";
import type { DeclaredExport } from "../changes/new-exports.js";
import { type TrackableFile, trackableFiles } from "../changes/tracked-files.js";
import { DocumentIndex, DocumentSet, packageNames } from "../named-symbols.js";
import { namesFile, skillDocuments } from "./documents.js";
import { entryFields, newFileEntry } from "./entries.js";
import { entryKey, isFlatInMap, RECORD_KEY, RECORD_VERSION } from "./format.js";
import { namedSymbols, recordableSymbols } from "./recordable.js";
import { filesNow, recordNow, storedParts, watchedWith } from "./snapshot.js";

export const initResult = z.object({
  provenance_map: z.string(),
  entries: count,
  file_entries: count,
  warnings: strings,
});
export type InitResult = z.infer<typeof initResult>;

export interface InitOptions
  extends Pick<DetectOptions, "sourceRoot" | "include" | "exclude" | "entryPoint" | "registry" | "progress"> {
  provenanceMap: string;
  skillName?: string | undefined;
  /** Documents, or folders of them: only the symbols and files that they name or cite get an entry. */
  doc?: readonly string[];
}

/** A map of the given symbols, with their recorded baseline. */
export async function newMap(
  detection: Detection,
  api: TreeApi,
  symbols: readonly DeclaredExport[],
  {
    name,
    tracksFiles,
    takesFile = () => true,
  }: { name: string; tracksFiles: boolean; takesFile?: (file: TrackableFile) => boolean },
) {
  const { scope, source } = detection;
  const { project, globs } = scope;
  const entries = symbols.map((symbol) => ({
    export_name: symbol.name,
    ...entryFields(project, symbol.name, symbol),
  }));
  const records = symbols.map(
    (symbol) => [entryKey({ export_name: symbol.name, source_file: symbol.file }), recordNow(api, symbol)] as const,
  );
  const cited = new Set(entries.map(({ source_file }) => source_file));
  const files = await filesNow(scope, api, cited);
  const taken = new Set<string>();
  const tracked = tracksFiles ? trackableFiles(project.tree, project.tree.paths.filter(globs.holds)) : [];
  const source_commit = source.disk.repository?.commitOf("HEAD") ?? null;
  const parts = storedParts({ files, exports: api.exports, symbols: new Map(records) });
  return {
    skill_name: name,
    source_root: source.root,
    source_commit,
    generated_at: timestamp(),
    entries,
    file_entries: tracked.filter(takesFile).map((file) => newFileEntry(project.tree, file, taken)),
    [RECORD_KEY]: {
      version: RECORD_VERSION,
      source_commit,
      partial: false,
      ...detection.settings,
      watched: watchedWith(scope, cited, symbols),
      ...parts,
    },
  };
}

function formatMap(map: object): string {
  return patchJson("{}\n", {}, map, { isFlat: isFlatInMap });
}

function requireAbsent(path: string): void {
  if (!existsSync(requireWritable(path))) return;
  throw new DriftkitError(
    "would-overwrite",
    `${path} exists already`,
    "Use record-provenance accept to update a map, or give another path.",
  );
}

function documentsAt(path: string, warnings: string[]): Input[] {
  if (kindOf(path) !== "folder") return [readInput(path)];
  const found = skillDocuments(path, { file_entries: [] }, warnings);
  if (found.length > 0) return found;
  throw new DriftkitError("not-found", `${path}: no Markdown document`, "Give a document, or the folder of a skill.");
}

/** Whether the documents name a script or an asset, or its copy lies beside one of them. */
function isUsedBy(documents: readonly Input[], { path, kind }: TrackableFile): boolean {
  const hasCopy = ({ name }: Input): boolean => kindOf(join(dirname(name), `${kind}s`, nameOf(path))) === "file";
  return namesFile(documents, path) || documents.some(hasCopy);
}

/** Writes a new provenance map from the source. */
export async function initProvenance(options: InitOptions): Promise<InitResult> {
  const { provenanceMap, skillName, doc = [] } = options;
  requireAbsent(provenanceMap);
  const unread: string[] = [];
  const inputs = doc.flatMap((path) => documentsAt(path, unread));
  const detection = new Detection(options, undefined);
  const { scope } = detection;
  detection.requireIncluded();
  requireEntryPoints(scope.entryPoints, [scope.project.tree]);
  const api = await detection.wholeApi();
  const folder = basename(detection.source.disk.folder.realPath);
  const packages = packageNames(scope.project.tree);
  const documents = new DocumentSet(inputs.map((input) => new DocumentIndex(input, packages)));
  const { symbols, ambiguous } =
    doc.length > 0
      ? await namedSymbols(scope, api, documents)
      : { symbols: await recordableSymbols(scope, api, api.exports.filter(isPublic)), ambiguous: [] };
  const map = await newMap(detection, api, symbols, {
    name: skillName ?? folder,
    tracksFiles: true,
    takesFile: (file) => doc.length === 0 || isUsedBy(inputs, file),
  });
  withLock(provenanceMap, () => {
    requireAbsent(provenanceMap);
    writeFiles([{ path: provenanceMap, data: formatMap(map), was: "absent" }]);
  });
  const warnings = [
    ...unread,
    ...detection.warnings,
    ...ambiguous.map((name) => `several symbols are named ${name}, so none was recorded; cite the one that is meant`),
    ...api.doubts().map(([file, reason]) => `${file}: ${reason}`),
  ];
  return {
    provenance_map: provenanceMap,
    entries: map.entries.length,
    file_entries: map.file_entries.length,
    warnings,
  };
}
