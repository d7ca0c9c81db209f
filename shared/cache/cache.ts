import { join } from "node:path";
import { remember } from "../core/collections.js";
import { shortDigest } from "../files/hash.js";
import { buildIdentity, resultsFolder } from "./location.js";
import { FOLDER_BYTES, prunePackFiles } from "./pack-files.js";
import { Table } from "./table.js";

const LIMITS = { packBytes: 48 * 1024 * 1024, folderBytes: FOLDER_BYTES };
/** A program that calls the library and stays alive saves, and frees the memory, after this long. */
const SAVE_AFTER_MS = 60_000;

export interface CachePlace {
  folder: string;
  /** Names the project and the code. Results under another identity are never seen. */
  identity: string;
}

/** The results of pure functions for one project. With or without it, every answer is the same. */
export class Cache {
  private readonly tables = new Map<string, Table>();

  /** Without a place, it holds nothing. */
  constructor(
    private readonly place?: CachePlace,
    private readonly limits = LIMITS,
  ) {}

  get isKept(): boolean {
    return this.place !== undefined;
  }

  /** One function's results. The name also holds whatever all of them depend on, besides the build. */
  table(name: string): Table {
    const { place } = this;
    return remember(
      this.tables,
      name,
      () => new Table(place && join(place.folder, `${shortDigest(`${place.identity}\0${name}`)}.pack`)),
    );
  }

  save(): void {
    const written = [...this.tables.values()].filter((table) => table.save(this.limits.packBytes));
    if (this.place && written.length > 0) prunePackFiles(this.place.folder, this.limits.folderBytes);
  }
}

export const NO_CACHE = new Cache();

const open = new Map<string, Cache>();
let build: string | undefined;

function saveAll(): void {
  process.off("exit", saveAll);
  for (const cache of open.values()) cache.save();
  open.clear();
}

/** The user's cache for the project at a real path. It is saved when the process ends. */
export function cacheFor(project: string): Cache {
  const folder = resultsFolder(project);
  if (folder === undefined) return NO_CACHE;
  build ??= buildIdentity();
  if (build === undefined) return NO_CACHE;
  if (open.size === 0) {
    process.on("exit", saveAll);
    setTimeout(saveAll, SAVE_AFTER_MS).unref();
  }
  const identity = `${build}\0${project}`;
  return remember(open, `${folder}\0${project}`, () => new Cache({ folder, identity }));
}
