import { createRequire } from "node:module";
import type * as V8 from "node:v8";
import type { Progress } from "../core/progress.js";

/** V8 is tuned for programs that run for hours, and ours run for seconds. */

/** A shorter run of a small helper would only pay for loading `node:v8`. */
const LONG_RUN_SECONDS = 0.25;

type Flags = Record<string, [usual: number, ours: number]>;

/**
 * A regular expression is compiled once, and not first for the interpreter too. The young generation grows to its full
 * size at once, so that what a run reads at its start is not copied again and again.
 */
const EVERY_VERSION: Flags = { "regexp-tier-up-ticks": [1, 0], "semi-space-growth-factor": [2, 16] };

/**
 * By Node's major version, since V8 complains of a flag that it lacks. Only the hottest functions are optimized: a third
 * of the processor's time would go to those that never repay it. Later versions have a cheaper compiler for them.
 */
const FLAGS: Record<string, Flags> = {
  20: { ...EVERY_VERSION, "interrupt-budget": [67_584, 8 * 67_584] },
  22: { ...EVERY_VERSION, "invocation-count-for-turbofan": [3000, 8 * 3000] },
  24: EVERY_VERSION,
};

let isTuned = false;

export function tuneV8(): void {
  const flags = isTuned ? undefined : FLAGS[Number.parseInt(process.versions.node, 10)];
  isTuned = true;
  if (flags === undefined) return;
  const load = createRequire(import.meta.url);
  // V8 refuses code that was compiled under other flags: Node's own from now on, and ours unless they are set back.
  for (const name of ["node:child_process", "node:crypto", "node:timers/promises"]) load(name);
  const { setFlagsFromString }: typeof V8 = load("node:v8");
  const set = (side: 0 | 1): void => {
    for (const [flag, values] of Object.entries(flags)) setFlagsFromString(`--${flag}=${values[side]}`);
  };
  set(1);
  process.prependListener("exit", () => set(0));
}

/** Tunes V8 once `progress` shows long work. */
export function sparingCompiler(progress: Progress): Progress {
  return (activity, done, total) => {
    if (!isTuned && process.uptime() > LONG_RUN_SECONDS) tuneV8();
    progress(activity, done, total);
  };
}
