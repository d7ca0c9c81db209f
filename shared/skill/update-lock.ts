import { rmSync, statSync } from "node:fs";
import * as z from "zod/mini";
import { now, pause, timestamp } from "../core/clock.js";
import { isRecord } from "../core/collections.js";
import { attempt, DriftkitError, usageError } from "../core/errors.js";
import { shellWord } from "../core/quoting.js";
import { fixedPath } from "../files/confine.js";
import { nullableCount, nullableString } from "../files/fields.js";
import { kindOf, readInput } from "../files/input.js";
import { parseJsonOrUndefined } from "../files/json.js";
import { withLock } from "../files/lock.js";
import { isPlainName } from "../files/paths.js";
import { splitLines } from "../files/text.js";
import { cannotWrite, isAlive, writeFile } from "../files/write.js";

export const DEFAULT_TTL_SECONDS = 2 * 60 * 60;
const SHELL_WRITE_MS = 50;
/** After this long, Skill Forge itself takes such a lock over. */
const JSON_LOCK_TTL_SECONDS = 60 * 60;

const holder = z.object({ pid: nullableCount, started_at: nullableString, expires_at: nullableString });
type Holder = z.infer<typeof holder>;

export const updateLockResult = z.object({
  status: z.enum(["acquired", "reclaimed", "held", "renewed", "released", "not-holder", "free"]),
  token: nullableString,
  holder: z.nullable(holder),
  message: nullableString,
});
export type UpdateLockResult = z.infer<typeof updateLockResult>;

export interface UpdateLockOptions {
  forgeDataFolder: string;
  skillName: string;
  pid?: number | undefined;
  ttl?: number | undefined;
  token?: string | undefined;
  force?: boolean | undefined;
}

interface Lock {
  holder: Holder;
  /** The shell form and the JSON form have none. */
  token: string | null;
}

function lockPath({ forgeDataFolder, skillName, pid, ttl }: UpdateLockOptions): string {
  if (!isPlainName(skillName)) {
    throw usageError(`--skill-name "${skillName}" is not a folder's name`, "Give the name alone.");
  }
  if (pid === 0 || ttl === 0) {
    throw usageError(`${pid === 0 ? "--pid" : "--ttl"} is 0`, "Give 1 or more, or leave it out.");
  }
  return fixedPath(forgeDataFolder, skillName, ".skf-update.lock");
}

function readLines(path: string): string[] | undefined {
  if (kindOf(path) === "other") throw new DriftkitError("unreadable", `${path}: not a regular file`, "Remove it.");
  return attempt(() => splitLines(readInput(path).content).map((line) => line.trim()), "not-found").value;
}

function expiryOf(start: number, seconds: number): string {
  return new Date(start + seconds * 1000).toISOString().replace(".000Z", "Z");
}

