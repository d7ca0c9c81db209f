import type { Loss } from "../kind.js";
import type { NameReference } from "./find/model.js";
import type { FormerDeclaration } from "./former.js";
import type { Presence } from "./presence.js";

/** A name that has gone, with one thing that it was. `formers` has the others too. */
export type Case = Loss<NameReference, Presence> & { former: FormerDeclaration; formers: FormerDeclaration[] };
