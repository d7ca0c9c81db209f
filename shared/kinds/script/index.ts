import { audienceOf, foldersReached, isReadme, startingFolders } from "../../context/audience.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { folderOf, joinPath, nameOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasPath } from "../../project/folders.js";
import {
  allManifests,
  declares,
  MANIFEST_NAMES,
  type Manifest,
  type ManifestKind,
  manifestAt,
  manifestIn,
  moduleOf,
  packagesMatching,
} from "../../project/scripts.js";
import type { Setting } from "../../project/setting.js";
import { HOLDS, type Judge, unknown, unnamed } from "../unnamed.js";
import type { ScriptReference } from "./find.js";
import { findScripts } from "./find.js";

const NOUNS: Record<ManifestKind, string> = { package: "script", make: "target", just: "recipe" };
/** Any project may have these, and no well-known program is called so. */
const USUAL =
  /^(?:build|dev|start|test|lint|format|fmt|check|typecheck|clean|docs|watch|preview|deploy|release|coverage|install|all|run)$/;
const ANY_PACKAGE =
  /\b(?:in|from|inside|within|into|to|per|each)\b[^.\n]{0,40}\b(?:package|workspace|director(?:y|ies)|folder|example|app)s?\b/i;
const LINES_OF_CONTEXT = 25;

interface Lookup {
  manifest: Manifest;
  /** Empty for a module's default recipe. */
  name: string;
}

function kindOf({ runner }: ScriptReference): ManifestKind {
  return runner === "make" || runner === "just" ? runner : "package";
}

/** The folders that it may run in. Empty where a `cd` leads out of the project. */
function workingFolders({ folders, scene }: ScriptReference, setting: Setting): string[] {
  return folders.flatMap((folder) => {
    const isInClone = folder.split("/")[0] === nameOf(scene.clone ?? "/");
    const reached = isInClone
      ? foldersReached(folder, setting)
      : startingFolders(setting).map((start) => joinPath(start, folder));
    return reached.filter((each) => hasPath(setting.facts, each));
  });
}

/** Nearest first. A document in a package may as well mean the root. */
function manifestsFor(reference: ScriptReference, setting: Setting): Manifest[] {
  const { facts } = setting;
  const { file, filters } = reference;
  const kind = kindOf(reference);
  const folders = workingFolders(reference, setting);
  if (folders.length > 0 && filters.length > 0) return filters.flatMap((filter) => packagesMatching(facts, filter));
  if (file === undefined) return folders.flatMap((folder) => manifestIn(facts, kind, folder) ?? []);
  const paths = folders.map((folder) => joinPath(folder, file));
  return paths.filter((path) => facts.tree.has(path)).map((path) => manifestAt(facts, kind, path));
}

/** The name to look for and the manifest to look in, past any modules of `just`. */
function lookupIn(facts: ProjectFacts, manifest: Manifest, [name = "", ...rest]: string[]): Lookup {
  const module = manifest.modules.find((each) => each.name === name);
  return module ? lookupIn(facts, moduleOf(facts, manifest, module), rest) : { manifest, name };
}

function lookupsFor(reference: ScriptReference, setting: Setting): Lookup[] {
  const { runner, text, rest = [] } = reference;
  const names = runner === "just" ? [...text.split("::"), ...rest] : [text];
  return manifestsFor(reference, setting).map((manifest) => lookupIn(setting.facts, manifest, names));
}

/** Whether the runner has something else to run under that name: a file, a program, or for yarn any package's script. */
function runsOtherwise(
  { runner, text, mayBeBinary }: ScriptReference,
  facts: ProjectFacts,
  lookups: Lookup[],
): boolean {
  const hasFile = (...names: string[]): boolean =>
    lookups.some(({ manifest }) => names.some((name) => facts.tree.has(joinPath(folderOf(manifest.path), name))));
  if (runner === "make") return hasFile(text, `${text}.c`, `${text}.cpp`, `${text}.sh`);
  if (text === "start" && hasFile("server.js")) return true;
  if (runner === "bun" && hasFile(`${text}.ts`, `${text}.js`)) return true;
  if (!mayBeBinary) return false;
  const packages = allManifests(facts, "package");
  if (text.includes(":")) return runner === "yarn" && packages.some((each) => declares(each, text));
  const isProgram = (dependency: string): boolean =>
    USUAL.test(text) ? dependency === text : dependency.includes(text);
  return packages.some(({ dependencies }) => dependencies.some(isProgram));
}

/** A bare name may be any installed program, and a project that is a folder of a repository has manifests above it. */
function canBeClosed({ text, mayBeBinary, isDoubtful }: ScriptReference, { tree }: ProjectFacts): boolean {
  const isScript = !mayBeBinary || text.includes(":") || USUAL.test(text);
  return isScript && !isDoubtful && tree.enclosing?.() === undefined;
}

