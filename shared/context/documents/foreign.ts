import { KIT_SKILL } from "../../conventions/agents.js";
import { foldersAbove, joinPath } from "../../files/paths.js";
import { isCopy } from "../../project/roles.js";
import { isOutOfScope } from "../../structure/scope.js";
import { readText } from "../../trees/tree.js";
import { rule } from "../rule.js";
import { hasHeading } from "./page.js";
import type { Place } from "./place.js";
import { isTranslation } from "./site.js";
import { named, type Sort, whole } from "./sort.js";

/** Documents that are another's, a copy of another, or no manual at all. */

const SAMPLES_FOLDER = whole(
  "fixtures?|test-?data|snapshots?|goldens?|corpus|(?:.*-)?templates?|template-.*|scaffolds?|skeletons?|boilerplates?|examplesite|stubs|dist",
);
const DATA_FOLDER = whole("assets|static|public|data|(?:system-)?prompts|chats|transcripts|evals?|tests?|e2e");

/** A folder that is named for a format holds the input of an example or a benchmark. */
const SAMPLE_PAGES = /(?:^|\/)(?:examples?|samples?|perf|bench(?:es|marks?)?)\/(?:.*\/)?(?:md|markdown|inputs?)\//;
/** A benchmark's input may be a whole project, with guides of its own. */
const BENCHMARK_INPUT = /(?:^|\/)(?:perf|bench(?:es|marks?)?)\/(?:targets?|inputs?|data|repos)\/[^/]+\//;
/** The front matter of a card that is published on Hugging Face, beside other files (huggingface.co/docs/hub/datasets-cards). */
const CARD_FIELD = /^(?:pretty_name|task_categories|size_categories|pipeline_tag|base_model):/m;

const HANDLEBARS_BLOCK = /\{\{#(?:if|each|unless) /;

/** Inside a manual, such words name a feature. A folder of data may have a guide, which is no data. */
function isData({ path, name, folders, isGuide }: Place): boolean {
  const manual = folders.findIndex((folder) => /^docs?$/.test(folder));
  if (folders.slice(0, manual === -1 ? undefined : manual).some((folder) => SAMPLES_FOLDER.test(folder))) return true;
  if (
    /(?:issue|pull.request).template/i.test(path) ||
    (manual === -1 && /(?:^|-)(?:template|sample|fixture)$/.test(name))
  )
    return true;
  if (BENCHMARK_INPUT.test(path) || (!isGuide && SAMPLE_PAGES.test(path))) return true;
  if (manual !== -1 || folders.includes("github")) return false;
  if (isGuide) return folders.includes("assets") && name !== "readme";
  return isOutOfScope(path) || folders.some((folder) => DATA_FOLDER.test(folder));
}

/** OpenAPI Generator and Swagger Codegen leave their ignore file at the top of what they write. */
function isOfGeneratedClient({ tree, path }: Place): boolean {
  const top = /^(.+\/)docs\/[^/]+$/.exec(path)?.[1];
  return (
    top !== undefined && ["openapi-generator", "swagger-codegen"].some((tool) => tree.has(`${top}.${tool}-ignore`))
  );
}

/** An installed skill, or a tool among the tests, brings a licence file of its own. A lock file may list a skill too. */
function isInstalled({ tree, path }: Place): boolean {
  const isLicensed = (folder: string): boolean =>
    ["LICENSE", "LICENSE.txt", "LICENSE.md"].some((file) => tree.has(joinPath(folder, file)));
  const [folder, parent = "", name = ""] = /^((?:.*\/)?)\.[^/]+\/skills\/([^/]+)(?=\/)/.exec(path) ?? [];
  if (folder === undefined) return foldersAbove(path).some((each) => isOutOfScope(each) && isLicensed(each));
  if (KIT_SKILL.test(name)) return true;
  const lock = joinPath(parent, "skills-lock.json");
  return isLicensed(folder) || (tree.has(lock) && readText(tree, lock)?.includes(`"${name}"`) === true);
}

export const COPIED_DOCUMENT = rule<Sort>({
  id: "copied-document",
  principle: "ours",
  reason: "it was copied or installed from another project",
  example: "vendor/zlib/README.md, or a skill that skills-lock.json lists",
  isNamed: (place) => isCopy(place.path) || isInstalled(place),
  saysSo: ({ fields }) => /^(?:repository|repo): https?:/m.test(fields),
});

export const TRANSLATION = rule<Sort>({
  id: "translation",
  principle: "root-cause",
  reason: "it is a translation, which follows its original",
  example: "README.pt-BR.md, or docs/ja/start.md",
  isNamed: isTranslation,
});

export const LEGAL_TEXT = rule<Sort>({
  id: "legal-text",
  principle: "ours",
  reason: "it is a licence, a notice or a code of conduct",
  example: "LICENSE.md",
  yieldsToNavigation: true,
  isNamed: named({
    name: ["licen[cs]e|third-?party-(?:licen[cs]es?|notices?)|code-of-conduct"],
    prominent: ["(?:.*-)?(?:licen[cs]es?|notices?)(?:-.*)?|conduct"],
    folder: ["licen[cs]es"],
  }),
});

export const TEMPLATE_OR_DATA = rule<Sort>({
  id: "template-or-data",
  principle: "ours",
  reason: "it is a template, a test's input, a generator's output or other data",
  example: "tests/fixtures/app/README.md, or src/prompts/system.md",
  yieldsToNavigation: true,
  isNamed: (place) => isData(place) || isOfGeneratedClient(place),
  saysSo: ({ title, fields, opening, blocks }) =>
    CARD_FIELD.test(fields) ||
    /\bmarkdown\b.*\b(?:sample|demo|showcase|kitchen sink)$/i.test(title) ||
    (/\btest(?: page)?$/i.test(title) &&
      /\bshowcase\b|\bthis (?:test )?page (?:demonstrates|tests)\b/i.test(fields + opening)) ||
    blocks.some(({ prose }) => HANDLEBARS_BLOCK.test(prose)) ||
    /\bgenerated by (?:the )?\[?(?:API Extractor|OpenAPI Generator|Swagger Codegen)/i.test(opening),
  hint: { word: /\btemplates?\b/, fits: (page) => hasHeading(page, /\[[A-Z][\w ]*\]|\{\{? ?\w|<[\w -]+>/) },
});
