import { relative, resolve } from "node:path";
import { mapBounded } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import { type GlobScope, scopeMatcher } from "../../files/globs.js";
import { normalizePath } from "../../files/paths.js";
import { STORE_FOLDER } from "../../files/store.js";
import { isTemporary } from "../../files/write.js";
import { whyHidden } from "../../trees/hidden.js";
import { Inventory } from "../../trees/inventory.js";
import { TOO_LARGE } from "../../trees/tree.js";
import { PARSES_AT_ONCE } from "../project.js";
import { LanguageRegistry } from "../registry.js";
import { extractFileFingerprint, type FileFingerprint } from "./fingerprint.js";

export interface FingerprintOptions extends GlobScope {
  /** The store's path, which is never fingerprinted. */
  store?: string | undefined;
  registry?: LanguageRegistry | undefined;
  progress?: Progress | undefined;
}

/** A root's inventory, and which of its files are fingerprinted. */
export interface FingerprintScope {
  inventory: Inventory;
  counts: (path: string) => boolean;
  registry: LanguageRegistry;
  progress: Progress | undefined;
}

function isOwnFile(path: string): boolean {
  return path.includes(".driftkit") && (path.split("/").includes(STORE_FOLDER) || isTemporary(path));
}

export function fingerprintScope(root: string, options: FingerprintOptions): FingerprintScope {
  const inventory = new Inventory(root, { isExhaustive: true });
  const store = options.store && normalizePath(relative(resolve(root), resolve(options.store)));
  const inScope = scopeMatcher(options);
  return {
    inventory,
    counts: (path) => path !== store && !isOwnFile(path) && !path.startsWith(".git/") && inScope(path),
    registry: options.registry ?? new LanguageRegistry(),
    progress: options.progress,
  };
}

function unread(inventory: Inventory, filePath: string, unparsed: string): FileFingerprint {
  if (unparsed !== TOO_LARGE)
    return { filePath, contentHash: "", unparsed: whyHidden(inventory, filePath) ?? unparsed };
  const [contentHash, lfHash] = inventory.hashes(filePath).map((hash) => hash.slice(-64));
  return contentHash
    ? { filePath, contentHash, lfHash, unparsed }
    : { filePath, contentHash: "", unparsed: "unreadable" };
}

export function fingerprintsOf(
  { inventory, registry, progress }: FingerprintScope,
  paths: readonly string[],
): Promise<FileFingerprint[]> {
  let done = 0;
  return mapBounded(paths, PARSES_AT_ONCE, async (filePath) => {
    const content = inventory.readOnce(filePath);
    progress?.("Fingerprinting", done++, paths.length);
    return Buffer.isBuffer(content)
      ? extractFileFingerprint(filePath, content, registry)
      : unread(inventory, filePath, content.reason);
  });
}

/** The files in scope, announced to the inventory as about to be read. */
export function filesIn({ inventory, counts }: FingerprintScope): string[] {
  const files = inventory.paths.filter(counts);
  inventory.request(files);
  return files;
}
