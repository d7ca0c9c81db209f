import { DriftkitError } from "./errors.js";

/** The time to write into output and stores. `SOURCE_DATE_EPOCH` sets it. */
export function now(): Date {
  const epoch = process.env.SOURCE_DATE_EPOCH;
  if (!epoch) return new Date();
  if (/^\d{1,11}$/.test(epoch)) return new Date(Number(epoch) * 1000);
  throw new DriftkitError(
    "usage",
    `SOURCE_DATE_EPOCH is "${epoch}"`,
    "Set it to whole seconds since 1970, or unset it.",
  );
}

/** `2030-01-31T12:00:00Z` */
export function timestamp(time: Date = now()): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** `2030-01-31` */
export function today(): string {
  return timestamp().slice(0, 10);
}

/** Blocks the thread. For the short waits of synchronous retry loops. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
