import { realpathSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isCheckedByDefault } from "../context/skipped.js";
import { DriftkitError } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { isIgnored } from "../documents/model.js";
import type { Found } from "../documents/reference.js";
import { shortDigest } from "../files/hash.js";
import { type Input, readInput } from "../files/input.js";
import { joinPath } from "../files/paths.js";
import { isBinary } from "../files/text.js";
import { formatOf } from "../formats/index.js";
import type { JudgedDocument } from "../project/setting.js";
import { Extractor } from "../structure/project.js";
import type { Inventory } from "../trees/inventory.js";
import { readText, type SourceTree } from "../trees/tree.js";
import { findIn } from "./find.js";

/** Opens documents for judging. One that cannot be read is listed with its reason. */

const LANGUAGE_FOLDER = /(?<=^|\/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?=\/)/g;

export interface UnreadDocument {
  file: string;
  reason: string;
}

export type OpenedDocument = JudgedDocument | UnreadDocument;

export function isRead(document: OpenedDocument): document is JudgedDocument {
  return "references" in document;
}

/** A document that could not be read, or each place in one that is too long to be judged. */
export function unreadOf(document: OpenedDocument): UnreadDocument[] {
  if (!isRead(document)) return [document];
  const { file, overlong, ignored } = document;
  return overlong
    .filter((position) => !isIgnored(ignored, position, "unverifiable"))
    .map(({ line }) => ({ file, reason: `a link or code on line ${line} is too long to be checked` }));
}

function read(name: string, text: string): Found & { digest: string } {
  return { ...findIn(text, name), digest: shortDigest(`${formatOf(name).name} ${text}`) };
}

export function documentFrom(
  { name, content }: Pick<Input, "name" | "content">,
  path: string | undefined,
): JudgedDocument {
  return { file: name, path, ...read(name, content) };
}

let builtIn: Extractor | undefined;

/** Examples are read by the built-in languages, whichever a caller has added. */
function exampleParsers(): Extractor {
  builtIn ??= new Extractor();
  return builtIn;
}

export function documentInTree(tree: SourceTree, path: string): OpenedDocument {
  const content = tree.read(path);
  if (!Buffer.isBuffer(content)) return { file: path, reason: content.reason };
  const found = isBinary(content)
    ? undefined
    : exampleParsers().derive(tree, "references", path, (text) => read(path, text));
  return found ? { file: path, path, ...found } : { file: path, reason: "binary" };
}

/** Whether a file belongs to a skill that was installed from elsewhere: it brings its own licence, or a lock file lists it. */
function isInstalledSkill(tree: SourceTree, path: string): boolean {
  const [folder, parent = "", name] = /^((?:.*\/)?)\.[^/]+\/skills\/([^/]+)(?=\/)/.exec(path) ?? [];
  if (folder === undefined) return false;
  const textOf = (file: string): string => (tree.has(file) && readText(tree, file)) || "";
  return (
    ["LICENSE", "LICENSE.txt", "LICENSE.md"].some((file) => tree.has(joinPath(folder, file))) ||
    /^license:/m.test(textOf(joinPath(folder, "SKILL.md"))) ||
    textOf(joinPath(parent, "skills-lock.json")).includes(`"${name}"`)
  );
}

/** Whether a file lies in a folder that is named for a language, beside one for English that has a page of its path. */
function isTranslation(tree: SourceTree, path: string): boolean {
  return [...path.matchAll(LANGUAGE_FOLDER)].some(
    ({ 0: folder, index }) =>
      !folder.startsWith("en") && tree.has(`${path.slice(0, index)}en${path.slice(index + folder.length)}`),
  );
}

/** The documents that are checked where none is named. */
export async function defaultDocuments(
  tree: SourceTree,
  paths = tree.paths,
  progress?: Progress,
): Promise<OpenedDocument[]> {
  const opened: OpenedDocument[] = [];
  const chosen = paths.filter(
    (each) => isCheckedByDefault(each) && !isInstalledSkill(tree, each) && !isTranslation(tree, each),
  );
  for (const path of chosen) {
    progress?.("Reading documents", opened.length + 1, chosen.length);
    opened.push(documentInTree(tree, path));
    // The syntax trees of examples are freed only between turns of the event loop.
    await nextTurn();
  }
  return opened.filter((document) => !isRead(document) || document.setAside === undefined);
}

/** A file that the caller named, in the tree or outside it. One that does not exist is the caller's mistake. */
export function namedDocument(file: string, tree?: Inventory): OpenedDocument {
  try {
    const input = readInput(file);
    const real = file === "-" ? undefined : realpathSync.native(file);
    const path = real && tree?.folder.contains(real) ? tree.folder.relative(real) : undefined;
    return input.content.includes("\0") ? { file, reason: "binary" } : documentFrom({ ...input, name: file }, path);
  } catch (error) {
    if (error instanceof DriftkitError && error.code !== "not-found") return { file, reason: error.message };
    throw error;
  }
}
