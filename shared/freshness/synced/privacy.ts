import { basename, dirname, join } from "node:path";
import { remember } from "../../core/collections.js";
import { attempt } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { normalizePath } from "../../files/paths.js";
import { holdsSecret, isSecretFileName } from "../../files/secrets.js";
import { IgnoredFiles } from "../../git/ignored.js";
import { destinationOf, locateCopy } from "./location.js";
import { type FileState, pathIn, type Snapshot } from "./snapshot.js";
import { sourcePath } from "./source.js";

/** Takes the text out of the private files of one side. */
type Withhold = (files: Snapshot) => Snapshot;

function withholding(name: string, isIgnored: (path: string) => boolean): Withhold {
  const shown = (path: string, file: FileState): FileState => {
    if (file.text === undefined) return file;
    const isPrivate = isIgnored(path) || isSecretFileName(pathIn(name, path)) || holdsSecret(file.text);
    return isPrivate ? { mode: file.mode, hash: file.hash, text: undefined, isWithheld: true } : file;
  };
  return (files) => new Map([...files].map(([path, file]) => [path, shown(path, file)]));
}

/** The ledger is committed and diffs end up in logs, so neither gets the text of an ignored file, or of a secret. */
export class Privacy {
  private readonly ignored: IgnoredFiles;
  private readonly folders = new Map<string, string>();

  constructor(private readonly root: Folder) {
    this.ignored = new IgnoredFiles(root);
  }

  /** `states` are all that the result will be asked about. */
  of({ local, source }: { local: string; source: string }, states: readonly (Snapshot | undefined)[]) {
    const paths = [...new Set(states.flatMap((files) => [...(files?.keys() ?? [])]))];
    // One copy's broken entry must not stop the work on another.
    const copy = attempt(() => locateCopy(this.root, normalizePath(local))).value;
    const origin = attempt(() => sourcePath(this.root, source)).value;
    const [inCopy, inSource] = [this.ignoredUnder(copy, paths), this.ignoredUnder(origin, paths)];
    // A source from elsewhere would give away its ignored copy. One in the project is committed with the ledger anyway.
    const isInProject = origin !== undefined && this.root.contains(origin);
    return {
      ours: withholding(local, (path) => inCopy.has(path)),
      theirs: withholding(
        source.replace(/.*:/s, ""),
        (path) => inSource.has(path) || (!isInProject && inCopy.has(path)),
      ),
    };
  }

  private ignoredUnder(top: string | undefined, paths: readonly string[]): Set<string> {
    if (top === undefined) return new Set();
    const places = new Map(paths.map((path) => [path, this.placeOf(join(top, path))]));
    const ignored = this.ignored.among([...places.values()]);
    return new Set([...places].filter(([, place]) => ignored.has(place)).map(([path]) => path));
  }

  /** A folder that the ledger remembers may be a symlink by now, and git answers for no path behind one. */
  private placeOf(path: string): string {
    const folder = dirname(path);
    const real = remember(this.folders, folder, () => attempt(() => destinationOf(folder)).value ?? folder);
    return join(real, basename(path));
  }
}
