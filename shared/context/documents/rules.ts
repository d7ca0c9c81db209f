import { KIT_SKILL } from "../../conventions/agents.js";
import { countWhere } from "../../core/collections.js";
import { foldersAbove, joinPath } from "../../files/paths.js";
import { isCopy } from "../../project/roles.js";
import { isOutOfScope } from "../../structure/scope.js";
import { readText } from "../../trees/tree.js";
import { type Rule, rule } from "../rule.js";
import { hasHeading, hasOutline, isListOfReleases, isPlanOfWork, isTaskList, mentions, type Page } from "./page.js";
import type { Place } from "./place.js";
import { isOfInactiveSkill, isOfOldVersion, isTranslation } from "./site.js";

/** A sort of document that is not about the project as it is today. */
export interface Sort extends Rule {
  /** Whether its path has a name that is kept for this sort by convention. */
  isNamed(place: Place): boolean;
  /** Whether its content leaves no doubt. */
  saysSo?(page: Page): boolean;
  /** An ordinary word counts, in a name, a folder or a title, only where the content bears it out. */
  hint?: { word: RegExp; fits(page: Page): boolean };
  /** A page that a site's navigation leads to is of this sort no longer. */
  yieldsToNavigation?: true;
}

const whole = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`);

function named(patterns: {
  name?: string[];
  prominent?: string[];
  folder?: string[];
  path?: RegExp[];
}): Sort["isNamed"] {
  const [name, prominent, folder] = [patterns.name, patterns.prominent, patterns.folder].map(
    (all) => all && whole(...all),
  );
  return (place) =>
    patterns.path?.some((pattern) => pattern.test(place.path)) ||
    name?.test(place.name) ||
    (place.isProminent && prominent?.test(place.name)) ||
    place.folders.some((each) => folder?.test(each));
}

const DATE = String.raw`(?:20\d\d-[01]\d(?:-[0-3]\d)?\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?(?:st|nd|rd|th)?,? )?20\d\d)`;
const ANY_DATE = new RegExp(DATE, "i");
const DATE_LINE = new RegExp(
  String.raw`^[ \t>*_|-]*(?:(?:report|audit|review|analysis|test|run) )?(?:date|audited|generated|reviewed on|analy[sz]ed)[*_ ]*[:|][\s*_]*(?:\d\d? )?${DATE}`,
  "im",
);
const DATED_PATH = /(?:^|\D)20\d\d[-_]?(?:0[1-9]|1[0-2])[-_]?[0-3]\d(?:\D|$)/;
const VERSION = /\bv\d+\b|\b\d+\.(?:x|\d+\.\d+|0)\b|\bversion \d/i;
const CHANGE =
  /\bbreaking changes?\b|\b(?:was|were|been|is now|are now) (?:removed|renamed|replaced|deprecated)\b|\b(?:migrat|upgrad|switch|mov|com)(?:e|ing|ion)? (?:\w+ ){0,3}(?:from [`[A-Zv\d]|to (?:\S+ )?v?\d)/;
