import { uniqueBy } from "../../core/collections.js";
import type { Folder } from "../../files/folder.js";
import { FIRST_EDITION, locationsOf, type Scope } from "./locations.js";
import { covers, type Gap, keyOf, type Part, type Snapshot } from "./model.js";
import { type Survey, survey } from "./survey.js";

const UNLISTED = "the snapshot is from a driftkit that did not read this place; take a new one";
const PARTLY = "the snapshot is from a driftkit that read no env value or hook script here; take a new one";

function editionOf({ editions }: Snapshot, scope: Scope): number {
  return editions?.[scope] ?? FIRST_EDITION;
}

/** The places that hold something, and of which the snapshot cannot say whether they did. */
export function unlistedPlaces(stored: Snapshot, now: Survey): Gap[] {
  const holdsAny = (place: Gap, found: readonly (Part | Gap)[]) => found.some((each) => covers([place], each));
  return stored.scopes
    .flatMap((scope) =>
      locationsOf(scope)
        .filter(({ location: { since = FIRST_EDITION } }) => since > editionOf(stored, scope))
        .map(({ path }) => ({ scope, path, reason: UNLISTED, failed: false })),
    )
    .filter((place) => holdsAny(place, [...now.parts, ...now.gaps]) && !holdsAny(place, stored.items));
}

/** The places with a plain value or a script that the snapshot has no hash of. The rest of them is compared. */
export function partlyStored(stored: Snapshot, now: Survey): Gap[] {
  const placeOf = (part: Part): string => `${keyOf(part)}\0${part.path}`;
  const lacking = new Set(stored.items.filter(({ full }) => full === undefined).map(placeOf));
  const parts = now.parts.filter((part) => part.full !== part.fine && lacking.has(placeOf(part)));
  return uniqueBy(parts, ({ path }) => path).map(({ scope, path }) => ({ scope, path, reason: PARTLY, failed: false }));
}

/** The present parts as the snapshot's edition would have hashed them: the first took plugins with their bookkeeping. */
export function partsAsThen(stored: Snapshot, now: Survey, project: Folder, allowOutside: boolean): Part[] {
  const isAffected = (part: Part) => part.class === "plugins" && editionOf(stored, part.scope) === FIRST_EDITION;
  if (![...stored.items, ...now.parts].some(isAffected)) return now.parts;
  const { parts, gaps } = survey(project, allowOutside, { versions: false, withBookkeeping: true });
  // A plugin whose bookkeeping cannot be read must not pass for an absent one.
  const isRetaken = (part: Part) => isAffected(part) && !covers(gaps, part);
  return [...now.parts.filter((part) => !isRetaken(part)), ...parts.filter(isRetaken)];
}
