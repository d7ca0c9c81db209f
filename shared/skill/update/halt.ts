import { type EmitOptions, emitUpdateResult, resultLineOf } from "../update-result.js";
import type { Outcome } from "./model.js";

/** Ends an update from any depth. The two commands return it as a finding. */
export class Halt extends Error {
  readonly error: NonNullable<Outcome["error"]>;

  constructor(
    readonly status: Outcome["status"],
    phase: string,
    reason: string,
    path?: string,
  ) {
    super(reason);
    this.error = { phase, ...(path !== undefined && { path }), reason };
  }
}

/** The line that pipelines read, and its warnings, which include the hook's. */
export function resultLine(options: EmitOptions): { envelope: string; warnings: string[] } {
  const result = emitUpdateResult(options);
  return { envelope: resultLineOf(result), warnings: result.skf_update.warnings };
}
