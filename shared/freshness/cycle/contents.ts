import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { sortedSet } from "../../core/collections.js";
import { DriftkitError, isAbsence, systemCode } from "../../core/errors.js";
import { digestFile, sha256 } from "../../files/hash.js";
import { isTemporary } from "../../files/write.js";
import { Repository } from "../../git/repository.js";

/** What stands at a changed path. `other` is a plain folder, a FIFO, a socket or a device. */
export type Content = { path: string } & (
  | { kind: "file" | "symlink"; digest: string }
  | { kind: "repository"; digest: string | null }
  | { kind: "absent" | "other" | "unreadable"; digest: null }
);

/** A submodule or nested repository is its commit, followed by its own changes. */
function repositoryContents(root: string, path: string): Content[] {
  const changes = Repository.find(join(root, path))?.workTreeChanges();
  if (!changes) return [{ path, kind: "other", digest: null }];
  const inner = sortedSet(changes.paths).filter((each) => each !== "." && !isTemporary(each));
  return [
    { path, kind: "repository", digest: changes.head },
    ...inner.flatMap((each) => contentsAt(root, `${path}/${each}`)),
    ...changes.unreadable.map((each): Content => ({ path: `${path}/${each}`, kind: "unreadable", digest: null })),
  ];
}

function inspect(root: string, path: string): Content[] {
  const absolute = join(root, path);
  const stats = lstatSync(absolute);
  // Where a symlink has replaced a folder, the files of that folder are deleted, whatever the link leads to.
  if (realpathSync.native(dirname(absolute)) !== dirname(absolute)) return [{ path, kind: "absent", digest: null }];
  if (stats.isSymbolicLink()) return [{ path, kind: "symlink", digest: sha256(readlinkSync(absolute, "buffer")) }];
  if (stats.isFile()) return [{ path, kind: "file", digest: digestFile(absolute).hex }];
  return existsSync(join(absolute, ".git")) ? repositoryContents(root, path) : [{ path, kind: "other", digest: null }];
}

/** `root` is a real path. No symlink is followed: as in git, a link's content is the text of its target. */
export function contentsAt(root: string, path: string): Content[] {
  try {
    return inspect(root, path);
  } catch (error) {
    if (!(error instanceof DriftkitError) && systemCode(error) === undefined) throw error;
    // A name that is not UTF-8 cannot be opened as decoded, and must not pass for deleted.
    return [{ path, kind: isAbsence(error) && !path.includes("\ufffd") ? "absent" : "unreadable", digest: null }];
  }
}
