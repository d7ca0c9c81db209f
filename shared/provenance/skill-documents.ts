import { join } from "node:path";
import { sortBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { type Input, readInput, requireFolder } from "../files/input.js";
import { nameOf, pathKey } from "../files/paths.js";
import { type Unreadable, walk } from "../files/walk.js";
import { isMarkdown } from "../markdown/outline.js";
import type { ProvenanceMap } from "./map.js";
import { copiesOf } from "./record/skill-package.js";

export const MAIN_DOCUMENT = "SKILL.md";

export interface SkillDocument {
  /** From the skill package. */
  file: string;
  input: Input;
}

/** A skill's own Markdown documents, `SKILL.md` first. The scripts and assets that were copied from the source are not. */
export function findSkillDocuments(
  skillPackage: string,
  map: Pick<ProvenanceMap, "file_entries">,
): { documents: SkillDocument[]; unread: Unreadable[] } {
  requireFolder(skillPackage);
  const copies = new Set(copiesOf(map.file_entries).map(({ name }) => pathKey(name)));
  const { files, symlinks, unreadable } = walk(skillPackage, {
    skip: (path, isFolder) => (isFolder ? [".git", "node_modules"].includes(nameOf(path)) : copies.has(pathKey(path))),
  });
  const unread = [...unreadable, ...symlinks.map((path) => ({ path, reason: "a symbolic link is not followed" }))];
  const documents: SkillDocument[] = [];
  for (const file of sortBy(files.filter(isMarkdown), (each) => Number(each !== MAIN_DOCUMENT))) {
    try {
      const input = readInput(join(skillPackage, file));
      if (input.content.includes("\0")) unread.push({ path: file, reason: "binary" });
      else documents.push({ file, input });
    } catch (error) {
      if (!(error instanceof DriftkitError)) throw error;
      unread.push({ path: file, reason: error.message });
    }
  }
  return { documents, unread };
}
