import { isThisRepository } from "../../context/audience.js";
import { GENERATED_FILE, MISSING_FOLDER, OUTSIDE_PROJECT } from "../../context/places.js";
import { type Exception, exceptions, rule } from "../../context/rule.js";
import { groupBy, remember } from "../../core/collections.js";
import { extensionOf, foldersAbove, joinPath, nameOf } from "../../files/paths.js";
import { fact, hasText } from "../../project/facts.js";
import { hasPath } from "../../project/folders.js";
import { isIgnoredPath } from "../../project/ignored-paths.js";
import { ownRepository } from "../../project/own-repository.js";
import { ownNames } from "../../project/programs.js";
import { roleOf } from "../../project/roles.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import { submoduleStateAt } from "../../trees/tree.js";
import { WRITTEN_LATER } from "../written-later.js";
import type { PathReference } from "./find.js";
import { endingOf, endingsIn, locate, type Reading } from "./locate.js";
import { type Case, isGeneric, isTooShort, isUsualPath, isWrittenLater } from "./stance.js";

/** Of towncrier, scriv and Changesets. */
const NEWS_FRAGMENT =
  /(?:^|\/)(?:changes|change-?log(?:\.d)?|news(?:fragments)?|\.changeset)\/(?!readme\.|index\.|template)[^/]+\.(?:md|rst|txt)$/i;
const FEWEST_DELETIONS = 3;

const LINKED_MODE = /^1[26]0/;

/** A path that a glob would match, or the path itself. */
function sampleOf({ path }: Reading): string {
  return path.replaceAll("*", "x");
}

export function isLinkedElsewhere({ old, present: { facts, timeline } }: Pick<Case, "old" | "present">): boolean {
  const path = sampleOf(old);
  if (submoduleStateAt(facts.tree, path) !== undefined) return true;
  return [path, ...foldersAbove(path)].some((each) => LINKED_MODE.test(timeline()?.versionAt(each, 0)?.mode ?? ""));
}

/** Whether commits have deleted the file several times. */
function comesAndGoes({ old, present }: Case): boolean {
  const versions = present.timeline()?.versions.get(old.path) ?? [];
  return versions.filter(({ newest }, at) => versions[at - 1]?.oldest !== newest - 1).length >= FEWEST_DELETIONS;
}

/** A program that was committed by mistake. */
function wasCompiled({ old: { path }, evidence: { facts } }: Case): boolean {
  return /^[\w-]+(?:\.exe)?$/.test(nameOf(path)) && facts.tree.has(path) && /^$|\0/.test(facts.textOf(path));
}

export function isUsedByCode({
  reference: { text, source },
  old,
  present: { facts },
}: Pick<Case, "reference" | "old" | "present">): boolean {
  if (source === "layout" || (roleOf(old.path) === "code" && nameOf(old.path) !== text)) return false;
  const path = joinPath(text);
  const quoted = ['"', "'"].flatMap((quote) => [
    `${quote}${path}${quote}`,
    `/${path}${quote}`,
    `${quote}${path}/${quote}`,
  ]);
  const [fewest = []] = path
    .split(/[/.]/)
    .filter(Boolean)
    .map((word) => facts.filesMentioning(word))
    .sort((a, b) => a.length - b.length);
  return fewest
    .filter((file) => roleOf(file) === "code")
    .some((file) => quoted.some((each) => hasText(facts, file, each)));
}

/** `.kiln/commands/` is where the program `kiln` looks in any project, whether or not its own has that folder. */
function isProgramsFolder({ reference: { text, source }, present: { facts } }: Case): boolean {
  const [, name = ""] = /^\.([\w-]+)\/(?:[\w-]+\/)*$/.exec(text) ?? [];
  return source === "span" && ownNames(facts).map(nameOf).includes(name);
}

/** The first line of a page that has a text, or 0. */
const lineWith = factOfPage(({ facts, document }) => {
  const known = new Map<string, number>();
  return (text: string) =>
    remember(known, text, () => facts.linesOfPage(document).findIndex((line) => line.includes(text)) + 1);
});

function stillNames({ reference, old, present }: Case): boolean {
  const bases = endingsIn(present.facts, reference).map(({ base }) => base);
  // A drawing's top folder stands for the checkout only where no folder of that name has the entry.
  if (reference.source === "layout" && bases.length > 0 && !`/${old.path}`.endsWith(`/${endingOf(reference)}`))
    return true;
  const lineOf = lineWith(present);
  if (bases.some((base) => lineOf(`cd ${base}`) > 0)) return true;
  const isKnown = (base: string): boolean =>
    /^(?:src|lib)$/.test(base) || (lineOf(base) > 0 && lineOf(base) <= reference.line);
  return reference.source !== "command" && bases.some((base) => !endingOf(reference).includes("/") || isKnown(base));
}

