import * as z from "zod/mini";
import { sortBy } from "../../core/collections.js";
import { fixedPath } from "../../files/confine.js";
import { nullableString } from "../../files/fields.js";
import { contentHash } from "../../files/hash.js";
import { isWithin } from "../../files/paths.js";
import { STORE_FOLDER, Store } from "../../files/store.js";
import { CLASSES, SCOPES } from "./locations.js";

export const ENVIRONMENT_STORE = `${STORE_FOLDER}/environment.json`;

export interface EnvironmentOptions {
  root?: string | undefined;
  allowOutside?: boolean | undefined;
}

export const itemClass = z.enum(CLASSES);
export const scope = z.enum(SCOPES);
export const identity = { class: itemClass, name: z.string(), scope };

/** What one place contributes to an item. Two tools may each have a server of the same name. */
const part = z.object({
  ...identity,
  path: z.string(),
  hash: z.string(),
  literal: z.optional(z.string()),
  /** The same two hashes, with the clues. A part that was stored without them is compared without them. */
  fine: z.optional(z.string()),
  fine_literal: z.optional(z.string()),
  /** And with plain `env` values and the scripts of hooks as well. */
  full: z.optional(z.string()),
  full_literal: z.optional(z.string()),
  outside: z.optional(z.boolean()),
  disabled: z.optional(z.boolean()),
});
/** With `exposed`, a secret went into `hash` and `literal`. They serve to compare with a part that has no others. */
export type Part = z.output<typeof part> & { exposed?: boolean };

/** A part as it may be stored: with no hash of a secret. */
export function storable({ exposed, ...part }: Part): Part {
  const { literal: _, ...rest } = part;
  return exposed && part.fine !== undefined ? { ...rest, hash: part.fine } : part;
}

/** A place that was not read. With `failed` false, it was left out for want of `--allow-outside`. */
export const gap = z.object({ scope, path: nullableString, reason: z.string(), failed: z.boolean() });
export type Gap = z.output<typeof gap>;

const snapshot = z.object({
  commit: nullableString,
  scopes: z.array(scope),
  /** By scope, since a snapshot may renew one and keep the other. Default: the first. */
  editions: z.optional(z.partialRecord(scope, z.int())),
  classes: z.record(itemClass, z.string()),
  items: z.array(part),
  not_read: z.array(gap),
  explanations: z.array(z.object({ ...identity, state: z.string(), why: z.string() })),
});
export type Snapshot = z.output<typeof snapshot>;

export function environmentStore(root: string): Store<typeof snapshot> {
  return new Store(fixedPath(root, ENVIRONMENT_STORE), { version: 1, schema: snapshot });
}

export function keyOf(item: Pick<Part, "class" | "name" | "scope">): string {
  return [item.class, item.name, item.scope].join("\0");
}

export function covers(gaps: readonly Gap[], place: Pick<Gap, "scope" | "path">): boolean {
  return gaps.some((each) => each.scope === place.scope && isWithin(place.path ?? "", each.path ?? ""));
}

export function sortParts(parts: readonly Part[]): Part[] {
  return sortBy(parts, keyOf, ({ path }) => path);
}

export function stateOf(parts: readonly Part[]): string {
  return contentHash(
    JSON.stringify(sortParts(parts).map((each) => [keyOf(each), each.path, each.full ?? each.fine ?? each.hash])),
  );
}

/** The state that a reason is given for. Its mark keeps it from passing for one that was taken with fewer hashes. */
export function explainedState(parts: readonly Part[]): string {
  return contentHash(`full ${stateOf(parts)}`);
}

/** Whether a state was taken of these parts, with whichever hashes there were then. */
export function isStateOf(state: string, parts: readonly Part[]): boolean {
  const fine = parts.map(({ full: _, ...rest }) => rest);
  return [explainedState(parts), stateOf(fine), stateOf(fine.map(({ fine: _, ...rest }) => rest))].includes(state);
}

function hasSameContent(old: Part, now: Part): boolean {
  if (old.full !== undefined && now.full !== undefined)
    return now.full === old.full || (now.full_literal ?? now.full) === (old.full_literal ?? old.full);
  if (old.fine === undefined || now.fine === undefined)
    return now.hash === old.hash || (now.literal ?? now.hash) === (old.literal ?? old.hash);
  return now.fine === old.fine || (now.fine_literal ?? now.fine) === (old.fine_literal ?? old.fine);
}

export function areSame(before: readonly Part[], after: readonly Part[]): boolean {
  const isKept = (old: Part): boolean => after.some((now) => now.path === old.path && hasSameContent(old, now));
  return before.length === after.length && before.every(isKept);
}
