import type { Place } from "../api/model.js";
import { remember, sortedSet } from "../core/collections.js";
import { escapeRegExp } from "../core/quoting.js";
import { ProjectFacts } from "../project/facts.js";
import { type Declaration, type FileStructure, isParsed, type Shape, type Unparsed } from "../structure/model.js";
import { type Extractor, Project } from "../structure/project.js";
import type { SourceTree } from "../trees/tree.js";
import type { Evidence, Question } from "./model.js";

/**
 * A record as a state of the project: today's code, with the recorded declarations put back. A reference is tested
 * on that as on a commit, so it needs neither history nor the old files.
 */

/** A recorded symbol or type that is no longer as it was. */
export interface Recorded extends Place {
  shapes: readonly Shape[];
  /** For one that is gone: the entry points that offered it. */
  entries: readonly string[];
  /** For one that was renamed. Its place is then today's. */
  rename?: Rename | undefined;
}

type Rename = { oldName: string; name: string };

function withTexts(tree: SourceTree, texts: ReadonlyMap<string, string>): SourceTree {
  return {
    paths: sortedSet([...tree.paths, ...texts.keys()]),
    unreadableFolders: tree.unreadableFolders,
    has: (path) => texts.has(path) || tree.has(path),
    find: (written) => (texts.has(written) ? written : tree.find(written)),
    request: (paths) => tree.request(paths),
    read: (path) => (texts.has(path) ? Buffer.from(texts.get(path) ?? "") : tree.read(path)),
    head: (path) => tree.head(path),
    hashes: (path) => tree.hashes(path),
    blobId: (path) => (texts.has(path) ? undefined : tree.blobId(path)),
  };
}

/** Writes a renamed symbol's old name in its file, and in those that pass it on. */
function undoRename(file: string, { oldName, name }: Rename, now: ProjectFacts, texts: Map<string, string>): void {
  const passesOn = (other: string): boolean => {
    const { imports = [], exports = [] } = now.project.parsed(other) ?? {};
    return [...imports, ...exports].some((link) =>
      link.target === name ? link.from !== undefined : link.name === name,
    );
  };
  const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, "g");
  for (const each of [file, ...now.filesMentioning(name).filter(passesOn)])
    texts.set(
      each,
      (texts.get(each) ?? now.textOf(each)).replace(word, () => oldName),
    );
}

/** What a file's text needs for a search to find a declaration's words in it. */
function outline({ signature, members }: Shape, indent = ""): string {
  return [`${indent}${signature}`, ...members.map((member) => outline(member, `${indent}  `))].join("\n");
}

/** A record has no bodies, so this has no extent. */
function declarationOf(shape: Shape): Declaration {
  const place = { start: 0, end: 0, bodyStart: 0, line: 1, firstLine: 1, lastLine: 1, namespace: "", condition: "" };
  return { ...shape, ...place, nodeKind: "", members: shape.members.map(declarationOf) };
}

function replaced(list: readonly Declaration[], [name, ...rest]: readonly string[], by: Declaration[]): Declaration[] {
  if (rest.length === 0) return [...list.filter((each) => each.name !== name), ...by];
  if (!list.some((each) => each.name === name)) return [...list, ...by.map((each) => ({ ...each, owner: name }))];
  return list.map((each) => (each.name === name ? { ...each, members: replaced(each.members, rest, by) } : each));
}

function restored(structure: FileStructure, { path, shapes }: Recorded, family: string): FileStructure {
  const [name] = path;
  // Elsewhere a declaration's own visibility exports it.
  const needsLink = family === "javascript" && !structure.exports.some(({ target }) => target === name);
  return {
    ...structure,
    declarations: replaced(structure.declarations, path, shapes.map(declarationOf)),
    exports: needsLink ? [...structure.exports, { name, target: name, line: 1 }] : structure.exports,
  };
}

class RecordedProject extends Project {
  constructor(
    tree: SourceTree,
    extractor: Extractor,
    private readonly read: (path: string) => FileStructure | Unparsed,
  ) {
    super(tree, extractor);
  }

  override structureOf(path: string): FileStructure | Unparsed {
    return this.read(path);
  }
}

function recordedFacts(recorded: readonly Recorded[], now: ProjectFacts, extractor: Extractor): ProjectFacts {
  const parsedTexts = new Map<string, string>();
  for (const each of recorded) if (each.rename) undoRename(each.file, each.rename, now, parsedTexts);
  const others = recorded.filter(({ rename }) => rename === undefined);
  for (const file of others.flatMap(({ file, entries }) => [file, ...entries]))
    if (!now.tree.has(file)) parsedTexts.set(file, "");
  const parsed = now.project.of(withTexts(now.tree, parsedTexts));
  const texts = new Map(parsedTexts);
  for (const { file, shapes } of others)
    texts.set(file, [texts.get(file) ?? now.textOf(file), ...shapes.map((each) => outline(each))].join("\n"));
  const structures = new Map<string, FileStructure | Unparsed>();
  const read = (path: string): FileStructure | Unparsed => {
    let structure = (parsedTexts.has(path) ? parsed : now.project).structureOf(path);
    for (const each of others.filter(({ file, entries }) => file === path || entries.includes(path)))
      if (isParsed(structure)) structure = restored(structure, each, now.code.familyOf(path));
    return structure;
  };
  const project = new RecordedProject(withTexts(now.tree, texts), extractor, (path) =>
    remember(structures, path, () => read(path)),
  );
  return new ProjectFacts(project, (word) => sortedSet([...now.filesWith(word), ...texts.keys()]));
}

/** A symbol is recorded because the documents name it, so it counts as documented then. */
export function recordEvidence(recorded: readonly Recorded[], now: ProjectFacts, extractor: Extractor) {
  const facts = recordedFacts(recorded, now, extractor);
  return ({ document, holdsIn }: Question): Evidence | undefined =>
    holdsIn({ facts, document })
      ? { facts, document, factsAfter: now, commit: undefined, when: "since it was recorded", wasDocumented: true }
      : undefined;
}
