import { NO_CACHE } from "../cache/cache.js";
import type { Table } from "../cache/table.js";
import { remember } from "../core/collections.js";
import { extensionOf } from "../files/paths.js";
import { cleanText } from "../files/text.js";
import { isIdOf } from "../git/lfs.js";
import { contentKey, type SourceTree } from "./tree.js";

const matches = new WeakMap<Buffer, boolean>();

/**
 * Whether a file's bytes are those that its key names, line ends aside. They are not if it was edited during the run,
 * and a result that was stored then would be wrong for good. Nor are an editor's, which change with each key.
 */
export function matchesKey(tree: SourceTree, path: string): boolean {
  const [id, content] = [tree.blobId(path), tree.read(path)];
  if (!Buffer.isBuffer(content) || tree.isUnsaved?.(path)) return false;
  if (id === undefined) return true;
  const withLf = (): Buffer => Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return remember(matches, content, () => isIdOf(id, content) || isIdOf(id, withLf()));
}

export function tableOf(tree: SourceTree, name: string): Table {
  return (tree.cache ?? NO_CACHE).table(name);
}

/**
 * A pure function of a file's clean text and its extension, through the cache: an unchanged file is not read again.
 * The result is plain JSON, and `name` is this function's alone. Undefined where the file cannot be read.
 */
export function derive<T>(tree: SourceTree, name: string, path: string, compute: (text: string) => T): T | undefined {
  return deriveFromBytes(tree, name, path, (content) => compute(cleanText(content)));
}

/** As `derive`, for a function of the bytes whose result does not depend on line ends. */
export function deriveFromBytes<T>(
  tree: SourceTree,
  name: string,
  path: string,
  compute: (content: Buffer) => T,
): T | undefined {
  const table = tableOf(tree, name);
  const id = table.isKept ? contentKey(tree, path) : undefined;
  const key = id && `${extensionOf(path)} ${id}`;
  const known = key === undefined ? undefined : table.get<T>(key);
  if (known) return known.value;
  const content = tree.read(path);
  if (!Buffer.isBuffer(content)) return undefined;
  const value = compute(content);
  if (key !== undefined && matchesKey(tree, path)) table.set(key, value);
  return value;
}

/** As `derive`, for a function of a file and a question. Without a name, nothing is kept. */
export function deriveAnswer<T>(
  tree: SourceTree,
  name: string | undefined,
  path: string,
  question: string,
  compute: () => T,
): T {
  const table = name === undefined ? undefined : tableOf(tree, name);
  const id = table?.isKept && tree.has(path) ? contentKey(tree, path) : undefined;
  if (table === undefined || id === undefined) return compute();
  const key = `${extensionOf(path)} ${id} ${question}`;
  const known = table.get<T>(key);
  if (known) return known.value;
  const value = compute();
  if (matchesKey(tree, path)) table.set(key, value);
  return value;
}
