import { createRequire } from "node:module";
import type * as V8 from "node:v8";
import type { Progress } from "../core/progress.js";

/** A shorter run optimizes little, and would only pay for loading `node:v8`. */
const LONG_RUN_SECONDS = 0.25;
const PATIENCE = 8;

/**
 * By Node's major version: the flag that says how hot a function must be, and its default. V8 complains of a flag that
 * it lacks, and later versions have a cheaper compiler for warm functions.
 */
const THRESHOLDS: Record<string, [flag: string, usual: number]> = {
  20: ["interrupt-budget", 67_584],
  22: ["invocation-count-for-turbofan", 3000],
};

let isSet = false;

function optimizeLater(): void {
  isSet = true;
  const threshold = THRESHOLDS[Number.parseInt(process.versions.node, 10)];
  if (threshold === undefined) return;
  const [flag, usual] = threshold;
  const { setFlagsFromString }: typeof V8 = createRequire(import.meta.url)("node:v8");
  setFlagsFromString(`--${flag}=${usual * PATIENCE}`);
  // The launcher saves compiled code at exit, and V8 refuses code that was saved under other flags.
  process.prependListener("exit", () => setFlagsFromString(`--${flag}=${usual}`));
}

/**
 * V8 optimizes as if a program ran for hours: in a run of seconds, a third of the processor's time goes to compiling
 * functions that never repay it. Once `progress` shows long work, only the hottest are optimized.
 */
export function sparingCompiler(progress: Progress): Progress {
  return (activity, done, total) => {
    if (!isSet && process.uptime() > LONG_RUN_SECONDS) optimizeLater();
    progress(activity, done, total);
  };
}