function isImportPath({ reference: { text, source }, present: { facts } }: Case): boolean {
  if (source !== "span" || extensionOf(text) !== "" || text.endsWith("/")) return false;
  return facts.packages.entryPoints.some(({ specifier }) => specifier === text || specifier.endsWith(`/${text}`));
}

/** A layout is this repository's where half of its entries were there together. A name that any project has counts half. */
const isOwnLayout = factOfPage((now) => {
  const paths = now.document.references.flatMap((each) => (each.form === "path" ? each : []));
  const layouts = groupBy(paths, ({ layout }) => layout);
  const lines = (some: PathReference[]): number => new Set(some.map(({ line }) => line)).size;
  const known = fact(() => new Map<number, boolean>());
  return (layout: number, then: Setting) =>
    remember(known(then.facts), layout, () => {
      const entries = layouts.get(layout) ?? [];
      const found = entries.filter((each) => [then, now].some((setting) => locate(each, setting).length > 0));
      const usual = lines(found.filter(({ text }) => isGeneric(text)));
      return lines(found) - usual / 2 >= lines(entries) - lines(found);
    });
});

function isOfOtherLayout({ reference: { layout, folder, text }, evidence, present }: Case): boolean {
  if (layout === undefined) return false;
  const isCheckout = (name: string): boolean =>
    isThisRepository(present.facts, name) || [...ownRepository(present.facts).names].map(nameOf).includes(name);
  return (folder === "" && isCheckout(joinPath(text))) || !isOwnLayout(present)(layout, evidence);
}

export const PATH_IN_CODE = rule({
  id: "path-in-code",
  principle: "unsupplied",
  reason:
    "the code or a workflow has it as a string, so a program may write it, or look for it in the reader's project",
  example: '`shop-rules.json`, while the code calls readFile("shop-rules.json")',
});

export const EXCEPTIONS: Exception<Case>[] = [
  ...exceptions<Case>([
    {
      id: "readers-file",
      principle: "ours",
      reason: "the text seems to offer it as an example, or as a file of the reader's own project",
      example: "Pass a file, such as `conf/shop.toml`.",
      applies: ({ stance }) => stance === "theirs",
    },
    {
      id: "usual-path",
      principle: "distinctive",
      reason: "any project may have such a path, and nothing shows that the text means this one's",
      example: "Put your code in `src/index.ts`.",
      applies: isUsualPath,
    },
    {
      id: "scratch-folder",
      principle: "unsupplied",
      reason: "it is a folder for passing files, of which git keeps no empty one, or a note that a release uses up",
      example: "Keep your notes in `docs/scratch/`.",
      applies: (each) =>
        /^[._]?(?:scratch(?:pad)?|te?mp|drafts|wip)$/.test(nameOf(each.old.path)) ||
        NEWS_FRAGMENT.test(each.old.path) ||
        comesAndGoes(each),
    },
    {
      id: "partial-path",
      principle: "distinctive",
      reason: "it is only a name or the end of a path, and nothing shows that the text means the file that went",
      example: "`prices.json` in a user's guide, after data/shop/prices.json was deleted",
      applies: isTooShort,
    },
  ]),
  { ...WRITTEN_LATER, applies: isWrittenLater },
  {
    ...MISSING_FOLDER,
    applies: ({ reference, old, present }: Case) => reference.folder !== "" && !hasPath(present.facts, old.base),
  },
  {
    ...GENERATED_FILE,
    applies: (each: Case) =>
      // `dist/*` ignores what is in a folder, and not the folder.
      ["", "/x"].some((inside) => isIgnoredPath(each.present.facts, sampleOf(each.old) + inside)) || wasCompiled(each),
  },
  { ...OUTSIDE_PROJECT, applies: isLinkedElsewhere },
  ...exceptions<Case>([
    {
      id: "other-layout",
      principle: "ours",
      reason: "most entries of its drawing of folders were not in the project, or it stands for the checkout itself",
      example: "A drawing of the project that a template makes",
      applies: isOfOtherLayout,
    },
    {
      id: "shortened-path",
      principle: "unsupplied",
      reason: "it still names something, as the end of a longer path or of an import path",
      example: "`cart/prices.ts`, after the file moved to src/cart/prices.ts",
      applies: (each) => stillNames(each) || isImportPath(each),
    },
  ]),
  { ...PATH_IN_CODE, applies: (each) => isUsedByCode(each) || isProgramsFolder(each) },
];
