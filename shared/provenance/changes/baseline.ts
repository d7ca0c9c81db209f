import type { Likeness } from "../../structure/likeness.js";
import type { Shape } from "../../structure/model.js";
import type { Located } from "../../structure/surface/locate.js";
import type { MapEntry } from "../map.js";
import type { BaselineKind } from "./report.js";

/** A symbol as it was. */
export interface OldSymbol {
  /** As it is reported: the map's spelling, or else the public name. */
  name: string;
  entry: MapEntry | undefined;
  /** Where it was defined. */
  file: string;
  path: Located["path"];
  line: number;
  shapes: readonly Shape[];
  /** For a member: the names of its type's members, where the baseline cannot be asked for them. */
  siblings?: string[] | undefined;
  likeness: () => Promise<Likeness>;
}

/** A name that was public. */
export interface OldOffer {
  name: string;
  file: string;
  /** The name in that file. */
  declared: string;
  /** Whether an entry point offered it, rather than its own visibility. */
  isFromEntry: boolean;
  /** Whether it is defined outside the tree. */
  isPassedOn: boolean;
  forms: ReadonlySet<"default" | "named">;
}

export interface OldSurface {
  offers: OldOffer[];
  files: string[];
  routesTo(file: string): string;
  /** Files that could not be read in full, with the reason. */
  doubts: ReadonlyMap<string, string>;
}

/** The old side of a comparison: a tree, or what was recorded of one. */
export interface Baseline {
  kind: BaselineKind;
  commit: string | null;
  paths: readonly string[];
  /** Whether it holds changes that its files do not show, so that no file may be passed over. */
  isPartial: boolean;
  has(path: string): boolean;
  /** The file that a written path named. */
  find(written: string): string | undefined;
  /** For a file on both sides: whether its content differs, line ends aside. */
  differs(path: string): boolean;
  /** As `Project.namesDigest`. */
  namesDigest(path: string): string;
  fileLikeness(path: string): Likeness | undefined;
  /** A digest of the file's syntax errors, or of the reason why it was not parsed. Empty for a sound file. */
  damageOf(path: string): Promise<string>;
  /** Whether the file had a symbol under this path. */
  declared(file: string, path: readonly string[]): Promise<boolean>;
  surface(isQuiet: (file: string) => boolean): Promise<OldSurface>;
  /** Whether an entry's symbol is known to stand unchanged in its file, without a parse. */
  isIntact?(entry: MapEntry): boolean;
  /** The symbol of an entry, or why there is none. */
  symbolOf(entry: MapEntry): Promise<OldSymbol | string>;
  /** The symbol behind an offer, where the baseline knows more of it than its name. */
  symbolBehind(offer: OldOffer): Promise<OldSymbol | undefined>;
}
