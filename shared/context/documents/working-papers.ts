import { rule } from "../rule.js";
import { hasHeading, hasOutline, isPlanOfWork, isTaskList, mentions } from "./page.js";
import { ANY_DATE, DATE, named, type Sort } from "./sort.js";

/** Documents that were written before or after one piece of work. */

const DATE_LINE = new RegExp(
  String.raw`^[ \t>*_|-]*(?:(?:report|audit|review|analysis|test|run) )?(?:date|audited|generated|reviewed on|analy[sz]ed)[*_ ]*[:|][\s*_]*(?:\d\d? )?${DATE}`,
  "im",
);
const DATED_PATH = /(?:^|\D)20\d\d[-_]?(?:0[1-9]|1[0-2])[-_]?[0-3]\d(?:\D|$)/;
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
const TRANSCRIPT =
  /^(?:parent:|category:|<div ).*\b(?:chat|session|conversation)[ -]transcripts?\b|^this is a transcript of\b/im;
/** What a tool that plans work keeps in its own folder. */
const WORKING_NOTES = /(?:^|\/)\.(?!github\/|gitlab\/)[^/]+\/(?:docs|tasks|notes|memory|sessions|logs|plan|history)\//;

export const PLAN_OR_DECISION = rule<Sort>({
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
});

export const DATED_REPORT = rule<Sort>({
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
});
