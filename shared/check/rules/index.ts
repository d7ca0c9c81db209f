import { REFERENCE_CODES } from "../../kinds/index.js";
import { blockHandEdited } from "./block-hand-edited.js";
import { citationMissing } from "./citation-missing.js";
import { citationMoved } from "./citation-moved.js";
import { claimExpired } from "./claim-expired.js";
import { claimFailed } from "./claim-failed.js";
import { claimStale } from "./claim-stale.js";
import { credentialMissing } from "./credential-missing.js";
import { environmentChanged } from "./environment-changed.js";
import { exportNew } from "./export-new.js";
import { exportReview } from "./export-review.js";
import { referenceRule } from "./families/lines.js";
import { fileChanged } from "./file-changed.js";
import { markerMisspelled } from "./marker-misspelled.js";
import { markersBroken } from "./markers-broken.js";
import { provenanceIncomplete } from "./provenance-incomplete.js";
import { requirementMissing } from "./requirement-missing.js";
import { syncedBothChanged } from "./synced-both-changed.js";
import { syncedOursChanged } from "./synced-ours-changed.js";
import { syncedTheirsChanged } from "./synced-theirs-changed.js";
import { syncedUnavailable } from "./synced-unavailable.js";
import { unverifiable } from "./unverifiable.js";

export const RULES = [
  ...REFERENCE_CODES.map(referenceRule),
  exportReview,
  exportNew,
  citationMissing,
  citationMoved,
  markersBroken,
  markerMisspelled,
  blockHandEdited,
  unverifiable,
  provenanceIncomplete,
  fileChanged,
  syncedBothChanged,
  syncedTheirsChanged,
  syncedOursChanged,
  syncedUnavailable,
  claimStale,
  claimFailed,
  claimExpired,
  requirementMissing,
  credentialMissing,
  environmentChanged,
];

export const ALL_CODES = RULES.map(({ code }) => code);
export type FindingCode = (typeof ALL_CODES)[number];

export function explain(code: FindingCode): Record<"code" | "severity" | "means" | "clear", string> {
  const { severity = "", means = "", clear = "" } = RULES.find((each) => each.code === code) ?? {};
  return { code, severity, means, clear };
}
