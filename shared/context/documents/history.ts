import { countWhere } from "../../core/collections.js";
import { rule } from "../rule.js";
import { hasHeading, isListOfReleases, mentions } from "./page.js";
import { isOfInactiveSkill, isOfOldVersion } from "./site.js";
import { ANY_DATE, named, type Sort } from "./sort.js";

/** Documents about earlier releases. */

const VERSION = /\bv\d+\b|\b\d+\.(?:x|\d+\.\d+|0)\b|\bversion \d/i;
const CHANGE =
  /\bbreaking changes?\b|\b(?:was|were|been|is now|are now) (?:removed|renamed|replaced|deprecated)\b|\b(?:migrat|upgrad|switch|mov|com)(?:e|ing|ion)? (?:\w+ ){0,3}(?:from [`[A-Zv\d]|to (?:\S+ )?v?\d)/;
const DISCLAIMER =
  /\b(?:this (?:document|page|guide|file|documentation)|the (?:content|text|information) below) (?:is|has been) (?:now )?(?:outdated|out of date|obsolete|archived|deprecated|superseded|historical|no longer|kept for historical)|\b(?:this|these) (?:API|feature)s? (?:[^\n|]{0,80} and )?(?:was|were|ha(?:s|ve) been) \**removed\b|\b(?:kept|retained|preserved) (?:here |only )*for historical|\bonly (?:relevant|applies|applicable) (?:for|to) (?:older|earlier|previous|legacy) (?:versions|releases)/i;

export const OLD_MANUAL = rule<Sort>({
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
});

export const CHANGELOG = rule<Sort>({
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
    folder: ["changesets?|breaking-changes|change-?logs?(?:-d)?|release-notes|whats-?new|newsfragments|v\\d+-notes"],
  }),
  saysSo: (page) =>
    /^(?:\S+ )?(?:change ?log|release notes)(?:$|\W.*\d)|^what['’]s new/i.test(page.title) ||
    // Mintlify's changelogs are made of its `Update` component.
    countWhere(page.containers, ({ name }) => name === "update") > 1 ||
    isListOfReleases(page),
  hint: {
    word: /\b(?:change-?log|release-notes)\b|^(?:releases|changes|news)$/,
    fits: (page) =>
      page.blocks.length <= 1 || hasHeading(page, VERSION) || hasHeading(page, ANY_DATE) || VERSION.test(page.opening),
  },
});

export const UPGRADE_GUIDE = rule<Sort>({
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
  saysSo: ({ title }) => /^(?:migrating|upgrading)(?:$| from | to .*\d)|\b(?:migration|upgrade) guide\b/i.test(title),
  hint: {
    word: /\b(?:migrat(?:e|ing|ion)|upgrad(?:es?|ing))\b|^v\d+$/,
    fits: (page) => VERSION.test(page.title) || hasHeading(page, VERSION) || mentions(page, CHANGE),
  },
});

export const BLOG_POST = rule<Sort>({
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
      ANY_DATE.test(fields + opening) || /\bwe(?:['’]re| are) (?:\w+ ){1,2}to (?:announce|introduce)/i.test(opening),
  },
});

export const ARCHIVED_DOCUMENT = rule<Sort>({
  id: "archived-document",
  principle: "asserted",
  reason: "it is archived, or says that it is out of date",
  example: 'docs/archive/setup.md, or a page that opens with "This guide is outdated"',
  yieldsToNavigation: true,
  isNamed: named({
    name: [".*-old"],
    prominent: ["readme-backup"],
    folder: ["archived?s?|old|attic|legacy|deprecated|obsolete|trash|.*-for-(?:removal|deletion)|to-(?:delete|remove)"],
  }),
  saysSo: ({ title, fields, opening }) =>
    /\((?:deprecated|archived|legacy)\)/i.test(title) ||
    /^(?:archived|deprecated): *true/m.test(fields) ||
    DISCLAIMER.test(opening),
});
