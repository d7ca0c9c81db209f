import { audienceOf, isReadme } from "../../context/audience.js";
import { partsOf } from "../../core/spelling.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { extensionOf, folderOf, isWithin } from "../../files/paths.js";
import { isDependency } from "../../project/dependencies.js";
import { isOnSite, roleOf } from "../../project/roles.js";
import { factOfPage } from "../../project/setting.js";
import type { PathReference } from "./find.js";
import { endingOf, locate, type Reading } from "./locate.js";

/** How surely a passage means this repository's file, and not another of that name. */

/** A path that the project had, and has lost. */
export interface Case {
  reference: PathReference;
  old: Reading;
  /** Whether it named several files. */
  isAmbiguous: boolean;
  stance: Stance;
  evidence: Evidence;
  present: Present;
}

/** Names that say nothing about which project they are in. */
const USUAL_NAMES = new Set(
  `src lib app apps bin cmd pkg internal test tests spec e2e unit integration docs doc examples example scripts script config
  public static assets data dist build out output target tmp vendor packages components pages routes api utils types models
  templates plugins index main mod init server client cli core settings schema setup readme license changelog contributing agents
  claude gemini skill package lock tsconfig jsconfig pyproject cargo go requirements makefile dockerfile docker compose conftest
  yarn pnpm workspace uv poetry manifest page layout style styles d dev file input fixtures mocks`.split(/\s+/),
);
/** A tool's settings, which every project that uses the tool has. */
const SETTINGS =
  /^\.(?!github\/|\.?\/)|^[\w-]+\.config\.\w+$|^(?:appveyor|(?:azure|bitbucket)-pipelines|cloudbuild|codecov|renovate|netlify|vercel|wrangler|fly|tox|deno|lefthook|mise|Taskfile)\.(?:ya?ml|toml|jsonc?|ini)$|^\.github\/(?:workflows\/?|[^/]*)$/;
/** A guide seldom sends its readers to such a place in their own project. */
const OWN_FOLDER = /^(?:docs?|examples?)\/[^/]/;
const LESSON = /tutorial|getting[-_]?started|quick[-_]?start/i;
const NEARBY_LINES = 8;
export function isGeneric(path: string): boolean {
  const words = path.replace(/(?<=[^/])\.\w+$/, "").match(/[a-z\d]+/gi) ?? [];
  if (OWN_FOLDER.test(path)) return false;
  const isShort = path.split("/").length <= 3;
  return SETTINGS.test(path) || (isShort && words.every((word) => USUAL_NAMES.has(word.toLowerCase())));
}

const linesWithOwnPaths = factOfPage((setting) => {
  const isOwn = (each: PathReference): boolean =>
    !each.isEnding && each.text.includes("/") && !isGeneric(endingOf(each)) && locate(each, setting).length > 0;
  return new Set(setting.document.references.flatMap((each) => (each.form === "path" && isOwn(each) ? each.line : [])));
});

const addressesNobody = factOfPage(
  ({ facts, document }) =>
    document.path !== undefined && !LESSON.test(document.path) && !/\byour?\b/i.test(facts.pageOf(document)),
);

/** Whether its passage names a file that only this repository has. */
function isAmongOwnPaths({ line }: PathReference, present: Present): boolean {
  const lines = linesWithOwnPaths(present);
  for (let near = line - NEARBY_LINES; near <= line + NEARBY_LINES; near++) if (lines.has(near)) return true;
  return false;
}

function isDescription(reference: PathReference, present: Present): boolean {
  return isAmongOwnPaths(reference, present) || addressesNobody(present);
}

/** In a guide for contributors, "your" speaks to someone who works on this repository's files. */
function isContributorsFile({ reference, old, evidence, present }: Case): boolean {
  const { scene, source, isIllustration } = reference;
  if (source !== "span" || isIllustration || !evidence.wasDocumented) return false;
  const isSource = evidence.facts.tree.has(old.path) && roleOf(old.path) === "code";
  return isSource && audienceOf(scene, present) === "contributor" && isAmongOwnPaths(reference, present);
}

/** A guide for contributors means this repository's own `tox.ini`, where it named that file while it was there. */
function isContributorsOwn({ stance, evidence }: Case): boolean {
  return stance === "ours" && evidence.wasDocumented;
}

/** How surely a passage speaks of this repository's files. */
type Stance = "ours" | "neutral" | "doubtful" | "theirs";

export function stanceOf({ scene, isDoubtful, isIllustration }: PathReference, old: Reading, present: Present): Stance {
  const audience = audienceOf(scene, present);
  // A site's own source looks like any reader's project.
  const isOfSite =
    isOnSite(`${old.base}/`) && /^(?:src|app|pages|public|config|layouts)\//.test(old.path.slice(old.base.length + 1));
  if (audience !== "contributor" && (isIllustration || (isOfSite && !isReadme(present.document.path)))) return "theirs";
  if (audience === "reader") return isDoubtful ? "theirs" : "doubtful";
  if (isDoubtful) return "doubtful";
  const { path = "" } = present.document;
  const isBeside = isReadme(path) && folderOf(path) !== "" && isWithin(old.base, folderOf(path));
  return audience === "contributor" || isBeside ? "ours" : "neutral";
}

function isUsual(reference: PathReference): boolean {
  return isGeneric(endingOf(reference)) || reference.text.startsWith("/");
}

/** The plainer a path, the more it takes to show that a passage meant the file that went, and not another of that name. */
export function isUsualPath(each: Case): boolean {
  const { reference, stance, present } = each;
  const { text, source, isEnding } = reference;
  const written = endingOf(reference);
  // A tool's settings are named after it, as `pytest.ini` is.
  const tool = source === "span" ? /^([\w-]+)\.(?:ini|cfg|toml|ya?ml|jsonc?)$/.exec(text)?.[1] : undefined;
  if (tool && stance !== "ours" && isDependency(present.facts, tool)) return true;
  if (!isUsual(reference)) return false;
  if (isEnding || (source === "span" && !text.includes("/") && !isContributorsOwn(each))) return true;
  if (stance === "doubtful" && !SETTINGS.test(written) && isContributorsFile(each)) return false;
  if (stance !== "neutral" || SETTINGS.test(written) || text.startsWith("/")) return stance !== "ours";
  const depth = written.split("/").length;
  return depth <= 2 && !(source === "span" && depth === 2 && isDescription(reference, present));
}

export function isTooShort({ reference, old, stance }: Case): boolean {
  const written = endingOf(reference);
  if (!reference.isEnding) return !written.includes("/") && stance === "doubtful";
  if (extensionOf(written) === "" && !reference.text.endsWith("/")) return true;
  const isDistinctive = written.includes("/") || partsOf(written).length > 2;
  return stance !== "ours" && !(stance === "neutral" && isDistinctive && roleOf(old.path) === "code");
}

export function isWrittenLater({ reference, stance, evidence }: Case): boolean {
  if (evidence.wasDocumented) return false;
  const depth = endingOf(reference).split("/").length;
  const isSurelyOurs = stance === "ours" ? depth > 1 : stance === "neutral" && depth > 2;
  return reference.isEnding || isUsual(reference) || !isSurelyOurs;
}
