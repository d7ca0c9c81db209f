import { realpathSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Rule } from "../context/rule.js";
import { skippedByDefault } from "../context/skipped.js";
import { once, remember } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { isIgnored } from "../documents/model.js";
import type { Found } from "../documents/reference.js";
import { shortDigest } from "../files/hash.js";
import { type Input, readInput } from "../files/input.js";
import { isBinary } from "../files/text.js";
import { formatOf, isDocument } from "../formats/index.js";
import type { JudgedDocument } from "../project/setting.js";
import { Extractor } from "../structure/project.js";
import type { Inventory } from "../trees/inventory.js";
import type { SourceTree } from "../trees/tree.js";
import { findIn } from "./find.js";

/** Opens documents for judging. One that cannot be read is listed with its reason. */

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

type Read = Found & { digest: string };

function read(name: string, text: string): Read {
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

/** The references are most of what is kept of a document, so they are loaded only when they are asked for. */
function openDocument(tree: SourceTree, path: string): JudgedDocument | undefined {
  const whole = once(() => exampleParsers().derive(tree, "references", path, (text) => read(path, text)));
  const rest = exampleParsers().derive(tree, "beside references", path, (text) => {
    const { references: _, ...others } = whole() ?? read(path, text);
    return others;
  });
  return (
    rest && {
      ...{ file: path, path, ...rest },
      get references() {
        return whole()?.references ?? [];
      },
    }
  );
}

/** For an engine that stays alive, and opens the same bytes at each question. */
const openedFrom = new WeakMap<Buffer, Map<string, JudgedDocument | undefined>>();

export function documentInTree(tree: SourceTree, path: string): OpenedDocument {
  const content = tree.read(path);
  if (!Buffer.isBuffer(content)) return { file: path, reason: content.reason };
  const known = remember(openedFrom, content, () => new Map<string, JudgedDocument | undefined>());
  const document = isBinary(content) ? undefined : remember(known, path, () => openDocument(tree, path));
  return document ?? { file: path, reason: "binary" };
}

/** The rule by which a file is skipped where nobody asks for it. `opened` keeps the documents that had to be parsed. */
export async function whySkippedByDefault(
  tree: SourceTree,
  path: string,
  opened: Map<string, OpenedDocument>,
): Promise<Rule | undefined> {
  const byPath = skippedByDefault(tree, path);
  if (byPath) return byPath;
  // The syntax trees of examples are freed only between turns of the event loop.
  if (!opened.has(path)) await nextTurn();
  const document = remember(opened, path, () => documentInTree(tree, path));
  return isRead(document) ? skippedByDefault(tree, path, document.resemblance) : undefined;
}

/** The documents that are checked where none is named. */
export async function defaultDocuments(
  tree: SourceTree,
  paths = tree.paths,
  progress?: Progress,
): Promise<OpenedDocument[]> {
  const opened = new Map<string, OpenedDocument>();
  const documents = paths.filter(isDocument);
  for (const [index, path] of documents.entries()) {
    progress?.("Reading documents", index + 1, documents.length);
    if (await whySkippedByDefault(tree, path, opened)) opened.delete(path);
  }
  return [...opened.values()];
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
