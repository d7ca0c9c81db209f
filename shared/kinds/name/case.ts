import type { Evidence, Present } from "../../evidence/model.js";
import type { NameReference } from "./find/model.js";
import type { Former } from "./former.js";
import type { Presence } from "./presence.js";

/** A name that has gone, with one thing that it was. */
export interface Case {
  reference: NameReference;
  former: Former;
  presence: Presence;
  evidence: Evidence;
  present: Present;
}
