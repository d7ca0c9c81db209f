import { audienceOf, isThisRepository } from "../../context/audience.js";
import { fateOf } from "../../evidence/fates.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import { nameOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import {
  allManifests,
  declares,
  MANIFEST_NAMES,
  type Manifest,
  type ManifestKind,
  manifestAt,
} from "../../project/scripts.js";
import type { Setting } from "../../project/setting.js";
import type { Breakage, Kind } from "../kind.js";
import { findScripts, type ScriptReference } from "./find.js";
import { kindOf, type Lookup, lookupsFor } from "./lookups.js";
import {
  type Case,
  EXCEPTIONS,
  OPEN_MANIFEST,
  PROGRAM_OR_FILE,
  READERS_SCRIPT,
  RECIPE_ARGUMENT,
  runsOtherwise,
} from "./rules.js";

const NOUNS: Record<ManifestKind, string> = { package: "script", make: "target", just: "recipe" };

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

function test(reference: ScriptReference, setting: Setting): Outcome<Lookup[]> {
  const lookups = lookupsFor(reference, setting);
  const { earlier } = reference;
  if (earlier && !lookups.some(({ manifest }) => earlier.every((name) => manifest.plainRecipes?.includes(name))))
    return unknown(RECIPE_ARGUMENT);
  const found = lookups.find(({ manifest, name }) => name === "" || declares(manifest, name));
  if (found) return holds(`${found.manifest.path} declares it`);
  const audience = audienceOf(reference.scene, setting);
  if (audience === "reader") return unknown(READERS_SCRIPT);
  if (lookups.some(({ manifest }) => manifest.isOpen)) return unknown(OPEN_MANIFEST);
  if (runsOtherwise(reference, setting.facts, lookups)) return unknown(PROGRAM_OR_FILE);

  const { earlierClone } = reference.scene;
  const isElsewhere = earlierClone !== undefined && !isThisRepository(setting.facts, earlierClone);
  const names = MANIFEST_NAMES[kindOf(reference)];
  const within = (path: string): boolean => names.includes(nameOf(path)) || /\.(?:mk|just)$/.test(path);
  return {
    state: "absent",
    isClosed: audience === "contributor" && lookups.length > 0 && !isElsewhere,
    trace: { words: (lookups[0]?.name ?? reference.text).split(":"), within, atWriting: true },
    detail: lookups,
  };
}

function describe({ reference, absent: { detail: lookups }, old, evidence, present }: Case): Breakage {
  const kind = kindOf(reference);
  const lookup = lookups.find(({ manifest }) => manifest.path === old?.manifest.path) ?? lookups[0];
  if (lookup === undefined) {
    const path = old?.manifest.path ?? "";
    return {
      message: `the ${NOUNS[kind]} \`${reference.text}\` went with ${path}${fateOf(path, evidence, present).note}`,
    };
  }
  const { manifest, name } = lookup;
  const after = evidence && manifestAt(evidence.factsAfter, kind, manifest.path);
  const suggestion = successorOf(lookup, old?.manifest, after);
  const owner = allManifests(present.facts, kind).find((each) => each.names.includes(name));
  const isIn = (facts: ProjectFacts): boolean =>
    owner !== undefined && facts.tree.has(owner.path) && declares(manifestAt(facts, kind, owner.path), name);
  const when = evidence
    ? ` (${isIn(evidence.factsAfter) && !isIn(evidence.facts) ? "moved" : "removed"} ${evidence.when})`
    : "";
  const { text, line, column } = reference;
  const guess =
    suggestion !== undefined && text === name && /^[\w:.-]+$/.test(suggestion)
      ? { line, column, text, by: suggestion }
      : undefined;
  const hint = suggestion ? `; did you mean \`${suggestion}\`?` : owner ? `; ${owner.path} has one` : "";
  const subject = reference.filters.includes("*") ? "no package has a" : `${manifest.path} has no`;
  return { message: `${subject} ${NOUNS[kind]} \`${name}\`${when}${hint}`, suggestion, guess };
}

export const SCRIPT_MISSING = {
  code: "script-missing",
  kind: "script",
  severity: "error",
  means: "A command names a script, target, task, feature or extra that its manifest does not have.",
  clear: "Name a script that exists, or add this one.",
  example: {
    given: "In `package.json`, the script `weave` became `spin`.",
    wrong: { text: "```sh\nnpm run weave\n```" },
    mended: { text: "```sh\nnpm run spin\n```" },
  },
} as const;

export const scriptKind = {
  form: "script",
  reports: SCRIPT_MISSING,
  find: findScripts,
  test,
  cases(absence) {
    const { reference, absent, evidence, present } = absence;
    const lookups = evidence ? lookupsFor(reference, { ...present, facts: evidence.facts }) : [];
    const old = lookups.find(({ manifest, name }) => declares(manifest, name));
    return old || absent.isClosed ? [{ ...absence, old }] : [];
  },
  exceptions: EXCEPTIONS,
  describe,
} satisfies Kind<ScriptReference, Lookup[], Case>;
