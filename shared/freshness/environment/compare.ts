import * as z from "zod/mini";
import { groupBy, sortBy, sortedSet } from "../../core/collections.js";
import { DriftkitError, usageError } from "../../core/errors.js";
import { nullableString } from "../../files/fields.js";
import { Folder } from "../../files/folder.js";
import { attributor, type Difference } from "./attribution.js";
import { partlyStored, partsAsThen, unlistedPlaces } from "./editions.js";
import type { ItemClass, Scope } from "./locations.js";
import {
  areSame,
  covers,
  ENVIRONMENT_STORE,
  type EnvironmentOptions,
  environmentStore,
  explainedState,
  type Gap,
  gap,
  identity,
  isStateOf,
  keyOf,
  type Part,
  type Snapshot,
} from "./model.js";
import { redactText } from "./secrets.js";
import { type Survey, survey, USER_SCOPE_SKIPPED } from "./survey.js";

const change = z.object({
  ...identity,
  change: z.enum(["added", "removed", "modified"]),
  attributed_to: nullableString,
  why: nullableString,
});
export const compareResult = z.object({ changes: z.array(change), not_compared: z.array(gap), ok: z.boolean() });
export type EnvironmentComparison = z.output<typeof compareResult>;

export const explainResult = z.object({ explained: z.array(z.object({ ...identity, why: z.string() })) });
export type ExplainResult = z.output<typeof explainResult>;

export interface ExplainOptions extends EnvironmentOptions {
  class: ItemClass;
  name: string;
  why: string;
  scope?: Scope | undefined;
}

function requireSnapshot(snapshot: Snapshot | undefined): Snapshot {
  if (snapshot) return snapshot;
  throw new DriftkitError("no-baseline", `${ENVIRONMENT_STORE}: no snapshot`, "Run env-fingerprint snapshot first.");
}

function blindSpots(stored: Snapshot, now: Survey): Gap[] {
  const hasUser = stored.scopes.includes("user");
  const isKnownLink = (link: Gap) =>
    covers(stored.not_read, link) || stored.items.some((part) => part.outside && covers([link], part));
  // A link to the outside that the snapshot did not have is a change that cannot be looked at.
  const unlisted = unlistedPlaces(stored, now);
  const present = now.gaps
    .filter((each) => (hasUser || each.scope === "project") && !covers(unlisted, each))
    .map((each) => (each.failed || each.path === null || isKnownLink(each) ? each : { ...each, failed: true }));
  const wasUserRead = !now.gaps.includes(USER_SCOPE_SKIPPED);
  const neverStored = [...stored.not_read, ...(!hasUser && wasUserRead ? [USER_SCOPE_SKIPPED] : [])]
    .filter((each) => !each.failed && !covers(present, each) && !stored.items.some((part) => covers([each], part)))
    .map((each) => ({ ...each, reason: "the snapshot was taken without --allow-outside" }));
  return sortBy(
    [...present, ...neverStored, ...unlisted],
    (each) => each.scope,
    (each) => each.path ?? "",
  );
}

interface Change extends Difference {
  /** The item as the snapshot's edition would have read it. */
  asThen: Part[];
}

function differences(stored: Snapshot, now: Survey, then: Part[], gaps: Gap[]): Change[] {
  const visible = (parts: Part[]) =>
    groupBy(
      parts.filter((part) => !covers(gaps, part)),
      keyOf,
    );
  const [old, present, former] = [visible(stored.items), visible(now.parts), visible(then)];
  return sortedSet([...old.keys(), ...present.keys()]).flatMap((key) => {
    const [before, after, asThen] = [old.get(key) ?? [], present.get(key) ?? [], former.get(key) ?? []];
    const item = after[0] ?? before[0];
    return item && !areSame(before, after) && !areSame(before, asThen) ? [{ item, before, after, asThen }] : [];
  });
}

function identityOf({ class: kind, name, scope }: Pick<Part, keyof typeof identity>) {
  return { class: kind, name, scope };
}

function reasonFor({ explanations }: Snapshot, { item, after, asThen }: Change): string | null {
  const holds = (state: string) => isStateOf(state, after) || isStateOf(state, asThen);
  return explanations.find((each) => keyOf(each) === keyOf(item) && holds(each.state))?.why ?? null;
}

/** Compares the present state with the snapshot, and writes nothing. */
export function compareEnvironment({
  root = ".",
  allowOutside = false,
}: EnvironmentOptions = {}): EnvironmentComparison {
  const project = new Folder(root);
  const stored = requireSnapshot(environmentStore(root).read());
  const now = survey(project, allowOutside);
  const gaps = blindSpots(stored, now);
  const found = differences(stored, now, partsAsThen(stored, now, project, allowOutside), gaps);
  const attribute = found.some(({ item }) => item.scope === "project")
    ? attributor(project, stored.commit, now.targets)
    : undefined;
  const changes = found.map((difference): z.output<typeof change> => {
    const { item, before, after } = difference;
    return {
      ...identityOf(item),
      change: before.length === 0 ? "added" : after.length === 0 ? "removed" : "modified",
      attributed_to: attribute && item.scope === "project" ? attribute(difference) : null,
      why: reasonFor(stored, difference),
    };
  });
  return {
    changes,
    not_compared: [...gaps, ...partlyStored(stored, now)],
    ok: changes.every(({ why }) => why !== null) && !gaps.some(({ failed }) => failed),
  };
}

/** Records why an item changed. The reason holds for the item's present state, and for no later one. */
export function explainChange({ root = ".", allowOutside = false, ...wanted }: ExplainOptions): ExplainResult {
  const why = redactText(wanted.why);
  if (why.trim() === "") throw usageError("--why is empty", "Give the reason for the change.");
  const project = new Folder(root);
  const now = survey(project, allowOutside);
  const store = environmentStore(root);
  requireSnapshot(store.read());
  const name = wanted.name.normalize("NFC");
  let added: Snapshot["explanations"] = [];
  store.update((current) => {
    const stored = requireSnapshot(current);
    added = differences(stored, now, partsAsThen(stored, now, project, allowOutside), blindSpots(stored, now))
      .filter(({ item }) => keyOf(item) === keyOf({ class: wanted.class, name, scope: wanted.scope ?? item.scope }))
      .map(({ item, after }) => ({ ...identityOf(item), state: explainedState(after), why }));
    if (added.length === 0) {
      const hint = "Give a class and name that compare lists. A change outside the project needs --allow-outside.";
      throw new DriftkitError("not-found", `${wanted.class} ${redactText(wanted.name)}: no change to explain`, hint);
    }
    const others = stored.explanations.filter((old) => !added.some((each) => keyOf(each) === keyOf(old)));
    return { ...stored, explanations: sortBy([...others, ...added], keyOf) };
  });
  return { explained: added.map(({ state: _, ...rest }) => rest) };
}