/** Skill Forge's lock names no process, so it is a lease from the time that it gives, or else from the file's. */
function jsonLock(path: string, { acquired_at }: Record<string, unknown>): Lock {
  const started_at = z.safeParse(z.iso.datetime({ offset: true }), acquired_at).data ?? null;
  const start = started_at ? Date.parse(started_at) : (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return { holder: { pid: null, started_at, expires_at: expiryOf(start, JSON_LOCK_TTL_SECONDS) }, token: null };
}

function readLock(path: string): Lock | undefined {
  let lines = readLines(path);
  if (lines?.length === 0) {
    // A shell's `>` makes the file a moment before it fills it.
    pause(SHELL_WRITE_MS);
    lines = readLines(path);
  }
  if (lines === undefined) return undefined;
  const record = parseJsonOrUndefined(lines.join("\n"));
  if (isRecord(record)) return jsonLock(path, record);
  const [first = "", started, token, expiry = ""] = lines;
  const pid = Number(/^\d{1,10}(?!\S)/.exec(first)?.[0]) || null;
  const expires_at = Number.isNaN(Date.parse(expiry)) ? null : expiry;
  return { holder: { pid, started_at: started || null, expires_at }, token: token || null };
}

function writeLock(path: string, { holder, token }: Lock): void {
  const lines = [holder.pid, holder.started_at, token, ...(holder.expires_at === null ? [] : [holder.expires_at])];
  writeFile(path, `${lines.join("\n")}\n`);
}

/** A lease outlives the shell that took it, so its process id does not count. */
function isInForce({ pid, expires_at }: Holder): boolean {
  return expires_at === null ? pid !== null && isAlive(pid) : now().getTime() < Date.parse(expires_at);
}

function term({ pid, ttl = DEFAULT_TTL_SECONDS }: UpdateLockOptions, started_at: string | null): Holder {
  if (pid !== undefined) return { pid, started_at, expires_at: null };
  return { pid: process.ppid, started_at, expires_at: expiryOf(now().getTime(), ttl) };
}

/** A token tells runs apart and is no secret, as the file shows it, so it is not worth loading node:crypto for. */
function newToken(): string {
  return [Math.random(), Math.random()].map((part) => part.toString(36).slice(2)).join("-");
}

function report(status: UpdateLockResult["status"], lock?: Lock): UpdateLockResult {
  return { status, token: lock?.token ?? null, holder: lock?.holder ?? null, message: null };
}

function held({ forgeDataFolder, skillName }: UpdateLockOptions, { holder }: Lock): UpdateLockResult {
  const end = holder.expires_at ?? `process ${holder.pid} ends`;
  const flags = `--forge-data-folder ${shellWord(forgeDataFolder)} --skill-name ${shellWord(skillName)}`;
  const advice = `If that run has halted, clear it with: update-lock release --force ${flags}`;
  return { ...report("held"), holder, message: `Another update holds ${skillName} until ${end}. ${advice}` };
}

function notHolder(lock: Lock | undefined): UpdateLockResult {
  return { ...report("not-holder"), holder: lock && isInForce(lock.holder) ? lock.holder : null };
}

function requireToken({ token }: UpdateLockOptions): string {
  if (token !== undefined) return token.trim();
  throw usageError("--token is required", "Give the token from acquire, or use release --force.");
}

/** Takes a skill's update lock, unless a live run has it. */
export function acquireUpdateLock(options: UpdateLockOptions): UpdateLockResult {
  const path = lockPath(options);
  return withLock(path, () => {
    const previous = readLock(path);
    if (previous && isInForce(previous.holder)) return held(options, previous);
    const lock = { holder: term(options, timestamp()), token: newToken() };
    writeLock(path, lock);
    return report(previous ? "reclaimed" : "acquired", lock);
  });
}

/** Starts a lease's time again, also after its expiry if nobody has reclaimed it. */
export function renewUpdateLock(options: UpdateLockOptions): UpdateLockResult {
  const [path, token] = [lockPath(options), requireToken(options)];
  if (kindOf(path) === undefined) return notHolder(undefined);
  return withLock(path, () => {
    const lock = readLock(path);
    if (lock?.token !== token) return notHolder(lock);
    const { pid, started_at, expires_at } = lock.holder;
    const livingOwner = expires_at === null && pid !== null && isAlive(pid) ? pid : undefined;
    const renewed = { holder: term({ ...options, pid: options.pid ?? livingOwner }, started_at), token };
    writeLock(path, renewed);
    return report("renewed", renewed);
  });
}

/** Gives the lock up. With `force` it is cleared whoever has it. */
export function releaseUpdateLock(options: UpdateLockOptions): UpdateLockResult {
  const path = lockPath(options);
  const token = options.force ? undefined : requireToken(options);
  if (kindOf(path) === undefined) return report(options.force ? "released" : "not-holder");
  return withLock(path, () => {
    const lock = options.force ? undefined : readLock(path);
    if (!options.force && lock?.token !== token) return notHolder(lock);
    try {
      rmSync(path, { force: true });
    } catch (error) {
      throw cannotWrite(path, error);
    }
    return report("released");
  });
}

/** Says whether a live run has the lock, and writes nothing. */
export function updateLockStatus(options: UpdateLockOptions): UpdateLockResult {
  const lock = readLock(lockPath(options));
  return lock && isInForce(lock.holder) ? held(options, lock) : report("free");
}
