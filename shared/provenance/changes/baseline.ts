import type { Api, Export } from "../../api/model.js";
import type { OldSymbol } from "../../diff/model.js";
import type { Likeness } from "../../structure/likeness.js";
import type { MapEntry } from "../map.js";
import type { BaselineKind } from "./report.js";

/** The old side of a comparison: a tree, or what was recorded of one. */
export interface Baseline {
  kind: BaselineKind;
  commit: string | null;
  api: Api;
  paths: readonly string[];
  /** Whether it holds older states than its files show, as a record does that was accepted in part. */
  isPartial?: boolean;
  has(path: string): boolean;
  /** A record does not know. */
  lacksSubmodule?(folder: string): boolean;
  /** The file that a written path named. */
  find(written: string): string | undefined;
  /** For a file on both sides: whether its content differs, line ends aside. */
  differs(path: string): boolean;
  fileLikeness(path: string): Likeness | undefined;
  /** The symbol of each entry, or why there is none. */
  symbolsOf(entries: readonly MapEntry[]): Promise<(OldSymbol | string)[]>;
  /** The symbols behind exports, where the baseline knows more of them than their names. */
  symbolsBehind(exports: readonly Export[]): Promise<OldSymbol[]>;
}