/** Whether the lines above send the reader to another folder, whose manifest has it. */
function isMeantElsewhere(reference: ScriptReference, { facts, document }: Present): boolean {
  if (reference.filters.length > 0 || document.path === undefined) return false;
  const others = allManifests(facts, kindOf(reference)).filter((each) => each.isOpen || declares(each, reference.text));
  if (others.length === 0) return false;
  const above = facts.pageOf(document).split("\n", reference.line);
  const near = [...above.filter((line) => /\bcd /.test(line)), ...above.slice(-LINES_OF_CONTEXT)].join("\n");
  const words = new Set(near.toLowerCase().split(/[^\w-]+/));
  const isNamed = ({ path, packageName = "" }: Manifest): boolean =>
    [folderOf(path), packageName].some((name) => name !== "" && words.has(nameOf(name).toLowerCase()));
  return ANY_PACKAGE.test(near) || others.some(isNamed);
}

/** A name that any project may have is this one's only in its guides, or in the README beside an inner manifest. */
function wasOurs(reference: ScriptReference, evidence: Evidence, old: Lookup, present: Present): boolean {
  if (audienceOf(reference.scene, present) === "contributor") return evidence.wasDocumented || !reference.isDoubtful;
  const { path } = present.document;
  const folder = folderOf(old.manifest.path);
  const isBeside = folder !== "" && isReadme(path) && folderOf(path ?? "") === folder;
  const isAddressed = reference.filters.length > 0 || reference.folders[0] !== "";
  return evidence.wasDocumented && (isBeside || isAddressed || !USUAL.test(reference.text));
}

/** The script that took its place: the only one that came as it went, or one that differs only in punctuation. */
function successorOf(
  { manifest, name }: Lookup,
  before: Manifest | undefined,
  after: Manifest | undefined,
): string | undefined {
  const wordsOf = (each: string): string =>
    each
      .toLowerCase()
      .split(/[:_.-]/)
      .sort()
      .join("");
  const respelled = manifest.names.find((each) => wordsOf(each) === wordsOf(name));
  if (respelled !== undefined || before === undefined || after === undefined) return respelled;
  const come = after.names.filter((each) => !before.names.includes(each));
  const gone = before.names.filter((each) => !after.names.includes(each));
  return come.length === 1 && gone.length === 1 ? come.find((each) => declares(manifest, each)) : undefined;
}

const scriptJudge: Judge<ScriptReference, Lookup[]> = {
  test(reference, setting) {
    const lookups = lookupsFor(reference, setting);
    if (lookups.some(({ manifest, name }) => name === "" || declares(manifest, name))) return HOLDS;
    const audience = audienceOf(reference.scene, setting);
    if (audience === "reader") return unknown("it is run in the reader's project");
    if (lookups.some(({ manifest }) => manifest.isOpen)) return unknown("its manifest cannot be read in full");
    if (runsOtherwise(reference, setting.facts, lookups)) return unknown("it may name a program or a file");

    const names = MANIFEST_NAMES[kindOf(reference)];
    const within = (path: string): boolean => names.includes(nameOf(path)) || /\.(?:mk|just)$/.test(path);
    return {
      state: "absent",
      isClosed: audience === "contributor" && lookups.length > 0 && canBeClosed(reference, setting.facts),
      trace: { words: (lookups[0]?.name ?? reference.text).split(":"), within, atWriting: true },
      detail: lookups,
    };
  },

  conclude(reference, { isClosed, detail: lookups }, evidence, present) {
    const kind = kindOf(reference);
    const old = (evidence ? lookupsFor(reference, { ...present, facts: evidence.facts }) : []).find((each) =>
      declares(each.manifest, each.name),
    );
    const isProven = isClosed || (evidence && old && wasOurs(reference, evidence, old, present));
    // Where a `cd` leads nowhere, that is the line to mend.
    if (!isProven || workingFolders(reference, present).length === 0 || isMeantElsewhere(reference, present))
      return undefined;
    const lookup = lookups.find(({ manifest }) => manifest.path === old?.manifest.path) ?? lookups[0];
    const when = evidence ? ` (removed ${evidence.when})` : "";
    if (lookup === undefined)
      return { message: `the ${NOUNS[kind]} \`${reference.text}\` went with ${old?.manifest.path}${when}` };
    const { manifest, name } = lookup;
    const after = evidence && manifestAt(evidence.factsAfter, kind, manifest.path);
    const suggestion = successorOf(lookup, old?.manifest, after);
    const owner = allManifests(present.facts, kind).find((each) => each.names.includes(name));
    const hint = suggestion ? `; did you mean \`${suggestion}\`?` : owner ? `; ${owner.path} has one` : "";
    const subject = reference.filters.includes("*") ? "no package has a" : `${manifest.path} has no`;
    return { message: `${subject} ${NOUNS[kind]} \`${name}\`${when}${hint}`, suggestion };
  },
};

export const SCRIPT_MISSING = {
  code: "script-missing",
  kind: "script",
  severity: "error",
  means: "A command runs a script or target that its manifest does not have.",
  clear: "Name a script that exists, or add this one.",
} as const;

export const scriptKind = {
  form: "script" as const,
  reports: SCRIPT_MISSING,
  find: findScripts,
  ...unnamed(scriptJudge),
};
