import { createRequire } from "node:module";
import type * as V8 from "node:v8";
import type { Progress } from "../core/progress.js";

/** V8 is tuned for programs that run for hours, and ours run for seconds. */

/** A shorter run of a small helper optimizes little, and would only pay for loading `node:v8`. */
const LONG_RUN_SECONDS = 0.25;

type Flags = Record<string, [usual: number, ours: number]>;

/**
 * Only the hottest functions are optimized, since a third of the processor's time would go to those that never repay it.
 * The flags are listed by Node's major version, because V8 complains of one that it lacks. Later versions have a cheaper
 * compiler for warm functions.
 */
const OPTIMIZING: Record<string, Flags> = {
  20: { "interrupt-budget": [67_584, 8 * 67_584] },
  22: { "invocation-count-for-turbofan": [3000, 8 * 3000] },
  24: {},
};

/**
 * A regular expression is compiled once, and not first for the interpreter too. The young generation grows to its full
 * size at once, so that what a check reads at its start is not copied again and again. The old one may grow by half
 * between collections, where V8 would let it quadruple.
 */
const CHECKING: Flags = {
  "regexp-tier-up-ticks": [1, 0],
  "semi-space-growth-factor": [2, 16],
  "heap-growing-percent": [0, 50],
};

let isTuned = false;

function tune(more: Flags = {}): void {
  isTuned = true;
  const optimizing = OPTIMIZING[Number.parseInt(process.versions.node, 10)];
  const flags = Object.entries(optimizing ? { ...optimizing, ...more } : {});
  if (flags.length === 0) return;
  const { setFlagsFromString }: typeof V8 = createRequire(import.meta.url)("node:v8");
  const set = (side: 0 | 1): void => {
    for (const [flag, values] of flags) setFlagsFromString(`--${flag}=${values[side]}`);
  };
  set(1);
  // The launcher saves compiled code at exit, and V8 refuses code that was saved under other flags.
  process.prependListener("exit", () => set(0));
}

/** For `driftkit`'s own commands. Call it before their modules load and make their regular expressions. */
export function tuneForChecking(): void {
  // Under other flags, V8 would refuse the compiled code that Node has for these.
  for (const name of ["child_process", "crypto", "timers/promises"]) createRequire(import.meta.url)(`node:${name}`);
  tune(CHECKING);
}

/** Once `progress` shows long work, only the hottest functions are optimized. */
export function sparingCompiler(progress: Progress): Progress {
  return (activity, done, total) => {
    if (!isTuned && process.uptime() > LONG_RUN_SECONDS) tune();
    progress(activity, done, total);
  };
}
