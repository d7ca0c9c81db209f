import type { EntryNames } from "../api/locate.js";
import type { Api, Definition, Export, ImportPath, Located, Place } from "../api/model.js";
import type { Symbols } from "../api/symbols.js";
import type { TreeApi } from "../api/tree-api.js";
import type { Likeness } from "../structure/likeness.js";
import type { Shape } from "../structure/model.js";
import type { Change } from "./change.js";

/** How a map asks for a symbol. */
export interface Entry extends EntryNames {
  source_file?: string | null | undefined;
}

/** A symbol as it was. */
export interface OldSymbol extends Definition {
  /** As it is reported: the map's spelling, or else the public name. */
  name: string;
  entry: Entry | undefined;
  line: number;
  /** Where the types that it names are looked up. */
  symbols: Symbols;
  likeness: () => Likeness;
  /** For a member: the names of its type's members, where the old side cannot be asked for them. */
  siblings?: string[] | undefined;
}

/** All that a map's own words say of a symbol. */
export type Hearsay = Pick<OldSymbol, "name" | "entry" | "file" | "shapes"> & {
  line: number | null;
  likeness?: undefined;
};

/** It is still there: unchanged, moved, modified, or with `newName` renamed. */
export interface Found {
  kind: "found";
  old: OldSymbol | Hearsay;
  now: Located;
  /** All that is declared of it now, in any file. */
  shapes: readonly Shape[];
  changes: Change[];
  newName?: string;
  importPaths: string[];
  /** The import paths that no longer lead to it. */
  lostPaths: string[];
}

export interface Gone {
  kind: "removed" | "unexported";
  old: OldSymbol | Hearsay;
  lostPaths: string[];
}

export interface Unverifiable {
  kind: "unverifiable";
  name: string;
  entry: Entry | undefined;
  file: string | null;
  reason: string;
  /** The symbol, where only its old side is unknown. */
  now?: Located | undefined;
  /** The old side, where only the new one is unknown. */
  symbol?: OldSymbol;
  /** Whether the baseline itself says that there is nothing to compare. */
  isSettled?: boolean;
}

/** What became of one symbol. */
export type SymbolDiff = Found | Gone | Unverifiable;

/** What became of the old side's files. */
export interface FileDiff {
  /** Where an old file is now, if anywhere. */
  pathNow(old: string): string | undefined;
  /** Where a file was, if anywhere. */
  pathBefore(now: string): string | undefined;
  isUnchanged(path: string): boolean;
  /** The source files and manifests that may have come, gone or changed. */
  changedPaths(): ReadonlySet<string>;
  /** A submodule that the old side is known to lack. */
  newSubmodule?(): string | undefined;
}

/** Two APIs, and which files of the one are which of the other. */
export interface Sides {
  before: Api;
  after: TreeApi;
  files: FileDiff;
}

/** An old symbol that was found, before it is compared. */
export interface Match {
  old: OldSymbol;
  now: Located;
  /** What callers get now by the names that they used. */
  successor?: Export | undefined;
  lostPaths?: readonly ImportPath[];
  /** For a symbol with no known import path: the way of importing it that no longer works. */
  lostForm?: string | undefined;
  newName?: string;
}

export function unverifiable(
  old: OldSymbol | (Pick<Hearsay, "name" | "entry" | "likeness"> & { file: string | null }),
  reason: string,
): Unverifiable {
  const { name, entry, file } = old;
  return { kind: "unverifiable", name, entry, file, reason, ...(old.likeness && { symbol: old }) };
}

export function topOf({ file, path }: Place): Place {
  return { file, path: [path[0]] };
}
