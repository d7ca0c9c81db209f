import { posix } from "node:path";

/** A path from a data file, as the helpers spell it: `/` between names, no `./`, no doubled or trailing `/`. */
export function normalizePath(written: string): string {
  if (!/\\|\/\/|(?:^|\/)\.{1,2}(?:\/|$)|\/$/.test(written)) return written;
  return posix.normalize(written.replaceAll("\\", "/")).replace(/(.)\/$/s, "$1");
}

/** Equal for any two spellings of one path, NFC against NFD included. */
export function pathKey(written: string): string {
  return normalizePath(written).normalize("NFC");
}

/** Whether a normalized path is absolute, or climbs out of its root. */
export function leavesRoot(path: string): boolean {
  return /^(?:\/|[a-z]:\/|\.\.(?:\/|$))/i.test(path) || path.includes("\0");
}

/** The folder of a relative path; `""` is the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  const name = nameOf(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : "";
}

/** Joins relative paths; `""` is the root. */
export function joinPath(...parts: string[]): string {
  const joined = normalizePath(parts.filter((part) => part !== "").join("/"));
  return joined === "." ? "" : joined;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) folders.push(folderOf(folder));
  return folders;
}

/** One name in a folder: nothing that could lead elsewhere. */
export function isPlainName(name: string): boolean {
  return name !== "" && name !== "." && name !== ".." && !/[/\\\0]/.test(name);
}
