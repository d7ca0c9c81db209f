import { lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { posix, sep } from "node:path";
import { remember } from "../core/collections.js";
import { cannotRead, isAbsence } from "../core/errors.js";
import { isInGitFolder } from "./confine.js";
import { requireFolder } from "./input.js";
import { folderOf, leavesRoot, nameOf, normalizePath } from "./paths.js";

/** No system opens a longer path, and resolving one would exhaust the stack. */
export const MAX_PATH_LENGTH = 4096;

const LOOKUPS_BEFORE_LISTING = 3;

function regularFilesIn(folder: string): Set<string> {
  try {
    return new Set(readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : [])));
  } catch {
    // A folder may be entered without being listable. Each name is then asked for by itself.
    return new Set();
  }
}

/** A root on disk, which paths from data files cannot leave. */
export class Folder {
  readonly realPath: string;
  private readonly prefix: string;
  private readonly folders = new Map<string, string | null>();
  /** For each folder, its regular files, or until it is listed the number of look-ups. */
  private readonly listings = new Map<string, number | Set<string>>();
  private readonly spellings = new Map<string, Map<string, string>>();

  constructor(readonly path: string) {
    requireFolder(path);
    try {
      this.realPath = realpathSync.native(path);
    } catch (error) {
      throw cannotRead(path, error);
    }
    this.prefix = this.realPath.endsWith(sep) ? this.realPath : this.realPath + sep;
  }

  /**
   * The real path of the regular file that a written path names, or undefined where it names none inside the root
   * and outside `.git`.
   * Throws the system's error where a folder on the way may not be entered.
   */
  locate(written: string): string | undefined {
    // A backslash is a separator unless a file really has one in its name.
    const found =
      this.entry(normalizePath(written)) ?? (written.includes("\\") ? this.entry(posix.normalize(written)) : undefined);
    return found?.isFile && this.owns(found.path) ? found.path : undefined;
  }

  /** Whether a path that git listed is a regular file here, with no symlink on the way to it. */
  holdsFile(path: string): boolean {
    const cut = path.lastIndexOf("/");
    // Listings are kept by real path, so one that is found under this spelling has no symlink above it.
    const listing = cut > 0 ? this.listings.get(this.prefix + path.slice(0, cut)) : undefined;
    if (typeof listing === "object" && listing.has(path.slice(cut + 1))) return true;
    const found = this.entry(path);
    return found?.isFile === true && this.relative(found.path) === path;
  }

  absolute(path: string): string {
    return this.prefix + path;
  }

  relative(realPath: string): string {
    return realPath.slice(this.prefix.length).replaceAll(sep, "/");
  }

  contains(realPath: string): boolean {
    return realPath === this.realPath || realPath.startsWith(this.prefix);
  }

  /** Whether a real path is the project's own: inside the root, and outside `.git`, which may hold credentials. */
  owns(realPath: string): boolean {
    return this.contains(realPath) && !isInGitFolder(this.relative(realPath));
  }

  private entry(path: string): { path: string; isFile: boolean } | undefined {
    if (path.length > MAX_PATH_LENGTH || leavesRoot(path)) return undefined;
    const parent = this.realFolder(folderOf(path));
    if (parent === null) return undefined;
    try {
      const name = nameOf(path);
      return this.follow(parent, name) ?? this.follow(parent, this.spellingOnDisk(parent, name));
    } catch (error) {
      if (isAbsence(error)) return undefined;
      throw error;
    }
  }

  private realFolder(path: string): string | null {
    return path === "" ? this.realPath : remember(this.folders, path, () => this.entry(path)?.path ?? null);
  }

  private follow(parent: string, name: string | undefined): { path: string; isFile: boolean } | undefined {
    if (name === undefined) return undefined;
    const path = parent.endsWith(sep) ? parent + name : parent + sep + name;
    if (this.isListedAsFile(parent, name)) return { path, isFile: true };
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isSymbolicLink()) return stats && { path, isFile: stats.isFile() };
    const target = realpathSync.native(path);
    return this.contains(target) ? { path: target, isFile: statSync(target).isFile() } : undefined;
  }

  /** A folder that is asked about often is listed once, which costs far less than a `stat` for each name. */
  private isListedAsFile(parent: string, name: string): boolean {
    const known = this.listings.get(parent) ?? 0;
    if (typeof known !== "number") return known.has(name);
    this.listings.set(parent, known < LOOKUPS_BEFORE_LISTING ? known + 1 : regularFilesIn(parent));
    return false;
  }

  /** The same name in the other Unicode normal form. */
  private spellingOnDisk(parent: string, name: string): string | undefined {
    if (!/\P{ASCII}/u.test(name)) return undefined;
    const names = () => new Map(readdirSync(parent).map((each) => [each.normalize("NFC"), each]));
    return remember(this.spellings, parent, names).get(name.normalize("NFC"));
  }
}
