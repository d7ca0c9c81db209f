import { relative, resolve } from "node:path";
import { mapBounded } from "../../core/collections.js";
import { causeOf } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { Folder } from "../../files/folder.js";
import { type GlobScope, scopeMatcher } from "../../files/globs.js";
import { digestFile, lineEndHashes } from "../../files/hash.js";
import { normalizePath } from "../../files/paths.js";
import { STORE_FOLDER } from "../../files/store.js";
import type { Unreadable } from "../../files/walk.js";
import { isTemporary } from "../../files/write.js";
import { Repository } from "../../git/repository.js";
import { readSource } from "../../trees/disk-tree.js";
import { listFiles } from "../../trees/list-files.js";
import { TOO_LARGE } from "../../trees/tree.js";
import { PARSES_AT_ONCE } from "../project.js";
import { LanguageRegistry } from "../registry.js";
import { extractFileFingerprint, type FileFingerprint } from "./fingerprint.js";

export interface ScanOptions extends GlobScope {
  /** The store's path, which is never fingerprinted. */
  store?: string | undefined;
  registry?: LanguageRegistry | undefined;
  progress?: Progress | undefined;
}

/** The files of a root that are fingerprinted. */
export class Scan {
  readonly folder: Folder;
  readonly repository: Repository | undefined;
  readonly registry: LanguageRegistry;
  readonly counts: (path: string) => boolean;

  constructor(
    root: string,
    private readonly options: ScanOptions,
  ) {
    this.folder = new Folder(root);
    this.repository = Repository.find(root);
    this.registry = options.registry ?? new LanguageRegistry();
    const store = options.store && normalizePath(relative(resolve(root), resolve(options.store)));
    const inScope = scopeMatcher(options);
    const isOwn = (path: string): boolean =>
      path.includes(".driftkit") && (path.split("/").includes(STORE_FOLDER) || isTemporary(path));
    this.counts = (path) => path !== store && !isOwn(path) && !path.startsWith(".git/") && inScope(path);
  }

  list(): { files: string[]; unreadable: Unreadable[] } {
    const { files, unreadable } = listFiles(this.folder, this.repository);
    return { files: files.filter(this.counts), unreadable };
  }

  /** Undefined for a file that cannot be read. */
  hashOf(path: string): string | undefined {
    try {
      return digestFile(this.folder.absolute(path)).hex;
    } catch {
      return undefined;
    }
  }

  fingerprints(paths: readonly string[]): Promise<FileFingerprint[]> {
    let done = 0;
    return mapBounded(paths, PARSES_AT_ONCE, async (filePath) => {
      const content = readSource(this.folder.absolute(filePath));
      this.options.progress?.("Fingerprinting", done++, paths.length);
      return Buffer.isBuffer(content)
        ? extractFileFingerprint(filePath, content, this.registry)
        : this.unread(filePath, content.reason);
    });
  }

  private unread(filePath: string, unparsed: string): FileFingerprint {
    const path = this.folder.absolute(filePath);
    try {
      if (unparsed !== TOO_LARGE) return { filePath, contentHash: "", unparsed };
      return { filePath, contentHash: digestFile(path).hex, lfHash: lineEndHashes(path)[0]?.slice(-64), unparsed };
    } catch (error) {
      return { filePath, contentHash: "", unparsed: `unreadable: ${causeOf(error)}` };
    }
  }
}
