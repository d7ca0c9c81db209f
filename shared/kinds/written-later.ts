import { rule } from "../context/rule.js";
import type { Evidence } from "../evidence/model.js";

/** Several kinds have this exception. One that needs it for only some references gives it a narrower `applies`. */
export const WRITTEN_LATER = rule({
  id: "written-later",
  principle: "ours",
  reason: "the document did not have it while the project did, so it may mean something else",
  example: "`fire_once()`, added to a page after the function of that name was removed",
  applies: ({ evidence }: { evidence: Evidence }) => !evidence.wasDocumented,
});
