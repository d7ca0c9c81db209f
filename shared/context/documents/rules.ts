import { COPIED_DOCUMENT, LEGAL_TEXT, TEMPLATE_OR_DATA, TRANSLATION } from "./foreign.js";
import { ARCHIVED_DOCUMENT, BLOG_POST, CHANGELOG, OLD_MANUAL, UPGRADE_GUIDE } from "./history.js";
import type { Sort } from "./sort.js";
import { DATED_REPORT, PLAN_OR_DECISION } from "./working-papers.js";

/** The first that fits a document names the reason. */
export const SORTS: readonly Sort[] = [
  COPIED_DOCUMENT,
  TRANSLATION,
  OLD_MANUAL,
  CHANGELOG,
  UPGRADE_GUIDE,
  BLOG_POST,
  PLAN_OR_DECISION,
  DATED_REPORT,
  ARCHIVED_DOCUMENT,
  LEGAL_TEXT,
  TEMPLATE_OR_DATA,
];
