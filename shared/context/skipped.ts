import { countWhere, groupBy } from "../core/collections.js";
import type { Document } from "../documents/model.js";
import { folderOf, nameOf } from "../files/paths.js";
import { isDocument } from "../formats/index.js";
import { isOutOfScope, isVendored } from "../structure/scope.js";

/** Which documents are checked without being named: those about this project, as it is today. */

const whole = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`);

/** Names are compared in lower case, with `-` between their words, and without a leading dot or number. */
const OTHER_TIME_NAME = whole(
  ".*(?:change-?log|release-notes|whats-?new|breaking-changes|roadmap|post-?mortem|retrospective).*|(?:session-)?(?:transcript|handoff|handover)",
  "(?:changes|history|news|releases?)-v?\\d.*|v\\d[\\dx-]*|(?:.*-)?v\\d+-(?:vs-|to-)?v\\d.*|backlog|scratchpad|pr-(?:body|description)|deprecat(?:ed|ions)|.*-(?:old|backup)",
  "(?:.*-)?(?:migrat(?:e|ing|ion)|upgrad(?:e|ing))(?:-.*)?",
  "(?:.*-)?(?:plan|prd|rfc|proposal|findings)(?:-v?\\d+)?|(?:adr|rfc|prd|proposal|plan-\\w+|pr-\\d+)-.*|.*-(?:report|summary|audit|analysis|investigation|complete|todo)|(?:.*-)?(?:phase|sprint|milestone)-?\\d.*",
);
/** Deep in a docs site, and in lower case, these name a feature. */
const RECORD_NAME = whole("changes|history|news|releases|decisions|todos?|ideas|progress|(?:.*-)?status");
const OTHER_TIME_FOLDER = whole(
  "changesets?|breaking-changes|change-?logs?(?:-d)?|changes|releases|release-notes|news(?:fragments)?|blogs?|posts|announcements|talks",
  "adrs?|decisions?(?:-records)?|rfcs?|rfds?|[kp]eps|proposals?|(?:.*-)?plans|planning|prds?|prps|specs|openspec|roadmap|todos?|backlog|designs|design-docs|research|brainstorms?|investigations|reports|audits|post-?mortems|chats|transcripts|thoughts|memory-bank",
  "(?:dev|design|internal|meeting|working|v\\d+)-notes|drafts|scratch|wip|obsolete|trash|.*-(?:removal|deletion)|to-(?:delete|remove)",
  "migration(?:-guides?)?|migrating|.*-migrate|upgrad(?:e|ing)(?:-guides?)?|archived?s?|old|attic|legacy|deprecated|versioned-(?:docs|sidebars)|version-\\d.*|(?:docs?|site|website)-(?:v\\d+|old|legacy)",
);
const NOT_OURS_NAME = whole("(?:.*-)?(?:licen[cs]es?|notices?)(?:-.*)?|(?:code-of-)?conduct|(?:.*-)?template");
const NOT_OURS_FOLDER = whole(
  "fixtures?|test-?data|snapshots?|goldens?|corpus|(?:.*-)?templates?|template-.*|scaffolds?|skeletons?|boilerplates?|stubs|licen[cs]es|i18n|locales?|translations|translated-docs",
);
/** Markdown here is the product's data, but for a README. */
const DATA_FOLDER = whole("assets|static|public|data|(?:system-)?prompts|evals?|tests?|e2e");
const GUIDE_TO_FOLDER = /^(?:readme|agents|claude|gemini|contributing|testing)$/;
const LANGUAGE = "(?:zh|cn|tw|ja|jp|ko|kr|fr|de|es|pt|ru|it|tr|vi|id|pl|uk|fa|ar|hi|nl|sv|th|he|bn)(?:-[a-z]{2,4})?";
const TRANSLATION = new RegExp(
  `(?:^|/)readme[._-]${LANGUAGE}\\.\\w+$|\\.${LANGUAGE}\\.\\w+$|(?:^|/)(?:docs?|content|readmes?|pages)/(?:source/|src/)?${LANGUAGE.replace("|id", "")}/`,
);
const DATED = /(?:^|\D)20\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d(?:\D|$)/;
const VERSIONED = /(?:^|\/)(?:docs?|content|versions)\/(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+)\//;
/** What a tool that plans work keeps in its own folder. */
const WORKING_NOTES = /(?:^|\/)\.(?!github\/|gitlab\/)[^/]+\/(?:docs|tasks|notes|memory|sessions|logs)\//;

function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_.]+/g, "-")
    .replace(/^[-\d]+|-$/g, "");
}

/** As far as its path can tell. `whySetAside` reads its content. */
export function isCheckedByDefault(path: string): boolean {
  if (!isDocument(path) || isVendored(path)) return false;
  const name = plain(nameOf(path).replace(/\.\w+$/, ""));
  const folders = folderOf(path).split("/").map(plain);
  const isPage = folders.some((folder) => /^(?:docs?|github)$/.test(folder));
  const isData = !isPage && (isOutOfScope(path) || folders.some((folder) => DATA_FOLDER.test(folder)));
  if (
    isData &&
    (!GUIDE_TO_FOLDER.test(name) || folders.includes("dist") || (folders.includes("assets") && name !== "readme"))
  )
    return false;
  if (RECORD_NAME.test(name) && (folders.length === 1 || /^[A-Z]{2}/.test(nameOf(path)))) return false;
  if (OTHER_TIME_NAME.test(name) || NOT_OURS_NAME.test(name)) return false;
  if (folders.some((folder) => OTHER_TIME_FOLDER.test(folder) || NOT_OURS_FOLDER.test(folder))) return false;
  const lower = path.toLowerCase();
  return (
    ![DATED, VERSIONED, WORKING_NOTES].some((pattern) => pattern.test(lower)) &&
    !TRANSLATION.test(lower.replaceAll("_", "-"))
  );
}

const OTHER_TIME_TITLE =
  /^(?:change ?log|release notes|what['’]s new|announcing|introducing|migrating|upgrading|(?:adr|rfc|prd)\b|(?:plan|proposal|spec|design|epic|story|task \d+|phase \d+):)|\b(?:(?:migration|upgrade) guide|(?:implementation|migration|refactor\w*|action|execution) (?:plan|summary|report)|product requirements|design (?:doc(?:ument)?|proposal)|(?:technical|feature) spec(?:ification)?|decision record|post-?mortem)\b|\((?:deprecated|archived|legacy|draft|proposal)\)| (?:plan|proposal|roadmap)$/i;
const STATUS =
  /^[ \t>*_|-]*status[\s*_:|"']+(?:\W{1,3} )?(?:draft|proposed|proposal|accepted|approved|rejected|superseded|deprecated|archived|planned|planning|in[ -]progress|implemented|completed?|done)\b/im;
const OF_A_POST =
  /^(?:(?:archived|deprecated|draft): *true|(?:layout|type): *["']?(?:post|blog)|(?:pub|publish(?:ed)?)_?(?:date|at):)/im;
const DISCLAIMER =
  /\b(?:this (?:document|page|guide|file|documentation)|the (?:content|text|information) below) (?:is|has been) (?:now )?(?:outdated|out of date|obsolete|archived|deprecated|superseded|historical|no longer|kept for historical)|\b(?:kept|retained|preserved) (?:here |only )*for historical|\bonly (?:relevant|applies|applicable) (?:for|to) (?:older|earlier|previous|legacy) (?:versions|releases)|\breport generated by \[?API Extractor/i;
const TRANSCRIPT = /^(?:parent:|category:|<div ).*\b(?:chat|session|conversation)[ -]transcripts?\b/im;
const COPIED = /^(?:repository|repo) *[:=] *["']?https?:/m;
const OPENING_LINES = 15;
const RELEASE = /^(?:[A-Za-z]\w* )?\[?v?\d+\.\d+\.\d+\b(?!\.? [A-Z][a-z]+ ?[a-z]*$)/;
const FEWEST_RELEASES = 5;
const FEWEST_TASKS = 8;

function isTaskList({ blocks }: Document): boolean {
  const items = blocks.filter(({ role }) => role === "item");
  const tasks = countWhere(items, ({ text }) => /^\[[ xX]\] /.test(text));
  return tasks >= FEWEST_TASKS && tasks * 3 > items.length * 2 && items.some(({ text }) => /^\[[xX]\] /.test(text));
}

/** Most headings of some level are the numbers of releases. */
function isListOfReleases({ headings }: Document): boolean {
  return [...groupBy(headings, ({ level }) => level).values()].some((all) => {
    const releases = countWhere(all, ({ text }) => RELEASE.test(text));
    return releases >= FEWEST_RELEASES && releases * 2 > all.length && all[0].level <= (headings[1]?.level ?? 1);
  });
}

/** Why a document's own words show that it is not about the project as it is today, if they do. */
export function whySetAside(document: Document): string | undefined {
  const { frontMatter, headings, blocks } = document;
  const heading = headings[0]?.level === 1 ? headings[0].text : "";
  const title = /^title *[:=] *["']?([^"'\n]*)/m.exec(frontMatter)?.[1] ?? heading;
  const start = blocks[0]?.line ?? 1;
  const opening = document.lines
    .slice(start - 1, start + OPENING_LINES)
    .map((line) => line.slice(0, 400))
    .join("\n");
  if (OTHER_TIME_TITLE.test(title.trim())) return "its title says that it is about the past or the future";
  if (STATUS.test(frontMatter) || STATUS.test(opening)) return "it has the status of a plan or a decision";
  if (OF_A_POST.test(frontMatter) || (/^date:/m.test(frontMatter) && /^authors?:/m.test(frontMatter)))
    return "it is a post, a draft or archived";
  if (COPIED.test(frontMatter)) return "it is about the repository that its front matter names";
  if (TRANSCRIPT.test(frontMatter) || TRANSCRIPT.test(opening)) return "it is the transcript of a conversation";
  if (DISCLAIMER.test(opening)) return "it says that it is out of date";
  if (isListOfReleases(document)) return "it is a list of releases";
  return isTaskList(document) ? "it is a list of tasks" : undefined;
}
