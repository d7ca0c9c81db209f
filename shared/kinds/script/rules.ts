import { audienceOf, isReadme } from "../../context/audience.js";
import { isStandIn } from "../../context/illustrations.js";
import { MISSING_FOLDER, OUTSIDE_PROJECT } from "../../context/places.js";
import { type Exception, rule } from "../../context/rule.js";
import { filesRunAs, hasFallback } from "../../conventions/runners.js";
import { folderOf, joinPath, nameOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { allManifests, declares, type Manifest } from "../../project/scripts.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import type { Absence } from "../kind.js";
import { WRITTEN_LATER } from "../written-later.js";
import type { ScriptReference } from "./find.js";
import { kindOf, type Lookup, workingFolders } from "./lookups.js";

export interface Case extends Absence<ScriptReference, Lookup[]> {
  /** Where it was declared, if it is known to have been. */
  old: Lookup | undefined;
}

/** Any project may have these, and no well-known program is called so. */
export const USUAL =
  /^(?:build|dev|start|test|lint|format|fmt|check|typecheck|clean|docs|watch|preview|deploy|release|coverage|install|all|run)$/;
const ANY_PACKAGE =
  /\b(?:in|from|inside|within|into|to|per|each)\b[^.\n]{0,40}\b(?:package|workspace|director(?:y|ies)|folder|example|app)s?\b/i;
const LINES_OF_CONTEXT = 25;

export const READERS_SCRIPT = rule({
  id: "readers-script",
  principle: "ours",
  reason: "it is run in the reader's project",
  example: "`npm run dev`, after `npm create shop`",
});

export const OPEN_MANIFEST = rule({
  id: "open-manifest",
  principle: "unsupplied",
  reason: "its manifest cannot be read in full",
  example: "`make docs`, where the Makefile includes a file that a build writes",
});

export const USUAL_SCRIPT = rule({
  id: "usual-script",
  principle: "distinctive",
  reason: "any project may have a script of that name, and nothing shows that the text means this one's",
  example: "`npm run build`, in a user's guide",
});

export const EXAMPLE_COMMAND = rule({
  id: "example-command",
  principle: "asserted",
  reason: "its sentence seems to offer it as an example, or as something to avoid",
  example: "Never run `npm run deploy`.",
});

export const OTHER_MANIFEST = rule({
  id: "other-manifest",
  principle: "unsupplied",
  reason: "another manifest may have it, and the lines above may send the reader there",
  example: "In the web folder, run `npm run bundle`.",
});

export const RECIPE_ARGUMENT = rule({
  id: "recipe-argument",
  principle: "same-use",
  reason: "it may be an argument of the recipe before it",
  example: "`prod` in `just ship prod`, where the recipe `ship` has a parameter",
});

export const PROGRAM_OR_FILE = rule({
  id: "program-or-file",
  principle: "unsupplied",
  reason: "its runner would also take it for an installed program, a file or another package's script",
  example: "`pnpm eslint`",
});

/** Whether the runner has something else to run under that name: a file, a program, or for yarn any package's script. */
export function runsOtherwise(
  { runner, text, mayBeBinary = false }: ScriptReference,
  facts: ProjectFacts,
  lookups: Lookup[],
): boolean {
  const hasFile = (...names: string[]): boolean =>
    lookups.some(({ manifest }) => names.some((name) => facts.tree.has(joinPath(folderOf(manifest.path), name))));
  if (hasFile(...filesRunAs(runner, text))) return true;
  const manager = lookups.findLast(({ manifest }) => manifest.packageManager)?.manifest.packageManager;
  if (hasFallback({ runner, mayBeBinary }, text, manager)) return true;
  if (!mayBeBinary) return false;
  const packages = allManifests(facts, "package");
  if (text.includes(":")) return runner === "yarn" && packages.some((each) => declares(each, text));
  const isProgram = (dependency: string): boolean =>
    USUAL.test(text) ? dependency === text : dependency.includes(text);
  return packages.some(({ dependencies }) => dependencies.some(isProgram));
}

/** The words of a line. One that sends the reader to any package also has `*`. */
function placesIn(text: string): string[] {
  return [...text.toLowerCase().split(/[^\w-]+/), ...(ANY_PACKAGE.test(text) ? ["*"] : [])];
}

/** The first line with a `cd` that has each of those. */
const firstEntered = factOfPage(({ facts, document }) => {
  const found = facts
    .linesOfPage(document)
    .flatMap((text, index) => (/\bcd /.test(text) ? placesIn(text).map((word) => [word, index + 1] as const) : []));
  return new Map(found.reverse());
});

/** Whether the lines above send the reader to another folder, whose manifest has it. */
function isMeantElsewhere({ reference, present }: Case): boolean {
  const { facts, document } = present;
  if (reference.filters.length > 0 || reference.isAtRoot || document.path === undefined) return false;
  const others = allManifests(facts, kindOf(reference)).filter((each) => each.isOpen || declares(each, reference.text));
  return isSentTo(others, reference.line, present);
}

/** Whether the lines up to one name the folder or the package of one of these manifests. */
export function isSentTo(others: Pick<Manifest, "path" | "packageName">[], line: number, present: Setting): boolean {
  const { facts, document } = present;
  if (others.length === 0) return false;
  const above = facts.linesOfPage(document).slice(Math.max(0, line - LINES_OF_CONTEXT), line);
  const near = new Set(above.flatMap(placesIn));
  const isNamed = (word: string): boolean => near.has(word) || (firstEntered(present).get(word) ?? Infinity) <= line;
  const names = others.flatMap(({ path, packageName = "" }) => [folderOf(path), packageName]).filter(Boolean);
  return ["*", ...names].some((name) => isNamed(nameOf(name).toLowerCase()));
}

/** A name that any project may have is this one's only in its guides, or in the README beside an inner manifest. */
function wasOurs({ reference, evidence, old, present }: Case): boolean {
  if (evidence === undefined || old === undefined) return false;
  if (audienceOf(reference.scene, present) === "contributor") return evidence.wasDocumented || !reference.isDoubtful;
  const { path } = present.document;
  const folder = folderOf(old.manifest.path);
  const isBeside = folder !== "" && isReadme(path) && folderOf(path ?? "") === folder;
  const isAddressed = reference.filters.length > 0 || reference.folders[0] !== "";
  return evidence.wasDocumented && (isBeside || isAddressed || !USUAL.test(reference.script ?? reference.text));
}

/** A test that counts only where history does not show that the text meant a script of this project. */
function unproven(applies: (each: Case) => boolean): (each: Case) => boolean {
  return (each) => applies(each) && !wasOurs(each);
}

export const EXCEPTIONS: Exception<Case>[] = [
  { ...MISSING_FOLDER, applies: ({ reference, present }: Case) => workingFolders(reference, present).length === 0 },
  { ...WRITTEN_LATER, applies: unproven(({ absent, evidence }) => !absent.isClosed && !evidence?.wasDocumented) },
  { ...USUAL_SCRIPT, applies: unproven(({ absent }) => !absent.isClosed) },
  { ...EXAMPLE_COMMAND, applies: unproven(({ reference }) => reference.isDoubtful || isStandIn(reference.text)) },
  { ...OTHER_MANIFEST, applies: isMeantElsewhere },
  {
    ...PROGRAM_OR_FILE,
    applies: unproven(
      ({ reference: { text, mayBeBinary = false } }) => mayBeBinary && !text.includes(":") && !USUAL.test(text),
    ),
  },
  { ...OUTSIDE_PROJECT, applies: unproven(({ present }) => present.facts.tree.enclosing?.() !== undefined) },
];
