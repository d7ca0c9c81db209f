import { type Context, createContext, Script } from "node:vm";
import { remember, valueAt } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";

/** Patterns that cannot take more steps than this on a path need no timer, which costs more than they do. */
const QUICK_STEPS = 10_000_000;
const QUICK_MS = 20;
const LIMIT_MS = 3000;

/** The most ways in which a pattern's stars and alternatives can be laid over a path of this length. */
function waysOf(pattern: string, length: number): number {
  const stars = pattern.match(/\*+/g) ?? [];
  const groups = pattern.split(/[{[]/).slice(1);
  const placings = stars.reduce((ways, _, index) => (ways * (length + index + 1)) / (index + 1), 1);
  return groups.reduce((ways, group) => ways * Math.max(2, group.split(",").length), placings);
}

/**
 * Globs and ignore rules become regular expressions, which can backtrack for hours, and they may come from a
 * stranger's checkout. This stops a `match` of the patterns once its slow calls add up to the limit.
 */
export function withTimeLimit<T>(patterns: readonly string[], match: (path: string) => T): (path: string) => T {
  const steps = new Map<number, number>();
  const stepsFor = (length: number): number => patterns.reduce((sum, each) => sum + waysOf(each, length), 0);
  let left = LIMIT_MS;
  return (path) => {
    if (remember(steps, path.length, () => stepsFor(path.length)) <= QUICK_STEPS) return match(path);
    const start = Date.now();
    try {
      return runFor(Math.max(1, left), () => match(path));
    } catch (error) {
      // The error comes from the script's context, so it is no instance of our `Error`.
      if (valueAt(error, ["code"]) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      const worst = patterns.reduce((a, b) => (waysOf(b, path.length) > waysOf(a, path.length) ? b : a));
      throw new DriftkitError(
        "input-too-large",
        `the pattern ${worst} takes too long to match against ${path}`,
        "Write this glob or .gitignore rule with fewer wildcards.",
      );
    } finally {
      const spent = Date.now() - start;
      if (spent > QUICK_MS) left -= spent;
    }
  };
}

let timer: { script: Script; context: Context } | undefined;

/** Only a script's timeout can stop a regular expression that is running. */
function runFor<T>(timeout: number, work: () => T): T {
  timer ??= { script: new Script("work()"), context: createContext() };
  timer.context.work = work;
  return timer.script.runInContext(timer.context, { timeout });
}
