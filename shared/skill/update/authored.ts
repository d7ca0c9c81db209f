import { join } from "node:path";
import { DriftkitError } from "../../core/errors.js";
import { readInput, requireValidText } from "../../files/input.js";
import { parseLooseFrontMatter } from "../../markdown/front-matter.js";
import { findFrontMatter } from "../../markdown/outline.js";
import { MAIN_DOCUMENT } from "../../provenance/skill-documents.js";
import { verifyRestoreDescription } from "../description-guard.js";
import { type RestoreOptions, type RestoreResult, restoreManualBlocks } from "../restore-blocks.js";
import { Halt } from "./halt.js";
import { contentsOf, copyPackage, differingPaths } from "./package-files.js";

/** What a person wrote in a skill, and an update keeps. */

export interface Kept {
  blocks: number;
  /** False where a block lost its section. */
  isClean: boolean;
  isDescriptionRestored: boolean;
  warnings: string[];
}

function restoreOrHalt(options: RestoreOptions, phase: string): RestoreResult {
  try {
    return restoreManualBlocks(options);
  } catch (error) {
    if (!(error instanceof DriftkitError) || !["markers-broken", "not-found"].includes(error.code)) throw error;
    throw new Halt("halted-for-manual-mismatch", phase, `${error.message}. ${error.hint}`);
  }
}

/** Blocks whose markers are broken could not be put back, which is better known before the draft is written. */
export function requireSoundMarkers(skillPackage: string): void {
  restoreOrHalt({ markdown: skillPackage, from: skillPackage, dryRun: true }, "init:manual-inventory");
}

export function descriptionOf(skillPackage: string): string | undefined {
  const input = readInput(join(skillPackage, MAIN_DOCUMENT));
  const description = findFrontMatter(input.content) && parseLooseFrontMatter(input).fields.description;
  if (String(description).includes("\ufffd")) requireValidText(input);
  return typeof description === "string" && description.trim() !== "" ? description : undefined;
}

function restoreManualFiles(draft: string, old: string): string[] {
  const before = contentsOf(old);
  const paths = differingPaths(before, contentsOf(draft)).filter(
    (path) => path.split("/").includes("[MANUAL]") && Object.hasOwn(before, path),
  );
  for (const path of paths) copyPackage(join(old, path), join(draft, path));
  return paths;
}

/** Puts the `[MANUAL]` blocks and folders back into a draft, and the description unless it may change. */
export function keepAuthored(draft: string, old: string, allowDescription: boolean): Kept {
  const files = restoreManualFiles(draft, old);
  const { preserved, restored, orphaned } = restoreOrHalt({ markdown: draft, from: old }, "merge:conflict-resolution");
  const capturedDescription = allowDescription && descriptionOf(draft) ? undefined : descriptionOf(old);
  const guard =
    capturedDescription === undefined
      ? undefined
      : verifyRestoreDescription({ markdown: join(draft, MAIN_DOCUMENT), capturedDescription });
  const isDescriptionRestored = guard?.restored ?? false;
  return {
    blocks: preserved.length + restored.length + orphaned.length,
    isClean: orphaned.length === 0,
    isDescriptionRestored,
    warnings: [
      ...[...files, ...restored].map((name) => `${name} is [MANUAL], so it was put back as its author wrote it`),
      ...orphaned.map((name) => `the [MANUAL] block ${name} lost its section, and is now at the end of its file`),
      ...(guard?.restored
        ? [
            `the description was put back, since --allow-description was not given; the draft had: ${guard.current_description}`,
          ]
        : []),
    ],
  };
}
