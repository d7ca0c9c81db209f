import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { byCodePoint } from "../core/collections.js";
import { cannotRead, causeOf, systemCode } from "../core/errors.js";

export interface Unreadable {
  path: string;
  reason: string;
}

export interface Listing {
  /** Relative to the root, with `/`, sorted. */
  files: string[];
  symlinks: string[];
  unreadable: Unreadable[];
}

export interface WalkRules {
  /** Called with a folder's names before any of them is judged. */
  enter?: (folder: string, names: string[]) => void;
  skip?: (path: string, isFolder: boolean) => boolean;
}

/**
 * Lists a tree without following a symlink. A glob library is no use here: it drops names that hold
 * a newline or a backslash, and either stops at an unreadable folder or hides it.
 */
export function walk(root: string, { enter, skip }: WalkRules = {}): Listing {
  const listing: Listing = { files: [], symlinks: [], unreadable: [] };
  const entriesOf = (folder: string): Dirent[] => {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      if (folder === "") throw cannotRead(root, error);
      // A folder that went since its parent was listed hides nothing. A name that is not UTF-8 only seems to be gone.
      const isGone = systemCode(error) === "ENOENT" && !folder.includes("\ufffd");
      if (!isGone) listing.unreadable.push({ path: folder, reason: causeOf(error) });
      return [];
    }
  };
  const folders = [""];
  for (const folder of folders) {
    const entries = entriesOf(folder);
    enter?.(
      folder,
      entries.map(({ name }) => name),
    );
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      if (skip?.(path, entry.isDirectory())) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) listing.files.push(path);
      else if (entry.isSymbolicLink()) listing.symlinks.push(path);
    }
  }
  listing.files.sort(byCodePoint);
  listing.symlinks.sort(byCodePoint);
  listing.unreadable.sort((a, b) => byCodePoint(a.path, b.path));
  return listing;
}
