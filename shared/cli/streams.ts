import { fstatSync, writeSync } from "node:fs";
import { pause } from "../core/clock.js";
import { systemCode } from "../core/errors.js";
import type { Progress } from "../core/progress.js";

export const STDOUT = 1;
export const STDERR = 2;
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** Writes all of the text before it returns, without the start-up cost of `process.stdout`. */
export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (systemCode(error) === "EPIPE" || systemCode(error) === "EOF") return;
      if (systemCode(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

/** A one-line progress display on stderr, shown after a second and only on a terminal. */
export function terminalProgress(): { progress: Progress; clear: () => void } {
  let nextDraw = Date.now() + QUIET_MS;
  let shown = false;
  return {
    progress(activity, done, total) {
      if (Date.now() < nextDraw) return;
      shown = process.stderr.isTTY === true;
      nextDraw = shown ? Date.now() + REDRAW_MS : Number.POSITIVE_INFINITY;
      if (shown) writeAll(STDERR, `${CLEAR_LINE}${activity} ${done}/${total}`);
    },
    clear() {
      if (shown) writeAll(STDERR, CLEAR_LINE);
    },
  };
}

export function wantsColour(): boolean {
  // Asking process.stdout loads the stream modules, so only a character device is asked.
  return (
    !process.env.NO_COLOR &&
    process.env.TERM !== "dumb" &&
    fstatSync(STDOUT).isCharacterDevice() &&
    process.stdout.isTTY === true
  );
}
