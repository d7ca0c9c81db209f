import type { Replacement } from "../../kinds/kind.js";
import type { Start } from "./start.js";

/** A finding as its rule makes it, before the project's settings apply. */
export interface Draft {
  file: string;
  line?: number | null | undefined;
  column?: number | undefined;
  subject: string;
  message: string;
  before?: string | null | undefined;
  after?: string | null | undefined;
  suggestion?: string | undefined;
  /** Default: the rule's `clear`. */
  fix?: string | undefined;
  source?: string | undefined;
  replacement?: Replacement | undefined;
  /** Whether it was there before the pull request. Default: no. */
  wasThere?: ((start: Start) => boolean) | undefined;
}
