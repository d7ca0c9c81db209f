import { manifestFault } from "../api/manifest-faults.js";
import { sortedSet } from "../core/collections.js";
import type { Reference } from "../documents/reference.js";
import { folderOf, foldersAbove } from "../files/paths.js";
import { pointedHash } from "../git/lfs.js";
import { factOfFile, type ProjectFacts, UNSEARCHED } from "../project/facts.js";
import { isOnSite, isProduct, roleOf } from "../project/roles.js";
import { importableAt } from "../project/usage/modules.js";
import { isParsed } from "../structure/model.js";
import { type Content, contentKey, LFS_POINTER, readText, type SourceTree } from "../trees/tree.js";

/** A file or submodule that could not be read, and so leaves references unchecked. */
export interface UnreadFile {
  file: string;
  reason: string;
}

/** The states just before and just after something was lost. */
interface Loss {
  facts: ProjectFacts;
  factsAfter: ProjectFacts;
}

const IN_CODE = new Set<Reference["kind"]>(["import", "name", "argument", "flag", "env"]);

/** Of the values, only a default lies in code. A version lies in a manifest. */
function liesInCode({ kind, form }: Reference): boolean {
  return IN_CODE.has(kind) || form === "default";
}

function longestWord(text: string): string {
  return (text.match(/[\w$-]+/g) ?? []).reduce((best, each) => (each.length > best.length ? each : best), "");
}

/** Why the parser may have missed a word in a file. */
const whyUnparsed = factOfFile("unparsed word", ({ project }, path, word) => {
  if (!project.registry.isSource(path)) return null;
  const result = project.structureOf(path);
  // Without its optional grammar, a language is searched by words in every state alike.
  if (!isParsed(result)) return result.reason.includes("grammar") ? null : result.reason;
  const damage = result.damage.find(({ start, end }) => result.source.slice(start, end).includes(word));
  return damage ? `syntax error at line ${damage.line}` : null;
});

function differs(path: string, before: SourceTree, after: SourceTree): boolean {
  return !before.has(path) || (after.has(path) && contentKey(before, path) !== contentKey(after, path));
}

/** Undefined for a large file that plainly lacks the word. */
function whyUnsearched(content: Content, word: string): string | undefined {
  if (!Buffer.isBuffer(content)) return content.reason;
  if (pointedHash(content)) return LFS_POINTER;
  return content.includes(word) ? "larger than 1 MiB, so it is not searched" : undefined;
}

/** A file that a loss left alone did not take the lost thing in, and data holds no code unless it had the word before. */
function unsearchedHolder(word: string, facts: ProjectFacts, loss: Loss | undefined): UnreadFile | undefined {
  for (const file of sortedSet(facts.filesWith(UNSEARCHED).filter(isProduct))) {
    const mayHold = roleOf(file) === "code" && (!loss || differs(file, loss.facts.tree, loss.factsAfter.tree));
    const reason = mayHold || loss ? whyUnsearched(facts.tree.read(file), word) : undefined;
    if (reason && (mayHold || loss?.facts.textOf(file).includes(word))) return { file, reason };
  }
  return undefined;
}

/** A component of the documentation site may name anything, and declares none of it. */
function unparsedHolder(word: string, facts: ProjectFacts, loss: Loss | undefined): UnreadFile | undefined {
  for (const file of facts.filesMentioning(word).filter((path) => roleOf(path) === "code" && !isOnSite(path))) {
    if (loss && !differs(file, loss.facts.tree, facts.tree)) continue;
    const reason = whyUnparsed(facts, file, word);
    if (reason && !(loss?.facts.tree.has(file) && whyUnparsed(loss.facts, file, word))) return { file, reason };
  }
  return undefined;
}

/** Code may have moved into a submodule that came, or got another commit, together with the loss. */
function submoduleHolder(submodules: readonly string[], loss: Loss): UnreadFile | undefined {
  const commitIn = ({ tree }: ProjectFacts, folder: string) => tree.submoduleState?.(folder)?.split("+")[0];
  const file = submodules.find((folder) => {
    const [inside, after] = [`${folder}/index.js`, commitIn(loss.factsAfter, folder)];
    const isAside = roleOf(inside) === "test" || isOnSite(inside);
    return !isAside && after !== undefined && after !== commitIn(loss.facts, folder);
  });
  return file === undefined ? undefined : { file, reason: "it is a submodule, and is not searched" };
}

/** An import is unknown to its judge when a module on its way cannot be read, but also when it is another project's. */
export function isOwnImport(reference: Reference, facts: ProjectFacts): boolean {
  return reference.form === "import" && importableAt(facts, reference.family, reference.module) !== undefined;
}

/** The file in which a reference that was not found may lie unseen. `loss` says when it went, where that is known. */
export function unreadHolder(
  reference: Reference,
  sought: { words: readonly string[] | undefined; isBroken: boolean; loss: Loss | undefined },
  facts: ProjectFacts,
  submodules: readonly string[],
): UnreadFile | undefined {
  if (!liesInCode(reference)) return undefined;
  const { words, isBroken, loss } = sought;
  // Where no history was needed, the judge has read all the files that decide.
  if (isBroken && loss === undefined) return undefined;
  for (const word of words?.length ? words : [longestWord(reference.text)]) {
    const isParsedFor = isBroken || reference.kind === "import";
    const holder = unsearchedHolder(word, facts, loss) ?? (isParsedFor ? unparsedHolder(word, facts, loss) : undefined);
    if (holder) return holder;
  }
  return loss && submoduleHolder(submodules, loss);
}

const NOT_A_PACKAGE =
  /(?:^|[/_.-])(?:templates?|(?:test)?fixtures?|scaffold\w*|boilerplates?|skeletons?|tests?)[/_.-]|[{<]/i;
const PLACEHOLDER = /\{\{|\{%|<%/;

/** The manifests that do not parse, of the project's own packages and of the folders that hold these documents. */
export function brokenManifests(tree: SourceTree, documents: readonly string[]): UnreadFile[] {
  const above = new Set(["", ...documents.flatMap(foldersAbove)]);
  const isNeeded = (path: string): boolean =>
    above.has(folderOf(path)) || (isProduct(path) && !NOT_A_PACKAGE.test(`${folderOf(path)}/`));
  const settings = tree.paths.filter((path) => /\.(?:jsonc?|toml|ya?ml|mod)$/.test(path) && isNeeded(path));
  return sortedSet(settings).flatMap((file) => {
    const reason = manifestFault(tree, file);
    const isTemplate = (): boolean => file.includes("/") && PLACEHOLDER.test(readText(tree, file) ?? "");
    return reason === undefined || isTemplate() ? [] : { file, reason };
  });
}
