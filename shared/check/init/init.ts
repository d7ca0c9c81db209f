import { isAbsolute, join, posix, relative, resolve } from "node:path";
import * as z from "zod/mini";
import { skippedByDefault } from "../../context/skipped.js";
import { groupBy, isRecord, remember, sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { fixedPath } from "../../files/confine.js";
import { count, nullableString, strings } from "../../files/fields.js";
import { globMatcher } from "../../files/globs.js";
import { type Input, kindOf, readOptionalInput } from "../../files/input.js";
import { parseJson } from "../../files/json.js";
import { patchJson } from "../../files/json-patch.js";
import { withLockAsync } from "../../files/lock.js";
import { foldersAbove, isWithin, joinPath, leavesRoot, normalizePath } from "../../files/paths.js";
import { STORE_FOLDER } from "../../files/store.js";
import { type FileWrite, rewrite, writeFiles } from "../../files/write.js";
import { isDocument } from "../../formats/index.js";
import { Detection } from "../../provenance/changes/detect.js";
import { readProvenanceMap } from "../../provenance/map.js";
import { newMap } from "../../provenance/record/init.js";
import { type OwnPlan, planOwnRecord } from "../../provenance/record/own-plan.js";
import { namedSymbols } from "../../provenance/record/recordable.js";
import type { Inventory } from "../../trees/inventory.js";
import { citedBy } from "../citing.js";
import { type Config, readConfig } from "../config.js";
import { packageOf } from "../context/changes.js";
import { CONFIG_FILE, CONFIG_VERSION } from "../project.js";
import { Workspace } from "../workspace.js";
import { findSkills } from "./skills.js";

const EVERY_DOCUMENT = "**";
const SCHEMA = "node_modules/driftkit/schemas/driftkit.json";

export const initDocsResult = z.object({
  sources: z.array(
    z.object({ root: nullableString, docs: strings, map: z.string(), symbols: count, is_skill: z.boolean() }),
  ),
  /** Names that several public symbols have, where the documents do not say which they mean. */
  ambiguous: strings,
  notes: strings,
});
export type InitDocsResult = z.infer<typeof initDocsResult>;

export interface InitDocsOptions {
  root?: string;
  /** Default: every document that is not about the past. */
  doc?: readonly string[];
  /** Files whose exports are the public surface of their package, instead of those found. */
  entryPoint?: readonly string[];
  progress?: Progress;
}

function pathIn(tree: Inventory, written: string): string {
  return joinPath(normalizePath(isAbsolute(written) ? relative(resolve(tree.folder.path), written) : written));
}

/** As with a glob, documents about the past are taken only from a folder that has no other. */
function documentsIn(tree: Inventory, folder: string): string[] {
  const all = tree.paths.filter((path) => isWithin(path, folder) && isDocument(path));
  const current = all.filter((path) => !skippedByDefault(tree, path));
  return current.length > 0 ? current : all;
}

function givenDocuments(tree: Inventory, given: readonly string[]): string[] {
  return given.flatMap((written) => {
    const path = pathIn(tree, written);
    const files = tree.find(path) ? [path] : documentsIn(tree, path);
    if (files.length === 0)
      throw new DriftkitError("not-found", `${written}: no such document in the project`, "Check the path.");
    return files;
  });
}

function entryPointAt(tree: Inventory, written: string): string {
  const path = tree.find(written);
  if (path !== undefined) return path;
  throw new DriftkitError(
    "not-found",
    `entry point ${written}: no such file`,
    "Give its path from the project's root.",
  );
}

interface Recorded extends OwnPlan {
  folder: string;
  docs: string[];
  map: string;
  symbols: number;
  ambiguous: string[];
  notes: string[];
}

async function record(workspace: Workspace, folder: string, docs: string[], entryPoints: string[]): Promise<Recorded> {
  const source = workspace.sourceAt(folder || ".") ?? workspace.project;
  const entryPoint = entryPoints.filter((path) => isWithin(path, folder)).map((path) => posix.relative(folder, path));
  const detection = new Detection({ ...workspace.detectionOptions(source), entryPoint }, undefined);
  const api = await detection.wholeApi();
  const documents = workspace.index(docs, source);
  const { symbols, ambiguous } = await namedSymbols(detection.scope, api, documents);
  const { entries, driftkit } = await newMap(detection, api, symbols, { name: folder, tracksFiles: false });
  const map = joinPath(STORE_FOLDER, folder && `packages/${folder}`, "provenance-map.json");
  const isCited = citedBy(documents.all.flatMap(({ citations }) => citations));
  const content = { raw: { source_root: folder || "." }, entries, record: driftkit, isCited };
  return {
    ...{ folder, docs, map, ...planOwnRecord({ root: workspace.root, map }, content) },
    symbols: symbols.length,
    ambiguous,
    notes: api.doubts().map(([file, reason]) => `${joinPath(folder, file)} could not be read in full: ${reason}`),
  };
}

/** One map for each package whose documents name its code. The documents of any other, such as a docs site, go to the package around it. */
async function recordPackages(
  workspace: Workspace,
  docs: string[],
  entryPoints: string[],
  needsRoot: boolean,
): Promise<Recorded[]> {
  const { disk } = workspace.project;
  const recorded: Recorded[] = [];
  const waiting = new Map<string, string[]>(groupBy(docs, (path) => packageOf(disk, path)));
  const folders = sortedSet([...waiting.keys()].flatMap((folder) => [folder, ...foldersAbove(folder)]));
  // In reverse, a folder comes before those around it.
  for (const folder of folders.toReversed()) {
    const paths = sortedSet(waiting.get(folder) ?? []);
    if (paths.length === 0 && !(folder === "" && needsRoot)) continue;
    const each = await record(workspace, folder, paths, entryPoints);
    if (each.symbols > 0 || folder === "") recorded.unshift(each);
    else remember(waiting, packageOf(disk, folder), () => []).push(...paths);
  }
  return recorded;
}

function escapeGlob(path: string): string {
  return path.replace(/[*?{}[\]\\]/g, "\\$&");
}

/** Globs over the folders that were searched, less those of other sources, and the documents that these do not reach. */
function docsOf(
  tree: Inventory,
  { folder, docs }: Recorded,
  searched: readonly string[],
  taken: readonly string[],
): string[] {
  const reached = searched.flatMap((each) => (isWithin(folder, each) ? folder : isWithin(each, folder) ? each : []));
  const folders = sortedSet(reached).filter((each) => each === "" || docs.some((path) => isWithin(path, each)));
  const globs = folders.map((each) => (each ? `${escapeGlob(each)}/${EVERY_DOCUMENT}` : EVERY_DOCUMENT));
  const others = taken.filter((other) => other !== folder && folders.some((each) => isWithin(other, each)));
  const isReached = globMatcher(globs);
  return [
    ...globs,
    ...docs.filter((path) => !isReached(path) || skippedByDefault(tree, path)),
    ...sortedSet(others.filter((other) => !docs.some((path) => isWithin(path, other)))).map(
      (other) => `!${escapeGlob(other)}`,
    ),
  ];
}

function requireAbsent(path: string): void {
  if (kindOf(path) === undefined) return;
  const hint = `To watch more, add it to "docs" in ${CONFIG_FILE} and run driftkit accept --all. To start again, delete ${CONFIG_FILE} and its maps.`;
  throw new DriftkitError("would-overwrite", `${path} exists already`, hint);
}

/** A file that has no sources keeps its other keys. */
function configWrite(root: string, input: Input | undefined, sources: Config["sources"]): FileWrite {
  const stored = input && parseJson(input);
  const existing = isRecord(stored) ? stored : {};
  const path = fixedPath(root, CONFIG_FILE);
  const config = {
    ...(kindOf(join(root, SCHEMA)) && { $schema: `./${SCHEMA}` }),
    ...existing,
    version: CONFIG_VERSION,
    sources,
  };
  const isFlat = (keys: readonly string[]): boolean =>
    keys.at(-1) === "docs" && (sources?.[Number(keys[1])]?.docs.length ?? 0) <= 3;
  return rewrite(path, input, patchJson(input?.content ?? "{}\n", existing, config, { isFlat }));
}

async function initIn(
  workspace: Workspace,
  given: readonly string[],
  entryPoints: readonly string[],
): Promise<InitDocsResult> {
  const { root } = workspace;
  const tree = workspace.project.disk;
  const input = readOptionalInput(fixedPath(root, CONFIG_FILE));
  if (readConfig(root)?.sources) requireAbsent(fixedPath(root, CONFIG_FILE));
  const named = givenDocuments(tree, given);
  const found = findSkills(tree);
  const skills = found.sources.filter(({ docs }) => given.length === 0 || docs.some((path) => named.includes(path)));
  const isFree = (path: string): boolean => !found.folders.some((folder) => isWithin(path, folder));
  const candidates = given.length > 0 ? named : await workspace.current(tree.paths.filter(isFree));
  const docs = sortedSet(candidates).filter((path) => !skills.some((skill) => skill.docs.includes(path)));
  if (docs.length + skills.length === 0)
    throw new DriftkitError(
      "not-found",
      "no document was found",
      "Run it at the project's root, or name the documents.",
    );
  const recorded = await recordPackages(
    workspace,
    docs,
    entryPoints.map((written) => entryPointAt(tree, written)),
    given.length === 0 && docs.length > 0,
  );
  for (const { map } of recorded) requireAbsent(fixedPath(root, map));
  const searched =
    given.length === 0 ? [""] : given.map((each) => pathIn(tree, each)).filter((path) => !tree.find(path));
  const taken = [...recorded.map(({ folder }) => folder), ...found.folders];
  const own = recorded.map((each) => ({
    root: each.folder || ".",
    docs: docsOf(tree, each, searched, taken),
    map: each.map,
  }));
  // Only the sources' documents are read, so one without a map takes in all that the others leave.
  const elsewhere = skills.flatMap((each) => (each.root === null || leavesRoot(each.root) ? each.docs : []));
  const rest = { root: ".", docs: [EVERY_DOCUMENT, ...elsewhere.map((path) => `!${escapeGlob(path)}`)] };
  const sources = [...own, ...skills, ...(given.length + found.folders.length > 0 ? [rest] : [])];
  writeFiles(
    [...recorded.flatMap(({ writes }) => writes), configWrite(root, input, sources)],
    recorded.flatMap(({ removals }) => removals),
  );
  return {
    sources: [
      ...recorded.map(({ folder, docs, map, symbols }) => ({
        root: folder || ".",
        docs,
        map,
        symbols,
        is_skill: false,
      })),
      ...skills.map((skill) => ({
        root: skill.root,
        docs: skill.docs,
        map: skill.map,
        symbols: readProvenanceMap(workspace.locate(skill.map)).entries.length,
        is_skill: true,
      })),
    ],
    ambiguous: sortedSet(recorded.flatMap(({ ambiguous }) => ambiguous)),
    notes: sortedSet(recorded.flatMap(({ notes }) => notes)),
  };
}

/** Finds a project's documents, records the public symbols that they name, and writes its configuration. */
export function initDocs({
  root = ".",
  doc = [],
  entryPoint = [],
  progress,
}: InitDocsOptions = {}): Promise<InitDocsResult> {
  const workspace = new Workspace(root, { progress });
  return withLockAsync(fixedPath(root, CONFIG_FILE), () => initIn(workspace, doc, entryPoint));
}
