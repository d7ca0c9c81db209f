import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { count, nullableString, strings } from "../../files/fields.js";
import { kindOf } from "../../files/input.js";
import { Store } from "../../files/store.js";
import { discard } from "../../files/write.js";
import { MAP_FILE } from "../resolve-skill.js";
import { namesInFolder } from "../test-report.js";
import type { UpdateLockOptions } from "../update-lock.js";
import { beginResult, finishResult } from "./model.js";
import { type Skill, skillPlace } from "./skill.js";

const PREFIX = ".skf-draft-";
const STATE_FILE = "update.json";
const contents = z.record(z.string(), z.string());
const { update_mode, headless_decisions, gaps, unclassified } = beginResult.shape;

/** A draft that has passed, and is being published. */
const settled = z.object({
  draft: contents,
  exports_affected: count,
  files_written: strings,
  warnings: strings,
  evidence: z.string(),
});
export type Settled = z.infer<typeof settled>;

const state = z.object({
  skill: skillPlace,
  token: z.string(),
  update_mode,
  new_version: nullableString,
  is_new_release: z.boolean(),
  /** Null for a skill that was made from documentation alone. `from` stands in for a map's missing commit. */
  source: z.nullable(z.object({ root: z.string(), commit: nullableString, from: nullableString })),
  /** How things stood at the start. */
  before: z.object({ package: contents, map: nullableString, active: nullableString }),
  /** The change manifest's. */
  counts: z.record(z.string(), count),
  gaps,
  unclassified,
  headless: z.boolean(),
  headless_decisions,
  warnings: strings,
  settled: z.optional(settled),
  result: z.optional(finishResult),
});
export type State = z.infer<typeof state>;

export function lockOf({ home, name }: Skill): UpdateLockOptions {
  return { forgeDataFolder: home, skillName: name };
}

/** One update's folder: the draft, and what `finish-update` needs to know of `begin-update`. */
export class Run {
  /** The package and the map as they were at the start. */
  readonly old: string;
  readonly oldMap: string;
  /** The same as they will be published. */
  readonly next: string;
  readonly nextMap: string;
  private readonly store: Store<typeof state>;

  constructor(readonly folder: string) {
    this.old = join(folder, ".old");
    this.oldMap = join(folder, `.old-${MAP_FILE}`);
    this.next = join(folder, ".next");
    this.nextMap = join(folder, `.next-${MAP_FILE}`);
    this.store = new Store(fixedPath(folder, STATE_FILE), { version: 1, schema: state });
  }

  static ofDraft(draft: string): Run {
    const folder = dirname(resolve(draft));
    if (basename(folder).startsWith(PREFIX) && kindOf(join(folder, STATE_FILE)) === "file") return new Run(folder);
    throw new DriftkitError(
      "not-found",
      `${draft}: not the draft of an update`,
      "Give the draft that begin-update printed.",
    );
  }

  /** The runs that were begun for a skill, and not abandoned. */
  static allOf({ home, name }: Skill): Run[] {
    const folder = fixedPath(home, name);
    const names = namesInFolder(folder).filter((each) => each.startsWith(PREFIX));
    return names.sort().map((each) => new Run(fixedPath(folder, each)));
  }

  /** A folder that no earlier run has, since an earlier draft may hold edits. */
  static fresh({ home, name }: Skill): Run {
    for (let number = 1; ; number++) {
      const folder = fixedPath(home, name, PREFIX + number);
      if (kindOf(folder) === undefined) return new Run(folder);
    }
  }

  draftOf({ name }: Skill): string {
    return join(this.folder, name);
  }

  read(): State | undefined {
    return this.store.read();
  }

  save(next: State): State {
    this.store.update(() => next);
    return next;
  }

  /** Leaves the state, so that a call that is repeated gets the same answer. */
  clear(): void {
    for (const path of [this.old, this.oldMap, this.next, this.nextMap]) discard(path);
  }

  remove(): void {
    discard(this.folder);
  }
}
