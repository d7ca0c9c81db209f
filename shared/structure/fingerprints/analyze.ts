import { isAbsolute, relative } from "node:path";
import * as z from "zod/mini";
import { sortBy, sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { fieldsFor, strings } from "../../files/fields.js";
import { readInput } from "../../files/input.js";
import { normalizePath } from "../../files/paths.js";
import { own, sortedRecord } from "../../files/store.js";
import { parsePathList } from "../../git/quoted-paths.js";
import { whyHidden } from "../../trees/hidden.js";
import { byPath } from "./build.js";
import { compareFingerprints, type FileChange, type FileFingerprint, fileChange } from "./fingerprint.js";
import { type FingerprintOptions, type FingerprintScope, filesIn, fingerprintScope, fingerprintsOf } from "./scope.js";
import { type FingerprintStore, readFingerprintStore, storeAt } from "./store.js";

const FULL_ABOVE = 30;
const ARCHITECTURE_ABOVE = 10;

export const changeAnalysis = z.object({
  fileChanges: z.array(fileChange),
  ...fieldsFor(
    ["newFiles", "deletedFiles", "structurallyChangedFiles", "cosmeticOnlyFiles", "unchangedFiles"],
    strings,
  ),
  action: z.enum(["SKIP", "PARTIAL_UPDATE", "ARCHITECTURE_UPDATE", "FULL_UPDATE"]),
  warnings: strings,
});
export type ChangeAnalysis = z.infer<typeof changeAnalysis>;

export interface AnalyzeOptions extends Pick<FingerprintOptions, "store" | "registry" | "progress"> {
  root: string;
  /** A file that lists the paths to look at, or `-`. Default: all. */
  files?: string | undefined;
  update?: boolean;
}

interface Selection {
  present: string[];
  deleted: string[];
  warnings: string[];
}

/** A file that is not listed, and not known to be gone: it is in a submodule, or in a folder that may not be read. */
function isOutOfSight({ inventory }: FingerprintScope, path: string): boolean {
  const isInSubmodule = inventory.listing.repositories.some((folder) => path.startsWith(`${folder}/`));
  return whyHidden(inventory, path) !== undefined || (isInSubmodule && inventory.find(path) === path);
}

function selectAll(scope: FingerprintScope, { files }: FingerprintStore): Selection {
  const [listed, unreadable] = [filesIn(scope), scope.inventory.unreadableFolders];
  const known = new Set(listed);
  const absent = Object.keys(files).filter((path) => !known.has(path) && scope.counts(path));
  const isHidden = (path: string): boolean => isOutOfSight(scope, path);
  return {
    present: [...listed, ...absent.filter(isHidden)],
    deleted: absent.filter((path) => !isHidden(path)),
    warnings: unreadable.map(({ path, reason }) => `${path}: ${reason}`),
  };
}

function selectListed(scope: FingerprintScope, { files }: FingerprintStore, listed: readonly string[]): Selection {
  const selection: Selection = { present: [], deleted: [], warnings: [] };
  const prefix = scope.inventory.repository?.prefix ?? "";
  const exists = (path: string): boolean => {
    try {
      return (
        scope.inventory.folder.holdsFile(path) ||
        (Object.hasOwn(files, path) && (scope.inventory.has(path) || isOutOfSight(scope, path)))
      );
    } catch {
      return true;
    }
  };
  for (const written of listed) {
    const path = normalizePath(isAbsolute(written) ? relative(scope.inventory.folder.path, written) : written);
    // git prints paths from the top of the repository, also when the root is a folder in it.
    const spellings = [...(prefix && path.startsWith(prefix) ? [path.slice(prefix.length)] : []), written, path];
    const candidates = spellings.flatMap((each) => [each, each.normalize("NFC"), each.normalize("NFD")]);
    const found =
      candidates.find((each) => normalizePath(each) === each && exists(each)) ??
      candidates.find((each) => own(files, each));
    if (found === undefined) selection.warnings.push(`${written} is neither a file under the root nor in the store`);
    else if (scope.counts(found)) (exists(found) ? selection.present : selection.deleted).push(found);
  }
  return selection;
}

function topFolders(paths: readonly string[]): string {
  return sortedSet(paths.flatMap((path) => (path.includes("/") ? path.slice(0, path.indexOf("/")) : []))).join("/");
}

function actionFor(changed: number, stored: string[], added: string[], deleted: string[]): ChangeAnalysis["action"] {
  if (changed === 0) return "SKIP";
  if (changed > FULL_ABOVE || changed > stored.length / 2) return "FULL_UPDATE";
  const gone = new Set(deleted);
  const isReshaped = topFolders(stored) !== topFolders([...stored.filter((path) => !gone.has(path)), ...added]);
  return changed > ARCHITECTURE_ABOVE || isReshaped ? "ARCHITECTURE_UPDATE" : "PARTIAL_UPDATE";
}

async function analyze(
  scope: FingerprintScope,
  store: FingerprintStore,
  listed: readonly string[] | undefined,
): Promise<{ analysis: ChangeAnalysis; changed: FileFingerprint[] }> {
  const selection = listed ? selectListed(scope, store, listed) : selectAll(scope, store);
  const [present, deletedFiles] = [sortedSet(selection.present), sortedSet(selection.deleted)];
  const newFiles = present.filter((path) => own(store.files, path) === undefined);
  const isSame = (path: string): boolean =>
    Object.hasOwn(store.files, path) && store.files[path]?.contentHash === scope.inventory.digest(path);
  const changed = await fingerprintsOf(
    scope,
    present.filter((path) => !isSame(path)),
  );
  const graded = new Map(changed.map((now) => [now.filePath, now]));
  const gradeOf = (filePath: string): FileChange => {
    const [before, now] = [own(store.files, filePath), graded.get(filePath)];
    if (before === undefined) return { filePath, changeLevel: "STRUCTURAL", details: ["new file"] };
    return now ? compareFingerprints(before, now) : { filePath, changeLevel: "NONE", details: [] };
  };
  const changes = present.map(gradeOf);
  const at = (level: FileChange["changeLevel"]): string[] =>
    changes
      .filter(({ changeLevel, filePath }) => changeLevel === level && own(store.files, filePath))
      .map(({ filePath }) => filePath);
  const structural = at("STRUCTURAL");
  const deletions = deletedFiles.map(
    (filePath): FileChange => ({ filePath, changeLevel: "STRUCTURAL", details: ["deleted file"] }),
  );
  const analysis = {
    fileChanges: deletions.length > 0 ? sortBy([...changes, ...deletions], ({ filePath }) => filePath) : changes,
    newFiles,
    deletedFiles,
    structurallyChangedFiles: structural,
    cosmeticOnlyFiles: at("COSMETIC"),
    unchangedFiles: at("NONE"),
    action: actionFor(
      structural.length + newFiles.length + deletedFiles.length,
      Object.keys(store.files),
      newFiles,
      deletedFiles,
    ),
    warnings: selection.warnings,
  };
  return { analysis, changed };
}

/** Grades the given files, by default all, against a store in memory. */
export async function analyzeChanges(
  root: string,
  changedFiles: readonly string[] | undefined,
  store: FingerprintStore,
  registry?: FingerprintOptions["registry"],
): Promise<ChangeAnalysis> {
  return (await analyze(fingerprintScope(root, { ...store, registry }), store, changedFiles)).analysis;
}

/** Grades a tree against its store on disk. Only files whose hash changed are parsed. */
export async function analyzeFingerprints(options: AnalyzeOptions): Promise<ChangeAnalysis> {
  const store = storeAt(options.root, options.store);
  const { content, isForeign } = readFingerprintStore(store.path) ?? {};
  if (content === undefined)
    throw new DriftkitError("not-found", `${store.path}: no such store`, "Run structural-fingerprint build first.");
  const scope = fingerprintScope(options.root, { ...options, include: content.include, exclude: content.exclude });
  const listed = options.files === undefined ? undefined : parsePathList(readInput(options.files).content);
  const { analysis, changed } = await analyze(scope, content, listed);
  if (options.update && isForeign)
    analysis.warnings.push(`${store.path} is Understand-Anything's, and was not updated`);
  else if (options.update) {
    const gone = new Set(analysis.deletedFiles);
    const commit = listed ? content.commit : (scope.inventory.repository?.commitOf("HEAD") ?? null);
    store.update((current = content) => {
      const kept = Object.entries(current.files).filter(([path]) => !gone.has(path));
      return { ...current, commit, files: sortedRecord(new Map([...kept, ...byPath(changed)])) };
    });
  }
  return analysis;
}