const STATUS =
  /^[ \t>*_|#-]*status[\s*_:|"']+(?:\W{1,3} )?(?:(?:part(?:ial)?ly|mostly|fully|not(?: yet)?) )?(?:awaiting|shipped|design(?: proposal|\b(?! [a-z]))|phases? \d|draft|proposed|proposal|accepted|approved|ratified|rejected|superseded|deprecated|archived|planned|planning|in[ -]progress|(?:ready for|in|under) review|implemented|completed?|done)\b/im;
/** What the front matter of a tracker's ticket has beside its status. */
const TICKET_FIELD = /^(?:priority:|assignees?:|type: (?:bug|task|feature|epic|story|chore)$)/m;
const PLAN_TITLE =
  /^(?:(?:adr|rfc|prd)(?:[ -]?\d+)? ?[:—–]|adr[ -]?\d|(?:plan|proposal|spec|design|epic|story|pr|task \d+|phase \d+):)|\b(?:(?:implementation|migration|refactor\w*|action) plan|product requirements|design (?:doc(?:ument)?|proposal)|(?:technical|feature) spec(?:ification)?|decision record)\b|\((?:draft|proposal)\)|\broadmap$|(?:技术|设计|实施)方案|实施计划/i;
const PLAN_HEADING =
  /^[^a-z]*(?:(?:phase|milestone|sprint|task) \d|(?:non-)?goals?$|motivation|problem(?: statement)?$|propos(?:al|ed)|open questions|alternatives|(?:acceptance|success) criteria|risks|decisions?$|implementation (?:plan|steps|order)|out of scope|timeline|rollout)/i;
/** What only a text asks that is written before the work. */
const UNDECIDED_HEADING =
  /^[^a-z]*(?:propos(?:al|ed)|open questions|(?:acceptance|success) criteria|implementation (?:plan|order|phases)|rollout plan)/i;
const PROPOSES = /^(?:an? proposal (?:for|to)|this (?:\w+ ){1,2}proposes)\b/im;
const REPORT_HEADING =
  /^[^a-z]*(?:executive summary|(?:key |summary of )?findings|recommendations?$|root cause|conclusions?$|verdict|methodology|(?:files|changes) (?:changed|modified|created|made)|what was \w+|(?:test )?results$|completed|remaining)/i;
/** What only a text says that is written after the work. */
const AFTERWARDS_HEADING =
  /^[^a-z]*(?:executive summary|(?:files|changes) (?:changed|modified|created|made)|what was \w+)/i;
const REPORTS = /^\W*(?:a (?:[\w-]+ )?report on|this report (?:documents|summari[sz]es))\b/im;
const DISCLAIMER =
  /\b(?:this (?:document|page|guide|file|documentation)|the (?:content|text|information) below) (?:is|has been) (?:now )?(?:outdated|out of date|obsolete|archived|deprecated|superseded|historical|no longer|kept for historical)|\b(?:this|these) (?:API|feature)s? (?:[^\n|]{0,80} and )?(?:was|were|ha(?:s|ve) been) \**removed\b|\b(?:kept|retained|preserved) (?:here |only )*for historical|\bonly (?:relevant|applies|applicable) (?:for|to) (?:older|earlier|previous|legacy) (?:versions|releases)/i;
const TRANSCRIPT =
  /^(?:parent:|category:|<div ).*\b(?:chat|session|conversation)[ -]transcripts?\b|^this is a transcript of\b/im;
/** What a tool that plans work keeps in its own folder. */
const WORKING_NOTES = /(?:^|\/)\.(?!github\/|gitlab\/)[^/]+\/(?:docs|tasks|notes|memory|sessions|logs|plan|history)\//;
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

export const SORTS = (
  [
    {
      id: "copied-document",
      principle: "ours",
      reason: "it was copied or installed from another project",
      example: "vendor/zlib/README.md, or a skill that skills-lock.json lists",
      isNamed: (place) => isCopy(place.path) || isInstalled(place),
      saysSo: ({ fields }) => /^(?:repository|repo): https?:/m.test(fields),
    },
    {
      id: "translation",
      principle: "root-cause",
      reason: "it is a translation, which follows its original",
      example: "README.pt-BR.md, or docs/ja/start.md",
      isNamed: isTranslation,
    },
    {
      id: "old-manual",
      principle: "asserted",
      reason: "it is the manual of an earlier version",
      example: "docs/v2/start.md, beside docs/v3/, or a version of a skill that is not the active one",
      isNamed: (place) =>
        isOfOldVersion(place) ||
        isOfInactiveSkill(place) ||
        place.folders.some((folder) =>
          /^(?:versioned-(?:docs|sidebars)|version-\d.*|(?:docs?|site|website)-(?:v\d+|old|legacy))$/.test(folder),
        ),
    },
    {
      id: "changelog",
      principle: "asserted",
      reason: "it lists what changed in releases",
      example: "CHANGELOG.md, or a page whose headings are version numbers",
      isNamed: named({
        name: [
          "(?:change-?logs?|release-notes|whats-?new(?:-in)?|new-and-noteworthy|breaking-changes)(?:-(?:.*\\d.*|old|archive))?|deprecat(?:ed|ions)",
          "(?:changes|history|news|releases?)-v?\\d.*|v\\d+-[\\dx-]+",
        ],
        prominent: ["(?:api-)?changes|history|news|releases|.*(?:change-?log|release-notes|breaking-changes).*"],
        folder: [
          "changesets?|breaking-changes|change-?logs?(?:-d)?|release-notes|whats-?new|newsfragments|v\\d+-notes",
        ],
      }),
      saysSo: (page) =>
        /^(?:\S+ )?(?:change ?log|release notes)(?:$|\W.*\d)|^what['’]s new/i.test(page.title) ||
        // Mintlify's changelogs are made of its `Update` component.
        countWhere(page.containers, ({ name }) => name === "update") > 1 ||
        isListOfReleases(page),
      hint: {
        word: /\b(?:change-?log|release-notes)\b|^(?:releases|changes|news)$/,
        fits: (page) =>
          page.blocks.length <= 1 ||
          hasHeading(page, VERSION) ||
          hasHeading(page, ANY_DATE) ||
          VERSION.test(page.opening),
      },
    },
    {
      id: "upgrade-guide",
      principle: "asserted",
      reason: "it tells how to move from an earlier version or another product",
      example: "UPGRADING.md, or docs/migrating-from-v2.md",
      isNamed: named({
        name: [
          "upgrading|migrating|(?:.*-)?(?:migrat(?:e|ing|ion)|upgrad(?:e|ing))-(?:guide|from|(?:to-)?v?\\d).*",
          "(?:.*-)?v\\d[\\d-]*(?:migration|upgrade)|(?:.*-)?v\\d+-(?:vs-|to-)?v\\d.*",
        ],
        prominent: ["migration|upgrade"],
        folder: ["migrating|upgrading|(?:migration|upgrade)-guides?"],
      }),
      saysSo: ({ title }) =>
        /^(?:migrating|upgrading)(?:$| from | to .*\d)|\b(?:migration|upgrade) guide\b/i.test(title),
      hint: {
        word: /\b(?:migrat(?:e|ing|ion)|upgrad(?:es?|ing))\b|^v\d+$/,
        fits: (page) => VERSION.test(page.title) || hasHeading(page, VERSION) || mentions(page, CHANGE),
      },
    },
    {
      id: "blog-post",
      principle: "asserted",
      reason: "it is a post, which speaks of the day that it was written",
      example: "blog/hello.md, or a page with a date and an author",
      isNamed: named({
        prominent: ["newsletter"],
        folder: ["blogs?|announcements|newsletters"],
        path: [/(?:^|\/)_posts\//, /\d[-_]announcement\.\w+$/i],
      }),
      saysSo: ({ title, fields }) =>
        /^announcing\b|^introducing \S+ v?\d[\d.]*$/i.test(title) ||
        /^(?:(?:layout|type): (?:post|blog)|(?:pub|publish(?:ed)?)_?(?:date|at):)/im.test(fields) ||
        (/^date:/m.test(fields) && /^authors?:/m.test(fields)),
      hint: {
        word: /\b(?:posts|news|talks|introducing)\b/,
        fits: ({ fields, opening }) =>
          ANY_DATE.test(fields + opening) ||
          /\bwe(?:['’]re| are) (?:\w+ ){1,2}to (?:announce|introduce)/i.test(opening),
      },
    },
    {
      id: "plan-or-decision",
      principle: "asserted",
      reason: "it is a plan, a ticket, a proposal or the record of a decision",
      example: 'docs/adr/0001-storage.md, or a page with "Status: draft"',
      yieldsToNavigation: true,
      isNamed: named({
        name: [
          "(?:.*-)?(?:roadmap|prd|(?:implementation|refactor(?:ing)?|action)-plan)|backlog|(?:adr|prd)-.*|rfc-0.*|[a-z]ep-\\d{3,4}(?:-.*)?|(?:.*-)?(?:phase|sprint|milestone)-?\\d.*|(?:initiative|workstream|epic)-(?:[a-z]|\\d+)-.*",
        ],
        prominent: [
          "decisions|todos?|ideas|feature-requests|wishlist|(?:.*-)?(?:plan|rfc|proposal|todo|vision)(?:-v?\\d+)?|roadmap-.*",
        ],
        folder: [
          "adrs?|decisions?(?:-records)?|rfcs?|rfds?|[kp]eps|proposals?|(?:(?:exec|implementation)-)?plans|planning|prds?|prps|specs|openspec",
          "roadmap|backlog|designs?|design-docs|brainstorms?|drafts|wip|implemented",
        ],
      }),
      saysSo: (page) =>
        PLAN_TITLE.test(page.title) ||
        STATUS.test(`${page.fields}\n${page.opening}`) ||
        /^draft: *true/m.test(page.fields) ||
        (/^status:/m.test(page.fields) && TICKET_FIELD.test(page.fields)) ||
        PROPOSES.test(page.opening) ||
        hasOutline(page, UNDECIDED_HEADING, PLAN_HEADING) ||
        isPlanOfWork(page) ||
        isTaskList(page),
      hint: {
        word: /\b(?:plans?|rfc|proposal|todos?|roadmap|migration)\b/,
        fits: (page) => hasHeading(page, PLAN_HEADING) || mentions(page, /^\[[ xX]\] /),
      },
    },
    {
      id: "dated-report",
      principle: "asserted",
      reason: "it is a report or a note on how things stood at one time",
      example: 'notes/2024-03-01-call.md, or an audit that opens with "Date: 2024-03-01"',
      yieldsToNavigation: true,
      isNamed: named({
        path: [DATED_PATH, WORKING_NOTES],
        name: [
          ".*(?:post-?mortem|retrospective).*|session-(?:transcript|handoff|handover)|(?:dev(?:elopment)?|implementation|work)-?(?:history|log|journal|diary)|pr-(?:body|description)|pr-?\\d+-.*|.*-test-report",
        ],
        prominent: [
          "(?:.*-)?(?:prompts-used|(?:prompt|chat|conversation)-(?:log|history))(?:-.*)?",
          "progress|findings|scratchpad|transcript|hand(?:off|over)|(?:.*-)?status|.*-(?:report|summary|audit|complete)",
        ],
        folder: [
          "research|investigations|post-?mortems|thoughts|memory-bank|scratch|(?:dev|design|internal|meeting|working)-notes",
        ],
      }),
      saysSo: ({ title, fields, opening, ...page }) =>
        (ANY_DATE.test(title) && !/\b(?:as of|updated)\b/i.test(title)) ||
        /\b(?:implementation|migration|refactor\w*) (?:summary|report|status)\b|\bpost-?mortem\b/i.test(title) ||
        DATE_LINE.test(opening) ||
        REPORTS.test(opening) ||
        hasOutline(page, AFTERWARDS_HEADING, REPORT_HEADING) ||
        TRANSCRIPT.test(`${fields}\n${opening}`),
      hint: {
        word: /\b(?:reports?|summary|audits?|analysis|investigation|findings|review|assessment|inventory|triage|transcripts?|hand(?:off|over))\b/,
        fits: (page) => ANY_DATE.test(page.opening) || hasHeading(page, REPORT_HEADING),
      },
    },
    {
      id: "archived-document",
      principle: "asserted",
      reason: "it is archived, or says that it is out of date",
      example: 'docs/archive/setup.md, or a page that opens with "This guide is outdated"',
      yieldsToNavigation: true,
      isNamed: named({
        name: [".*-old"],
        prominent: ["readme-backup"],
        folder: [
          "archived?s?|old|attic|legacy|deprecated|obsolete|trash|.*-for-(?:removal|deletion)|to-(?:delete|remove)",
        ],
      }),
      saysSo: ({ title, fields, opening }) =>
        /\((?:deprecated|archived|legacy)\)/i.test(title) ||
        /^(?:archived|deprecated): *true/m.test(fields) ||
        DISCLAIMER.test(opening),
    },
    {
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
    },
    {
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
    },
  ] satisfies Sort[]
).map((each) => rule<Sort>(each));
