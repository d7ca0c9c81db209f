import { distance } from "fastest-levenshtein";
import { audienceOf, isThisRepository } from "../../context/audience.js";
import { GENERATED_FILE, OUTSIDE_PROJECT } from "../../context/places.js";
import { type Exception, exceptions } from "../../context/rule.js";
import { hasFileExtension } from "../../conventions/file-types.js";
import type { Present } from "../../evidence/model.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../files/paths.js";
import { hasText, type ProjectFacts } from "../../project/facts.js";
import { hasFolder, pathsNamed } from "../../project/folders.js";
import { isIgnoredPath } from "../../project/ignored-paths.js";
import { factOfPage, type Setting } from "../../project/setting.js";
import { pathsMatching } from "../../structure/file-facts.js";
import type { Breakage } from "../kind.js";
import { didYouMean } from "../suggestion.js";
import type { PathReference } from "./find.js";
import { endingsIn, isGlob, locate, namesakeOf, type Reading, readingsOf } from "./locate.js";
import { isLinkedElsewhere, isUsedByCode, PATH_IN_CODE } from "./rules.js";
import { isGeneric } from "./stance.js";

/** A path that the project is not known to have had. `old` is where it would be. */
export interface Invention {
  reference: PathReference;
  old: Reading;
  evidence?: undefined;
  present: Present;
}

const OWN_SKILL = /^\.[\w-]+\/skills\/([^/]+)/;
const FEWEST_OWN_PATHS = 3;
const FEWEST_NAMES = 4;
const STAND_IN =
  /(?:^|[/_.-])(?:foo|bar|baz|example|sample|my|your|new|some(?:thing)?|specific|name|file(?:name)?|path|module|feature|x+|y|xyz|abc|n+)(?:[/_.-]|$)/i;
const PATTERN = /[[\]()]|(?:^|[/_.-])(?:My|Your|New)[A-Z]|Name\b|YYYY|NNN|XX|(?:^|\/)[A-Z_]+\//;

function isSpecific({ text, source, isEnding }: PathReference): boolean {
  const isShaped = hasFileExtension(text) || text.endsWith("/");
  return (
    isShaped &&
    !isEnding &&
    source !== "layout" &&
    !isGlob(text) &&
    !/^(?:\/|\.\.)/.test(text) &&
    joinPath(text).includes("/")
  );
}

/**
 * A page or a skill may be about any project. It is about this one where most of its paths are here. Half will do for
 * a skill that is named for the project.
 */
const isAboutThisProject = factOfPage((setting) => {
  const paths = setting.document.references.flatMap((each) =>
    each.form === "path" && isSpecific(each) && !isGeneric(each.text) ? each : [],
  );
  const own = paths.filter((each) => locate(each, setting).some(({ base }) => base === ""));
  const skill = OWN_SKILL.exec(setting.document.path ?? "")?.[1];
  const words = skill?.split("-") ?? [];
  const isNamed = words.some((_, index) => isThisRepository(setting.facts, words.slice(0, index + 1).join("-")));
  if (isNamed) return own.length > 0 && own.length * 2 >= paths.length;
  return own.length >= (skill ? 2 : FEWEST_OWN_PATHS) && own.length * 3 >= paths.length * 2;
});

/** The only file whose path is a letter away from a long one, in the name of a folder. */
function misspeltFor({ tree }: ProjectFacts, path: string): string | undefined {
  const namesakes = path.split("/").length < FEWEST_NAMES ? [] : pathsNamed(tree, nameOf(path).toLowerCase());
  const digits = (text: string): string => text.replace(/\D/g, "");
  const [only, rival] = namesakes.filter((each) => distance(each, path) === 1 && digits(each) === digits(path));
  return rival === undefined ? only : undefined;
}

/** Any project may have `tests/` or `docs/`, so outside a skill the path must lead into a deeper folder that is here. */
function isMeantForHere(path: string, setting: Setting): boolean {
  const { facts, document } = setting;
  const folder = folderOf(path);
  const isAnchored = folder.includes("/") && !isGeneric(folder) && hasFolder(facts.tree, folder);
  if ((isAnchored || OWN_SKILL.test(document.path ?? "")) && isAboutThisProject(setting)) return true;
  return misspeltFor(facts, path) !== undefined;
}

/** Where a path that is meant for this repository would be, if its first folder is in the tree. */
export function expectedPlace(reference: PathReference, setting: Setting): Reading | undefined {
  if (!isSpecific(reference)) return undefined;
  const { facts } = setting;
  const audience = audienceOf(reference.scene, setting);
  if (audience === "reader") return undefined;
  if (audience === "unclear" && !isMeantForHere(joinPath(reference.text), setting)) return undefined;
  const [first = ""] = joinPath(reference.text).split("/");
  const place = readingsOf(reference, setting).find(({ base }) => hasFolder(facts.tree, joinPath(base, first)));
  return place && endingsIn(facts, reference).length === 0 ? place : undefined;
}

/** A workflow that names a file which the project never had writes it. */
function isUsedByWorkflow({ old, present: { facts } }: Invention): boolean {
  return pathsMatching(facts.tree, /^\.github\/workflows\//).some((file) => hasText(facts, file, old.path));
}

export const INVENTION_EXCEPTIONS: Exception<Invention>[] = [
  ...exceptions<Invention>([
    {
      id: "proposed-path",
      principle: "asserted",
      reason: "the project is not known to have had it, and the text may offer it as an example, or as a file to make",
      example: "Add a test in `test/cart/discounts.test.ts`.",
      applies: ({ reference: { isDoubtful, isProposed, text }, old, present: { facts } }) => {
        // Only the part that is missing can be a stand-in.
        const known = foldersAbove(old.path).find((folder) => hasFolder(facts.tree, folder)) ?? "";
        const missing = old.path.slice(known.length);
        return (
          isDoubtful ||
          isProposed === true ||
          STAND_IN.test(missing) ||
          PATTERN.test(missing) ||
          isGeneric(joinPath(text))
        );
      },
    },
  ]),
  {
    ...GENERATED_FILE,
    applies: ({ old, present: { facts } }) =>
      [old.path, `${old.path}/x`].some((path) => isIgnoredPath(facts, path)) ||
      // TypeScript imports a file by the name of its output.
      [".ts", ".d.ts"].some((ending) => facts.tree.has(old.path.replace(/\.js$/, ending))),
  },
  {
    ...OUTSIDE_PROJECT,
    applies: (each) => isLinkedElsewhere(each) || each.present.facts.tree.enclosing?.() !== undefined,
  },
  { ...PATH_IN_CODE, applies: (each) => isUsedByCode(each) || isUsedByWorkflow(each) },
];

export function describeInvention({ reference, old, present }: Invention): Breakage {
  const { text } = reference;
  const namesake =
    misspeltFor(present.facts, old.path) ??
    (isGeneric(nameOf(old.path)) ? undefined : namesakeOf(present.facts, old.path));
  const isSafe = old.base === "" && reference.source === "span" && /^[\w.@/-]+$/.test(namesake ?? "");
  return didYouMean(
    `\`${text}\` does not exist`,
    reference,
    isSafe ? `${namesake}${text.endsWith("/") ? "/" : ""}` : undefined,
  );
}
