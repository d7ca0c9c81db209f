import * as z from "zod/mini";
import { strings } from "../../files/fields.js";
import type { FileWrite } from "../../files/write.js";
import type { Repository } from "../../git/repository.js";
import type { RecordedBaseline } from "./format.js";

export const acceptedChanges = z.object({
  updated: strings,
  added: strings,
  removed: strings,
  /** The new names. */
  renamed: strings,
  /** The tracked files whose entries changed. */
  files: strings,
  /** The entries and new exports that the next detect-changes still reports. */
  pending: strings,
});

export type Row = Record<string, unknown>;

export interface Checkout {
  root: string;
  repository: Repository | undefined;
}

export interface AcceptPlan {
  result: z.infer<typeof acceptedChanges>;
  /** The map's new content, and the file with it where that differs. */
  next: Row & { entries: Row[]; file_entries: Row[] };
  record: RecordedBaseline;
  writes: FileWrite[];
  /** From each renamed export's old name to its new one. */
  renames: Map<string, string>;
  /** The names whose loss is accepted, also those that had no entry. */
  gone: Set<string>;
  /** The source, once nothing is left to report. */
  settledAt: Checkout | undefined;
  /** Whether no change of the source was accepted but its lines. The skill then keeps its version. */
  isRepair: boolean;
  /** The names of the public exports that are new, and accepted. */
  arrived: string[];
  /** How many new exports and files were accepted without an entry. */
  passedOver: { exports: number; files: number };
  /** The new files that got no entry because they may hold a secret. */
  secrets: string[];
  warnings: string[];
}
