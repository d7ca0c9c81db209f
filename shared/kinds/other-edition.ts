import { rule } from "../context/rule.js";
import type { Absence } from "./kind.js";

const EDITION_PAGE = /(?:^|\/)(?:docs?|content|pages)\/(?:.*\/)?(?:pro|enterprise|ee|premium)\//;

export const OTHER_EDITION = rule({
  id: "other-edition",
  principle: "ours",
  reason:
    "its page is about a commercial edition, whose code may lie elsewhere, and this code is not known to have had it",
  example: "`kiln audit` in docs/enterprise/audit.md",
  applies: ({ evidence, present: { document } }: Pick<Absence, "evidence" | "present">) =>
    evidence === undefined && EDITION_PAGE.test(document.path ?? ""),
});
