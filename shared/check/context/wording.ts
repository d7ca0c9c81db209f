import { groupBy } from "../../core/collections.js";
import { plural, shellWord } from "../../core/quoting.js";
import type { Change } from "../../diff/change.js";
import type { Found } from "../../diff/model.js";
import { signaturesOf } from "../../diff/signatures.js";
import type { Shape } from "../../structure/model.js";
import type { Draft } from "./draft.js";

/** Puts a change to a symbol into words. */

/** `line` is in the source. */
type Description = Pick<Draft, "message" | "before" | "after"> & { line: number };

const SUBJECTS_NAMED = 3;

/** Of a function that is merged with a namespace, the function is what people know. */
function principal<T extends Shape>(shapes: readonly T[]): T | undefined {
  return shapes.find(({ kind }) => kind === "function") ?? shapes[0];
}

export function label(name: string, shapes: readonly Shape[]): string {
  return principal(shapes)?.kind === "function" && !name.endsWith(")") ? `${name}()` : name;
}

function memberChanges(changes: readonly Change[]): string | undefined {
  const members = groupBy(
    changes.filter(({ kind }) => kind.startsWith("member-")),
    ({ kind }) => kind.slice("member-".length),
  );
  const parts = [...members].map(([verb, group]) => {
    const names = [...new Set(group.map(({ subject }) => subject))];
    return `${names.length > SUBJECTS_NAMED ? plural(names.length, "member") : names.join(", ")} ${verb}`;
  });
  return parts.length > 0 ? `has changed: ${parts.join("; ")}` : undefined;
}

function whatChanged({ old, now, changes, newName }: Found): string {
  const [before, after] = [principal(old.shapes), principal(now.declarations)];
  if (newName !== undefined) return `was renamed to ${label(newName, old.shapes)}`;
  if (before?.kind === "function")
    return changes.some(({ kind }) => kind === "kind-changed") && after?.kind !== "function"
      ? "is no longer declared as a function"
      : "has a new signature";
  if (changes.every(({ kind }) => kind === "value-changed"))
    return before?.kind === "type" ? "stands for another type" : "has a new value or type";
  // A merged declaration that came or went has its whole signature as the subject.
  const signatures = new Set([...old.shapes, ...now.declarations].map(({ signature }) => signature));
  const ofMembers = changes.some(({ subject }) => signatures.has(subject)) ? undefined : memberChanges(changes);
  return ofMembers ?? "has a new declaration";
}

export function describeChange(diff: Found): Description {
  const { old, now } = diff;
  const message = `${label(old.name, old.shapes)} ${whatChanged(diff)}`;
  return { message, ...signaturesOf(old.shapes, now.declarations), line: now.declarations[0].line };
}

export function acceptCommand(name: string): string {
  return `driftkit accept ${name.startsWith("-") ? "-- " : ""}${shellWord(name)}`;
}
